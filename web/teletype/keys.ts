/** The teletype's keys that work wherever the focus is. */
import { sendTypingToCommandLine } from "./focus";
import type { TeletypeModel } from "./model";

export function listenForKeys({ field, printer, scroller, stop }: TeletypeModel): void {
  sendTypingToCommandLine(() => field.text.peek() !== "");
  addEventListener("keydown", () => printer.skip(), { capture: true });
  addEventListener("keydown", (event) => {
    const target = event.target as HTMLElement;
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (event.defaultPrevented || event.isComposing || modified || target.closest("dialog")) return;
    if (event.key === "Escape") stop();
    // A panel and the slider scroll or move by these keys themselves.
    const pages = { PageUp: -1, PageDown: 1 }[event.key];
    if (pages && !target.closest(".side, input:not(#command)")) {
      scroller.scrollPages(pages);
      event.preventDefault();
    }
  });
}
