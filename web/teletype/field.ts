/**
 * The input element of the command line. It is never disabled, replaced or written to while one
 * types, so a phone's keyboard stays up and an input method is left alone.
 *
 * A line that is sent stays in it until its reply is on the paper. After a key that changes the
 * screen, Chromium holds back messages until it has painted, so the reply would come a frame late.
 */
import { signal } from "@preact/signals";
import { focusCommand } from "../dom";
import { enter } from "../game/play";
import { complain } from "../game/state";

/** A line that is not answered as soon as this leaves the field without its reply. */
const LINGER_MS = 40;
/** Sixteen times a winning game. */
const MAX_PASTED_LINES = 5000;

/** What is in the field. */
export const written = signal("");

let input: HTMLInputElement;
let composing = false;
/** The timer that will clear a sent line from the field, if one is there. */
let lingering: number | undefined;

export function write(line: string): void {
  clearTimeout(lingering);
  lingering = undefined;
  input.value = written.value = line;
}

function clearSent(): void {
  if (lingering !== undefined) write("");
}

/** The line being typed. */
export function draft(): string {
  clearSent();
  return input.value;
}

export function submit(): void {
  if (composing) {
    // Leaving the field makes the input method commit now, and not again into the next line.
    composing = false;
    input.blur();
    focusCommand();
  }
  const answered = enter(draft());
  const timer = setTimeout(clearSent, LINGER_MS);
  lingering = timer;
  void answered.then(() => lingering === timer && clearSent());
}

/** Several pasted lines are several turns; an unfinished last one stays in the field. */
function onPaste(event: ClipboardEvent): void {
  const pasted = event.clipboardData?.getData("text") ?? "";
  if (!/[\r\n]/.test(pasted)) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = input;
  const whole = value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0);
  const lines = whole.split(/\r\n?|\n/);
  const unfinished = lines.pop() ?? "";
  if (lines.length > MAX_PASTED_LINES) {
    complain("turn", `The page takes ${MAX_PASTED_LINES} pasted lines at a time. None was played.`);
    return;
  }
  write(unfinished);
  for (const line of lines) void enter(line);
}

/** For the element's `ref`. */
export function holdField(element: HTMLInputElement | null): void {
  if (!element) return;
  input = element;
  for (const type of ["keydown", "beforeinput", "compositionstart", "paste"]) {
    input.addEventListener(type, clearSent, { capture: true });
  }
  input.addEventListener("paste", onPaste);
  input.addEventListener("input", () => {
    written.value = input.value;
  });
  input.addEventListener("compositionstart", () => {
    composing = true;
  });
  input.addEventListener("compositionend", ({ data }) => {
    const unsent = composing;
    composing = false;
    written.value = input.value;
    // Some phone keyboards send Return as the last character of the word, with no key event.
    if (unsent && data.endsWith("\n")) submit();
  });
}
