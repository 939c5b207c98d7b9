/** To be deleted. */
import { fromBase64, toBase64 } from "../bytes";
import { readyToType } from "../dom";
import { messageOf } from "../errors";
import type { Origin } from "./autosaver";
import { controller, store } from "./engine";
import { MissingProgram, type Opening, ReplayLimit, type Source } from "./opening";

const openings = new WeakMap<AbortSignal, Opening>();
const of = (stop: AbortSignal) => openings.get(stop) as Opening;

export const open = (work: (stop: AbortSignal) => Promise<void>) =>
  controller.open((opening) => {
    openings.set(opening.signal, opening);
    return work(opening.signal);
  });

type Params = { name?: string; clock?: string | null; files?: Record<string, string> };

export function begin(stop: AbortSignal, _method: string, { name = "", clock, files }: Params) {
  if (!files) return of(stop).start(name, clock);
  const entries = Object.entries(files).map(([name, text]) => [name, fromBase64(text)]);
  return of(stop).startOwn(Object.fromEntries(entries));
}

export const asVisitor: Origin = { kind: "link" };
export const restore = (stop: AbortSignal, source: Source, origin: Origin) =>
  of(stop).restore(source, origin);

export async function restoreSaved(stop: AbortSignal, id: string): Promise<void> {
  const stored = await store.read(id);
  await restore(stop, stored, stored.origin);
}

export const openSaved = (id: string) => controller.openSaved(id);

export function openSaveFiles(files: readonly File[]): Promise<void> {
  const left = [...files];
  const faults: string[] = [];
  return controller.open(async (opening) => {
    for (const save of [...left]) {
      try {
        await opening.restore({ save }, { kind: "new" });
      } catch (error) {
        if (error instanceof MissingProgram || error instanceof ReplayLimit) throw error;
        faults.push(`${save.name}: ${messageOf(error)}`);
      }
      left.shift();
    }
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
}

export const startProgram = (name: string) => controller.startProgram(name);
export const startFiles = (texts: Readonly<Record<string, string>>) => controller.startFiles(texts);

export function newGame(): void {
  readyToType();
  void controller.newGame();
}

export async function encodeFiles(files: Iterable<readonly [string, Blob]>) {
  const encoded = [...files].map(async ([name, content]) => [name, await toBase64(content)]);
  return Object.fromEntries(await Promise.all(encoded)) as Record<string, string>;
}
