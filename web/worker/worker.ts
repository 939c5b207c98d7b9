// The worker: starts Python, then passes each request to `pyadvent/browser/dispatcher.py`.

import { boot, type Handler } from "./boot";
import { type Archive, decode, type Envelope, encode, type FromWorker } from "./messages";
import { fetchedAhead } from "./pyodide";

function post(message: FromWorker): void {
  self.postMessage(message);
}

function fail(error: unknown): void {
  post({ type: "failed", cause: lastLine(error) });
}

/** A Python traceback ends with what went wrong. */
function lastLine(error: unknown): string {
  const text = error instanceof Error ? error.message : String(error);
  return text.trim().split("\n").at(-1) ?? "";
}

function answer(handle: Handler, message: Envelope): void {
  try {
    const [json, ...attachments] = handle(message.json, ...message.attachments);
    post({ type: "reply", json, attachments });
  } catch (error) {
    console.error(error);
    if (!(error instanceof Error && error.name === "PythonError")) throw error;
    const reply = { id: decode(message).id, error: { kind: "Bug", message: lastLine(error) } };
    post({ type: "reply", ...encode(reply) });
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
  boot((progress) => post({ type: "progress", ...progress })),
  holdLock(),
]).then(([handle, lock]) => {
  post({ type: "ready", lock });
  return handle;
});
started.catch(fail);

self.onmessage = ({ data }: MessageEvent<Envelope | Archive>) => {
  if ("path" in data) fetchedAhead.set(data.path, data.content);
  else started.then((handle) => answer(handle, data)).catch(fail);
};
