// The worker: starts Python, then passes each request to `pyadvent.browser.handle`.

import { boot, type Door } from "./boot";
import type { FromWorker, Reply } from "./messages";

function tell(message: FromWorker): void {
  self.postMessage(message);
}

function fail(error: unknown): void {
  tell({ type: "failed", cause: lastLine(error) });
}

/** A Python traceback ends with what went wrong. */
function lastLine(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.trim().split("\n").at(-1) ?? "";
}

function answer(door: Door, request: string): void {
  try {
    tell({ type: "reply", json: door(request) });
  } catch (error) {
    console.error(error);
    if (!(error instanceof Error && error.name === "PythonError")) throw error;
    const { id } = JSON.parse(request);
    const reply: Reply = { id, error: { kind: "Bug", message: lastLine(error) } };
    tell({ type: "reply", json: JSON.stringify(reply) });
  }
}

/** Hold a lock until this worker ends. Insecure origins and some frames have no locks. */
function holdLock(): Promise<string | undefined> {
  const name = `pyadvent-worker-${Math.random()}`;
  return new Promise<string>((held, refused) => {
    navigator.locks.request(name, () => new Promise(() => held(name))).catch(refused);
  }).catch(() => undefined);
}

const started = Promise.all([
  boot((progress) => tell({ type: "progress", ...progress })),
  holdLock(),
]).then(([door, lock]) => {
  tell({ type: "ready", lock });
  return door;
});
started.catch(fail);

self.onmessage = ({ data }: MessageEvent<string>) => {
  started.then((door) => answer(door, data)).catch(fail);
};
