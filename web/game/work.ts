/** What the controller gives the work that it runs, and what it tells the page. */
import type { Client } from "../protocol";
import type { Replayed } from "../protocol/replay";
import type { Game as ReportedGame, Turn, Update } from "../protocol/update";
import type { Origin, Stored } from "./autosaver";

export interface Game extends ReportedGame {
  /** Changes when another game is opened, when this one branches, and when Python is replaced. */
  readonly serial: number;
}

export interface Loading {
  readonly text: string;
  /** There is none while nothing can be counted. */
  readonly fraction?: number;
}

/** A new game of the default program, as `sitebuild/rehearsal.py` saw it open. */
export interface EarlyOpening {
  readonly game: ReportedGame;
  readonly turn: Turn;
}

export interface Work {
  /** Once `signal` aborts, a task is cancelled and its call throws. Requests are still answered. */
  readonly python: Client;
  readonly signal: AbortSignal;
  /** Stores and shows the game as it now stands. That also happens when the work ends. */
  show(origin?: Origin): Promise<void>;
}

/** Runs a turn that has begun, in the controller's place. It may leave the game midway. */
export type TurnRunner = (work: Work) => Promise<void>;

export interface Debugger {
  wantsTurns(): boolean;
  readonly runTurn: TurnRunner;
}

export interface GameStore {
  /** Takes each update before it is shown. Resolves once it is stored or refused. */
  record(update: Update, origin?: Origin): Promise<void>;
  /** The game on screen, from memory. */
  current(): Stored | null;
  /** The id of the game on screen, if the player could come back to it. */
  storedId(): Promise<string | null>;
  read(id: string): Promise<Stored>;
  /** The game on screen is a tour's. */
  readonly isVisiting: boolean;
  /** Makes that game the player's own. */
  adoptVisited(): Promise<void>;
}

export interface Events {
  /** The paper keeps its first `keep` turns, and gains `turns`. */
  paper: { keep: number; turns: readonly Turn[]; isNewGame: boolean };
  /** The opening to print while Python starts, or null if that game is not to open after all. */
  early: EarlyOpening | null;
  /** An exchange that is no turn: it cost none, or was taken back. It is not saved. */
  aside: { turn: Turn; takenBack: boolean };
  /**
   * What the player should hear of. `played` is true of a turn that has just run at full speed. It
   * `follows` another reply if one line had both commands.
   */
  reply: { turn: Turn; played: boolean; follows: boolean };
  /** The game on the paper was made by playing commands again, in a world that may have changed. */
  replayed: Replayed;
  /** The player has typed a word that a panel answers. */
  asked: "hint" | "map";
  /** A word of the shell, such as UNDO, went to the program because plain English is off. */
  missed: { word: string; turn: Turn };
  undone: { typed: string | null };
  /** The game was shown, after "paper" if that changed. */
  change: Game;
  /** A new Python has the game, and nothing else that the last one knew. */
  restarted: null;
}
