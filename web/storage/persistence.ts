/**
 * Whether the browser promises not to clear the page's storage by itself.
 *
 * Firefox asks the user, so the page asks only when there is something worth keeping. Chrome
 * decides by how much the site is used. Safari agrees only for a site on the Home Screen.
 */

/** Insecure origins have no `navigator.storage`. */
const manager = (): StorageManager | undefined => globalThis.navigator?.storage;

export async function isPersistent(): Promise<boolean> {
  return (
    (await manager()
      ?.persisted()
      .catch(() => false)) ?? false
  );
}

/** Not to be awaited: Firefox's question may never be answered. */
export function askForPersistence(): void {
  manager()
    ?.persist()
    .catch(() => {});
}
