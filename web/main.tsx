import "./game/engine"; // First: Python takes longest to start.
import "../static/css/page.css";
import { render } from "preact";
import { Navigation } from "./app/navigation";
import { announceSaves } from "./app/save-notices";
import { SavesContext } from "./app/saves";
import { ScreenContext } from "./app/screen";
import { focusCommand, followViewport } from "./dom";
import { ControllerContext } from "./game/context";
import { controller, games, saves, screen, store, tab, table } from "./game/engine";
import { Page } from "./Page";
import { followTranslation } from "./translation";
import { keepOffline } from "./worker/offline";

render(
  <ControllerContext value={controller}>
    <ScreenContext value={screen}>
      <SavesContext value={saves}>
        <Page />
      </SavesContext>
    </ScreenContext>
  </ControllerContext>,
  document.body,
);
// In a frame, taking the focus would scroll the page around it.
if (window.top === window) focusCommand();
followViewport();
followTranslation(document.body);

announceSaves(games, controller, screen);
document.addEventListener("visibilitychange", () => document.hidden || store.markOnScreen());

const { followAddress } = new Navigation(controller, screen, tab, games, table);
// Fired also when another link is pasted into this tab.
addEventListener("popstate", followAddress);
void followAddress().then(keepOffline);
