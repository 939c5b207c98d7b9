/**
 * The paper: every turn so far, as elements.
 *
 * Turns are put in groups that the browser lays out apart from one another, so printing costs
 * the same at turn 5,000 as at turn 5. Nothing here redraws a turn that has not changed.
 */
import { computed } from "@preact/signals";
import type { PrintedLine } from "../app/panel";
import type { Aside, Exchange, Transcript } from "../app/transcript";
import { element } from "../dom";
import { strikesOf } from "../overprinting";
import type { Revision } from "../protocol/replay";
import type { Turn } from "../protocol/update";
import { settings } from "../settings";
import { oldReply, withMarks } from "./changes";
import { type Line, linesOf } from "./lines";
import { mixedCase } from "./mixed-case";

const TURNS_PER_GROUP = 50;
/** More than 5,000 turns of the cave print. A link may hold far more than a browser can lay out. */
const MAX_CHARACTERS_AT_ONCE = 1_000_000;

export class Paper {
  readonly element = element("div", "printed");
  /** The line that the arrow keys, or a tap, have reached. */
  chosenLine: HTMLElement | null = null;
  private readonly drawn: HTMLElement[] = [];
  private fault: HTMLElement | null = null;
  private marked: PrintedLine | null = null;
  private markedElement: HTMLElement | null = null;
  private readonly mixesCase = computed(() => settings.value.mixedCase);

  constructor(private readonly transcript: Transcript) {
    this.mixesCase.subscribe((mixes) => {
      this.element.classList.toggle("mixed-case", mixes);
      this.drawFrom(0);
    });
  }

  /** A game prints prose, which narrow paper may wrap afresh; other programs print tables. */
  get prose(): boolean {
    return this.element.classList.contains("prose");
  }

  set prose(prose: boolean) {
    this.element.classList.toggle("prose", prose);
  }

  /** The last exchange on the paper, turn or aside. */
  get last(): Element | undefined {
    const turn = this.drawn.at(-1);
    return turn?.querySelector(".aside:last-child") ?? turn;
  }

  /**
   * Prints an exchange that is no turn: it cost none, or it faulted and was taken back. It is not
   * saved. The lines of a fault can be picked until the paper changes. They have the number that
   * the turn would have had and, as only its end may be printed, offsets back from that end.
   */
  addAside(exchange: Turn, takenBack: boolean): void {
    this.transcript.addAside({ exchange, takenBack });
    const aside = this.aside({ exchange, takenBack });
    this.drawn.at(-1)?.append(aside);
    this.forgetFault();
    if (!takenBack) {
      makeUnpickable(aside);
      return;
    }
    const { entries } = this.transcript;
    this.fault = aside;
    const isOpening = exchange.typed === null && entries.length === 1 && !entries[0]?.turn.text;
    aside.dataset.turn = String(isOpening ? 0 : entries.length);
    for (const { dataset } of aside.querySelectorAll<HTMLElement>(".line")) {
      dataset.offset = String(Number(dataset.offset) - exchange.text.length);
    }
  }

  /** Keeps the first `keep` turns, and prints `turns` after them. */
  replace(keep: number, turns: readonly Turn[]): void {
    this.transcript.replace(keep, turns);
    this.drawFrom(keep);
  }

  /** Marks what a replay has changed. */
  revise(revisions: readonly Revision[]): void {
    for (const revision of revisions) this.transcript.revise(revision);
    if (revisions[0]) this.drawFrom(revisions[0].turn);
  }

  /** Shows only so many characters of the last turn's text. */
  reveal(characters: number): void {
    const turn = this.transcript.entries.at(-1)?.turn;
    if (turn) this.drawn.at(-1)?.replaceChildren(this.parts(turn, 0, characters));
    if (this.marked?.turn === this.drawn.length - 1) this.mark(this.marked);
  }

  /** Marks one line, now and whenever it is printed again. Returns it, if it is on the paper. */
  mark(line: PrintedLine | null): HTMLElement | null {
    this.markedElement?.classList.remove("marked");
    this.marked = line;
    const turn = line && (line.offset < 0 ? this.fault : this.drawn[line.turn]);
    this.markedElement = turn?.querySelector(`.line[data-offset="${line?.offset}"]`) ?? null;
    this.markedElement?.classList.add("marked");
    return this.markedElement;
  }

  printedLine(line: HTMLElement): PrintedLine {
    return {
      turn: Number(line.closest<HTMLElement>("[data-turn]")?.dataset.turn),
      offset: Number(line.dataset.offset),
      length: Number(line.dataset.length),
    };
  }

