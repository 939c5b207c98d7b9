/** The program that is being edited. A draft is stored at each change, until it is run. */
import { batch, signal } from "@preact/signals";
import type { Diagnostic } from "../diagnostics";
import { act, halt, runOpening } from "./moves";
import { app, ask } from "./python";
import { complain, editing, file, pane, say, showExecuting, showLine } from "./state";

type Files = Readonly<Record<string, string>>;

export interface Draft {
  /** The hash of the program that it is a copy of; null for a new one. */
  readonly base: string | null;
  /** Where it is stored: under its base, or as "new" or "dropped", so that neither replaces the other. */
  readonly key: string;
  readonly original: Files;
  readonly files: Files;
}

const CHECK_AFTER_MS = 500;
const NEW_PROGRAM: Files = {
  "hello.for": `C  Statements start in column 7, or after a tab.

      TYPE 10
   10 FORMAT (' WHAT IS YOUR NAME?')
      ACCEPT 20, NAME
   20 FORMAT (A5)
      TYPE 30, NAME, NAME
   30 FORMAT (' HELLO, ', A5, '.  IN OCTAL YOU ARE ', O12, '.')
      END
`,
};

export const draft = signal<Draft | null>(null);
/** Null until the draft as it now stands has been checked. */
export const diagnostics = signal<readonly Diagnostic[] | null>(null);
/** Counts the times that the editor's text was replaced from outside it. */
export const draftsOpened = signal(0);

let checkTimer = 0;

/** The 1 is the format's version: `{name: text}` for each changed file, with null if removed. */
const storageKey = (key: string) => `pyadvent.draft.1.${key}`;

function store({ key, original, files }: Draft): void {
  const names = Object.keys({ ...original, ...files }).filter(
    (name) => files[name] !== original[name],
  );
  const changes = Object.fromEntries(names.map((name) => [name, files[name] ?? null]));
  try {
    if (names.length) localStorage.setItem(storageKey(key), JSON.stringify(changes));
    else localStorage.removeItem(storageKey(key));
  } catch {
    complain("This browser would not store the draft. Run it to keep it among the saves.");
  }
}

function stored(key: string, original: Files): Files {
  try {
    const changes = JSON.parse(localStorage.getItem(storageKey(key)) ?? "{}");
    const entries = Object.entries({ ...original, ...changes });
    return Object.fromEntries(entries.filter(([, text]) => typeof text === "string")) as Files;
  } catch {
    return original;
  }
}

function open(next: Draft): void {
  halt();
  batch(() => {
    if (!editing.value) say(null); // it spoke of the running game
    pane.value = "source";
    editing.value = true;
    draft.value = next;
    diagnostics.value = null;
    if (!(file.value in next.files)) file.value = Object.keys(next.files)[0] ?? "";
    draftsOpened.value++;
  });
  void check();
}

async function check(): Promise<readonly Diagnostic[] | undefined> {
  clearTimeout(checkTimer);
  const checked = draft.value;
  if (!checked) return [];
  try {
    const found = await ask<Diagnostic[]>("diagnose", {
      files: checked.files,
      copy: !!checked.base,
    });
    if (draft.value === checked) diagnostics.value = found;
    return found;
  } catch (error) {
    complain(error);
  }
}

function replaceFiles(files: Files): void {
  if (!draft.value) return;
  const next = { ...draft.value, files };
  store(next);
  open(next);
}

export async function editCopy(): Promise<void> {
  const base = app.game?.program.hash ?? "";
  const original = await ask<Files>("editable");
  open({ base, key: base, original, files: stored(base, original) });
}

/** Goes on with a program that has not yet been run, if there is one. */
export function editNew(): void {
  const key = ["new", "dropped"].find((each) => Object.keys(stored(each, {})).length);
  open({ base: null, key: key ?? "new", original: {}, files: key ? stored(key, {}) : NEW_PROGRAM });
}

export function editDropped(files: Files): void {
  open({ base: null, key: "dropped", original: {}, files });
}

export function typedIn(name: string, text: string): void {
  if (!draft.value) return;
  draft.value = { ...draft.value, files: { ...draft.value.files, [name]: text } };
  store(draft.value);
  clearTimeout(checkTimer);
  checkTimer = setTimeout(check, CHECK_AFTER_MS);
}

export async function addFiles(added: readonly File[]): Promise<void> {
  const files = { ...draft.value?.files };
  for (const each of added) {
    const known = Object.keys(files).find((name) => name.toUpperCase() === each.name.toUpperCase());
    const text = await each.text();
    if (text.includes("\uFFFD")) {
      throw new Error(`${each.name} is not UTF-8 text. Drop it on the page, with the sources.`);
    }
    files[known ?? each.name] = text;
  }
  replaceFiles(files);
}

export function removeFile(name: string): void {
  const { [name]: _, ...others } = draft.value?.files ?? {};
  replaceFiles(others);
}

export function revert(): void {
  if (!draft.value) return;
  const { base, original } = draft.value;
  store({ ...draft.value, files: original });
  open({ ...draft.value, files: base ? original : NEW_PROGRAM });
}

export function stopEditing(): void {
  clearTimeout(checkTimer);
  batch(() => {
    draft.value = null;
    editing.value = false;
    showExecuting();
  });
}

/** Starts it as a new saved game, which then holds the edits. */
export async function runDraft(): Promise<void> {
  const edited = draft.value;
  const error = (await check())?.find(({ severity }) => severity === "error");
  if (error && error.file in (edited?.files ?? {})) showLine(error, true);
  if (error || !edited) return;
  await act(async () => {
    await ask("run_edited", { files: edited.files, copy: !!edited.base });
    stopEditing();
    const note = await runOpening();
    await app.refresh();
    store({ ...edited, files: edited.original });
    return note;
  });
}

/** A copy is an edit of the open game's program, so it closes when another one opens. */
export function followProgram(): void {
  app.on("change", ({ program }) => {
    if (draft.value?.base && draft.value.base !== program.hash) stopEditing();
  });
}
