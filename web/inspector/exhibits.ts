/** What a link carries of the panel: Python's exhibit, or else `tour.3` for a stop of the tour. */
import { look, parse } from "./look";
import { ask } from "./python";
import * as state from "./state";
import { beginTour, sightShown } from "./Tour";
import { isTab } from "./tabs/Details";

export function exhibit(): string | null {
  const sight = sightShown();
  return sight === null ? (state.view.value?.exhibit ?? null) : `tour.${sight + 1}`;
}

/** Rejects if the exhibit is refused, which the page then says beneath the paper. */
export async function showExhibit(text: string): Promise<void> {
  const sight = /^tour\.(\d+)$/.exec(text)?.[1];
  await look();
  if (sight) return beginTour(Number(sight) - 1);
  try {
    await parse();
    const tab = await ask<string>("show_exhibit", { exhibit: text });
    if (isTab(tab)) state.showTab(tab);
  } finally {
    await look();
  }
  state.pane.value = bestPane();
}

/** Of a small panel's three parts, the one with the most to say about this moment. */
function bestPane(): typeof state.pane.value {
  if (state.tab.value === "variables") return "word";
  const workings = state.contentsOf("statement")?.workings;
  return !workings || workings.some(({ bitwise }) => bitwise) ? "details" : "source";
}
