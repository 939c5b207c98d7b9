/** The worlds that the user has written, kept in localStorage at each change. */
import { signal } from "@preact/signals";

export interface Source {
  readonly title: string;
  /** The file's name. */
  readonly name: string;
  readonly text: string;
  /** The files that a Chisel map includes. */
  readonly includes: Readonly<Record<string, string>>;
}

export interface Draft extends Source {
  readonly id: string;
  readonly changed: number;
}

/** The 1 is the format's version: a Draft as JSON, under its id. */
const PREFIX = "pyadvent.world.1.";

function stored(): Draft[] {
  try {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(PREFIX))
      .flatMap((key) => parsed(localStorage.getItem(key)))
      .sort((a, b) => b.changed - a.changed);
  } catch {
    return [];
  }
}

function parsed(json: string | null): Draft[] {
  try {
    const draft = JSON.parse(json ?? "");
    return typeof draft.text === "string" ? [draft] : [];
  } catch {
    return [];
  }
}

/** The latest comes first. */
export const drafts = signal<readonly Draft[]>(stored());
export const storageRefused = signal(false);

addEventListener("storage", ({ key }) => {
  if (key?.startsWith(PREFIX)) drafts.value = stored();
});

export function keep(source: Source, id = Math.random().toString(36).slice(2)): Draft {
  const draft = { ...source, id, changed: Date.now() };
  drafts.value = [draft, ...drafts.value.filter((each) => each.id !== id)];
  try {
    localStorage.setItem(PREFIX + id, JSON.stringify(draft));
    storageRefused.value = false;
  } catch {
    storageRefused.value = true;
  }
  return draft;
}

export function discard(id: string): void {
  drafts.value = drafts.value.filter((each) => each.id !== id);
  try {
    localStorage.removeItem(PREFIX + id);
  } catch {
    // It was never stored.
  }
}
