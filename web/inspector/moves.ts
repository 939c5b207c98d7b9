/** Everything that moves the game. Moves wait their turn, so that no key press is lost. */
import { effect, signal } from "@preact/signals";
import type { PrintedLine } from "../panel";
import { catchUp, look, parse } from "./look";
import { app, ask, runTask } from "./python";
import * as state from "./state";
import type { Stop, Write } from "./types";

export type Move = "step" | "over" | "out" | "line" | "resume";

const NOTICEABLE_MS = 200;
const SHORTEST_BEAT_MS = 40;

/** Counts the times that a move forward has found the program waiting for a line. */
export const linesWanted = signal(0);

let queue: Promise<unknown> = Promise.resolve();
let halts = 0;
let stepsIntoNextLine = false;

/** Runs a task in Python. A long one shows its progress, and can be halted. */
async function work<Result>(name: string, params?: object, stop?: AbortSignal) {
  const [began, haltsBefore] = [performance.now(), halts];
  const result = await runTask<Result>(name, params, (turn) => {
    if (performance.now() - began < NOTICEABLE_MS) return true;
    state.progress.value = `Going through turn ${turn}…`;
    return halts === haltsBefore && !stop?.aborted;
  });
  if (result === undefined && (halts !== haltsBefore || stop?.aborted)) await ask("halt");
  return result;
}

/** Does something to the game, then redraws the paper and the panel and shows what it had to say. */
export function act(action: () => Promise<state.Note | null | undefined>): Promise<void> {
  const haltsBefore = halts;
  const done = queue.then(async () => {
    if (halts !== haltsBefore) return;
    state.moving.value = true;
    const note = await action().catch((error) => ({ text: error.message, trouble: true }));
    try {
      // Asked together, the paper and the panel are drawn in one frame.
      await Promise.all([app.refresh(), look()]);
      state.say(note ?? null);
      state.showExecuting();
    } finally {
      state.progress.value = null;
      state.moving.value = false;
    }
  });
  queue = done.catch(state.complain);
  return done;
}

export function halt(): void {
  halts++;
  state.playing.value = false;
}

function change(write: Write): string {
  return write.old === write.new ? `${write.new} again` : `${write.new} in place of ${write.old}`;
}

function noteOn(stop: Stop | undefined, back = false): state.Note | null {
  if (stop?.write?.place) {
    const { name, place } = stop.write;
    if (back) return { text: `This statement is about to give ${name} ${change(stop.write)}.` };
    const writer = `Line ${place.line} of ${state.unitName(place.unit)}`;
    return { text: `${writer} has just given ${name} ${change(stop.write)}.`, line: place };
  }
  switch (stop?.reason) {
    case "breakpoint":
      return { text: "Stopped at a breakpoint, before this statement." };
    case "beginning":
      return { text: "This is the first statement of the game." };
    case "trouble":
      return { text: `Stopped here: ${stop.trouble}`, trouble: true };
    default:
      return null;
  }
}

const atPresent = () => state.view.value?.state !== "midway" && !state.view.value?.inPast;

export function move(kind: Move, back: boolean): void {
  if (state.playing.value) halt();
  if (!back && atPresent() && !state.moving.value) {
    const ended = state.view.value?.state === "finished";
    state.say({
      text: ended ? "The program has ended. You can still step back." : "Type a line first.",
    });
    linesWanted.value++;
  } else if (kind === "resume" && !back && state.slowMotion.value) {
    void play();
  } else if (kind === "line" && !state.cursor.value) {
    state.say({ text: "Click a line of the source first." });
  } else {
    if (kind !== "resume") state.suggestTab("statement");
    const [name, params] = kind === "line" ? ["run_to", state.cursor.value] : ["move", { kind }];
    void act(async () => noteOn(await work<Stop>(name, { ...params, back }), back));
  }
}

