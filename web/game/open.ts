/** Opening games: new ones, saved ones, and other people's. */
import { effect } from "@preact/signals";
import { type Bytes, toBase64 } from "../bytes";
import { readyToType } from "../dom";
import { readGame } from "../storage/games";
import { keepHome } from "../storage/home";
import { paper } from "../teletype/paper";
import type { Python } from "../worker/client";
import { DEFAULT_PROGRAM, rememberInAddress } from "./address";
import { Autosave, autosave, letGo, stranded } from "./autosave";
import { engine, isDeath } from "./engine";
import { Lacking, offerDownload, stopAwaiting } from "./lacking";
import { takeFromSite } from "./library";
import { debugAfresh } from "./play";
import { enqueue, stopAll, type Work } from "./queue";
import {
  type Action,
  complain,
  dismiss,
  game,
  loading,
  messageOf,
  notify,
  opens,
  running,
} from "./state";
import { goOn, readOut, runToEnd, type Step } from "./steps";
import { apply, asNewGame, type Filing } from "./update";

const WAYS_OUT: Action[] = [
  { label: "Start a new game", run: () => startProgram(DEFAULT_PROGRAM) },
  { label: "Saved games", run: opens("saves") },
];

const waysOutIfStuck = () => (game.value ? [] : WAYS_OUT);

/** Runs an opening in its turn. If it fails, lines typed for it are not played into another game. */
export async function open(opening: Work<void>): Promise<void> {
  if (running.value) stopAll();
  await enqueue(async (stop) => {
    stopAwaiting();
    dismiss("opening");
    try {
      await opening(stop);
      void keepHome(engine);
    } catch (error) {
      if (!stop.aborted) stopAll();
      if (error instanceof Lacking) offerDownload(error.entry, () => open(opening));
      else if (error instanceof PastCap) offerToGoOn(error, opening);
      else if (!isDeath(error) || !game.value) complain("opening", error, waysOutIfStuck());
    } finally {
      if (engine.isUp) loading.value = null;
    }
  });
}

/** The cap on a replay guards against a stranger's save, which may also honestly be past it. */
class PastCap extends Error {
  constructor(
    message: string | undefined,
    readonly saveText: string,
  ) {
    super(message);
  }
}

let textToUncap: string | null = null;

function offerToGoOn(refusal: PastCap, opening: Work<void>): void {
  const run = () => {
    textToUncap = refusal.saveText;
    void open(opening);
  };
  complain("opening", refusal, [{ label: "Open it anyway", run }, ...waysOutIfStuck()]);
}

type Caller = Pick<Python, "call">;

async function ask(python: Caller, method: string, params: object): Promise<Step> {
  let step = await python.call<Step>(method, params);
  if (step.missing && (await takeFromSite(step.missing))) step = await python.call(method, params);
  if (step.missing) throw new Lacking(step.missing);
  return step;
}

export async function begin(stop: AbortSignal, method: string, params = {}): Promise<void> {
  const slow = effect(() => {
    if (running.value) loading.value = { text: "Compiling", fraction: 0.95 };
  });
  const step = await ask(engine, method, params).finally(slow);
  loading.value = null;
  await runToEnd(step, stop, { again: goOn });
}

type Source = ({ link: string } | { save: Blob }) & { trusted?: boolean };

export async function restore(
  stop: AbortSignal,
  source: Source,
  filing: Filing,
  python: Caller = engine,
) {
  const text = "link" in source ? source.link : await toBase64(source.save);
  const trusted = source.trusted || text === textToUncap;
  const form = "link" in source ? "link" : "save";
  let step = await ask(python, "opening.restore", { [form]: text, trusted });
  while (!step.update) {
    if (step.overBudget) throw new PastCap(step.trouble, text);
    if (stop.aborted) throw new Error("Opening that game was stopped.");
    loading.value = { text: "Replaying the game", fraction: step.running?.fraction ?? 0 };
    step = await python.call("opening.replay");
  }
  loading.value = null;
  // A game that replays differently is played on in a copy, and the original is kept.
  apply(step.update, step.notice && filing !== asNewGame ? asVisitor : filing);
  readOut(paper.turns.at(-1));
  if (step.notice) notify({ topic: "opening", text: step.notice });
  return { differs: Boolean(step.notice) };
}

