/**
 * The question that the Why pane answers. Everything that is fetched for a question is cancelled
 * with it, so an answer never shows under another line or another game.
 */
import { batch, computed, signal } from "@preact/signals";
import type { App, PrintedLine } from "../../app/panel";
import type { Game } from "../../game/work";
import type { Position } from "../../protocol/pyadvent.job.journal";
import type { Answer, OddsView, ReasonView, ValueView } from "../../protocol/why";
import type { Moves } from "../moves";
import type { State } from "../state";
import { type Ask, Query } from "./query";

/** A negative offset counts from the end of a turn that faulted, and was taken back. */
export interface Question extends PrintedLine {
  /** Empty if the line is not on the paper. */
  readonly text: string;
  /** The game's serial and its last turn, when this was asked. */
  readonly serial: number;
  readonly lastTurn: number;
}

export class Why {
  readonly question = signal<Question | null>(null);
  readonly answer = signal<Query<Answer> | null>(null);
  /** Null while the pane shows the reasons. */
  readonly odds = signal<Query<OddsView> | null>(null);
  readonly showsOdds = computed(() => this.odds.value !== null);
  /** The pane is open, and nothing has been typed since its question was asked. */
  readonly isCurrent = computed(() => {
    const [question, game] = [this.question.value, this.app.controller.game.value];
    const isShowing = this.state.layout.lower.value === "why";
    return isShowing && (!question || question.lastTurn === game?.lastTurn);
  });

  private preparing = new AbortController();
  private asked = new AbortController();

  constructor(
    private readonly app: App,
    private readonly state: State,
    private readonly moves: Moves,
  ) {
    app.controller.on("change", (game) => this.stillHolds(game) || this.close());
    app.on("visible", (visible) => {
      if (!visible) this.close();
      this.prepare();
    });
    // Any other turn takes the place of one that faulted.
    const leaveFault = () => this.isAboutFault && this.close();
    app.controller.typedAhead.subscribe(leaveFault);
    app.controller.on("reply", leaveFault);
    app.controller.on("undone", leaveFault);
    state.layout.whyOpen.subscribe((open) => open || this.close());
    const serial = computed(() => app.controller.game.value?.serial);
    for (const each of [serial, state.outline]) each.subscribe(() => this.prepare());
    // Once the game moves, the source follows it again.
    app.controller.on("paper", () => this.followGame());
    state.moving.subscribe((moving) => moving && this.point(null));
  }

  /** Opens the pane on the line that holds an offset. The game does not move. */
  ask({ turn, offset }: Pick<PrintedLine, "turn" | "offset">, showsOdds = false): void {
    const { app, state } = this;
    const game = app.controller.game.peek();
    if (!game || state.editing.peek()) return;
    const printed = (offset >= 0 && app.controller.turns[turn]?.text) || "";
    const start =
      printed && offset < printed.length ? printed.slice(0, offset).lastIndexOf("\n") + 1 : offset;
    const [line = ""] = printed.slice(start).split("\n", 1);
    const { serial, lastTurn } = game;
    const question = { turn, offset: start, length: line.length, text: line.trim() };
    batch(() => {
      this.forget();
      this.question.value = { ...question, serial, lastTurn };
      this.answer.value = this.query(({ python }) => python.why.reasons({ turn, offset: start }));
      if (showsOdds) this.toggleOdds();
      state.layout.show("why");
      app.markLine(question);
    });
  }

  askAboutLastReply(): void {
    const { turns } = this.app.controller;
    const turn = turns.findLastIndex(({ text }) => text.trim() !== "");
    if (turn >= 0) this.ask({ turn, offset: turns[turn]?.text.search(/\S/) ?? 0 });
    else this.state.layout.show("why");
  }

  close(): void {
    const { layout } = this.state;
    batch(() => {
      this.followGame();
      this.forget();
      if (layout.whyOpen.peek()) layout.shut("why");
    });
  }

  /** Going back to the reasons cancels odds that are still being played. */
  toggleOdds(): void {
    const [question, odds] = [this.question.peek(), this.odds.peek()];
    odds?.cancel();
    this.odds.value =
      odds || !question
        ? null
        : this.query(({ python }, onProgress) =>
            python.why.odds({ turn: question.turn }, onProgress),
          );
  }

  /** The statement that wrote a value. Null for a value that no word held. */
  originOf({ number }: ValueView): Query<ReasonView> | null {
    return number === null ? null : this.query(({ python }) => python.why.origin({ number }));
  }

  /** Shows a reason's statement in the source, marked. */
  point(reason: ReasonView | null): void {
    const { pointed } = this.state;
    if (reason ? this.pointsAt(reason) : !pointed.peek()) return;
    batch(() => {
      pointed.value = reason;
      const place = this.state.byLine.peek() ? reason?.rule : reason;
      if (place) this.state.scrollTo(place);
    });
  }

  pointsAt({ position: [turn, count] }: ReasonView): boolean {
    const pointed = this.state.pointed.value?.position;
    return pointed?.[0] === turn && pointed[1] === count;
  }

  /** The source shows a reason, but the game stands at another moment. */
  get pointsElsewhere(): boolean {
    const pointed = this.state.pointed.value;
    return pointed !== null && !this.standsAt(pointed.position);
  }

  standsAt([turn, count]: Position): boolean {
    const view = this.state.view.value;
    return view?.turn === turn && (view.state === "midway" ? view.count : null) === count;
  }

  /** `inFortran` is for a statement that a world's file has no line for. */
  standAt(position: Position, inFortran: boolean): void {
    const { signal: forgotten } = this.asked;
    if (inFortran && this.state.byLine.peek()) this.state.showFortran(true);
    this.moves.halt();
    void this.moves.run(async ({ python }, onProgress) => {
      if (!forgotten.aborted) await python.why.go_to({ position }, onProgress);
      return null;
    });
  }

  private get isAboutFault(): boolean {
    return (this.question.peek()?.offset ?? 0) < 0;
  }

  /** A branch has a new serial. An undo has none, but leaves fewer turns. */
  private stillHolds({ serial, lastTurn }: Game): boolean {
    const question = this.question.peek();
    if (!question) return true;
    return question.serial === serial && (question.turn <= lastTurn || this.isAboutFault);
  }

  /** Takes the source from a reason back to the executing line. */
  private followGame(): void {
    if (!this.state.pointed.peek()) return;
    this.point(null);
    this.state.scrollToExecuting();
  }

  private forget(): void {
    if (!this.question.peek()) return;
    this.asked.abort();
    this.asked = new AbortController();
    batch(() => {
      this.question.value = this.answer.value = this.odds.value = null;
      this.app.markLine(null);
      this.point(null);
    });
  }

  private query<Result>(work: Ask<Result>): Query<Result> {
    return new Query(this.app.controller, work, this.asked.signal);
  }

  /** Once the source has been parsed, idle time gets the rest ready for the first question. */
  private prepare(): void {
    this.preparing.abort();
    this.preparing = new AbortController();
    if (!this.app.visible || !this.state.outline.peek()) return;
    // A question would meet the same error, and show it.
    this.app.controller
      .background(({ python }) => python.why.prepare(), this.preparing.signal)
      .catch(() => {});
  }
}
