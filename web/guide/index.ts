/** The guide's panel. `pyadvent/guide/` decides what to say; this draws it. */
import { h, render } from "preact";
import type { Mount } from "../app/panel";
import { GuidePanel } from "./GuidePanel";
import { GuideModel } from "./model";
import "./guide.css";

export const mount: Mount = (host, app) => {
  const model = new GuideModel(app);
  render(h(GuidePanel, { app, model }), host);
  return {
    focus: () => {
      model.wantsFocus.value = true;
    },
  };
};
