/**
 * The commonest commands, a tap each, and the menus that have the rest. It offers every direction
 * that the program knows everywhere, so it hints at none.
 */
import { useComputed } from "@preact/signals";
import { keepFocus } from "../dom";
import { repeats } from "../double-clicks";
import { useController } from "../game/context";
import type { Ask } from "../protocol/touch";
import type { TeletypeModel } from "./model";

// biome-ignore format: laid out as on the screen
const KEYS = [
  "NW", "N", "NE", "UP", "IN", "TAKE",
  "W", "LOOK", "E", "DOWN", "OUT", "DROP",
  "SW", "S", "SE", "GO", "USE", "MORE",
];
// biome-ignore format: in the order of the compass
const NAMES: Record<string, string> = {
  N: "North", NE: "Northeast", E: "East", SE: "Southeast",
  S: "South", SW: "Southwest", W: "West", NW: "Northwest",
};
// biome-ignore format: as short as the others
const MENUS: Record<string, Ask["topic"]> = {
  TAKE: "take", DROP: "drop", GO: "go", USE: "use", MORE: "more",
};
/** These are the pad's own names for its menus, and no program's words. */
const ALWAYS = ["GO", "USE", "MORE"];
const ANSWERS = ["YES", "NO"];

/** A panel or the keyboard may have hidden it. */
export function isPadInSight(): boolean {
  return Boolean(document.querySelector<HTMLElement>(".compass")?.offsetParent);
}

export function Pad({ model }: { model: TeletypeModel }) {
  const { game, gameInSight, typedAhead } = useController();
  // Each changes seldom, so that a turn does not redraw the pad.
  const known = useComputed(() => game.value?.status?.keys.join(" ") ?? "").value;
  // Nothing says what follows an answer to the early opening.
  const asks = useComputed(
    () => gameInSight.value?.asksYesOrNo && (game.value !== null || typedAhead.value.length === 0),
  ).value;
  const isOpening = useComputed(() => !game.value?.turn && game.value?.waiting !== "line").value;
  const offered = [...known.split(" "), ...ALWAYS];

  function press(word: string, event: MouseEvent): void {
    const topic = MENUS[word];
    if (ANSWERS.includes(word) && repeats(event)) return;
    if (topic) model.menu.toggle(event, { topic, subject: "" });
    else void model.enter(word === "N" && asks ? "NORTH" : word); // or it would say no
  }

  const key = (word: string) => (
    <button
      key={word}
      type="button"
      class={word in MENUS ? "opens" : ""}
      aria-label={NAMES[word] && `${word}, ${NAMES[word]}`}
      aria-haspopup={word in MENUS || undefined}
      onMouseDown={keepFocus}
      onClick={(event) => press(word, event)}
    >
      {NAMES[word] ? word : word[0] + word.slice(1).toLowerCase()}
    </button>
  );
  // A cave opens with a question, whose keys must not move the command line as they come.
  if (!known && !asks) return isOpening ? <div class="compass awaited" /> : null;
  return (
    <fieldset class="compass" aria-label="Pad" translate={false}>
      {asks && <div class="answers">{ANSWERS.map(key)}</div>}
      {known && (
        <div class="grid">
          {KEYS.map((word) => (offered.includes(word) ? key(word) : <span key={word} />))}
        </div>
      )}
    </fieldset>
  );
}
