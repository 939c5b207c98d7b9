/**
 * What a panel beside the teletype is, and what it may ask of the page.
 *
 * A panel is a folder of `web/` whose `index.ts` exports `mount`, and a row of the table in
 * `web/panels.ts`. It is imported when it is first needed. It draws the controller's state, and
 * changes the game only through the controller.
 */
import type { ReadonlySignal } from "@preact/signals";
import type { Poster } from "../embed";
import type { Controller } from "../game/controller";
import type { Debugger } from "../game/work";

/** Links and settings store these names. */
export type PanelName = "inspector" | "map" | "guide" | "worlds";

export type DialogName = "menu" | "programs" | "saves" | "share" | "settings" | "help" | "tours";

/** A printed line: `offset` counts characters from the start of that turn's text. */
export interface PrintedLine {
  readonly turn: number;
  readonly offset: number;
  readonly length: number;
}

export interface PanelEvents {
  /** A printed line was clicked, or chosen by keyboard. Only the inspector is told. */
  printed: PrintedLine;
  /** This panel was shown or hidden. A hidden panel should do no work. */
  visible: boolean;
}

/** With spoilers, the map has every room, and all that is in each. */
export type MapView = "hidden" | "explored" | "spoilers";

export interface App {
  readonly controller: Controller;
  readonly visible: boolean;
  /** The teletype is still printing the last reply, at period speed. */
  readonly printing: boolean;
  on<Name extends keyof PanelEvents>(
    name: Name,
    listener: (event: PanelEvents[Name]) => void,
  ): void;
  /** Shows this panel. */
  reveal(): void;
  /** Shows another panel, and resolves once it is mounted. */
  open(name: PanelName): Promise<Panel>;
  /** Whether the map is showing, beside another panel or alone. */
  readonly mapView: ReadonlySignal<MapView>;
  /** Shows or hides the map for a tour or a link. The player's own choice is not overwritten. */
  showMap(view: MapView): void;
  /** Marks a line on the paper, in place of the last. */
  markLine(line: PrintedLine | null): void;
  /** Hands over to the command line. On a narrow screen, that closes this panel's sheet. */
  makeWay(): void;
  openDialog(name: DialogName): void;
  /** Opens the Share dialog. */
  share(): void;
}

export interface Panel {
  /** It was asked for by a typed word, so the keyboard should reach it at once. */
  focus?(): void;
  /** A short text for a shared link to carry, asked for while the panel is showing. */
  exhibit?(): string | null;
  /** What an embed of that link shows until it is touched. */
  poster?(): Partial<Poster>;
  /** Takes the exhibit back, from a stranger, once the link's game is open and the panel shown. */
  showExhibit?(exhibit: string): void | Promise<void>;
  /** Takes the user's files, by name, when they were dropped on the page but did not compile. */
  edit?(files: Readonly<Record<string, string>>): void | Promise<void>;
  /** Opens one of the user's drafts in this panel's editor. With null, the editor chooses. */
  openDraft?(id: string | null): void | Promise<void>;
  /** An editor starts its draft as the game, or rejects with a sentence that says why it cannot. */
  beforeShare?(): Promise<void>;
  readonly debugger?: Debugger;
}

/** `host` is a flex column that fills the side of a wide screen, or a sheet on a phone. */
export type Mount = (host: HTMLElement, app: App) => Panel | Promise<Panel>;
