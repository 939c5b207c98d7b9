/** Keys that work wherever the focus is, outside dialogs and panels. */
import { stop } from "./game/play";
import { written } from "./teletype/field";
import { sendTypingToCommandLine } from "./teletype/focus";
import { scrollPages } from "./teletype/roll";

export function listenForKeys(): void {
  sendTypingToCommandLine(() => written.value !== "");
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (event.defaultPrevented || event.isComposing || modified) return;
    if (target.closest("dialog, .side, input:not(#command)")) return;
    if (event.key === "Escape") {
      stop();
    } else if (event.key === "PageUp" || event.key === "PageDown") {
      scrollPages(event.key === "PageUp" ? -1 : 1);
      event.preventDefault();
    }
  });
}
