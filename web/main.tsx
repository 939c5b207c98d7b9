import "./game/engine"; // First: Python takes longest to start.
import "../static/css/page.css";
import { render } from "preact";
import { focusCommand, followViewport } from "./dom";
import { followAddress } from "./game/arrival";
import { listenForDrops } from "./game/drop";
import { listenForKeys } from "./keys";
import { Page } from "./Page";
import { honourKeptStops } from "./side/mount";
import { keepOffline } from "./worker/offline";

render(<Page />, document.body);
// In a frame, taking the focus would scroll the page around it.
if (window.top === window) focusCommand();
followViewport();
listenForKeys();
listenForDrops();
honourKeptStops();

// Fired also when another link is pasted into this tab.
addEventListener("popstate", followAddress);
void followAddress().then(keepOffline);
