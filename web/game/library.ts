/** Fetches the historic files that the catalogue is missing. Python checks each by its hash. */
import { bytesOf } from "../bytes";
import type { Requests } from "../protocol";
import type { Entry, HistoricFile } from "../protocol/library";
import type { HomeFolder } from "../storage/home";

const SITE_TIMEOUT_MS = 5000;
const STALLED_MS = 20_000;
/** Ten times the largest historic file. */
const MAX_BYTES = 2 ** 20;

export const publisherOf = ({ missing }: Entry) => new URL(missing[0]?.url ?? location.href).host;

export class Library {
  constructor(
    private readonly python: Requests,
    private readonly home: Pick<HomeFolder, "store">,
  ) {}

  entries(): Promise<readonly Entry[]> {
    return this.python.library.entries();
  }

  /** Takes the files from the site itself, if they were imported there. */
  async takeFromSite({ missing }: Entry): Promise<boolean> {
    try {
      for (const file of missing) {
        const signal = AbortSignal.timeout(SITE_TIMEOUT_MS);
        const response = await fetch(`imported/${file.sha256}`, { signal });
        if (!response.ok) return false;
        await this.add(file, await response.blob());
      }
      return true;
    } catch {
      return false;
    }
  }

  async download(entry: Entry, progress: (fraction: number) => void): Promise<void> {
    const { missing, name } = entry;
    const urls = listed(missing.map(({ url }) => url));
    const otherWays =
      "You can also fetch its files some other way and drop them on this page, or give them to " +
      `“pyadvent import” if the server is on this machine:\n${urls}`;
    if (!navigator.onLine) {
      throw new Error(`There is no network, so ${name} cannot be downloaded. ${otherWays}`);
    }
    for (const [index, file] of missing.entries()) {
      progress(index / missing.length);
      const content = await fetchFile(file.url, (part) =>
        progress((index + part) / missing.length),
      ).catch((error) => {
        const cause = error instanceof RangeError ? error.message : "cannot be reached";
        throw new Error(`The publisher, ${publisherOf(entry)}, ${cause}. ${otherWays}`);
      });
      await this.add(file, content);
    }
  }

  /** Stores the files that Python has imported, for the next visit. */
  storeImported(): Promise<void> {
    return this.home.store(this.python);
  }

  private async add({ name, sha256 }: HistoricFile, content: Blob): Promise<void> {
    await this.python.library.add({ name, sha256, content: await bytesOf(content) });
    await this.storeImported();
  }
}

/** Many files of one folder are given by name, or their addresses would fill a small screen. */
function listed(urls: string[]): string {
  const folder = urls[0]?.replace(/[^/]*$/, "") ?? "";
  if (urls.length <= 3 || !urls.every((url) => url.startsWith(folder))) return urls.join("\n");
  return `${urls.map((url) => url.slice(folder.length)).join(", ")}, all in ${folder}`;
}

/** Rejects with a RangeError if the answer is unusable, and with another error if there is none. */
async function fetchFile(url: string, progress: (fraction: number) => void): Promise<Blob> {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALLED_MS);
  const response = await fetch(url, { signal: stalled.signal, referrerPolicy: "no-referrer" });
  if (!response.ok || !response.body) throw new RangeError(`answered ${response.status}`);
  const expected = Number(response.headers.get("Content-Length")) || MAX_BYTES / 10;
  let received = 0;
  const counter = new TransformStream<Uint8Array>({
    transform(chunk, output) {
      received += chunk.length;
      if (received > MAX_BYTES) throw new Error("too large");
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_MS);
      progress(Math.min(1, received / expected));
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).blob().catch((error) => {
    throw received > MAX_BYTES ? new RangeError("sent far too large a file") : error;
  });
}
