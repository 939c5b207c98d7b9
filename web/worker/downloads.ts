// Watches what Pyodide fetches as it starts. Left alone it reports no progress, and when a
// download or the WebAssembly fails, it logs a warning and waits for ever.

import type { Progress } from "./messages";

// Each report draws a frame, which takes time from the start itself.
const REPORT_EVERY_MS = 200;

export class Downloads {
  private readonly failed = Promise.withResolvers<never>();
  /** Rejects with the cause, if something fails. */
  readonly failure = this.failed.promise;
  private readonly files = new Map<
    string,
    { received: number; whole: PromiseWithResolvers<void> }
  >();
  private reportedAt = performance.now();

  constructor(private readonly report: (progress: Progress) => void) {
    const fetch = self.fetch.bind(self);
    self.fetch = (url, options) => this.watch(String(url), fetch(url, options));

    const instantiate = WebAssembly.instantiateStreaming.bind(WebAssembly);
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiate(source, imports).catch(async (error) => {
        await this.arrival(PYTHON_FILES.wasm); // If it never does, that is the cause.
        return this.fail(`The browser could not start Python's WebAssembly: ${error.message}`);
      });
  }

  /** Progress is the share of these files' bytes that has come. */
  expect(...paths: string[]): void {
    for (const path of paths) this.files.set(path, { received: 0, whole: Promise.withResolvers() });
  }

  async arrival(path: string): Promise<void> {
    await this.files.get(path)?.whole.promise;
  }

  /** Counts more of a file: by default all of it. */
  count(path: string, bytes = sizeOf(path)): void {
    const file = this.files.get(path);
    if (!file) return;
    file.received = Math.min(file.received + bytes, sizeOf(path));
    let [received, needed] = [0, 0];
    for (const [each, file] of this.files) {
      received += file.received;
      needed += sizeOf(each);
    }
    if (received === needed) {
      this.report({ stage: "starting", fraction: 1 });
    } else if (performance.now() - this.reportedAt > REPORT_EVERY_MS) {
      this.reportedAt = performance.now();
      this.report({ stage: "downloading", fraction: received / needed });
    }
  }

  private async watch(url: string, fetching: Promise<Response>): Promise<Response> {
    const path = url.split("/").slice(-2).join("/");
    const failWith = (why: string) =>
      this.fail(`${url.split("/").at(-1)} could not be downloaded: ${why}.`);
    const response = await fetching.catch(() =>
      failWith(navigator.onLine ? "the server could not be reached" : "you are offline"),
    );
    if (!response.ok) return failWith(`the server answered ${response.status}`);
    // A copy is counted, as the browser caches compiled WebAssembly only for an untouched response.
    this.read(path, response.clone()).catch(() => failWith("the connection was lost"));
    return response;
  }

  private async read(path: string, { body }: Response): Promise<void> {
    const reader = body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      this.count(path, chunk.value.length);
    }
    this.files.get(path)?.whole.resolve();
  }

  private fail(cause: string): Promise<never> {
    this.failed.reject(new Error(cause));
    return new Promise(() => {});
  }
}

const sizeOf = (path: string) => PYTHON_FILES.bytes[path] ?? 0;
