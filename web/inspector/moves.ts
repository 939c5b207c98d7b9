/** Everything that moves or changes the game. Each move waits in the controller's queue. */
import { batch, signal } from "@preact/signals";
import { askAboutWord } from "../app/moving";
import type { App } from "../app/panel";
import type { Work } from "../game/work";
import type { Form, Move as StepKind } from "../protocol/inspector";
import type { StopView, StringView, WriteView } from "../protocol/inspector_types";
import { describeStop, describeWrite } from "./messages";
import { errorMessage, type Message, type State } from "./state";
import type { Views } from "./views";

export type Move = StepKind | "line";

type OnProgress = (turn: number) => void;
type Action = (work: Work, onProgress: OnProgress) => Promise<Message | null>;

const PROGRESS_AFTER_MS = 200;
const SHORTEST_FRAME_MS = 40;

const CHANGED = { text: "Changed. Saves and links keep the change." };
const NO_LINES = { text: "That turn ran none of the world’s lines. The FORTRAN has all of it." };

export class Moves {
  readonly slowMotion = signal(false);
  readonly statementsPerSecond = signal(8);
  /** Slow motion is running. */
  readonly playing = signal(false);

  private aborter = new AbortController();
  private isRunningTurn = false;
  /** A turn that is left midway drops the moves queued behind it, so later ones wait for this. */
  private leavingTurn: Promise<void> | null = null;

  constructor(
    private readonly app: App,
    private readonly state: State,
    private readonly views: Views,
  ) {}

  /** Queues an action, then redraws the paper and the panel and shows the action's message. */
  async run(action: Action): Promise<void> {
    const { signal } = this.aborter;
    if (this.leavingTurn) await this.leavingTurn;
    await this.app.controller
      .run((work) => this.perform(work, action), signal)
      .catch(this.state.showError);
  }

  /** Cancels the panel's moves, running or waiting, and slow motion. */
  halt(): void {
    this.aborter.abort();
    this.aborter = new AbortController();
    this.playing.value = false;
    if (this.isRunningTurn) this.app.controller.stop();
  }

  move(kind: Move, back: boolean): void {
    const { state } = this;
    const cursor = state.cursor.value;
    if (this.playing.value) this.halt();
    if (!back && this.atPresent && !state.moving.value) {
      const ended = state.view.value?.state === "finished";
      state.showMessage({
        text: ended
          ? "The program has ended. You can still step back."
          : "Type a line to step through.",
        wantsLine: !ended,
      });
    } else if (kind === "resume" && !back && this.slowMotion.value) {
      void this.playSlowly();
    } else if (kind !== "line") {
      const by_line = state.byLine.value;
      if (kind !== "resume") this.suggestTab();
      void this.run(async ({ python }, onProgress) =>
        describeStop(await python.inspector.move({ kind, back, by_line }, onProgress), back),
      );
    } else if (cursor) {
      this.suggestTab();
      void this.run(async ({ python }, onProgress) =>
        describeStop(await python.inspector.run_to({ ...cursor, back }, onProgress), back),
      );
    } else {
      state.showMessage({ text: "Click a line of the source first." });
    }
  }

  toggleSlowMotion(): void {
    this.slowMotion.value = !this.slowMotion.value;
    if (!this.slowMotion.value) this.halt();
    else if (!this.atPresent) void this.playSlowly();
  }

  /** A slider asks faster than Python answers, so each call cancels the one before. */
  goToTurn(turn: number): void {
    this.halt();
    void this.run(async ({ python }, onProgress) => {
      await python.inspector.go_to_turn({ turn }, onProgress);
      return null;
    });
  }

  goToWriter(): void {
    this.state.layout.show("source");
    this.state.suggestTab("history");
    void this.run(async ({ python }, onProgress) => {
      const write = await python.inspector.go_to_writer(onProgress);
      if (write) return describeWrite(write);
      return { text: "No statement has written this word: it was loaded so." };
    });
  }

  goToWrite(write: WriteView): void {
    const { position, statement } = write;
    this.state.layout.show("source");
    void this.run(async ({ python }, onProgress) => {
      await python.inspector.go_to_write({ position, statement }, onProgress);
      return describeWrite(write);
    });
  }

