/**
 * Picks a printed line, by click, tap or keyboard, for the inspector to explain.
 *
 * While the inspector shows, every click on a line picks it. Otherwise picking opens a panel and
 * moves the paper, so the paper's other uses come first: a double click selects a word, a click
 * brings the window forward, and a tap brings up the keyboard and only offers to explain.
 */
import { signal } from "@preact/signals";
import type { Screen } from "../app/screen";
import { focusCommand, isSelectedIn, readyToType } from "../dom";
import { isEmbed } from "../embed";
import type { Controller } from "../game/controller";
import type { TeletypeModel } from "./model";

const DOUBLE_CLICK_MS = 350;
/** A press this soon after the window gained the focus is what gave it the focus. */
const ACTIVATION_MS = 100;
const NOT_A_TURN = "That reply is not one of the game's turns, so it has no reasons.";

export class LinePicker {
  /** A line was tapped, and a button offers to pick it. */
  readonly offers = signal(false);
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
    const line = target.closest<HTMLElement>(".line");
    const isChosen = line === model.paper.chosenLine;
    if (target.closest("button") || this.isSelecting) return;
    if (line && (screen.picksLines.peek() || (press.byTouch && isChosen))) {
      readyToType();
      this.pick(line);
      return;
    }
    if (screen.picksLines.peek() && target.matches(".aside > span")) {
      this.controller.notices.show({ topic: "turn", text: NOT_A_TURN });
    }
    model.printer.skip();
    focusCommand();
    this.choose(null);
    if (!line || press.isSpent || isEmbed) return;
    if (press.byTouch) {
      this.choose(line);
      this.offers.value = true;
    } else {
      screen.load("inspector").catch(() => {}); // it is tried again when the panel is shown
      this.timer = setTimeout(() => this.pick(line), DOUBLE_CLICK_MS);
    }
  };

  readonly onKeyDown = (event: KeyboardEvent): void => {
    const { paper, scroller, announcement } = this.model;
    if (event.target !== event.currentTarget || (isEmbed && !this.screen.picksLines.peek())) return;
    if (event.key === "Enter" && paper.chosenLine) {
      this.pickChosen();
    } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
      const line = paper.nextLine(event.key === "ArrowUp" ? -1 : 1);
      this.choose(line);
      scroller.keepInView(line);
      announcement.value = { text: line?.textContent ?? "" };
    } else return;
    event.preventDefault();
  };

  readonly onBlur = (): void => this.choose(null);

  readonly pickChosen = (): void => {
    const line = this.model.paper.chosenLine;
    if (!line) return;
    // The paper takes the focus, which puts a phone's keyboard away.
    line.closest<HTMLElement>(".paper-scroller")?.focus({ preventScroll: true });
    this.pick(line);
  };

  private get isSelecting(): boolean {
    return isSelectedIn(this.model.paper.element);
  }

  private choose(line: HTMLElement | null): void {
    clearTimeout(this.timer);
    this.model.paper.choose(line);
    this.offers.value = false;
  }

  private pick(line: HTMLElement): void {
    const picked = this.model.paper.printedLine(line);
    this.model.printer.skip();
    this.choose(null);
    void this.screen.pickLine(picked);
  }
}
