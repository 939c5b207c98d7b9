/** Walks to a place by typing real turns, and gives up at the first surprise. */
import { signal } from "@preact/signals";
import { typedAhead } from "../game/state";
import { printing } from "../teletype/printer";
import { type Chart, type Place, placeOf } from "./chart";
import { route, type Step } from "./routes";
import { app, chart, survey } from "./state";

/** Long enough to follow on the map, and to press Stop. */
const STRIDE_MS = 220;

export interface Walk {
  readonly goal: Place;
  readonly steps: readonly Step[];
}

export interface Report {
  readonly text: string;
  /** A place that might yet be reached by retracing steps. */
  readonly retrace?: Place;
}

export const walk = signal<Walk | null>(null);
export const report = signal<Report | null>(null);

let striding: Promise<unknown> = Promise.resolve();

export function stopWalking(): void {
  if (!walk.value) return;
  walk.value = null;
  report.value = { text: "Stopped." };
}

export function walkTo(goal: Place, retracing = false): void {
  stopWalking();
  striding = striding.then(async () => {
    await survey();
    report.value = chart.value && (await journey(chart.value, goal, retracing));
  });
}

async function journey(from: Chart, goal: Place, retracing: boolean): Promise<Report | null> {
  if (from.here === goal.id) return null;
  const obstacle = whyNot(from);
  if (obstacle) return { text: obstacle };
  const steps = route(from, goal.id, retracing);
  if (!steps) {
    const text = `You know no way from here to ${goal.name}.`;
    return route(from, goal.id, true) ? { text, retrace: goal } : { text };
  }

  report.value = null;
  const mine = { goal, steps };
  walk.value = mine;
  let text = `Arrived at ${goal.name}.`;
  for (const step of steps) {
    const trouble = (await stride(step)) ?? (step.end === goal.id ? null : await rest(mine));
    if (trouble) {
      text = trouble;
      break;
    }
  }
  if (walk.value === mine) walk.value = null;
  return { text };
}

function whyNot(from: Chart): string | null {
  const here = placeOf(from, from.here);
  if (app.game?.waiting !== "line") return "The game is not waiting for a command.";
  if (app.game.turn < app.game.lastTurn) return "This is an earlier turn. Walk from the latest.";
  if (from.passing) return "Go on to the end of this passage first.";
  if (here?.kind === "maze") return "You must find your own way in a maze.";
  if (from.dark) return "It is too dark to walk by the map.";
  return here ? null : "You are nowhere on the map.";
}

/** Takes one step. Returns why the walk ends there, if it does. */
async function stride({ start, end, word }: Step, again = false): Promise<string | null> {
  const turn = (app.game?.turn ?? 0) + 1;
  const played = await app.send(word);
  await survey();
  const now = chart.value;
  if (!played || now?.turn !== turn) return "Stopped.";
  if (now.passing && !again && !now.surprise) return stride({ start, end, word, cost: 0 }, true);
  if (now.here === start) return `Stopped: ${word} did not take you on.`;
  if (now.here !== end && !now.surprise) return `Stopped: ${word} led somewhere else.`;
  return now.surprise && `Stopped: ${now.surprise}.`;
}

/** Waits between two steps, in which time the player may have done something else. */
async function rest(mine: Walk): Promise<string | null> {
  const before = app.game;
  do await new Promise((resolve) => setTimeout(resolve, STRIDE_MS));
  while (printing.value && walk.value === mine);
  const now = app.game;
  const undisturbed = now?.serial === before?.serial && now?.turn === before?.turn;
  const wanted = app.visible && walk.value === mine && typedAhead.value.length === 0;
  return undisturbed && wanted ? null : "Stopped.";
}