  /** For a word that must agree with others, a whole move is offered first. */
  async changeWord(address: number, text: string, form: Form): Promise<void> {
    const { app, state } = this;
    const outcome = await askAboutWord(app.controller, { address, text, form }).catch(
      state.showError,
    );
    if (outcome?.kind === "moved") state.showMessage({ text: outcome.text });
    if (outcome?.kind !== "edit") return;
    await this.run(async ({ python }) => {
      await python.inspector.change({ address, text, form });
      return CHANGED;
    });
  }

  async changeString({ own }: StringView, text: string): Promise<void> {
    await this.run(async ({ python }) => {
      await python.inspector.change_string({ own, text });
      return CHANGED;
    });
  }

  /** Types a line and stops at once. In slow motion it plays on instead. */
  async stepInto(line: string): Promise<void> {
    await this.app.controller.send(line, (work) => this.runTurn(work, true));
  }

  wantsTurns(): boolean {
    return this.slowMotion.value || this.state.hasStops.value;
  }

  /** Runs the turn that the controller has begun, from within its queue. */
  async runTurn(work: Work, stopAtOnce = false): Promise<void> {
    const { state, app, views } = this;
    const slowly = this.slowMotion.value && app.visible;
    const runsNothing = slowly || stopAtOnce;
    const { inspector } = work.python;
    let stop: StopView | undefined;
    this.halt();
    this.isRunningTurn = state.moving.value = true;
    try {
      const [{ stored }, onProgress] = [views, this.progressReporter()];
      const new_game = app.controller.state.value === "opening";
      stop = await (runsNothing
        ? inspector.advance({ statements: 0, stored, by_line: state.byLine.value }, onProgress)
        : inspector.run_turn({ new_game, stored }, onProgress));
    } catch (error) {
      if (!work.signal.aborted) throw error;
    } finally {
      this.isRunningTurn = state.moving.value = false;
      state.progress.value = null;
    }
    const turnEnded = stop?.reason === "present" || (stop?.reason === "arrived" && !runsNothing);
    if (turnEnded && stopAtOnce && state.byLine.value)
      await this.perform(work, async () => NO_LINES);
    if (turnEnded) return;
    // An empty move is dropped with the rest, which tells when that has happened.
    this.leavingTurn = app.controller
      .run(async () => {})
      .finally(() => {
        this.leavingTurn = null;
      });
    app.reveal();
    state.layout.show("source");
    this.suggestTab();
    await this.perform(work, async () => (stop ? describeStop(stop) : null));
    if (slowly && stop?.reason === "arrived") void this.playSlowly();
  }

  private suggestTab(): void {
    this.state.suggestTab(this.state.byLine.value ? "variables" : "statement");
  }

  private get atPresent(): boolean {
    const view = this.state.view.value;
    return view?.state !== "midway" && !view?.inPast;
  }

  private async perform(work: Work, action: Action): Promise<void> {
    const { state } = this;
    let message: Message | null = null;
    state.moving.value = true;
    try {
      message = await action(work, this.progressReporter());
    } catch (error) {
      if (work.signal.aborted) throw error;
      message = errorMessage(error);
    } finally {
      // Fetched together, the paper and the panel are drawn in one frame.
      await Promise.allSettled([work.show(), this.views.refresh()]);
      batch(() => {
        state.showMessage(message);
        if (message?.isStop) state.layout.show("moves");
        state.scrollToExecuting();
        state.progress.value = null;
        state.moving.value = false;
      });
    }
  }

  private progressReporter(): OnProgress {
    const began = performance.now();
    return (turn) => {
      if (performance.now() - began < PROGRESS_AFTER_MS) return;
      this.state.progress.value = `Going through turn ${turn}…`;
    };
  }

  /** So many statements a second, until something stops it. */
  private async playSlowly(): Promise<void> {
    const { signal: halted } = this.aborter;
    this.playing.value = true;
    this.suggestTab();
    while (!halted.aborted && this.app.visible) {
      const speed = this.statementsPerSecond.value;
      const statements = Math.ceil((speed * SHORTEST_FRAME_MS) / 1000);
      const frame = new Promise((next) => setTimeout(next, (1000 * statements) / speed));
      let arrived = false;
      await this.run(async ({ python }, onProgress) => {
        const stop = await python.inspector.advance(
          { statements, stored: this.views.stored, by_line: this.state.byLine.value },
          onProgress,
        );
        arrived = stop.reason === "arrived";
        return describeStop(stop);
      });
      if (!arrived) break;
      await frame;
    }
    if (!halted.aborted) this.playing.value = false;
  }
}
