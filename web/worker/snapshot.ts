// Python's memory as it is once our modules are imported, kept so that a return visit need not
// start from nothing. It is made on the device, being too large to send, and is safe to lose.

const CACHE = `pyadvent-snapshot ${new URL(".", import.meta.url)}`;
const KEY = new URL(`snapshot-${PYTHON_BUILD}`, import.meta.url);
// It takes 40 MB or so, and must not take the space that saved games need.
const FREE_BYTES_NEEDED = 200e6;

export async function findSnapshot(): Promise<Response | undefined> {
  try {
    return await caches.match(KEY, { cacheName: CACHE });
  } catch {
    return undefined; // There are no caches here.
  }
}

export async function wantsSnapshot(): Promise<boolean> {
  const { quota = 0, usage = 0 } = await navigator.storage.estimate();
  return quota - usage > FREE_BYTES_NEEDED && !(await findSnapshot());
}

export async function storeSnapshot(memory: Uint8Array<ArrayBuffer>): Promise<void> {
  await deleteSnapshots();
  await (await caches.open(CACHE)).put(KEY, new Response(memory));
}

export async function deleteSnapshots(): Promise<void> {
  await globalThis.caches?.delete(CACHE).catch(() => {});
}
