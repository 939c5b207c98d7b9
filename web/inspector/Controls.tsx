/** The moves, laid out like a tape deck's: backwards on the left, forwards on the right. */
import { useSignal } from "@preact/signals";
import {
  ArrowRightToLine,
  CornerRightUp,
  FastForward,
  type LucideIcon,
  RedoDot,
  Snail,
  StepForward,
} from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { useInspector } from "./context";
import { KEYS } from "./keys";
import type { Move, Moves } from "./moves";
import { Tool } from "./Tool";

const MOVES: readonly (readonly [Move, LucideIcon, forwards: string, backwards: string])[] = [
  ["step", StepForward, "Step", "Step back"],
  ["over", RedoDot, "Step over", "Back over"],
  ["out", CornerRightUp, "Step out", "Back out"],
  ["line", ArrowRightToLine, "Run to the chosen line", "Run back to the chosen line"],
  ["resume", FastForward, "Run on", "Run back"],
];

function moveButtons(moves: Moves, back: boolean) {
  return MOVES.map(([kind, icon, forwards, backwards]) => (
    <Tool
      key={kind}
      label={back ? backwards : forwards}
      icon={icon}
      keys={`${back ? "Alt+" : ""}${KEYS[kind]}`}
      class={`${kind === "step" ? "main" : "quiet"} ${back ? "backwards" : "forwards"}`}
      onClick={() => moves.move(kind, back)}
    >
      {kind === "step" && (back ? "Back" : "Step")}
    </Tool>
  ));
}

function Timeline({ children }: { children: ComponentChildren }) {
  const { state, moves } = useInspector();
  const { turn = 0, lastTurn = 0, typed = null, inPast = false } = state.view.value ?? {};
  // The thumb stays under the finger while the game catches up.
  const held = useSignal<number | null>(null);
  const settled = !state.moving.value;
  useEffect(() => {
    if (settled) held.value = null;
  }, [settled, turn]);
  const shown = held.value ?? turn;
  return (
    <div class="timeline">
      <span class="muted">
        Turn {shown}
        {inPast && `/${lastTurn}`}
      </span>
      <input
        type="range"
        aria-label="Timeline of turns"
        aria-valuetext={`Turn ${turn} of ${lastTurn}: ${typed ?? "no line typed"}`}
        title={typed ?? undefined}
        max={lastTurn}
        value={shown}
        onInput={({ currentTarget }) => {
          held.value = currentTarget.valueAsNumber;
          moves.goToTurn(held.value);
        }}
      />
      {children}
    </div>
  );
}

/** Call before removing the control that has the focus. */
export function focusStep(): void {
  document.querySelector<HTMLElement>(".inspector .main.forwards")?.focus();
}

export function Controls({ children }: { children: ComponentChildren }) {
  const { moves } = useInspector();
  return (
    <div class="controls">
      <div class="moves">
        {moveButtons(moves, true).reverse()}
        {moveButtons(moves, false)}
        <Tool
          label="Slow motion"
          icon={Snail}
          pressed={moves.slowMotion.value}
          onClick={() => moves.toggleSlowMotion()}
        />
      </div>
      <Timeline>{children}</Timeline>
    </div>
  );
}
