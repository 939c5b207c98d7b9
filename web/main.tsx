import "./game/engine"; // First: Python takes longest to start.
import "../static/css/page.css";
import { render } from "preact";
import { ScreenContext } from "./app/screen";
import { focusCommand, followViewport } from "./dom";
import { followAddress } from "./game/arrival";
import { ControllerContext } from "./game/context";
import { controller, screen } from "./game/engine";
import { Page } from "./Page";
import { followTranslation } from "./translation";
import { keepOffline } from "./worker/offline";

render(
  <ControllerContext value={controller}>
    <ScreenContext value={screen}>
      <Page />
    </ScreenContext>
  </ControllerContext>,
  document.body,
);
// In a frame, taking the focus would scroll the page around it.
if (window.top === window) focusCommand();
followViewport();
followTranslation(document.body);

// Fired also when another link is pasted into this tab.
addEventListener("popstate", followAddress);
void followAddress().then(keepOffline);
