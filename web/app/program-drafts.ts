/** The user's FORTRAN programs, as the editor has them. Each has one draft, and a name. */
import { type Draft, DraftStore } from "../drafts";
import { branchName } from "../storage/saved-game";

export type Files = Readonly<Record<string, string>>;

/** A copy is stored as the files that differ, since a whole cave would soon fill the storage. */
export interface Edit {
  /** Version 1 had none. */
  readonly name?: string | undefined;
  /** The hash of the program that it is a copy of; null for a new program. */
  readonly base: string | null;
  /** That program, as `playground.original` packs it. Without it, Python must know the hash. */
  readonly original?: string | undefined;
  /** The text of each file that differs from the base's, or null if the file was removed. */
  readonly changes: Readonly<Record<string, string | null>>;
  /** The one that the user chose, where "" lets the text choose. Without it, the original's. */
  readonly dialect?: string | undefined;
  /** The program that Run last made of it, as `identityOf` gives it. */
  readonly ran?: string | undefined;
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

let shared: DraftStore<Edit> | undefined;

/** One store serves the editor, Programs and Compare, since a tab hears only of others' changes. */
export function programDrafts(): DraftStore<Edit> {
  shared ??= openProgramDrafts();
  return shared;
}

export const identityOf = ({ hash, title }: { hash: string; title: string }) => `${hash} ${title}`;

export function nameOf({ name, base, changes }: Edit): string {
  const files = Object.keys(changes).join(", ");
  return name ?? (base === null ? files : `Changes to ${files}`);
}

/** `wanted`, with a number after it if one of the drafts has that name. */
export function unusedName(wanted: string, drafts: readonly Edit[]): string {
  const taken = drafts.map(nameOf);
  return taken.includes(wanted) ? branchName(wanted, taken) : wanted;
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
