/** The page's one queue. One piece of work runs at a time, however early it was asked for. */
import { signal } from "@preact/signals";

/**
 * - "move": meant for the game as the player expects it to stand, so it is dropped if earlier work
 *   fails or is stopped.
 * - "opening": runs in order with the moves, whatever became of them.
 * - "background": runs while nothing else waits. Other work interrupts it, and it starts again.
 */
export type WorkKind = "move" | "opening" | "background";

interface Entry {
  readonly kind: WorkKind;
  /** Does the work and settles its promise, unless the work is aborted. */
  attempt(signal: AbortSignal): Promise<"settled" | "aborted">;
  /** Resolves its promise to undefined. */
  drop(): void;
  isCancelled: boolean;
}

export class TaskQueue {
  /** The kind of work that is running. */
  readonly current = signal<WorkKind | null>(null);
  private waiting: Entry[] = [];
  private running: { entry: Entry; aborter: AbortController } | null = null;

  /** Resolves to undefined if the work was cancelled: by `cancel`, or by `stop`. */
  add<Result>(
    kind: WorkKind,
    work: (signal: AbortSignal) => Promise<Result>,
    cancel?: AbortSignal,
  ): Promise<Result | undefined> {
    if (cancel?.aborted) return Promise.resolve(undefined);
    const { promise, resolve, reject } = Promise.withResolvers<Result | undefined>();
    const entry: Entry = {
      kind,
      isCancelled: false,
      drop: () => resolve(undefined),
      async attempt(signal) {
        try {
          resolve(await work(signal));
        } catch (error) {
          if (signal.aborted && error === signal.reason) return "aborted";
          reject(error);
        }
        return "settled";
      },
    };
    const onAbort = () => this.cancel((each) => each === entry);
    cancel?.addEventListener("abort", onAbort);
    this.waiting.push(entry);
    if (!this.running) void this.drain();
    else if (kind !== "background" && this.running.entry.kind === "background") {
      this.running.aborter.abort();
    }
    return promise.finally(() => cancel?.removeEventListener("abort", onAbort));
  }

  /** Cancels the move or opening that is running, and the moves that wait. */
  stop(): void {
    this.cancel((entry) => entry.kind === "move" || this.isRunning(entry, "opening"));
  }

  dropWaitingMoves(): void {
    this.cancel((entry) => entry.kind === "move" && !this.isRunning(entry, "move"));
  }

  private isRunning(entry: Entry, kind: WorkKind): boolean {
    return entry === this.running?.entry && entry.kind === kind;
  }

  private cancel(matches: (entry: Entry) => boolean): void {
    for (const entry of this.waiting.filter(matches)) entry.drop();
    this.waiting = this.waiting.filter((entry) => !matches(entry));
    if (this.running && matches(this.running.entry)) {
      this.running.entry.isCancelled = true;
      this.running.aborter.abort();
    }
  }

  private async drain(): Promise<void> {
    for (let entry = this.takeNext(); entry; entry = this.takeNext()) {
      const aborter = new AbortController();
      this.running = { entry, aborter };
      this.current.value = entry.kind;
      if ((await entry.attempt(aborter.signal)) === "settled") continue;
      if (entry.isCancelled) entry.drop();
      else this.waiting.unshift(entry);
    }
    this.running = this.current.value = null;
  }

  private takeNext(): Entry | undefined {
    const foreground = this.waiting.findIndex(({ kind }) => kind !== "background");
    return this.waiting.splice(Math.max(foreground, 0), 1)[0];
  }
}
