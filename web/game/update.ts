/** Draws and saves what Python says has changed (`pyadvent/browser/update.py`). */
import { batch } from "@preact/signals";
import { type Bytes, fromBase64 } from "../bytes";
import type { Turn } from "../panel";
import { tellPanels } from "../side/panels";
import { meetWords } from "../teletype/completion";
import { commandHistory } from "../teletype/history";
import { paper } from "../teletype/paper";
import { finishPrinting } from "../teletype/printer";
import { scrollToLastTurn } from "../teletype/roll";
import { rememberInAddress } from "./address";
import { Autosave, autosave } from "./autosave";
import { dismiss, type GameState, game, rewinding } from "./state";

export interface Update {
  readonly game: GameState;
  /** The paper keeps this many turns, and gains `turns`. */
  readonly keep: number;
  readonly turns: readonly Turn[];
  /** Set when this is the start of another saved game. */
  readonly began: "game" | "branch" | null;
  /** What to append to the autosave, in base64; a whole save if a game began. */
  readonly piece: string;
}

/** Says which saved game a game that has just been opened belongs to, given its whole save. */
export type Filing = (save: Bytes, game: GameState) => Autosave;

export const asNewGame: Filing = (save, state) => {
  const fresh = new Autosave([save], state);
  rememberInAddress(fresh.id, state);
  fresh.keep();
  return fresh;
};

export function apply(update: Update, filing = asNewGame): void {
  const { keep, turns, began, piece } = update;
  const moved = turns.length > 0 || keep < paper.turns.length;
  if (moved) {
    finishPrinting();
    paper.prose = update.game.program.isGame;
    paper.replace(keep, turns);
    meetWords(keep, turns);
  }
  batch(() => {
    game.value = update.game;
    if (began) begin(update, filing);
    else if (piece) autosave.value?.append(fromBase64(piece), update.game);
  });
  if (moved) scrollToLastTurn();
  tellPanels("change", update.game);
}

function begin({ game: state, turns, began, piece }: Update, filing: Filing): void {
  const left = autosave.value;
  if (began === "branch") {
    left?.keep();
  } else {
    document.title = `${state.program.title} · pyadvent`;
    commandHistory.load(turns);
    dismiss("turn", "opening");
  }
  rewinding.value = false;
  autosave.value = filing(fromBase64(piece), state);
  if (left?.id !== autosave.value.id) void left?.leave();
}
