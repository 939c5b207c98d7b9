// Prepares for the next visit.

import { pageScript } from "./page-build";
import { wantsSnapshot } from "./snapshot";

/** Keep the whole site for use offline. Call it last, so that it slows nothing. */
export async function keepOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service-worker.js");
    const { active } = await navigator.serviceWorker.ready;
    active?.postMessage({ running: pageScript() });
    if (await wantsSnapshot()) {
      new Worker(new URL(SNAPSHOT_WORKER_FILE, import.meta.url), { type: "module" });
    }
  } catch {
    // Insecure origins, private windows and some frames have no service worker. The page works online.
  }
}
