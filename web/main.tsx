/** Makes each of the page's parts once, gives it what it depends on, and opens the first game. */
import "../static/css/page.css";
import { render } from "preact";
import { comparisonIn } from "./app/comparison";
import { keepGuideReady, offerGuideWhenStuck, warnWhenLost } from "./app/guide";
import { Navigation } from "./app/navigation";
import { announceSaves } from "./app/save-notices";
import { Saves, SavesContext } from "./app/saves";
import { Screen, ScreenContext } from "./app/screen";
import { followBack } from "./back";
import { followViewport, readyToType } from "./dom";
import { EmbedPage, UntouchedPage } from "./EmbedPage";
import { isEmbed } from "./embed";
import { Autosaver } from "./game/autosaver";
import { ControllerContext } from "./game/context";
import { Controller } from "./game/controller";
import { Notices } from "./game/notices";
import { Tab } from "./game/tab";
import type { EarlyOpening } from "./game/work";
import { Page } from "./Page";
import { PANELS } from "./panels";
import { settings } from "./settings";
import { Database } from "./storage/database";
import { GameTable } from "./storage/game-table";
import { HomeFolder } from "./storage/home";
import { SavedGames } from "./storage/saved-games";
import { followTranslation } from "./translation";
import { WorkerConnection } from "./worker/connection";
import { keepOffline } from "./worker/offline";

/** Filled in by sitebuild/bundle.mjs. */
declare const EARLY_OPENING: EarlyOpening;

function start(): void {
  followBack();
  const database = new Database();
  const table = new GameTable(database);
  const games = new SavedGames(table);
  const tab = new Tab(window);
  const store = new Autosaver(games, tab);
  const screen: Screen = new Screen(PANELS, () => controller);
  const controller = new Controller({
    connect: (listener) => new WorkerConnection(listener),
    store,
    tab,
    home: new HomeFolder(database),
    notices: new Notices(),
    debugger: screen.debugger,
    usesEnglish: () => settings.peek().english,
    showSavedGames: isEmbed ? null : () => screen.openDialog("saves"),
  });

  render(
    <ControllerContext value={controller}>
      <ScreenContext value={screen}>
        <SavesContext value={new Saves(controller, games, tab)}>
          {isEmbed ? <EmbedPage /> : <Page />}
        </SavesContext>
      </ScreenContext>
    </ControllerContext>,
    document.body,
  );
  const navigation = new Navigation(controller, screen, tab, games, table);
  const { followAddress } = navigation;
  const openFirstGame = () => {
    void navigation.foresee(EARLY_OPENING);
    return followAddress();
  };
  // Fired also when another link is pasted into this tab.
  addEventListener("popstate", followAddress);
  if (isEmbed) {
    readyToType();
    // A comparison plays games of its own.
    if (!comparisonIn(location.href)) void openFirstGame();
    return;
  }

  // In a frame, taking the focus would scroll the page around it.
  if (window.top === window) readyToType();
  followViewport();
  announceSaves(games, controller, screen);
  keepGuideReady(controller, screen);
  offerGuideWhenStuck(controller, screen);
  warnWhenLost(controller);
  document.addEventListener("visibilitychange", () => document.hidden || store.markOnScreen());
  void openFirstGame()
    .then(() => controller.fetchRest())
    .then(keepOffline);
}

if (isEmbed) render(<UntouchedPage start={start} />, document.body);
else start();
followTranslation(document.body);
