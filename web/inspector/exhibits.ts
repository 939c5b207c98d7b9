/** What a link to one moment carries of the panel: Python's exhibit, and the line being explained. */
import type { Poster } from "../embed";
import { bestPane } from "./best-pane";
import type { Parts } from "./context";

/** The first release's links said `tour.3` for a step of the program's tour, or else of the cave's. */
const FIRST_TOURS: Readonly<Record<string, string>> = {
  crowther: "crowther",
  "packed-text": "packed-text",
};

/** `why.TURN.OFFSET` or `odds.TURN.OFFSET`, and then perhaps a dot and the exhibit. */
const QUESTION = /^(why|odds)\.(\d{1,9})\.(\d{1,9})\.?(.*)$/;

/** A link's game ends where it stands, so it can explain only a line that is on the paper. */
function sharedQuestion({ app, state, why }: Parts) {
  const question = state.layout.lower.value === "why" ? why.question.value : null;
  const printed = question && app.controller.turns[question.turn]?.text;
  return printed && 0 <= question.offset && question.offset < printed.length ? question : null;
}

export function exhibitOf(parts: Parts): string | null {
  const [exhibit, question] = [parts.state.view.value?.exhibit ?? null, sharedQuestion(parts)];
  if (!question) return exhibit;
  const kind = parts.why.showsOdds.value ? "odds" : "why";
  return [kind, question.turn, question.offset, ...(exhibit ? [exhibit] : [])].join(".");
}

export function posterOf(parts: Parts): Partial<Poster> {
  const { executing, view } = parts.state;
  return { text: (sharedQuestion(parts) ?? executing.value ?? view.value?.current)?.text ?? "" };
}

/** Rejects if the exhibit is refused. The page then shows why, beneath the paper. */
export async function showExhibit(parts: Parts, text: string): Promise<void> {
  const [, kind, turn, offset, exhibit = text] = QUESTION.exec(text) ?? [];
  if (exhibit || !kind) await setUp(parts, exhibit);
  if (kind) parts.why.ask({ turn: Number(turn), offset: Number(offset) }, kind === "odds");
}

async function setUp(parts: Parts, text: string): Promise<void> {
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
