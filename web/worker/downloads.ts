// Watches what Pyodide fetches as it starts. Left alone it reports no progress, and when a
// download or the WebAssembly fails, it logs a warning and waits for ever.

import type { Progress } from "./messages";

// Each report draws a frame, which takes time from the start itself.
const REPORT_EVERY_MS = 300;

/** Rejects with the cause, if something fails. */
export function watchDownloads(
  expectedBytes: number,
  report: (progress: Progress) => void,
): Promise<never> {
  let underWay = 0;
  let received = 0;
  let reportedAt = performance.now();

  async function count({ body }: Response): Promise<void> {
    const reader = body?.getReader();
    for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
      received += chunk.value.length;
      if (performance.now() - reportedAt > REPORT_EVERY_MS) {
        reportedAt = performance.now();
        report({ stage: "downloading", fraction: Math.min(1, received / expectedBytes) });
      }
    }
    if (--underWay === 0) report({ stage: "starting", fraction: 1 });
  }

  return new Promise((_, fail) => {
    const fetch = self.fetch.bind(self);
    self.fetch = async (url, options) => {
      const failWith = (why: string) => {
        fail(new Error(`${String(url).split("/").at(-1)} could not be downloaded: ${why}.`));
        return new Promise<never>(() => {});
      };
      underWay++;
      const response = await fetch(url, options).catch(() =>
        failWith(navigator.onLine ? "the server could not be reached" : "you are offline"),
      );
      if (!response.ok) return failWith(`the server answered ${response.status}`);
      // A copy is counted, as the browser caches compiled WebAssembly only for an untouched response.
      count(response.clone()).catch(() => failWith("the connection was lost"));
      return response;
    };

    const instantiate = WebAssembly.instantiateStreaming.bind(WebAssembly);
    WebAssembly.instantiateStreaming = (source, imports) =>
      instantiate(source, imports).catch((error) => {
        fail(new Error(`The browser could not start Python's WebAssembly: ${error.message}`));
        throw error;
      });
  });
}
