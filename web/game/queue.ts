/** One thing happens to the game at a time, in the order asked for, however early it was asked. */
import { batch } from "@preact/signals";
import { engine, isDeath } from "./engine";
import { complain, game, running, tail, typedAhead } from "./state";

/** Stop lights up only for work that lasts this long, so that it does not blink at each turn. */
const NOTICEABLE_MS = 150;

let last: Promise<unknown> = Promise.resolve();
let stopper = new AbortController();

export type Work<Result> = (stop: AbortSignal) => Promise<Result>;

/** Does the work in its turn, whatever became of the work before it. */
export function enqueue<Result>(work: Work<Result>): Promise<Result> {
  const result = last.then(async () => {
    await engine.ready();
    const timer = setTimeout(() => {
      running.value = true;
    }, NOTICEABLE_MS);
    try {
      return await work(stopper.signal);
    } finally {
      clearTimeout(timer);
      batch(() => {
        running.value = false;
        tail.value = "";
      });
    }
  });
  last = result.catch(() => {});
  return result;
}

/**
 * For a move, which is meant for the game as the player expects it to stand. An error is told to
 * the player and, like Stop, drops the moves that wait. Those resolve to null.
 */
export function attempt<Result>(work: Work<Result>): Promise<Result | null> {
  const asked = stopper.signal;
  return enqueue(async (stop) => {
    if (asked.aborted) return null;
    const before = game.value;
    try {
      return await work(stop).catch(async (error) => {
        // If Python died before anything came of the work, its successor gets one try.
        if (!isDeath(error) || stop.aborted || game.value !== before) throw error;
        await engine.ready();
        return work(stop);
      });
    } catch (error) {
      if (!isDeath(error)) complain("turn", error);
      if (!stop.aborted) stopAll();
      return null;
    }
  });
}

/** Stops the work under way, and drops the moves that wait. */
export function stopAll(): void {
  stopper.abort();
  stopper = new AbortController();
  typedAhead.value = [];
}
