/** What a panel shows of the game, asked for afresh in the background whenever the game changes. */
import { batch, signal } from "@preact/signals";
import { messageOf } from "../errors";
import type { App } from "./panel";

/** Resolves to undefined if it was cancelled. */
type Ask<Value> = (onProgress: (fraction: number) => void) => Promise<Value | undefined>;

export abstract class Follower<Value> {
  protected readonly answer = signal<Value | null>(null);
  /** How much of a long game has been gone through, while that takes time. */
  readonly progress = signal<number | null>(null);
  /** Why there is no answer. */
  readonly error = signal("");
  private aborter = new AbortController();
  /** That of the game which the answer is about. */
  private serial: number | undefined;

  constructor(protected readonly app: App) {}

  /** Cancels the last question. Returns the signal for the next, or null if the panel is hidden. */
  protected restart(): AbortSignal | null {
    this.aborter.abort();
    this.aborter = new AbortController();
    return this.app.visible ? this.aborter.signal : null;
  }

  /** Resolves to whether it showed the answer, or an error. */
  protected async update(ask: Ask<Value>, cancel: AbortSignal): Promise<boolean> {
    const serial = this.app.controller.game.peek()?.serial;
    const onProgress = (fraction: number) => {
      if (fraction === 1) return;
      this.progress.value = fraction;
      // The last game's must not stand in for this one's.
      if (serial !== this.serial) this.answer.value = null;
    };
    const [value, error] = await ask(onProgress).then(
      (answer) => [answer, ""] as const,
      (failure) => [null, messageOf(failure)] as const,
    );
    if (value === undefined || cancel.aborted) return false;
    this.serial = serial;
    batch(() => {
      this.answer.value = value;
      this.error.value = error;
      this.progress.value = null;
    });
    return true;
  }
}
