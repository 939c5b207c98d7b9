/** The keys of Visual Studio and of browsers' debuggers. Alt reverses a move. */
import type { Parts } from "./context";
import type { Move } from "./moves";

const MOVES: readonly Move[] = ["step", "over", "out", "line", "resume"];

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
  return MOVES.find((kind) => KEYS[kind] === chord);
}

/** A player who is not debugging keeps the browser's own F5 and F11. */
export function listenForKeys(host: HTMLElement, { app, state, moves, setup }: Parts): void {
  const { cursor, editing, moving, view } = state;
  addEventListener("keydown", (event) => {
    const inPanel = event.composedPath().includes(host);
    const debugging = inPanel || moving.value || view.value?.state === "midway";
    if (!app.visible || !debugging || editing.value || document.querySelector("dialog[open]"))
      return;
    const kind = moveFor(event, inPanel);
    if (kind) {
      if (!(event.repeat && moving.value)) moves.move(kind, event.altKey);
    } else if (event.key === "F9" && cursor.value) {
      setup.toggleBreakpoint(cursor.value);
    } else if (event.key === "Escape" && (moving.value || moves.playing.value)) {
      moves.halt();
    } else {
      return;
    }
    event.preventDefault();
  });
}
