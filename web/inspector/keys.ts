/** The keys of Visual Studio and of browsers' debuggers. Alt reverses a move. */
import { halt, type Move, move } from "./moves";
import { draft } from "./playground";
import { app } from "./python";
import { cursor, moving, playing, view } from "./state";
import { toggleBreakpoint } from "./words";

export const KEYS: Readonly<Record<Move, string>> = {
  step: "F11",
  over: "F10",
  out: "Shift+F11",
  line: "Control+F10",
  resume: "F8",
};

function moveFor(event: KeyboardEvent, inPanel: boolean): Move | undefined {
  const chord = `${event.ctrlKey ? "Control+" : ""}${event.shiftKey ? "Shift+" : ""}${event.key}`;
  if (chord === "F5" && inPanel) return "resume";
  return (Object.keys(KEYS) as Move[]).find((kind) => KEYS[kind] === chord);
}

/** A player who is not debugging keeps the browser's own F5 and F11. */
export function listenForKeys(host: HTMLElement): void {
  addEventListener("keydown", (event) => {
    const inPanel = event.composedPath().includes(host);
    const debugging = inPanel || moving.value || view.value?.state === "midway";
    if (!app.visible || !debugging || draft.value || document.querySelector("dialog[open]")) return;
    const kind = moveFor(event, inPanel);
    if (kind) {
      if (!(event.repeat && moving.value)) move(kind, event.altKey);
    } else if (event.key === "F9" && cursor.value) {
      toggleBreakpoint(cursor.value);
    } else if (event.key === "Escape" && (moving.value || playing.value)) {
      halt();
    } else {
      return;
    }
    event.preventDefault();
  });
}
