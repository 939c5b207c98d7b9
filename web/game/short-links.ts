/** The server's store of saves. */

/** Null on a static host, which has none. */
export const savesApi =
  globalThis.document?.querySelector<HTMLMetaElement>('meta[name="pyadvent-saves"]')?.content ??
  null;

/** A little over the minute that the server allows for a save to arrive. */
const TIMEOUT_MS = 70_000;

async function ask(url: string, init?: RequestInit): Promise<Response> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(url, { ...init, signal }).catch(() => {
    throw new Error("The server that keeps short links cannot be reached.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new Error(typeof detail === "string" ? detail : `The server answered ${response.status}.`);
}

export async function storeSave(save: BufferSource): Promise<URL> {
  const headers = { "Content-Type": "application/octet-stream" };
  const response = await ask(savesApi ?? "", { method: "POST", body: save, headers });
  // From our own address, which is right behind any proxy.
  return new URL(`s/${(await response.json()).id}`, location.href);
}

export async function fetchSave(id: string): Promise<Blob> {
  if (!savesApi) throw new Error("This site has no server, so it keeps no short links.");
  return (await ask(`${savesApi}/${encodeURIComponent(id)}`)).blob();
}
