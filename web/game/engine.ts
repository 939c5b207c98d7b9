/** To be deleted: main.tsx is to make these. */
import { signal } from "@preact/signals";
import type { Runner } from "../panel";
import { settings } from "../settings";
import { Database } from "../storage/database";
import { GameTable } from "../storage/game-table";
import { HomeFolder } from "../storage/home";
import { SavedGames } from "../storage/saved-games";
import { WorkerConnection } from "../worker/connection";
import { Autosaver } from "./autosaver";
import { Controller } from "./controller";
import { Notices } from "./notices";
import { Tab } from "./tab";

export type DialogName = "programs" | "saves" | "share" | "settings" | "help";
export const dialog = signal<DialogName | null>(null);
export const opens = (name: DialogName) => () => {
  dialog.value = name;
};
export const legacy: { runner: Runner | null } = { runner: null };

export const database = new Database();
export const table = new GameTable(database);
export const games = new SavedGames(table);
export const tab = new Tab(window);
export const store = new Autosaver(games, tab);
export const controller = new Controller({
  connect: (listener) => new WorkerConnection(listener),
  store,
  home: new HomeFolder(database),
  notices: new Notices(),
  debugger: {
    wantsTurns: () => legacy.runner !== null,
    runTurn: async ({ signal }) => legacy.runner?.(signal),
  },
  usesEnglish: () => settings.value.english,
  showSavedGames: opens("saves"),
});

export const engine = {
  call: <Result>(method: string, params?: object): Promise<Result> =>
    controller.legacyCall(method, params),
  controller,
};
