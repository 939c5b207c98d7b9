// The site over time: keeps it for the next visit, and notices when the host has replaced it.

import { wantsSnapshot } from "./snapshot";

/** Its name changes if any file of the site does. */
const pageScript = () => document.querySelector("script[type=module]")?.getAttribute("src") ?? "";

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

/** For Retry: once an update has removed this build's files, only the new page can go on. */
export async function reloadIfReplaced(): Promise<void> {
  try {
    // The service worker lets HEAD through. S3 answers 403 for a file that it does not have.
    const { status } = await fetch(pageScript(), { method: "HEAD", cache: "no-store" });
    if (status === 404 || status === 403) location.reload();
  } catch {
    // Offline: the download that is tried again says so.
  }
}
