"""Waits for what a page prepares for its next visit."""

SITE_CACHES = 'caches.keys().then((names) => names.filter((name) => name.startsWith("pyadvent ")))'
_KEPT = f"""async (builds) => {{
  const pause = () => new Promise((wake) => setTimeout(wake, 100));
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await pause()) {{
    const site = await navigator.serviceWorker.getRegistration();
    if ((await {SITE_CACHES}).length !== builds) continue;
    if (site?.active?.state !== "activated" || site.installing) continue;
    for (const name of await caches.keys()) {{
      if (name.includes("snapshot") && (await (await caches.open(name)).keys()).length) return;
    }}
  }}
  throw new Error(`The site and its snapshot were not kept: ${{await caches.keys()}}`);
}}"""


def wait_until_kept(page, builds=1):
    """Until a snapshot is made, and the service worker holds this many builds of the site."""
    page.evaluate(_KEPT, builds)