  /** The line above or below the chosen one, or else the marked one. Failing those, the last. */
  nextLine(step: 1 | -1): HTMLElement | null {
    const from = this.chosenLine ?? this.markedElement;
    const lines = [...this.element.querySelectorAll<HTMLElement>(".line")];
    return from ? (lines[lines.indexOf(from) + step] ?? from) : (lines.at(-1) ?? null);
  }

  choose(line: HTMLElement | null): void {
    this.chosenLine?.classList.remove("chosen");
    this.chosenLine = line;
    line?.classList.add("chosen");
  }

  private drawFrom(first: number): void {
    this.forgetFault();
    const groups = this.element.children;
    while (groups.length > Math.ceil(first / TURNS_PER_GROUP)) groups[groups.length - 1]?.remove();
    for (const dropped of this.drawn.splice(first)) dropped.remove();
    const entries = this.transcript.entries.slice(first);
    let excess = entries.reduce((sum, { turn }) => sum + turn.text.length, -MAX_CHARACTERS_AT_ONCE);
    for (const { turn, asides } of entries) {
      const number = this.drawn.length;
      if (number % TURNS_PER_GROUP === 0) this.element.append(element("div", "turn-group"));
      const drawn = element("div", "turn", this.parts(turn, excess));
      drawn.append(...asides.map((aside) => makeUnpickable(this.aside(aside))));
      excess -= turn.text.length;
      drawn.dataset.turn = String(number);
      this.drawn.push(drawn);
      this.element.lastElementChild?.append(drawn);
    }
    if (this.marked && this.marked.turn >= first) this.mark(this.marked);
  }

  private aside({ exchange, takenBack }: Aside): HTMLElement {
    return element("div", takenBack ? "aside taken-back" : "aside", this.parts(exchange));
  }

  private forgetFault(): void {
    if (this.fault) makeUnpickable(this.fault);
    this.fault = null;
  }

  /** What was typed, and the text: folded away up to `from`, or printed only as far as `to`. */
  private parts(turn: Exchange, from = 0, to = Number.POSITIVE_INFINITY): DocumentFragment {
    const parts = new DocumentFragment();
    if (turn.typed !== null) {
      const typed = element("div", "typed", turn.typed);
      typed.translate = false; // the program understands only these words
      if (turn.sent !== null) typed.append(" ", element("span", "sent", turn.sent));
      parts.append(typed, element("span", "soft-break-always", "\n"));
    }
    const folded = Math.max(0, Math.min(from, turn.text.length));
    if (folded > 0) parts.append(this.showMoreButton(turn, folded));
    const rest = turn.text.slice(folded);
    const shown = this.prose && this.mixesCase.peek() ? mixedCase(rest) : rest;
    for (const line of linesOf(shown, this.prose)) {
      const { text, offset, end } = line;
      if (offset >= to) break;
      if (text === "\f") {
        parts.append(element("hr", "new-page"));
      } else if (text.trim() !== "") {
        const drawn = element("span", "line");
        const marked = turn.change && withMarks(text, folded + offset, turn.change);
        drawn.append(...(marked ?? characters(line, to - offset)));
        drawn.dataset.offset = String(folded + offset);
        drawn.dataset.length = String(text.length); // a translator may change what it shows
        parts.append(drawn, end === "meant" ? "\n" : element("span", `${end}-break`, "\n"));
      } else {
        parts.append(this.prose ? element("span", "paragraph-gap", "\n") : "\n");
      }
    }
    if (to >= turn.text.length) {
      for (const notice of turn.notices) parts.append(element("div", "turn-notice", notice));
      if (turn.change) parts.append(oldReply(turn.change));
    }
    return parts;
  }

  private showMoreButton(turn: Turn, folded: number): HTMLElement {
    const button = element(
      "button",
      "show-more",
      `Show ${folded.toLocaleString()} more characters`,
    );
    button.onclick = () =>
      button.parentElement?.replaceChildren(this.parts(turn, folded - MAX_CHARACTERS_AT_ONCE));
    return button;
  }
}

/** The first `count` characters of a line. */
function characters({ text, end }: Line, count: number): (string | HTMLElement)[] {
  const printed = text.slice(0, count);
  if (printed.includes("\r")) {
    return strikesOf(printed).map(({ text, over }) => {
      if (over === "") return text;
      const struck = element("span", over.includes(text) ? "struck twice" : "struck", text);
      struck.dataset.over = [...over].join("\n");
      return struck;
    });
  }
  if (end !== "hyphen" || count < text.length) return [printed];
  return [printed.trimEnd().slice(0, -1), element("span", "hyphen-break", "-")];
}

function makeUnpickable(aside: HTMLElement): HTMLElement {
  delete aside.dataset.turn;
  for (const line of aside.querySelectorAll(".line")) line.className = "";
  return aside;
}
