// Keeps one whole build of the site, for use offline.
//
// index.html names every asset by its hash, so a page only ever runs one build. It is asked of the
// network first, so that an update arrives at once. An older build's assets are kept for as long as
// an open tab might need more of them.
//
// Despite `skipWaiting`, a browser leaves the old worker in charge while it is busy, Chromium for up
// to five minutes. So which build is served depends on the caches alone, never on which worker runs.

export {};

declare const self: ServiceWorkerGlobalScope;

const SLOW_NETWORK_MS = 2000;
const root = self.registration.scope;
// Several sites may share an origin.
const buildPrefix = `pyadvent ${root} `;
/** The page and the other files that have no hash in their names, as last installed. */
const newest = { cacheName: `pyadvent-newest ${root}`, ignoreVary: true };

const isHashed = (path: string) => path.startsWith("assets/");

self.addEventListener("install", (event) => {
  event.waitUntil(cacheBuild().then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => event.waitUntil(deleteOtherBuilds(event.data.running)));

self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(root)) return;
  const path = request.url.slice(root.length).replace(/[?#].*/, "");
  if (path === "" || path === "index.html") {
    // The kept page has the full page's headers, which forbid another site to frame it.
    if (!new URL(request.url).searchParams.has("embed")) event.respondWith(newestPage(request));
  } else if (isHashed(path) || SITE.files.includes(path)) {
    event.respondWith(cachedOrFetched(request));
  }
});

async function cacheBuild(): Promise<void> {
  const assets = await caches.open(buildPrefix + SITE.build);
  const unhashed = await caches.open(newest.cacheName);
  const refetch = (path: string) => fetch(path, { cache: "no-cache" });
  const store = async (path: string) => {
    const [cache, response] = isHashed(path)
      ? [assets, await cachedOrFetched(new Request(path, { cache: "force-cache" }))]
      : [unhashed, await refetch(path)];
    if (!response.ok) throw new Error(`${path}: ${response.status}`);
    await cache.put(path, response);
  };
  await Promise.all(SITE.files.map(store));
  // The page comes last, since caching it is what switches builds.
  const page = await refetch(root);
  if (!(await page.clone().text()).includes(SITE.script)) throw new Error("the site has changed");
  await unhashed.put(root, page);
}

async function cachedOrFetched(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function newestPage(request: Request): Promise<Response> {
  const fetching = fetch(request, { cache: "no-cache" });
  const answer = await Promise.race([
    fetching.catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, SLOW_NETWORK_MS)),
  ]);
  if (answer && answer.status < 500) return answer;
  return (await caches.match(root, newest)) ?? fetching;
}

/** Old builds can go once a single tab is open and it runs the newest. `script` names its build. */
async function deleteOtherBuilds(script: string): Promise<void> {
  // In this order, a build that arrives meanwhile is either unlisted, installing or the newest.
  const builds = (await caches.keys()).filter((name) => name.startsWith(buildPrefix));
  const tabs = await self.clients.matchAll({ type: "window" });
  if (tabs.length > 1 || self.registration.installing) return;
  const page = await (await caches.match(root, newest))?.text();
  if (!page?.includes(script)) return;
  for (const cacheName of builds) {
    if (!(await caches.match(script, { cacheName, ignoreVary: true }))) {
      await caches.delete(cacheName);
    }
  }
}
