/** What the page may ask of the playground. */
import type { Panel } from "../app/panel";
import type { Parts } from "./context";

export function playgroundMethods({ playground }: Parts): Panel {
  return {
    edit: (files) => playground.editNew(files),
    openDraft: (id) => playground.openDraft(id),
    beforeShare: () => playground.beforeShare(),
  };
}
