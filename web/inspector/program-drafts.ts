/** FORTRAN programs that were edited and have not been run. */
import { type Draft, DraftStore } from "../drafts";

export type Files = Readonly<Record<string, string>>;

/** A copy is stored as the files that differ, since a whole cave would soon fill the storage. */
export interface Edit {
  /** The hash of the program that it is a copy of; null for a new program. */
  readonly base: string | null;
  /** The text of each file that differs from the base's, or null if the file was removed. */
  readonly changes: Readonly<Record<string, string | null>>;
}

export type ProgramDraft = Draft<Edit>;

const PREFIX = "pyadvent.draft.2.";
/** Version 1 held only the changes, under the base's hash or else under "new" or "dropped". */
const VERSION_1_PREFIX = "pyadvent.draft.1.";

const isObject = (value: unknown) => typeof value === "object" && value !== null;

const isEdit = (stored: object): stored is Edit =>
  "base" in stored && "changes" in stored && isObject(stored.changes);

export function openProgramDrafts(): DraftStore<Edit> {
  const store = new DraftStore(PREFIX, isEdit);
  store.migrate(VERSION_1_PREFIX, (changes, key) => ({
    base: key === "new" || key === "dropped" ? null : key,
    changes,
  }));
  return store;
}

export function changesFrom(original: Files, files: Files): Edit["changes"] {
  const names = Object.keys({ ...original, ...files });
  const changed = names.filter((name) => files[name] !== original[name]);
  return Object.fromEntries(changed.map((name) => [name, files[name] ?? null]));
}

export function applyChanges(original: Files, changes: Edit["changes"]): Files {
  const entries = Object.entries({ ...original, ...changes });
  return Object.fromEntries(
    entries.flatMap(([name, text]) => (typeof text === "string" ? [[name, text]] : [])),
  );
}
