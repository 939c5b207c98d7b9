/** Does work against a Python, and then stores and shows what the work did to the game. */
import type { Update } from "../protocol/update";
import { type Connection, createClient } from "../worker/client";
import type { Origin } from "./autosaver";
import type { Notices } from "./notices";
import type { GameView } from "./view";
import type { GameStore, Work } from "./work";

/** How long a task runs before it can be cancelled. */
const SLICE_SECONDS = 0.05;
/**
 * A typed line may have to wait for one of these. A question's are longer, since each new slice has
 * to wait for the page, which is then busy drawing.
 */
const BACKGROUND_SLICE_SECONDS = { background: 0.004, question: 0.03 };
/** An update is shown once it is stored, or after this long. */
export const WRITE_TIMEOUT_MS = 1000;

export class Executor {
  /** The reply to the last message that foreground work sent. */
  lastReply: Promise<unknown> = Promise.resolve();
  /** A write has passed its time and not yet ended. No update waits for storage meanwhile. */
  private isStorageHung = false;

  constructor(
    private readonly view: GameView,
    private readonly store: GameStore,
    private readonly notices: Notices,
  ) {}

  /** The work keeps to one connection, so that it fails if that Python dies under it. */
  async foreground<Result>(
    work: (work: Work) => Promise<Result>,
    connection: Connection,
    signal: AbortSignal,
  ): Promise<Result> {
    signal.throwIfAborted();
    let isShown = true;
    const send: Connection["send"] = (message) => {
      isShown = false;
      const reply = connection.send(message);
      this.lastReply = reply;
      return reply;
    };
    const python = createClient(send, SLICE_SECONDS, signal);
    const show = async (origin?: Origin) => {
      const update = python.game.update();
      isShown = true;
      await this.show(await update, origin);
    };
    try {
      return await work({ python, signal, show }).finally(() => isShown || show());
    } finally {
      this.view.tail.value = "";
    }
  }

  background<Result>(
    kind: keyof typeof BACKGROUND_SLICE_SECONDS,
    work: (work: Omit<Work, "show">) => Promise<Result>,
    connection: Connection,
    signal: AbortSignal,
  ): Promise<Result> {
    const send: Connection["send"] = (message) => connection.send(message);
    return work({ python: createClient(send, BACKGROUND_SLICE_SECONDS[kind], signal), signal });
  }

  /** An update is stored first, so that a crash loses nothing that the player has seen. */
  async show(update: Update | null, origin?: Origin): Promise<void> {
    if (!update) return;
    if (update.began === "game") this.notices.dismiss("turn", "opening");
    const write = this.store.record(update, origin).catch(console.error);
    if (!this.isStorageHung && !(await endsWithin(write, WRITE_TIMEOUT_MS))) {
      this.isStorageHung = true;
      void write.then(() => {
        this.isStorageHung = false;
      });
    }
    this.view.apply(update);
  }
}

function endsWithin(promise: Promise<void>, milliseconds: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, milliseconds, false);
    void promise.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}
