/** What the page may ask of the panel about links. */
import type { Panel } from "../app/panel";
import type { Parts } from "./context";
import { posterOf, showExhibit } from "./exhibits";

export function sharingMethods(parts: Parts): Panel {
  return {
    exhibit: () => parts.state.view.value?.exhibit ?? null,
    showExhibit: (text) => showExhibit(parts, text),
    poster: () => posterOf(parts),
  };
}
