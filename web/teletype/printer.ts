/** Prints the last turn at period speed. It is only an effect: the turn is already saved. */
import type { Signal } from "@preact/signals";
import { reducedMotion, settings } from "../settings";
import type { Paper } from "./paper";
import type { Scroller } from "./scroller";
import { PrinterSound } from "./sound";

export class SlowPrinter {
  private timer: number | undefined;
  private sound: PrinterSound | undefined;

  constructor(
    private readonly paper: Paper,
    private readonly scroller: Scroller,
    private readonly printing: Signal<boolean>,
  ) {}

  /** `text` is that of the last turn on the paper. */
  start(text: string): void {
    const { speed, sound } = settings.value;
    if (speed === 0 || reducedMotion.matches || text.trim() === "") return;
    if (sound) this.sound ??= new PrinterSound();
    const first = text.search(/\S/);
    const started = performance.now();
    this.paper.reveal(first);
    this.scroller.scrolledBack.value = false;
    this.printing.value = true;
    this.timer = window.setInterval(() => {
      // By the clock, as a hidden tab's timers are slowed.
      const shown = first + Math.round(((performance.now() - started) * speed) / 1000);
      if (sound) this.sound?.play(text.charAt(shown - 1));
      if (shown < text.length) this.paper.reveal(shown);
      else this.finish();
    }, 1000 / speed);
  }

  finish(): void {
    if (!this.printing.peek()) return;
    clearInterval(this.timer);
    this.paper.reveal(Number.POSITIVE_INFINITY);
    this.printing.value = false;
  }

  /** The player has not read the rest yet, so a long reply is shown from its start. */
  skip(): void {
    if (!this.printing.peek()) return;
    this.finish();
    this.scroller.showLastTurn();
  }
}
