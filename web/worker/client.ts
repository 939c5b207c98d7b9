// The page's handle on Python, which runs in a worker.

import { PythonError } from "../errors";
import { decode, encode, type FromWorker, type Progress } from "./messages";
import { forgetSnapshots } from "./snapshot";

export { type Progress, PythonError };

const STALLED_START_SECONDS = 30;
// Turns run in slices; only compiling a long program on a slow phone comes near this.
const STALLED_CALL_SECONDS = 90;

export interface PythonListener {
  progress?(progress: Progress): void;
  /** Called at most once, with a sentence for the user. To try again, make a new `Python`. */
  failed?(cause: string): void;
}

interface Pending {
  resolve(result: unknown): void;
  reject(error: PythonError): void;
}

export class Python {
  /** Calls need not wait for this: they are answered in order once Python is up. */
  readonly ready: Promise<void>;

  private readonly worker: Worker;
  private readonly pending = new Map<number, Pending>();
  private starting: Pending | undefined;
  private stage: Progress["stage"] = "downloading";
  private failure: PythonError | undefined;
  private lastId = 0;
  private watchdog = 0;

  constructor(private readonly listener: PythonListener = {}) {
    this.ready = new Promise<unknown>((resolve, reject) => {
      this.starting = { resolve, reject };
    }).then(() => {});
    this.ready.catch(() => {}); // The listener hears of it, whether or not anyone waits.

    const { headStart } = window;
    window.headStart = undefined;
    this.worker =
      headStart?.worker ?? new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" });
    const hear = (event: MessageEvent | ErrorEvent) => {
      event.preventDefault();
      if (event instanceof MessageEvent) this.hear(event.data);
      else this.fail(event.message || "The script that runs Python could not be downloaded.");
    };
    this.worker.onmessage = this.worker.onerror = hear;
    queueMicrotask(() => headStart?.events.forEach(hear));
    this.watch();
  }

  /** Call `AREA.FUNCTION` of `pyadvent.browser`. Rejects with a `PythonError`. */
  call<Result>(method: string, params: object = {}): Promise<Result> {
    if (this.failure) return Promise.reject(this.failure);
    const id = ++this.lastId;
    this.worker.postMessage(encode({ id, method, params }));
    return new Promise((resolve, reject) => {
      this.pending.set(id, { resolve, reject });
      if (this.pending.size === 1) this.watch();
    });
  }

  /** End the worker. Calls under way reject, and the listener hears nothing. */
  close(cause = "Python was stopped."): void {
    this.failure ??= new PythonError("WorkerFailed", cause);
    this.worker.terminate();
    clearTimeout(this.watchdog);
    this.starting?.reject(this.failure);
    for (const call of this.pending.values()) call.reject(this.failure);
    this.pending.clear();
  }

  private hear(message: FromWorker): void {
    switch (message.type) {
      case "progress":
        this.stage = message.stage;
        this.listener.progress?.(message);
        break;
      case "ready":
        this.starting?.resolve(undefined);
        this.starting = undefined;
        // A worker that is killed fires no event, but its lock comes free.
        if (message.lock) {
          navigator.locks.request(message.lock, () => this.fail("Python stopped unexpectedly."));
        }
        break;
      case "reply":
        this.settle(decode(message));
        break;
      case "failed":
        this.fail(message.cause);
    }
    this.watch();
  }

  private settle(reply: ReturnType<typeof decode>): void {
    const { id } = reply;
    const call = this.pending.get(id);
    this.pending.delete(id);
    if ("error" in reply) call?.reject(new PythonError(reply.error.kind, reply.error.message));
    else if ("result" in reply) call?.resolve(reply.result);
  }

  /** Start the wait for the worker's next sign of life, if one is due. */
  private watch(): void {
    clearTimeout(this.watchdog);
    if (this.failure) return;
    if (this.starting) {
      const what = this.stage === "downloading" ? "Downloading" : "Starting";
      this.failAfter(STALLED_START_SECONDS, `${what} Python stalled: nothing happened`);
    } else if (this.pending.size) {
      this.failAfter(STALLED_CALL_SECONDS, "Python stalled: it gave no answer");
    }
  }

  /** Counts seconds one by one, so that time spent asleep or frozen is not taken for a stall. */
  private failAfter(seconds: number, symptom: string, waited = 0): void {
    this.watchdog = window.setTimeout(() => {
      if (waited + 1 < seconds) this.failAfter(seconds, symptom, waited + 1);
      else this.fail(`${symptom} for ${seconds} seconds.`);
    }, 1000);
  }

  private fail(cause: string): void {
    if (this.failure) return;
    this.close(cause);
    if (this.starting) void forgetSnapshots(); // In case that was the cause.
    this.listener.failed?.(cause);
  }
}