/** Slow motion: so many statements a second, until something stops it. */
async function play(): Promise<void> {
  const haltsBefore = halts;
  state.playing.value = true;
  state.suggestTab("statement");
  while (halts === haltsBefore && app.visible) {
    const speed = state.statementsPerSecond.value;
    const statements = Math.ceil((speed * SHORTEST_BEAT_MS) / 1000);
    const beat = new Promise((next) => setTimeout(next, (1000 * statements) / speed));
    let stop: Stop | undefined;
    await act(async () => {
      stop = await work<Stop>("walk", { statements });
      return noteOn(stop);
    });
    if (stop?.reason !== "arrived") break;
    await beat;
  }
  if (halts === haltsBefore) state.playing.value = false;
}

export function toggleSlowMotion(): void {
  state.slowMotion.value = !state.slowMotion.value;
  if (!state.slowMotion.value) halt();
  else if (!atPresent()) void play();
}

/** A slider asks faster than Python answers, so only the latest wish counts. */
export function goToTurn(turn: number): void {
  halt();
  void act(() => work<null>("go_to_turn", { turn }));
}

export function returnToPresent(): void {
  goToTurn(state.view.value?.lastTurn ?? 0);
}

export function goToPrinter({ turn, offset, length }: PrintedLine): void {
  if (state.editing.value) return;
  const line = app.paper[turn]?.text.slice(offset, offset + length) ?? "";
  const indent = line.length - line.trimStart().length;
  const quoted = line.trim().replace(/^(.{36}).{3,}/, "$1…");
  halt();
  state.pane.value = "source";
  state.suggestTab("calls");
  void act(async () => {
    await parse();
    const found = await work<null>("go_to_printer", { turn, offset: offset + indent });
    return found === undefined ? null : { text: `This statement is about to print “${quoted}”` };
  });
}

function noteOnWrite(write: Write): state.Note {
  const when = `In turn ${write.position[0]}`;
  return write.place
    ? { text: `${when}, this statement gives ${write.name} ${change(write)}.` }
    : { text: `${when}, ${write.name} was set to ${write.new} by hand, at this moment.` };
}

export function goToWriter(): void {
  state.pane.value = "source";
  state.suggestTab("history");
  void act(async () => {
    const write = await work<Write | null>("go_to_writer");
    if (write === null) return { text: "No statement has written this word: it was loaded so." };
    return write && noteOnWrite(write);
  });
}

export function goToWrite(write: Write): void {
  const [turn, count] = write.position;
  state.pane.value = "source";
  void act(async () => {
    const found = await work<null>("go_to_write", { turn, count, statement: write.statement });
    return found === undefined ? null : noteOnWrite(write);
  });
}

export function goToRead(): void {
  void act(async () => noteOn(await work<Stop>("go_to_read"), true));
}

/** Runs a game that has just been opened, from its first statement. */
export async function runOpening(): Promise<state.Note | null> {
  return noteOn(await work<Stop>("run_turn"));
}

/** Types a line and stops at once. In slow motion it plays on instead. */
export async function stepInto(line: string): Promise<void> {
  stepsIntoNextLine = true;
  app.setRunner(runTurn);
  await app.send(line);
  stepsIntoNextLine = false;
  offerRunner();
}

/** Runs a typed line, or a new game's opening, in the page's place. */
export async function runTurn(aborted: AbortSignal): Promise<void> {
  const slowly = state.slowMotion.value && app.visible;
  const atOnce = slowly || stepsIntoNextLine;
  halt();
  await queue; // or the move that was halted would tidy up in the middle of this one
  let stop: Stop | undefined;
  let note: state.Note | null;
  state.moving.value = true;
  try {
    await catchUp();
    stop = await (atOnce
      ? work<Stop>("walk", { statements: 0 }, aborted)
      : work<Stop>("run_turn", {}, aborted));
    note = noteOn(stop);
  } finally {
    state.progress.value = null;
    state.moving.value = false;
  }
  if (stop?.reason === "present") return;
  app.reveal();
  state.suggestTab("statement");
  await act(async () => note);
  if (slowly && stop?.reason === "arrived") void play();
}

function offerRunner(): void {
  const wanted = state.slowMotion.value || state.hasStops.value || stepsIntoNextLine;
  app.setRunner(wanted ? runTurn : null);
}

export function takeOverTurns(): void {
  effect(offerRunner);
}
