/** The saved games, as the dialogs and dropped files use them. */
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import { bytesOf } from "../bytes";
import { SAVE_SUFFIX, saveAs } from "../dom";
import type { Controller } from "../game/controller";
import type { Tab } from "../game/tab";
import { uploadSaves } from "../game/uploads";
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

  async download(id: string): Promise<void> {
    const game = await this.games.get(id);
    const { program, played } = game.record;
    const save = await bytesOf(new Blob(game.pieces));
    const exported = await this.controller
      .background(({ python }) => python.saves.export({ save, name: game.name ?? null, played }))
      .catch((error) => {
        // A save that cannot be read may yet be mended, but the user's own may hold private files.
        if (program === null) throw error;
        return save;
      });
    if (exported) saveAs(game.label + SAVE_SUFFIX, exported);
  }
}

export const SavesContext = createContext<Saves | null>(null);

export function useSaves(): Saves {
  const saves = useContext(SavesContext);
  if (!saves) throw new Error("No SavesContext is above this component.");
  return saves;
}
