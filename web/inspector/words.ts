/** Choosing, changing and watching words, and setting breakpoints. */
import { look, parse } from "./look";
import { act } from "./moves";
import { ask } from "./python";
import { complain, pane, say, unitName, view } from "./state";
import type { Form, Line } from "./types";

/** Asks for something that leaves the game where it is. False if it was refused. */
export async function adjust(name: string, params: object = {}): Promise<boolean> {
  try {
    await parse();
    await ask(name, params);
    say(null);
    return true;
  } catch (error) {
    complain(error);
    return false;
  } finally {
    await look();
  }
}

export async function chooseWord(address: number): Promise<void> {
  if (await adjust("choose", { word: address })) pane.value = "word";
}

export function changeWord(address: number, text: string, form: Form): Promise<void> {
  return act(async () => {
    await ask("change", { address, text, form });
    return { text: "Changed. Saves and links keep the change." };
  });
}

export function toggleBreakpoint(line: Line): void {
  void adjust("toggle_breakpoint", line);
}

export const isWatched = (address: number) =>
  view.value?.watchpoints.some((span) => span.address === address && span.words === 1) ?? false;

export function toggleWatchpoint(address: number): void {
  void (isWatched(address)
    ? adjust("clear_watchpoint", { address, words: 1 })
    : adjust("set_watchpoint", { word: address }));
}

export const octalAddress = (address: number) => address.toString(8).padStart(6, "0");

/** Python names a COMMON block between slashes. */
export function scopeName(scope: string): string {
  if (scope === "//") return "blank COMMON";
  return scope.startsWith("/") ? `COMMON ${scope}` : unitName(scope);
}
