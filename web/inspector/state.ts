/** What the panel shows. Components read it; `look.ts` and the actions write it. */
import { computed, signal } from "@preact/signals";
import { messageOf } from "../game/state";
import type { Heading, Heat, Line, Program, TabName, Tabs, View, Write } from "./types";

export const program = signal<Program | null>(null);
/** Null until Python has parsed the source. */
export const outline = signal<readonly Heading[] | null>(null);
export const view = signal<View | null>(null);
export const heat = signal<Heat>([]);
/** Null while it is being searched for. */
export const history = signal<readonly Write[] | null>(null);
export const historyLength = signal(20);

export const tab = signal<TabName>("variables");
/** The rows of the tab's list that are in sight, and which list it is. */
export const inSight = signal<{ first?: number; count?: number; scope?: string; name?: string }>(
  {},
);
/** A small panel has room for one of its parts at a time. */
export const pane = signal<"source" | "word" | "details">("source");

/** The caption is open for writing. */
export const captioning = signal(false);
export const hasStops = computed(() =>
  Boolean(view.value?.breakpoints.length || view.value?.watchpoints.length),
);

export const file = signal("");
/** The line to scroll to. Each new object scrolls again. */
export const sought = signal<(Line & { readonly select?: boolean }) | null>(null);
export const cursor = signal<Line | null>(null);

/** A move is under way; `progress` is set once it has taken long enough to notice. */
export const moving = signal(false);
export const progress = signal<string | null>(null);
export const slowMotion = signal(false);
export const playing = signal(false);
export const statementsPerSecond = signal(8);

export interface Note {
  readonly text: string;
  readonly trouble?: boolean;
  /** Another line that it speaks of. */
  readonly line?: Line;
}

const noted = signal<Note & { moment: string }>({ text: "", moment: "" });
export const moment = computed(
  () => `${view.value?.turn} ${view.value?.count} ${view.value?.state}`,
);
/** A note lasts for as long as the game stays where it was made. */
export const note = computed(() =>
  noted.value.text && noted.value.moment === moment.value ? noted.value : null,
);

export function say(next: Note | null): void {
  noted.value = { text: "", ...next, moment: moment.value };
}

export function complain(error: unknown): void {
  say({ text: messageOf(error), trouble: true });
}

/** DEC's name for a main program that has none ends in a dot, which would end a sentence. */
export const unitName = (unit: string) => unit.replace(/\.$/, "");

export function showLine(line: Line, select = false): void {
  file.value = line.file;
  sought.value = { ...line, select };
}

/** The editor holds a draft, which may have other files than the running program. */
export const editing = signal(false);

export function showExecuting(): void {
  if (view.value && !editing.value) showLine(view.value.calls[0]);
}

/** Shows a line that the user asked for. */
export function visit(line: Line): void {
  pane.value = "source";
  showLine(line, true);
}

let tabIsUsers = false;

export function chooseTab(name: TabName): void {
  tabIsUsers = true;
  showTab(name);
}

/** Until the user picks a tab, it follows what the program is doing. */
export function suggestTab(name: TabName): void {
  if (!tabIsUsers) showTab(name);
}

export function showTab(name: TabName): void {
  if (name === tab.value) return;
  inSight.value = {};
  tab.value = name;
}

export function contentsOf<Name extends keyof Tabs>(name: Name): Tabs[Name] | null {
  const contents = view.value?.tab;
  return contents?.kind === name ? (contents as unknown as Tabs[Name]) : null;
}
