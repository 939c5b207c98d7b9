/** The saved games, as the dialogs and dropped files use them. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Bytes, bytesOf } from "../bytes";
import { SAVE_SUFFIX, saveAs } from "../dom";
import type { Controller } from "../game/controller";
import type { Tab } from "../game/tab";
import { uploadSaves } from "../game/uploads";
import type { SavedGame } from "../storage/saved-game";
import type { SavedGames } from "../storage/saved-games";

export class Saves {
  constructor(
    private readonly controller: Controller,
    readonly games: SavedGames,
    readonly tab: Tab,
  ) {}

  upload(files: readonly File[]): Promise<void> {
    return uploadSaves(this.controller, this.games, files);
  }

  /** The number of a saved game's last turn, without replaying it. */
  async countTurns(id: string): Promise<number> {
    const content = await bytesOf(new Blob((await this.games.get(id)).pieces));
    return (await this.controller.python.saves.describe({ content })).turns;
  }

  async download(id: string): Promise<void> {
    const game = await this.games.get(id);
    const save = await bytesOf(new Blob(game.pieces));
    const exported = await this.export(save, game).catch((error) => {
      // A catalogue game can go as it is stored. The user's own may hold private files.
      if (game.record.program === null) throw error;
      return save;
    });
    if (exported) saveAs(game.label + SAVE_SUFFIX, exported);
  }

  private async export(save: Bytes, { name, record: { played } }: SavedGame) {
    // Queued work would wait for Retry, and this may be the player's way out.
    if (this.controller.state.peek() === "failed") {
      throw new Error("That game cannot be downloaded until the machine has started.");
    }
    return this.controller.background(({ python }) =>
      python.saves.export({ save, name: name ?? null, played }),
    );
  }
}

export const SavesContext = createContext<Saves | null>(null);

export function useSaves(): Saves {
  const saves = useContext(SavesContext);
  if (!saves) throw new Error("No SavesContext is above this component.");
  return saves;
}
