// The page's side of the service worker.

/** Keep the whole site for use offline. Call it once the game is up, so as not to slow the start. */
export async function keepOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service-worker.js");
    const script = document.querySelector("script[type=module]")?.getAttribute("src");
    (await navigator.serviceWorker.ready).active?.postMessage({ running: script });
  } catch {
    // Insecure origins, private windows and some frames have none. The page works online.
  }
}
