import "./game/engine"; // First: Python takes longest to start.
import "../static/css/page.css";
import { render } from "preact";
import { focusCommand, followViewport } from "./dom";
import { followAddress } from "./game/arrival";
import { ControllerContext } from "./game/context";
import { listenForDrops } from "./game/drop";
import { controller } from "./game/engine";
import { listenForKeys } from "./keys";
import { Page } from "./Page";
import { honourKeptStops } from "./side/mount";
import { keepOffline } from "./worker/offline";

render(
  <ControllerContext value={controller}>
    <Page />
  </ControllerContext>,
  document.body,
);
// In a frame, taking the focus would scroll the page around it.
if (window.top === window) focusCommand();
followViewport();
listenForKeys();
listenForDrops();
honourKeptStops();

// Fired also when another link is pasted into this tab.
addEventListener("popstate", followAddress);
void followAddress().then(keepOffline);
