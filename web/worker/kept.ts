/** If so, this is a return visit. That is known at once, while storage has yet to answer. */
export function isKeptOffline(): boolean {
  try {
    return Boolean(navigator.serviceWorker.controller);
  } catch {
    return false; // Insecure origins and some frames have no service workers.
  }
}
