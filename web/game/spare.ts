/**
 * A second Python, in a worker of its own. Compiling cannot be cut into slices, so work that nobody
 * has asked for goes here, where it holds up neither a turn nor the check of a keystroke.
 */
import type { Client } from "../protocol";
import { type Connection, createClient } from "../worker/client";
import type { Connect } from "./supervisor";

const SLICE_SECONDS = 0.1;
/** A worker gives its memory back only by ending. */
const IDLE_MS = 60_000;

export class SparePython {
  private connection: Connection | null = null;
  private last: Promise<unknown> = Promise.resolve();
  private idleTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly connect: Connect) {}

  /** Starts Python if need be. One piece of work runs at a time. Rejects once `signal` aborts. */
  run<Result>(work: (python: Client) => Promise<Result>, signal: AbortSignal): Promise<Result> {
    const result = this.last.then(async () => {
      signal.throwIfAborted();
      clearTimeout(this.idleTimer);
      this.connection ??= this.connect({ progress() {}, failed: () => this.close() });
      const { connection } = this;
      try {
        return await work(
          createClient((message) => connection.send(message), SLICE_SECONDS, signal),
        );
      } finally {
        this.idleTimer = setTimeout(() => this.close(), IDLE_MS);
      }
    });
    this.last = result.catch(() => {});
    return result;
  }

  private close(): void {
    this.connection?.close();
    this.connection = null;
  }
}
