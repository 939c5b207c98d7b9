/** What the page may ask of the panel about links and tours. */
import type { Panel } from "../app/panel";
import type { Parts } from "./context";
import { describeExhibit, showExhibit } from "./exhibits";

export function sharingMethods(parts: Parts): Panel {
  return {
    exhibit: () => describeExhibit(parts),
    showExhibit: (text) => showExhibit(parts, text),
  };
}
