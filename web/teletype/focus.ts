/**
 * The page's one rule for focus: typing goes to the command line, unless the focused control has a
 * use for the key.
 *
 * A text field or a dialog uses every key. A control that was reached by keyboard keeps the keys
 * that work it. One that was only clicked keeps Space and Enter until a command has been begun.
 */
import { focusCommand } from "../dom";

const TEXT_FIELD =
  "textarea, [contenteditable=true], input:not([type=range], [type=checkbox], [type=radio])";
const READ_ONLY = "[readonly], [aria-readonly=true]";

/** `hasBegun` says whether the command line has text in it. */
export function sendTypingToCommandLine(hasBegun: () => boolean): void {
  let clicked: Node | null = null;
  addEventListener("pointerdown", ({ target }) => (clicked = target as Node), { capture: true });

  addEventListener("keydown", (event) => {
    if (event.key === "Tab") clicked = null;
    // An editor lies in a shadow root, which hides it from `event.target`.
    const focused = event.composedPath()[0] as Element;
    if (event.defaultPrevented || event.isComposing || usesEveryKey(focused)) return;
    const byKeyboard = focused !== document.body && !(event.target as Node).contains(clicked);
    if (byKeyboard && focused.matches("select")) return;
    const continues = (event.key === " " || event.key === "Enter") && !byKeyboard && hasBegun();
    // The key takes effect in the element that has the focus when this event ends.
    if (continues || editsText(event)) focusCommand();
  });
}

function usesEveryKey(focused: Element): boolean {
  if (document.querySelector("dialog[open]")) return true;
  return focused.matches(TEXT_FIELD) && !focused.matches(READ_ONLY);
}

function editsText({ key, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return key === "v";
  return !altKey && (key === "Backspace" || /^\S$/u.test(key));
}
