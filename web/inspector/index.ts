/** The inspector's panel. It only draws: `pyadvent/inspector/` holds the logic. */
import { h, render } from "preact";
import type { Mount } from "../app/panel";
import { type Parts, PartsContext } from "./context";
import { exhibitOf, posterOf, showExhibit } from "./exhibits";
import { Inspector } from "./Inspector";
import { listenForKeys } from "./keys";
import { Moves } from "./moves";
import { Playground } from "./playground";
import { playgroundMethods } from "./playground-methods";
import { Setup } from "./setup";
import { State } from "./state";
import { Tour } from "./tour";
import { Views } from "./views";
import { Why } from "./why/model";
import "./inspector.css";
import "./playground.css";
import "./tour.css";
import "./small.css";
import "./word/word.css";
import "./tabs/tabs.css";

export const mount: Mount = async (host, app) => {
  const state = new State();
  const views = new Views(app, state);
  const moves = new Moves(app, state, views);
  const setup = new Setup(app.controller.python.inspector, state, views);
  const why = new Why(app, state, moves);
  const tour = new Tour(app, state, views, moves, why);
  const playground = new Playground(app, state, moves);
  const parts: Parts = { app, state, views, moves, setup, why, tour, playground };
  listenForKeys(host, parts);
  app.on("printed", (line) => why.ask(line));
  await views.refresh();
  render(h(PartsContext.Provider, { value: parts }, h(Inspector, {})), host);
  return {
    exhibit: () => exhibitOf(parts),
    showExhibit: (text) => showExhibit(parts, text),
    poster: () => posterOf(parts),
    ...playgroundMethods(parts),
    debugger: moves,
  };
};
