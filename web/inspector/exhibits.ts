/** What a link carries of the panel: Python's exhibit, or else `tour.3` for a step of the tour. */
import type { Parts } from "./context";
import type { Pane, State } from "./state";

export function describeExhibit({ state, tour }: Parts): string | null {
  const step = tour.stepShown;
  return step === null ? (state.view.value?.exhibit ?? null) : `tour.${step + 1}`;
}

/** Rejects if the exhibit is refused. The page then shows why, beneath the paper. */
export async function showExhibit({ app, state, views, tour }: Parts, text: string): Promise<void> {
  const step = /^tour\.(\d+)$/.exec(text)?.[1];
  await views.refresh();
  if (step) return tour.begin(Number(step) - 1);
  try {
    await views.loadOutline();
    const tab = await app.controller.python.inspector.show_exhibit({ exhibit: text });
    if (tab) state.showTab(tab);
  } finally {
    await views.refresh();
  }
  state.pane.value = bestPane(state);
}

/** Which of a small panel's three parts shows this moment best. */
function bestPane({ tab, view }: State): Pane {
  if (tab.value === "variables") return "word";
  const contents = view.value?.tab;
  if (contents?.kind !== "statement") return "details";
  return contents.operations.some(({ bitwise }) => bitwise) ? "details" : "source";
}
