/** What a link to one moment carries of the panel: Python's exhibit. */
import type { Poster } from "../embed";
import { bestPane } from "./best-pane";
import type { Parts } from "./context";

/** The first release's links said `tour.3` for a step of the program's tour, or else of the cave's. */
const FIRST_TOURS: Readonly<Record<string, string>> = {
  crowther: "crowther",
  "packed-text": "packed-text",
};

export function posterOf({ state }: Parts): Partial<Poster> {
  return { text: (state.executing.value ?? state.view.value?.current)?.text ?? "" };
}

/** Rejects if the exhibit is refused. The page then shows why, beneath the paper. */
export async function showExhibit(parts: Parts, text: string): Promise<void> {
  const { app, state, views } = parts;
  const { python, game, tours } = app.controller;
  const step = /^tour\.(\d+)$/.exec(text)?.[1];
  if (step) {
    const name = FIRST_TOURS[game.peek()?.program.name ?? ""] ?? "parser";
    return tours.replaceLink({ name }, Math.max(0, Number(step) - 1));
  }
  await views.refresh();
  await views.loadOutline();
  const { tab, showsMap, showsFortran, captioned } = await python.tours
    .show_exhibit({ exhibit: text })
    .finally(() => views.refresh());
  if (captioned) return tours.replaceLink({ fragment: captioned }, 0);
  state.showFortran(showsFortran);
  if (showsMap) app.showMap("explored");
  if (state.hasStops.value) state.layout.show("moves");
  if (!tab) return;
  state.showTab(tab);
  state.layout.show("details");
  await views.refresh();
  state.layout.show(bestPane(state));
}
