/**
 * What a click, a tap or a key does on the paper: it asks why a line was printed, or what can be
 * done with a word.
 *
 * A tap opens the word's menu, which has the question too, and so does a click while the pad shows.
 * Otherwise a click picks the line for the inspector to explain. That opens a panel and moves the
 * paper, so the paper's other uses come first: a double click selects a word, and a click brings
 * the window forward. While the inspector shows, every click picks at once, and so does a tap if
 * the inspector has taken the pad's place.
 */
import type { Screen } from "../app/screen";
import { focusCommand, isSelectedIn, readyToType } from "../dom";
import { isEmbed } from "../embed";
import type { Controller } from "../game/controller";
import type { TeletypeModel } from "./model";
import { isPadInSight } from "./Pad";
import { type TappedWord, wordAt } from "./tapped-word";

const DOUBLE_CLICK_MS = 350;
/** A press this soon after the window gained the focus is what gave it the focus. */
const ACTIVATION_MS = 100;
const NOT_A_TURN = "That reply is not one of the game's turns, so it has no reasons.";

export class LinePicker {
  private press = { byTouch: false, isSpent: false };
  private focusedAt = Number.NEGATIVE_INFINITY;
  private timer = 0;

  constructor(
    private readonly model: TeletypeModel,
    private readonly screen: Screen,
    private readonly controller: Controller,
  ) {
    addEventListener("focus", ({ timeStamp }) => (this.focusedAt = timeStamp));
    // Whoever types on was after the command line.
    addEventListener("input", () => this.choose(null));
    controller.on("paper", () => this.choose(null));
  }

  readonly onPointerDown = ({ pointerType, timeStamp }: PointerEvent): void => {
    clearTimeout(this.timer);
    const activates = Math.abs(timeStamp - this.focusedAt) < ACTIVATION_MS;
    const deselects = pointerType === "mouse" && this.isSelecting;
    this.press = {
      byTouch: pointerType === "touch",
      isSpent: activates || deselects || this.screen.printing.peek(),
    };
  };

  readonly onClick = (event: MouseEvent): void => {
    const { model, screen, press } = this;
    const target = event.target as HTMLElement;
    // The early opening has no game yet to ask about.
    const isLive = this.controller.game.peek() !== null;
    const line = isLive ? target.closest<HTMLElement>(".line") : null;
    if (target.closest("button") || this.isSelecting) return;
    const hasPad = isPadInSight();
    if (line && screen.picksLines.peek() && !(press.byTouch && hasPad)) {
      readyToType();
      this.pick(line);
      return;
    }
    if (screen.picksLines.peek() && target.matches(".aside > span")) {
      this.controller.notices.show({ topic: "turn", text: NOT_A_TURN });
    }
    const turn = isLive && !press.isSpent && (press.byTouch || hasPad) && target.closest(".turn");
    const tapped = turn && wordAt(turn, event.clientX, event.clientY);
    model.printer.skip();
    this.choose(null);
    // With the pad, a phone's keyboard comes up only for a tap on the command line.
    if (!(press.byTouch && (tapped || hasPad))) focusCommand();
    if (tapped && press.byTouch) {
      this.offer(tapped);
    } else if (tapped) {
      this.timer = setTimeout(() => this.offer(tapped), DOUBLE_CLICK_MS);
    } else if (line && !press.byTouch && !press.isSpent && !isEmbed) {
      screen.load("inspector").catch(() => {}); // it is tried again when the panel is shown
      this.timer = setTimeout(() => this.pick(line), DOUBLE_CLICK_MS);
    }
  };

  readonly onKeyDown = (event: KeyboardEvent): void => {
    const { paper, scroller, announcement } = this.model;
    if (event.target !== event.currentTarget || (isEmbed && !this.screen.picksLines.peek())) return;
    if (event.key === "Enter" && paper.chosenLine && this.controller.game.peek()) {
      this.pick(paper.chosenLine);
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const line = paper.nextLine(event.key === "ArrowUp" ? -1 : 1);
      this.choose(line);
      scroller.keepInView(line);
      announcement.value = { text: line?.textContent ?? "" };
    } else return;
    event.preventDefault();
  };

  readonly onBlur = (): void => this.choose(null);

  private get isSelecting(): boolean {
    return isSelectedIn(this.model.paper.element);
  }

  private choose(line: HTMLElement | null): void {
    clearTimeout(this.timer);
    this.model.paper.choose(line);
  }

  private offer({ word, line, range }: TappedWord): void {
    const { menu } = this.model;
    const why = () => {
      menu.close();
      this.pick(line);
    };
    const explains = !isEmbed || this.screen.picksLines.peek();
    const source = { element: line, box: range.getBoundingClientRect() };
    void menu.open({ topic: "word", subject: word }, explains ? { ...source, why } : source);
  }

  private pick(line: HTMLElement): void {
    const picked = this.model.paper.printedLine(line);
    this.model.printer.skip();
    this.choose(null);
    void this.screen.pickLine(picked);
  }
}