/** It becomes one of the player's saved games only once it is played on. */
export const asVisitor: Filing = (save, state) => new Autosave([save], state);

export async function restoreSaved(stop: AbortSignal, id: string): Promise<void> {
  await autosave.value?.settled();
  const held = [autosave.value, ...stranded.value].find((one) => one?.id === id && !one.isStored);
  if (held) {
    await restoreHeld(stop, held);
    letGo(held);
    return held.keep();
  }
  const pieces: Bytes[] = await readGame(id);
  await restore(stop, { save: new Blob(pieces), trusted: true }, (_, state) => {
    rememberInAddress(id, state);
    return new Autosave(pieces, state, id);
  });
}

export const openSaved = (id: string) => open((stop) => restoreSaved(stop, id));

/** From this page's memory, which may hold turns that storage does not. */
const restoreHeld = (stop: AbortSignal, held: Autosave, python?: Caller) =>
  restore(stop, { save: new Blob(held.pieces), trusted: true }, () => held, python);

/** Each joins the saved games. One that cannot be opened is named, and does not stop the others. */
export function openSaveFiles(files: readonly File[]): Promise<void> {
  const left = [...files];
  const faults: string[] = [];
  return open(async (stop) => {
    for (const save of [...left]) {
      if (stop.aborted) break;
      try {
        await restore(stop, { save }, asNewGame);
      } catch (error) {
        // Once the player has answered, this is run again for the files that are left.
        if (error instanceof Lacking || error instanceof PastCap) throw error;
        faults.push(`${save.name}: ${messageOf(error)}`);
      }
      left.shift();
    }
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
}

export const startProgram = (name: string) =>
  open((stop) => begin(stop, "opening.catalogued", { name }));

export function newGame(): void {
  readyToType();
  void open(async (stop) => {
    const [left, state] = [autosave.value, game.value];
    if (!left || !state) return begin(stop, "opening.catalogued", { name: DEFAULT_PROGRAM });
    if (!(await debugAfresh(stop))) await begin(stop, "opening.again");
    await left.settled();
    // The button is easily hit by mistake, and the paper is suddenly blank.
    if (left.isStored && state.lastTurn > 0 && state.waiting !== "finished") {
      notify({
        topic: "opening",
        text: "The game that you left is under Saves.",
        hint: true,
        actions: [{ label: "Go back", run: () => openSaved(left.id) }],
      });
    }
  });
}

export async function encodeFiles(files: Iterable<readonly [string, Blob]>) {
  const encoded = [...files].map(async ([name, content]) => [name, await toBase64(content)]);
  return Object.fromEntries(await Promise.all(encoded)) as Record<string, string>;
}

/** For an editor, which shows the error itself. */
export async function startFiles(texts: Readonly<Record<string, string>>): Promise<void> {
  const files = await encodeFiles(
    Object.entries(texts).map(([name, text]) => [name, new Blob([text])] as const),
  );
  if (running.value) stopAll();
  await enqueue((stop) =>
    begin(stop, "opening.own", { files }).finally(() => {
      loading.value = null;
    }),
  );
}

engine.recover = async (python) => {
  const [held, state] = [autosave.value, game.value];
  if (!held || !state) return;
  try {
    await python.call("opening.count_from", { serial: state.serial });
    await restoreHeld(new AbortController().signal, held, python);
  } catch (error) {
    // Or a game that kills Python would do so at every Retry.
    autosave.value = game.value = null;
    void held.leave();
    complain("opening", "That game could not be reopened.", WAYS_OUT);
    throw error;
  }
};
