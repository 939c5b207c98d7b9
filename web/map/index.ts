/** The map's panel. `pyadvent/mapping/` decides what is known and where it lies; this draws it. */
import { h, render } from "preact";
import type { Mount } from "../app/panel";
import { MapPanel } from "./MapPanel";
import { MapModel } from "./model";
import { Spoilers } from "./spoilers";
import { Walker } from "./walker";
import "./map.css";
import "./dialogs.css";
import "./spoilers.css";

export const mount: Mount = (host, app) => {
  const model = new MapModel(app);
  const spoilers = new Spoilers(app);
  const walker = new Walker(app, model);
  addEventListener("keydown", ({ key }) => key === "Escape" && walker.stop());
  render(h(MapPanel, { app, model, spoilers, walker }), host);
  return {
    exhibit: () => app.mapView.peek(),
    showExhibit: (text) => app.showMap(text === "spoilers" ? text : "explored"),
  };
};
