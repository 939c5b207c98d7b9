/** The page's one queue. One piece of work runs at a time, however early it was asked for. */
import { signal } from "@preact/signals";

/**
 * - "move": meant for the game as the player expects it to stand, so it is dropped if earlier work
 *   fails or is stopped.
 * - "opening": runs in order with the moves, whatever became of them.
 * - "question": the player waits for it. It gives way to moves and openings, and starts again.
 * - "background": runs while nothing else waits. Other work interrupts it, and it starts again.
 */
export type WorkKind = "move" | "opening" | "question" | "background";

/** Work goes ahead of any with a lower priority, and interrupts it. */
const PRIORITY: Record<WorkKind, number> = { move: 2, opening: 2, question: 1, background: 0 };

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
    else if (PRIORITY[kind] > PRIORITY[this.running.entry.kind]) this.running.aborter.abort();
    return promise.finally(() => cancel?.removeEventListener("abort", onAbort));
  }

  /** Cancels the move or opening that is running, and the moves that wait. */
  stop(): void {
    this.cancel((entry) => entry.kind === "move" || this.isRunning(entry, "opening"));
  }

  /** True if there were any. */
  dropWaitingMoves(): boolean {
    const { length } = this.waiting;
    this.cancel((entry) => entry.kind === "move" && !this.isRunning(entry, "move"));
    return this.waiting.length < length;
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
    const highest = this.waiting.reduce((most, { kind }) => Math.max(most, PRIORITY[kind]), 0);
    const next = this.waiting.findIndex(({ kind }) => PRIORITY[kind] === highest);
    return this.waiting.splice(next, 1)[0];
  }
}
