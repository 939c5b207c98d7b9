import type { Pane } from "./layout";
import type { State } from "./state";

/** Which of a small panel's three parts shows this moment best, once its tab has been fetched. */
export function bestPane({ view }: State): Pane {
  const tab = view.value?.tab;
  if (tab?.kind === "variables") return tab.watches.length > 0 ? "details" : "source";
  if (tab?.kind !== "statement") return "details";
  return tab.operations.some(({ bitwise }) => bitwise) ? "details" : "source";
}
