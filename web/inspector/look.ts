/**
 * Keeps the panel up to date, without ever coming between the player and a reply: the view is
 * fetched after the paper is drawn, and what needs a replay waits for a quiet moment.
 */
import { batch, effect } from "@preact/signals";
import { keep, keptFor } from "./kept";
import { app, ask, runTask } from "./python";
import * as state from "./state";
import type { Heading, Heat, View, Write } from "./types";

const AFTER_REPLY_MS = 40;
const QUIET_MS = 150;

let heatOf = "";
let historyOf = "";
let waiting: Promise<void> | null = null;
let latest: Promise<void> = Promise.resolve();
let lookTimer = 0;
let quietTimer = 0;

/** Resolves once the panel shows the game as it stands now. Calls that pile up share one fetch. */
export function look(): Promise<void> {
  clearTimeout(lookTimer);
  clearTimeout(quietTimer);
  lookTimer = 0;
  waiting ??= latest.then(() => {
    waiting = null;
    return fetchView().catch(state.complain);
  });
  latest = waiting;
  return waiting;
}

/** Takes at once any look that is due. It is by looking that a new Python gets the stops back. */
export const catchUp = () => (lookTimer ? look() : latest);

const askForView = () => ask<View>("view", { tab: state.tab.value, window: state.inSight.value });

async function fetchView(): Promise<void> {
  let view = await askForView();
  const { program } = view;
  const checksum = (program ?? state.program.value)?.checksum ?? 0;
  const exhibit = program && keptFor(checksum);
  if (exhibit) {
    await ask("show_exhibit", { exhibit }).catch(state.complain);
    view = await askForView();
  }
  batch(() => {
    const [before, [here]] = [state.view.value?.calls[0], view.calls];
    if (program) {
      heatOf = "";
      state.program.value = program;
      state.outline.value = state.cursor.value = null;
      state.heat.value = [];
    }
    if (program || view.word?.address !== state.view.value?.word?.address) {
      [historyOf, state.history.value] = ["", null];
    }
    state.view.value = view;
    if (program || before?.file !== here.file || before.line !== here.line) state.showExecuting();
  });
  keep(checksum, view.exhibit, state.hasStops.value);
  clearTimeout(quietTimer);
  quietTimer = setTimeout(() => whenQuiet().catch(state.complain), QUIET_MS);
}

export async function parse(): Promise<void> {
  if (state.outline.value) return;
  const program = state.program.value;
  const outline = await ask<Heading[]>("outline");
  if (program === state.program.value) state.outline.value = outline;
}

async function whenQuiet(): Promise<void> {
  const view = state.view.value;
  const isQuiet = () => app.visible && !state.moving.value && state.view.value === view;
  if (!view || !isQuiet()) return;
  if (!state.outline.value) return parse().then(look);

  const game = `${app.game?.serial} ${view.turn} ${app.paper.at(-1)?.typed}`;
  const turn = view.inPast ? game : `${game} ${view.count}`;
  if (turn !== heatOf) {
    const heat = await runTask<Heat>("heat", {}, isQuiet);
    if (!heat) return;
    [heatOf, state.heat.value] = [turn, heat];
  }

  const most = state.historyLength.value;
  const word = `${game} ${view.count} ${view.word?.address} ${view.word?.readings.octal} ${most}`;
  if (state.tab.value === "history" && word !== historyOf && isQuiet()) {
    [historyOf, state.history.value] = ["", null];
    const writes = await runTask<Write[]>("history", { most }, isQuiet);
    if (writes) [historyOf, state.history.value] = [word, writes];
  }
}

export function keepLooking(): void {
  app.on("change", () => {
    if (state.moving.value) return; // a move looks for itself
    clearTimeout(lookTimer);
    clearTimeout(quietTimer);
    // Stops work in a hidden panel too, so it must learn if Python has lost them.
    if (app.visible || state.hasStops.value) lookTimer = setTimeout(look, AFTER_REPLY_MS);
  });
  app.on("visible", (visible) => visible && look());
  effect(() => {
    void [state.tab.value, state.inSight.value, state.historyLength.value];
    void look();
  });
}
