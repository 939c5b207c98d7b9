/** To be deleted: main.tsx is to make these. */
import { Saves } from "../app/saves";
import { type DialogName, Screen } from "../app/screen";
import type { Runner } from "../panel";
import { PANELS } from "../panels";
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

export const screen: Screen = new Screen(PANELS, () => controller);
export const { dialog } = screen;
export const opens = (name: DialogName) => () => screen.openDialog(name);
export const legacy: { runner: Runner | null } = { runner: null };

export const database = new Database();
export const table = new GameTable(database);
export const games = new SavedGames(table);
export const tab = new Tab(window);
export const store = new Autosaver(games, tab);
export const controller: Controller = new Controller({
  connect: (listener) => new WorkerConnection(listener),
  store,
  home: new HomeFolder(database),
  notices: new Notices(),
  debugger: screen.debugger,
  usesEnglish: () => settings.value.english,
  showSavedGames: opens("saves"),
});

export const saves = new Saves(controller, games, tab);

export const engine = {
  call: <Result>(method: string, params?: object): Promise<Result> =>
    controller.legacyCall(method, params),
  controller,
};
