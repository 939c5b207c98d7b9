// Keeps one whole build of the site, for use offline.
//
// index.html names every other file by its hash, so a page only ever runs one build. It is asked
// of the network first, so that an update arrives at once. An older build is kept for as long as
// an open tab might need more of it.

export {};

declare const self: ServiceWorkerGlobalScope;

const SLOW_NETWORK_MS = 2000;
const root = self.registration.scope;
// Several sites may share an origin.
const cachePrefix = `pyadvent ${root} `;
const cacheName = cachePrefix + SITE.build;

self.addEventListener("install", (event) => {
  event.waitUntil(keepBuild().then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data?.running === `assets/${SITE.script}`) event.waitUntil(dropOlderBuilds());
});

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const path = request.url.slice(root.length).replace(/[?#].*/, "");
  if (path === "" || path === "index.html") event.respondWith(newestPage(request));
  else if (path.startsWith("assets/")) event.respondWith(keptOrFetched(request));
  else if (SITE.files.includes(path)) event.respondWith(keptOrFetched(request, cacheName));
});

async function keepBuild(): Promise<void> {
  const cache = await caches.open(cacheName);
  const keep = async (path: string, fetching: Promise<Response>) => {
    const response = await fetching;
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    await cache.put(path, response);
  };
  const fresh = (path: string) => fetch(path, { cache: "no-cache" });
  const hashed = (path: string) => keptOrFetched(new Request(path, { cache: "force-cache" }));
  await Promise.all(
    SITE.files.map((path) => keep(path, path.startsWith("assets/") ? hashed(path) : fresh(path))),
  );
  const page = await fresh(root);
  if (!(await page.clone().text()).includes(SITE.script)) throw new Error("the site has changed");
  await cache.put(root, page);
}

async function keptOrFetched(request: Request, cacheName?: string): Promise<Response> {
  return (await caches.match(request, { cacheName, ignoreVary: true })) ?? fetch(request);
}

async function newestPage(request: Request): Promise<Response> {
  const fetching = fetch(request, { cache: "no-cache" });
  const answer = await Promise.race([
    fetching.catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS)),
  ]);
  if (answer && answer.status < 500) return answer;
  return (await caches.match(root, { cacheName, ignoreVary: true })) ?? fetching;
}

async function dropOlderBuilds(): Promise<void> {
  const tabs = await self.clients.matchAll({ type: "window" });
  if (tabs.length > 1 || self.registration.installing) return;
  for (const name of await caches.keys()) {
    if (name.startsWith(cachePrefix) && name !== cacheName) await caches.delete(name);
  }
}
