/** The world editor's panel. It only draws: `pyadvent/worlds/` reads and checks the text. */
import { h, render } from "preact";
import type { Mount } from "../panel";
import { Workshop } from "./Workshop";
import { begin, editDropped } from "./workbench";
import "./worlds.css";

export const mount: Mount = async (host, app) => {
  await begin(app);
  render(h(Workshop, {}), host);
  return { edit: editDropped };
};
