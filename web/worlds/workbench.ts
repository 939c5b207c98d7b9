/** The world that is being edited: what it is, what is wrong with it, and what can be done with it. */
import { signal } from "@preact/signals";
import type { Diagnostic } from "../diagnostics";
import { saveAs } from "../dom";
import { messageOf } from "../game/state";
import type { App } from "../panel";
import { type Draft, discard, drafts, keep, type Source } from "./drafts";
import { STARTER } from "./starter";

export interface Report {
  readonly title: string;
  readonly summary: string;
  readonly problems: readonly Diagnostic[];
  readonly svg: string | null;
}

export type Format = "world" | "svg" | "for" | "pen";

const CHECK_AFTER_MS = 150;

/** A sample, or somebody's game, becomes a draft of its own at the first change. */
export const source = signal<Source | Draft>(STARTER);
/** Counts the times that the text was replaced from outside the editor. */
export const openings = signal(0);
export const samples = signal<readonly Source[]>([]);
export const report = signal<Report | null>(null);
/** The last map that could be drawn. */
export const picture = signal<string | null>(null);
export const trouble = signal("");
export const busy = signal(false);
/** Where the editor should put its cursor. */
export const sought = signal<{ line: number; column: number } | null>(null);

let app: App;
let timer = 0;
let checking: Promise<unknown> = Promise.resolve();

export const idOf = (world: Source | Draft) => ("id" in world ? world.id : undefined);

const request = ({ name, text, includes }: Source) => ({ name, text, includes });

export function open(world: Source | Draft): void {
  source.value = world;
  report.value = picture.value = sought.value = null;
  trouble.value = "";
  openings.value++;
  void check();
}

export function typed(text: string): void {
  const before = source.value;
  // Another tab has changed this draft since, so each goes on with its own.
  const isOurs = drafts.value.some(({ id, text }) => id === idOf(before) && text === before.text);
  source.value = keep({ ...before, text }, isOurs ? idOf(before) : undefined);
  trouble.value = "";
  clearTimeout(timer);
  timer = setTimeout(check, CHECK_AFTER_MS);
}

/** One check runs at a time, on the text as it is when its turn comes. */
function check(): Promise<Report | null> {
  clearTimeout(timer);
  const next = checking.then(async () => {
    const checked = source.value;
    try {
      const found = await app.call<Report>("worlds.check", request(checked));
      if (source.value !== checked) return null;
      if (idOf(checked) && checked.title !== found.title) {
        source.value = keep({ ...checked, title: found.title }, idOf(checked));
      }
      picture.value = found.svg ?? picture.value;
      report.value = found;
      return found;
    } catch (error) {
      complain(error);
      return null;
    }
  });
  checking = next;
  return next;
}

function complain(error: unknown): void {
  trouble.value = messageOf(error);
}

/** Does something that needs a world without errors, or else shows the first of them. */
async function whenSound(action: (world: Source) => Promise<void>): Promise<void> {
  busy.value = true;
  try {
    const found = await check();
    const error = found?.problems.find(({ severity }) => severity === "error");
    if (error) sought.value = { ...error };
    else if (found) await action(source.value);
  } catch (error) {
    complain(error);
  } finally {
    busy.value = false;
  }
}

const start = ({ name, text, includes }: Source) => app.start({ [name]: text, ...includes });

export const play = () =>
  whenSound(async (world) => {
    await start(world);
    app.makeWay();
  });

/** A link opens at the world's beginning, wherever its author has got to. */
export const share = () =>
  whenSound(async (world) => {
    const playing = app.game?.turn === 0 && (await app.call<Source | null>("worlds.playing"));
    if (!playing || playing.text !== world.text) await start(world);
    app.share();
  });

export async function download(format: Format): Promise<void> {
  const { name, text } = source.value;
  if (format === "world") return saveAs(name, text);
  await whenSound(async (world) => {
    const converted = await app.call<string>("worlds.convert", { ...request(world), to: format });
    saveAs(name.replace(/\.\w+$/, `.${format}`), converted);
  });
}

export function discardDraft(): void {
  const id = idOf(source.value);
  if (!id || !confirm(`Delete your draft of ${source.value.title}?`)) return;
  discard(id);
  open(drafts.value[0] ?? STARTER);
}

export function editDropped(files: Readonly<Record<string, string>>): void {
  const names = Object.keys(files);
  const name = [/\.world$/i, /\.txt$/i, /\.pen$/i]
    .map((suffix) => names.find((each) => suffix.test(each)))
    .find(Boolean);
  if (!name) return;
  const { [name]: text = "", ...includes } = files;
  open({ title: name, name, text, includes });
}

/** The world being played is shown, unless it is the one that is being edited. */
async function followGame(): Promise<boolean> {
  const playing = await app.call<Source | null>("worlds.playing");
  if (playing && playing.text !== source.value.text && !busy.value) {
    const known = [...drafts.value, ...samples.value].find(({ text }) => text === playing.text);
    open(known ?? playing);
  }
  return playing !== null;
}

export async function begin(page: App): Promise<void> {
  app = page;
  samples.value = await app.call<Source[]>("worlds.samples");
  let followed = app.game?.program.hash;
  const follow = () => {
    if (!app.visible || app.game?.program.hash === followed) return;
    followed = app.game?.program.hash;
    followGame().catch(complain);
  };
  app.on("change", follow);
  app.on("visible", follow);
  open(drafts.value[0] ?? STARTER);
  if (app.game) await followGame();
}
