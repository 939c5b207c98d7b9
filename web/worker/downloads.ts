// Watches what Pyodide fetches as it starts. Left alone it reports no progress, and when a
// download or the WebAssembly fails, it logs a warning and waits for ever.

import type { Progress } from "./messages";

export class Downloads {
  /** Rejects with the cause, when something fails. */
  readonly failure: Promise<never>;

  private fail!: (error: Error) => void;
  private received = 0;
  private reportedAt = 0;

  constructor(
    private readonly expectedBytes: number,
    private readonly report: (progress: Progress) => void,
  ) {
    this.failure = new Promise((_, reject) => {
      this.fail = reject;
    });
    const fetch = self.fetch.bind(self);
    self.fetch = (resource, options) => this.watch(String(resource), fetch(resource, options));

    const instantiate = WebAssembly.instantiateStreaming.bind(WebAssembly);
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiate(source, imports).catch((error) => {
        this.fail(new Error(`The browser could not start Python's WebAssembly: ${error.message}`));
        throw error;
      });
  }

  async bytes(url: string): Promise<Uint8Array> {
    return new Uint8Array(await (await self.fetch(url)).arrayBuffer());
  }

  private async watch(url: string, request: Promise<Response>): Promise<Response> {
    const fail = (why: string) => {
      const error = new Error(`${url.split("/").at(-1)} could not be downloaded: ${why}.`);
      this.fail(error);
      return error;
    };
    const response = await request.catch(() => {
      throw fail(navigator.onLine ? "the server could not be reached" : "you are offline");
    });
    if (!response.ok) throw fail(`the server answered ${response.status}`);
    // A copy is counted, as the browser caches compiled WebAssembly only for an untouched response.
    this.count(response.clone()).catch(() => fail("the connection was lost"));
    return response;
  }

  private async count({ body }: Response): Promise<void> {
    const reader = body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      this.received += chunk.value.length;
      const fraction = Math.min(1, this.received / this.expectedBytes);
      if (fraction === 1 || performance.now() - this.reportedAt > 100) {
        this.reportedAt = performance.now();
        this.report({ stage: fraction < 1 ? "downloading" : "starting", fraction });
      }
    }
  }
}
