/** What a player can do to the open game. */
import type { Runner, Turn } from "../panel";
import { changeSettings, settings } from "../settings";
import { commandHistory } from "../teletype/history";
import { paper } from "../teletype/paper";
import { finishPrinting, printing, skipPrinting } from "../teletype/printer";
import { engine } from "./engine";
import { attempt, stopAll } from "./queue";
import { dismiss, game, notify, reply, rewinding, running, typedAhead } from "./state";
import { type Begin, goOn, readOut, runToEnd, type Step } from "./steps";
import { apply, type Update } from "./update";

let runner: Runner | null = null;

export function setRunner(next: Runner | null): void {
  runner = next;
}

export async function refresh(): Promise<void> {
  apply(await engine.call<Update>("game.state"));
}

/** Plays a line that the player has written or tapped. */
export async function enter(line: string): Promise<void> {
  commandHistory.add(line);
  const turn = await send(line);
  if (turn && line.trim().split(/\s+/).length > 2) offerEnglish(line, turn).catch(() => {});
}

let englishOffered = false;

/** A newcomer writes sentences, and would never look for the setting. */
async function offerEnglish(line: string, turn: Turn): Promise<void> {
  if (englishOffered || settings.value.english) return;
  const english = await engine.call<{ translates: boolean } | null>("game.try_english", { line });
  if (!english) return;
  // The grammar takes a while to load, and the player may have gone on.
  const isLast = () => paper.turns.at(-1) === turn;
  if (!isLast()) return;
  englishOffered = true;
  const run = () => {
    changeSettings({ english: true });
    dismiss("turn");
    if (!isLast() || !english.translates) return;
    undo();
    void send(line);
  };
  notify({
    topic: "turn",
    text: "This game reads only two words at a time.",
    hint: true,
    actions: [{ label: "Use plain English", run }],
  });
}

export function send(line: string): Promise<Turn | null> {
  finishPrinting();
  typedAhead.value = [...typedAhead.value, line];
  return attempt(async (stop) => {
    const onEnd = () => {
      if (!stop.aborted) typedAhead.value = typedAhead.value.slice(1);
    };
    if (!game.value) {
      // The notice that says why there is no game, and what to do, is answer enough.
      onEnd();
      return null;
    }
    dismiss("turn", "engine", "opening");
    rewinding.value = false;
    if (game.value.waiting === "midway" && !(await run(goOn, stop))) return null;
    const debug = runner;
    const typed = { line, english: settings.value.english };
    const again: Begin = (budgets) => engine.call("game.type_line", { ...typed, budgets });
    const step = await (debug
      ? engine.call<Step>("game.type_line", { ...typed, hold: true })
      : again(1));
    if (!debug || !step.held) return runToEnd(step, stop, { onEnd, again });
    onEnd();
    return runUnder(debug, stop, (game.value?.turn ?? 0) + 1);
  });
}

async function run(begin: Begin, stop: AbortSignal): Promise<Turn | null> {
  return runToEnd(await begin(1), stop, { again: begin });
}

/** Starts the program afresh under the debugger. False if no debugger wants it. */
export async function debugAfresh(stop: AbortSignal): Promise<boolean> {
  const debug = runner;
  if (!debug) return false;
  await engine.call("opening.again", { hold: true });
  await runUnder(debug, stop, 0);
  return true;
}

async function runUnder(debug: Runner, stop: AbortSignal, turn: number): Promise<Turn | null> {
  try {
    await debug(stop);
  } finally {
    await refresh();
  }
  if (game.value?.waiting === "midway" || game.value?.turn !== turn) {
    // Lines typed ahead must not run past a breakpoint.
    if (!stop.aborted) stopAll();
    return null;
  }
  readOut(paper.turns.at(-1));
  return paper.turns.at(-1) ?? null;
}

function begins(begin: Begin): () => void {
  return () =>
    attempt((stop) => {
      dismiss("turn");
      return run(begin, stop);
    });
}

export const runOn = begins(goOn);
export const resume = begins((budgets) => engine.call("game.resume", { budgets }));
export const endInput = begins((budgets) => engine.call("game.end_input", { budgets }));

export function undo(): void {
  void attempt(async () => {
    const typed = paper.turns.at(-1)?.typed;
    dismiss("turn");
    apply(await engine.call<Update>("game.undo"));
    reply.value = { text: `Took back ${typed || "a turn"}. ${paper.turns.at(-1)?.text.trim()}` };
  });
}

let wantedTurn = 0;

/** A slider asks faster than Python answers, so only the latest wish counts. */
export function rewind(turn: number): void {
  wantedTurn = turn;
  void attempt(async () => {
    if (wantedTurn !== turn) return;
    dismiss("turn");
    apply(await engine.call<Update>("game.seek", { turn }));
    readOut(paper.turns.at(-1));
  });
}

export function stop(): void {
  if (printing.value) skipPrinting();
  else if (running.value) {
    stopAll();
    engine.abandonIfStuck();
  }
}
