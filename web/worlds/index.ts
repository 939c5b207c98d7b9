/** The world editor's panel. It only draws: `pyadvent/worlds/` reads and checks the text. */
import { h, render } from "preact";
import type { Mount } from "../app/panel";
import { WorldModel } from "./model";
import { WorldPanel } from "./WorldPanel";
import "./worlds.css";

export const mount: Mount = async (host, app) => {
  const model = new WorldModel(app, await app.controller.python.worlds.samples());
  await model.followGame();
  render(h(WorldPanel, { model }), host);
  return {
    edit: (files) => model.openDropped(files),
    openDraft: () => model.openLatestDraft(),
    beforeShare: () => model.beforeShare(),
  };
};
