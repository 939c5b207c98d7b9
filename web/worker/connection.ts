// The page's connection to one worker. A watchdog ends a worker that stops answering.

import { PythonError } from "../errors";
import type { Connection, ConnectionListener } from "./client";
import {
  type Archive,
  decode,
  encode,
  type FromWorker,
  type Message,
  type Progress,
  type Reply,
} from "./messages";
import { deleteSnapshots } from "./snapshot";

const STALLED_START_SECONDS = 30;
// Turns run in slices; only compiling a long program on a slow phone comes near this.
const STALLED_CALL_SECONDS = 90;
const STALLED_ARCHIVE_MS = 60_000;

interface Pending<Result> {
  resolve(result: Result): void;
  reject(error: PythonError): void;
}

export class WorkerConnection implements Connection {
  readonly ready: Promise<void>;

  private readonly worker: Worker;
  private readonly pending = new Map<number, Pending<Reply>>();
  private starting: Pending<void> | undefined;
  private stage: Progress["stage"] = "downloading";
  private failure: PythonError | undefined;
  private lastId = 0;
  private watchdog = 0;

  constructor(private readonly listener: ConnectionListener) {
    this.ready = new Promise((resolve, reject) => {
      this.starting = { resolve, reject };
    });
    this.ready.catch(() => {}); // The listener hears of it, whether or not anyone waits.

    const { headStart } = window;
    window.headStart = undefined;
    this.worker =
      headStart?.worker ?? new Worker(new URL(WORKER_FILE, import.meta.url), { type: "module" });
    const receive = (event: MessageEvent | ErrorEvent) => {
      event.preventDefault();
      if (event instanceof MessageEvent) this.receive(event.data);
      else this.fail(event.message || "The script that runs Python could not be downloaded.");
    };
    this.worker.onmessage = this.worker.onerror = receive;
    queueMicrotask(() => headStart?.events.forEach(receive));
    this.restartWatchdog();
  }

  send(message: Message): Promise<Reply> {
    if (this.failure) return Promise.reject(this.failure);
    const id = ++this.lastId;
    this.worker.postMessage(encode({ id, ...message }));
    return new Promise((resolve, reject) => {
      this.pending.set(id, { resolve, reject });
      if (this.pending.size === 1) this.restartWatchdog();
    });
  }

  /** Python would fetch each at its first import, but could answer nothing until it had come. */
  async fetchRest(): Promise<void> {
    try {
      for (const path of PYTHON_AHEAD) {
        const signal = AbortSignal.timeout(STALLED_ARCHIVE_MS);
        const response = await fetch(new URL(path, import.meta.url), { signal, priority: "low" });
        if (!response.ok) return;
        const archive: Archive = { path, content: new Uint8Array(await response.arrayBuffer()) };
        this.worker.postMessage(archive, [archive.content.buffer]);
      }
    } catch {
      // Python tries again when it needs one, and says so if that fails.
    }
  }

  close(cause = "Python was stopped."): void {
    this.failure ??= new PythonError("WorkerFailed", cause);
    this.worker.terminate();
    clearTimeout(this.watchdog);
    this.starting?.reject(this.failure);
    for (const call of this.pending.values()) call.reject(this.failure);
    this.pending.clear();
  }

  private receive(message: FromWorker): void {
    switch (message.type) {
      case "progress":
        this.stage = message.stage;
        this.listener.progress(message);
        break;
      case "ready":
        this.starting?.resolve();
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
    this.restartWatchdog();
  }

  private settle(reply: { id: number } & Reply): void {
    this.pending.get(reply.id)?.resolve(reply);
    this.pending.delete(reply.id);
  }

  /** Starts the wait for the worker's next message, if one is due. */
  private restartWatchdog(): void {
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
    if (this.starting) void deleteSnapshots(); // In case that was the cause.
    this.listener.failed(cause);
  }
}
