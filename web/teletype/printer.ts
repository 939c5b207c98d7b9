/** Prints the last turn at period speed. The turn is already played and saved: this is show. */
import { signal } from "@preact/signals";
import { reducedMotion, settings } from "../settings";
import { paper } from "./paper";
import { rolledBack, scrollToLastTurn } from "./roll";
import { playSound } from "./sound";

export const printing = signal(false);
let timer: number | undefined;

export function printSlowly(): void {
  const { speed, sound } = settings.value;
  const text = paper.turns.at(-1)?.text ?? "";
  if (speed === 0 || reducedMotion.matches || text.trim() === "") return;
  const first = text.search(/\S/);
  const started = performance.now();
  paper.reveal(first);
  rolledBack.value = false;
  printing.value = true;
  timer = setInterval(() => {
    // By the clock, as a hidden tab's timers are slowed.
    const shown = first + Math.round(((performance.now() - started) * speed) / 1000);
    if (sound) playSound(text.charAt(shown - 1));
    if (shown < text.length) paper.reveal(shown);
    else finishPrinting();
  }, 1000 / speed);
}

export function finishPrinting(): void {
  if (!printing.value) return;
  clearInterval(timer);
  paper.reveal(Number.POSITIVE_INFINITY);
  printing.value = false;
}

/** The player has not read the rest yet, so a long reply is shown from its start. */
export function skipPrinting(): void {
  if (!printing.value) return;
  finishPrinting();
  scrollToLastTurn();
}

addEventListener("keydown", skipPrinting, { capture: true });
addEventListener(
  "click",
  (event) => (event.target as Element).closest(".paper-scroller") && skipPrinting(),
);
