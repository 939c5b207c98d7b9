/**
 * What a panel beside the teletype may ask of the page.
 *
 * A panel is a folder of `web/` whose `index.ts` exports `mount`. It is imported when first shown.
 * The game lives in Python, as `pyadvent.browser.session.session.job`. A panel that moves or
 * changes it there calls `app.refresh()`, and the paper, the status line and the autosave follow.
 */

import type { Controller } from "./game/controller";
import type { Debugger, Game } from "./game/work";
import type { Status, Turn } from "./protocol/update";

export type { Game, Status, Turn };

/** A printed line: `offset` counts characters from the start of that turn's text. */
export interface PrintedLine {
  readonly turn: number;
  readonly offset: number;
  readonly length: number;
}

export interface Events {
  /** The game moved, for whatever reason. Fired after the paper is drawn. */
  change: Game;
  /** A printed line was clicked, or chosen by keyboard, while this panel was showing. */
  printed: PrintedLine;
  /** This panel was shown or hidden. A hidden panel should do no work. */
  visible: boolean;
}

/**
 * Runs a turn in the page's place, as a debugger must. The line has reached the machine, or a new
 * game is open, and no statement has run. It may leave the job midway. `stop` aborts at Stop.
 */
export type Runner = (stop: AbortSignal) => Promise<void>;

export interface App {
  readonly controller?: Controller;
  /** Null until the first game is open. */
  readonly game: Game | null;
  /** The turns now on the paper. */
  readonly paper: readonly Turn[];
  readonly visible: boolean;

  /** Calls `pyadvent/browser/AREA.py`, as "AREA.function". Rejects with a message for the user. */
  call<Result>(method: string, params?: object): Promise<Result>;
  /** Returns the function that stops listening. */
  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void;

  /** Plays a line as if typed. Resolves to its turn, or to null if it was refused or stopped. */
  send(line: string): Promise<Turn | null>;
  /** Redraws from the job as it now stands, and autosaves if its journal changed. */
  refresh(): Promise<void>;
  /** Starts the user's program, by file name and text, as a new saved game. Rejects as `call`. */
  start(files: Readonly<Record<string, string>>): Promise<void>;
  /** Starts a catalogue program as a new saved game, offering its download if need be. */
  play(name: string): Promise<void>;
  setRunner(runner: Runner | null): void;

  /** Shows this panel. */
  reveal(): void;
  /** Hands over to the command line. On a narrow screen, that closes this panel's sheet. */
  makeWay(): void;
  /** Opens the Share dialog. */
  share(): void;
  /** Tells the player something, beneath the paper. */
  notify(message: string): void;
}

export interface Panel {
  /** A short text for a shared link to carry, asked for while the panel is showing. */
  exhibit?(): string | null;
  /** Takes that text back, from a stranger, once the link's game is open and the panel shown. */
  showExhibit?(exhibit: string): void | Promise<void>;
  /** Takes the user's files, by name, when they were dropped on the page but did not compile. */
  edit?(files: Readonly<Record<string, string>>): void | Promise<void>;
  /** Awaited before a link is made. An editor starts its draft, or rejects with the reason why not. */
  beforeShare?(): Promise<void>;
  readonly debugger?: Debugger;
  /** Takes the turn for whose sake it was loaded, while it was hidden. */
  readonly runTurn?: Runner;
}

/** `host` is a flex column that fills the side of a wide screen, or a sheet on a phone. */
export type Mount = (host: HTMLElement, app: App) => Panel | Promise<Panel>;
