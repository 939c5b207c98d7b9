/** Plays a line (`pyadvent/browser/game.py`), and tells the player how it ended. */
import type { Answered, Input, TakenBack } from "../protocol/game";
import type { Turn } from "../protocol/update";
import type { Origin } from "./autosaver";
import type { Notices } from "./notices";
import type { GameView } from "./view";
import type { TurnRunner, Work } from "./work";

/** Each Keep running allows this many times as much as the run before. */
const BUDGET_GROWTH = 5;

export const CONTINUE: Input = { kind: "continue" };

export interface PlayOptions {
  /** A debugger's, which then runs the turn. */
  readonly runTurn?: TurnRunner | undefined;
  /** How many times the usual work the turn may do. */
  readonly budgets?: number;
  /** Of the game, if this turn is its opening. */
  readonly origin?: Origin | undefined;
}

interface Moves {
  /** The lines typed ahead were meant for a turn that ended. */
  dropWaiting(): void;
  playLater(input: Input, options: PlayOptions): void;
  /** At once, so that the lines typed ahead go to the new game. */
  startAgain(work: Work): Promise<void>;
}

export class TurnPlayer {
  constructor(
    private readonly view: GameView,
    private readonly notices: Notices,
    private readonly moves: Moves,
    /** The page can open the guide and the map beside the game. */
    private readonly panels: boolean,
  ) {}

  /**
   * Plays each command of a line in turn. Resolves to what the last printed, or to null if it was
   * taken back or has not ended.
   */
  async play(work: Work, input: Input, options: PlayOptions = {}): Promise<Turn | null> {
    const { runTurn, budgets = 1, origin } = options;
    const outcome = runTurn
      ? await this.debug(work, input, runTurn)
      : await this.run(work, input, budgets, origin);
    if (!outcome) return null;
    const follows = input.kind === "rest";
    const turn =
      outcome.kind === "answered"
        ? await this.answer(work, outcome, follows)
        : this.view.announce(!runTurn, follows);
    if (turn && outcome.kind === "played" && outcome.missed) {
      this.view.emit("missed", { word: outcome.missed, turn });
    }
    if (outcome.rest.length === 0 || work.signal.aborted) return turn;
    const played = outcome.kind === "played";
    return this.play(work, { kind: "rest", commands: outcome.rest, played }, { runTurn });
  }

  private async run(work: Work, input: Input, budgets: number, origin: Origin | undefined) {
    const outcome = await work.python.game
      .play({ input, budgets, panels: this.panels }, (tail) => {
        this.view.tail.value = tail.replace(/^.*\n/, "");
      })
      .catch((error) => {
        if (error !== work.signal.reason) throw error;
        return { kind: "stopped" } as const;
      });
    await work.show(origin);
    switch (outcome.kind) {
      case "played":
      case "answered":
        return outcome;
      case "stopped":
        this.notices.show({ topic: "turn", text: `Stopped.${this.whereItStands()}` });
        return null;
      default:
        this.explain(outcome, input, budgets);
        if (!work.signal.aborted) this.moves.dropWaiting();
        return null;
    }
  }

  private async debug(work: Work, input: Input, runTurn: TurnRunner) {
    const outcome = await work.python.game.begin({ input, panels: this.panels });
    if (outcome.kind === "played") await runTurn(work);
    await work.show();
    if (!this.isMidway) return outcome;
    if (!work.signal.aborted) this.moves.dropWaiting(); // They must not run past a breakpoint.
    return null;
  }

  private async answer(work: Work, { aside: turn, asks }: Answered, follows: boolean) {
    if (asks === "restart") {
      await this.moves.startAgain(work);
      return null;
    }
    this.view.emit("aside", { turn, takenBack: false });
    this.view.emit("reply", { turn, played: false, follows });
    if (asks) this.view.emit("asked", asks);
    return turn;
  }

  private explain({ kind, message, aside }: TakenBack, input: Input, budgets: number): void {
    if (aside) this.view.emit("aside", { turn: aside, takenBack: true });
    if (kind === "fault") {
      this.notices.showError("turn", message);
      return;
    }
    const run = () => this.moves.playLater(input, { budgets: budgets * BUDGET_GROWTH });
    // A turn that was only being continued has gone, with the line that began it.
    const actions = input !== CONTINUE || this.isMidway ? [{ label: "Keep running", run }] : [];
    this.notices.showError("turn", `${message} It was stopped.${this.whereItStands()}`, actions);
  }

  private get isMidway(): boolean {
    return this.view.game.peek()?.waiting === "midway";
  }

  private whereItStands(): string {
    return this.isMidway ? "" : " The game stands where it stood before that line.";
  }
}
