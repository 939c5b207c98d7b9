/** The teletype's parts, kept in step with the controller. Its components share one of these. */
import { signal } from "@preact/signals";
import type { Screen } from "../app/screen";
import type { Controller } from "../game/controller";
import type { Events } from "../game/work";
import type { Turn } from "../protocol/update";
import { touchScreen } from "../settings";
import { describeReplay, showingChanges } from "./changes";
import { Completer } from "./completion";
import { EnglishOffer } from "./english-offer";
import { CommandField } from "./field";
import { CommandHistory } from "./history";
import { unwrapped } from "./lines";
import { CommandMenu } from "./menu";
import { Paper } from "./paper";
import { SlowPrinter } from "./printer";
import { Scroller } from "./scroller";

export class TeletypeModel {
  readonly paper: Paper;
  readonly scroller: Scroller;
  readonly history = new CommandHistory();
  readonly completer = new Completer();
  readonly printer: SlowPrinter;
  readonly field: CommandField;
  readonly menu: CommandMenu;
  /** For screen readers. A new object each turn, though the text may repeat. */
  readonly announcement = signal({ text: "" });
  private readonly englishOffer: EnglishOffer;
  /** The opening that was printed before Python was up, until the real one has come. */
  private early: Turn | undefined;
  /** The real opening, if it was the same, and so has been printed and read out already. */
  private foretold: Turn | undefined;

  constructor(
    private readonly controller: Controller,
    private readonly screen: Screen,
  ) {
    this.paper = new Paper(screen.transcript);
    this.scroller = new Scroller(this.paper);
    this.printer = new SlowPrinter(this.paper, this.scroller, screen.printing);
    this.field = new CommandField((line) => this.enter(line), controller.notices);
    this.menu = new CommandMenu(controller, (line) => this.enter(line));
    this.englishOffer = new EnglishOffer(controller);
    controller.on("paper", (change) => this.print(change));
    controller.on("early", (opening) => this.printEarly(opening));
    controller.on("aside", ({ turn, takenBack }) => {
      this.printer.finish();
      this.paper.addAside(turn, takenBack);
      this.scroller.showLastTurn();
    });
    controller.on("reply", ({ turn, played, follows }) => {
      const isOld = turn === this.foretold;
      this.foretold = undefined;
      if (isOld) return;
      const before = follows ? `${this.announcement.peek().text}\n` : "";
      this.announcement.value = { text: before + this.spoken(turn) };
      if (!played) return;
      screen.rewinding.value = false;
      this.printer.start(turn.text);
    });
    controller.on("replayed", (replayed) => {
      this.paper.revise(replayed.revisions);
      this.scroller.showLastTurn();
      const actions = showingChanges(this.paper.element);
      const text = describeReplay(replayed);
      controller.notices.show({ topic: "opening", text, actions, hint: true });
    });
    controller.on("asked", (word) => {
      // A sheet and the keyboard together would leave no paper.
      if (touchScreen.matches) this.field.blur();
      screen.reveal(word === "hint" ? "guide" : "map").then(
        (panel) => requestAnimationFrame(() => panel.focus?.()), // once the line has been cleared
        () => {}, // the panel's own place says why it could not be loaded
      );
    });
    controller.on("undone", ({ typed }) => {
      const now = this.spoken(controller.turns.at(-1));
      this.announcement.value = { text: `Took back ${typed || "a turn"}. ${now}` };
    });
  }

  /** Plays a line that the player has written or tapped. */
  async enter(line: string): Promise<void> {
    this.history.add(line);
    this.printer.finish();
    this.screen.rewinding.value = false;
    const turn = await this.controller.send(line);
    if (turn) this.englishOffer.consider(line, turn).catch(() => {}); // it is only a hint
  }

  readonly stop = (): void => {
    if (this.screen.printing.peek()) this.printer.skip();
    else if (this.controller.busy.peek()) this.controller.stop();
  };

  private spoken(turn: Turn | undefined): string {
    const text = turn?.text ?? "";
    return (this.paper.prose ? unwrapped(text) : text).trim();
  }

  private printEarly(opening: Events["early"]): void {
    this.printer.finish();
    this.setEarly(opening?.turn);
    this.paper.prose = opening?.game.program.isGame ?? true;
    this.paper.replace(0, opening ? [opening.turn] : []);
    this.scroller.showLastTurn();
    this.announcement.value = { text: this.spoken(opening?.turn) };
    if (opening) this.printer.start(opening.turn.text);
  }

  private setEarly(turn: Turn | undefined): void {
    this.early = turn;
    this.paper.element.classList.toggle("early", turn !== undefined);
  }

  private print({ keep, turns, isNewGame }: Events["paper"]): void {
    const program = this.controller.game.peek()?.program;
    const isPrinted = this.early && JSON.stringify(turns) === JSON.stringify([this.early]);
    this.foretold = isPrinted ? turns[0] : undefined;
    this.setEarly(undefined);
    if (isNewGame) this.screen.transcript.forgetRevisions();
    if (!isPrinted) {
      this.printer.finish();
      this.paper.prose = program?.isGame ?? true;
      this.paper.replace(keep, turns);
      this.scroller.showLastTurn();
    }
    this.completer.read(keep, turns);
    if (!isNewGame) return;
    document.title = `${program?.title} · pyadvent`;
    this.history.load(turns);
    this.screen.rewinding.value = false;
  }
}
