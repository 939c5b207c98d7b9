/** The map's panel. `pyadvent/mapping/` decides what is known and where it lies; this draws it. */
import { h, render } from "preact";
import type { Mount } from "../app/panel";
import { MapPanel } from "./MapPanel";
import { MapModel } from "./model";
import { Walker } from "./walker";
import "./map.css";

export const mount: Mount = (host, app) => {
  const model = new MapModel(app);
  const walker = new Walker(app, model);
  addEventListener("keydown", ({ key }) => key === "Escape" && walker.stop());
  render(h(MapPanel, { app, model, walker }), host);
  return {};
};
