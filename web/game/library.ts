/** The catalogue, and fetching the historic files that it lacks. Python checks each by its hash. */
import { toBase64 } from "../bytes";
import { keepHome } from "../storage/home";
import { engine } from "./engine";

export interface Entry {
  readonly name: string;
  readonly title: string;
  readonly description: string;
  readonly kind: string;
  readonly historic: boolean;
  readonly missing: readonly { name: string; url: string; sha256: string }[];
}

const SERVER_PATIENCE_MS = 5000;
const STALLED_MS = 20_000;
/** Ten times the largest historic file. */
const MAX_BYTES = 2 ** 20;

export const catalogue = () => engine.call<Entry[]>("library.entries");

export const publisherOf = ({ missing }: Entry) => new URL(missing[0]?.url ?? location.href).host;

async function add(file: Entry["missing"][number], content: Blob): Promise<void> {
  await engine.call("library.add", {
    name: file.name,
    sha256: file.sha256,
    content: await toBase64(content),
  });
  await keepHome(engine);
}

/** Takes the files from the site itself, if they were imported there. */
export async function takeFromSite({ missing }: Entry): Promise<boolean> {
  try {
    for (const file of missing) {
      const signal = AbortSignal.timeout(SERVER_PATIENCE_MS);
      const response = await fetch(`imported/${file.sha256}`, { signal });
      if (!response.ok) return false;
      await add(file, await response.blob());
    }
    return true;
  } catch {
    return false;
  }
}

export async function download(entry: Entry, progress: (fraction: number) => void): Promise<void> {
  const { missing, name } = entry;
  const otherWays =
    "You can also fetch its files some other way and drop them on this page, or give them to " +
    `“pyadvent import” if the server is on this machine:\n${missing.map(({ url }) => url).join("\n")}`;
  if (!navigator.onLine) {
    throw new Error(`There is no network, so ${name} cannot be downloaded. ${otherWays}`);
  }
  for (const [index, file] of missing.entries()) {
    progress(index / missing.length);
    const content = await fetchWhole(file.url, (part) =>
      progress((index + part) / missing.length),
    ).catch((error) => {
      const cause = error instanceof RangeError ? error.message : "cannot be reached";
      throw new Error(`The publisher, ${publisherOf(entry)}, ${cause}. ${otherWays}`);
    });
    await add(file, content);
  }
}

/** Rejects with a RangeError for an answer that is no use, and otherwise for want of one. */
async function fetchWhole(url: string, progress: (fraction: number) => void): Promise<Blob> {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALLED_MS);
  const response = await fetch(url, { signal: stalled.signal, referrerPolicy: "no-referrer" });
  if (!response.ok || !response.body) throw new RangeError(`answered ${response.status}`);
  const expected = Number(response.headers.get("Content-Length")) || MAX_BYTES / 10;
  let received = 0;
  const counter = new TransformStream<Uint8Array>({
    transform(chunk, onward) {
      received += chunk.length;
      if (received > MAX_BYTES) throw new Error("too large");
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_MS);
      progress(Math.min(1, received / expected));
      onward.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob().catch((error) => {
    throw received > MAX_BYTES ? new RangeError("sent far too large a file") : error;
  });
}
