/** Opening games: new ones, saved ones, and other people's. */
import { effect } from "@preact/signals";
import { type Bytes, toBase64 } from "../bytes";
import { focusCommand } from "../dom";
import { touchScreen } from "../settings";
import { readGame } from "../storage/games";
import { keepHome } from "../storage/home";
import { paper } from "../teletype/paper";
import type { Python } from "../worker/client";
import { DEFAULT_PROGRAM, rememberInAddress } from "./address";
import { Autosave, autosave } from "./autosave";
import { engine, isDeath } from "./engine";
import { download, type Entry, publisherOf, takeFromSite } from "./library";
import { enqueue, stopAll, type Work } from "./queue";
import { type Action, complain, dismiss, game, loading, notify, opens, running } from "./state";
import { goOn, readOut, runToEnd, type Step } from "./steps";
import { apply, asNewGame, type Filing } from "./update";

/** An opening that needs a historic program which is not here. */
export class Lacking extends Error {
  constructor(readonly entry: Entry) {
    super(`${entry.title} has not been downloaded.`);
  }
}

/** The opening that waits for a download, or for its files to be dropped on the page. */
export let awaited: { readonly name: string; readonly goOn: () => void } | null = null;

export const WAYS_OUT: Action[] = [
  { label: "Start a new game", run: () => startProgram(DEFAULT_PROGRAM) },
  { label: "Saved games", run: opens("saves") },
];

/** Runs an opening in its turn. If it fails, lines typed for it are not played into another game. */
export async function open(opening: Work<void>): Promise<void> {
  if (running.value) stopAll();
  await enqueue(async (stop) => {
    awaited = null;
    dismiss("opening");
    try {
      await opening(stop);
      void keepHome(engine);
    } catch (error) {
      if (!stop.aborted) stopAll();
      if (error instanceof Lacking) offerDownload(error.entry, () => open(opening));
      else if (!isDeath(error) || !game.value)
        complain("opening", error, game.value ? [] : WAYS_OUT);
    } finally {
      if (engine.isUp) loading.value = null;
    }
  });
}

function offerDownload(entry: Entry, goOn: () => void): void {
  awaited = { name: entry.name, goOn };
  const run = async () => {
    dismiss("opening");
    try {
      await download(entry, (fraction) => {
        loading.value = { text: `Downloading ${entry.title}`, fraction };
      });
      if (awaited?.goOn === goOn) goOn();
    } catch (error) {
      complain("opening", error, [{ label: "Try again", run }]);
    } finally {
      loading.value = null;
    }
  };
  notify({
    topic: "opening",
    text:
      `This needs ${entry.title}, which is not part of pyadvent. Download it from ` +
      `${publisherOf(entry)}, or drop your own copy on the page.`,
    actions: [{ label: "Download", run }],
  });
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

type Source = { link: string } | { save: Blob; trusted?: boolean };

export async function restore(
  stop: AbortSignal,
  source: Source,
  filing: Filing,
  python: Caller = engine,
) {
  const params = "save" in source ? { ...source, save: await toBase64(source.save) } : source;
  let step = await ask(python, "opening.restore", params);
  while (!step.update) {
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
  const pieces: Bytes[] = await readGame(id);
  await restore(stop, { save: new Blob(pieces), trusted: true }, (_, state) => {
    rememberInAddress(id, state);
    return new Autosave(pieces, state, id);
  });
}

export const openSaved = (id: string) => open((stop) => restoreSaved(stop, id));

export const openSaveFile = (save: Blob) =>
  open(async (stop) => void (await restore(stop, { save }, asNewGame)));

export const startProgram = (name: string) =>
  open((stop) => begin(stop, "opening.catalogued", { name }));

export function newGame(): void {
  if (!touchScreen.matches) focusCommand();
  void open((stop) =>
    game.value
      ? begin(stop, "opening.again")
      : begin(stop, "opening.catalogued", { name: DEFAULT_PROGRAM }),
  );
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
    const source = { save: new Blob(held.pieces), trusted: true };
    await restore(new AbortController().signal, source, () => held, python);
  } catch (error) {
    // Or a game that kills Python would do so at every Retry. It is still among the saves.
    autosave.value = game.value = null;
    complain("opening", "That game could not be reopened.", WAYS_OUT);
    throw error;
  }
};
