/** The map's panel. `pyadvent/mapping/` decides what is known and where it lies; this draws it. */
import { h, render } from "preact";
import type { Mount } from "../panel";
import { MapPanel } from "./MapPanel";
import { connect } from "./state";
import { report, stopWalking } from "./walking";
import "./map.css";

export const mount: Mount = (host, app) => {
  connect(app);
  app.on("change", () => {
    report.value = null;
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && stopWalking());
  render(h(MapPanel, {}), host);
  return {};
};
