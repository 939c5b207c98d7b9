"""Waits for what a page prepares for its next visit."""

KEPT = """async () => {
  const pause = () => new Promise((wake) => setTimeout(wake, 100));
  for (let tries = 0; tries < 900; tries++, await pause()) {
    const site = await navigator.serviceWorker.getRegistration();
    if (site?.active?.state !== "activated" || site.installing || site.waiting) continue;
    for (const name of await caches.keys()) {
      if (name.includes("snapshot") && (await (await caches.open(name)).keys()).length) return;
    }
  }
  throw new Error("The site and its snapshot were not kept");
}"""


def wait_until_kept(page):
    page.evaluate(KEPT)
