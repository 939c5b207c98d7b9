/** The inspector's panel. It only draws: `pyadvent/inspector/` holds the logic. */
import { h, render } from "preact";
import type { Mount } from "../panel";
import { exhibit, showExhibit } from "./exhibits";
import { Inspector } from "./Inspector";
import { listenForKeys } from "./keys";
import { keepLooking, look } from "./look";
import { goToPrinter, runTurn, takeOverTurns } from "./moves";
import { editDropped, followProgram } from "./playground";
import { connect } from "./python";
import "./inspector.css";
import "./word.css";
import "./tabs/tabs.css";

export const mount: Mount = async (host, app) => {
  connect(app);
  keepLooking();
  followProgram();
  listenForKeys(host);
  app.on("printed", goToPrinter);
  await look();
  takeOverTurns(); // only now does it know of stops from before a reload
  render(h(Inspector, {}), host);
  return { exhibit, showExhibit, edit: editDropped, runTurn };
};
