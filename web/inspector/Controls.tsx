/** The moves, laid out like a tape deck's: backwards on the left, forwards on the right. */
import { useSignal } from "@preact/signals";
import {
  ArrowRightToLine,
  CornerRightUp,
  FastForward,
  type LucideIcon,
  RedoDot,
  SlidersHorizontal,
  Snail,
  StepForward,
} from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useInspector } from "./context";
import { KEYS } from "./keys";
import type { Move } from "./moves";
import { Status } from "./Status";
import { Tool } from "./Tool";
import { MomentButton } from "./TourTools";
import { WhyButton } from "./why/Why";

const MOVES: Record<Move, readonly [LucideIcon, forwards: string, backwards: string]> = {
  step: [StepForward, "Step", "Step back"],
  over: [RedoDot, "Step over", "Back over"],
  out: [CornerRightUp, "Step out", "Back out"],
  line: [ArrowRightToLine, "Run to the chosen line", "Run back to the chosen line"],
  resume: [FastForward, "Run on", "Run back"],
};
const LONGER_MOVES: readonly Move[] = ["over", "out", "line", "resume"];

function MoveButton({ kind, back = false }: { kind: Move; back?: boolean }) {
  const { moves } = useInspector();
  const [icon, forwards, backwards] = MOVES[kind];
  return (
    <Tool
      label={back ? backwards : forwards}
      icon={icon}
      keys={`${back ? "Alt+" : ""}${KEYS[kind]}`}
      class={`${kind === "step" ? "main" : "quiet"} ${back ? "backwards" : "forwards"}`}
      onClick={() => moves.move(kind, back)}
    >
      {kind === "step" && (back ? "Back" : "Step")}
    </Tool>
  );
}

function Timeline() {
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
    </div>
  );
}

function MoreMoves() {
  const { moves } = useInspector();
  return (
    <div class="more-moves">
      <div class="moves">
        {LONGER_MOVES.toReversed().map((kind) => (
          <MoveButton key={kind} kind={kind} back />
        ))}
        {LONGER_MOVES.map((kind) => (
          <MoveButton key={kind} kind={kind} />
        ))}
        <Tool
          label="Slow motion"
          icon={Snail}
          pressed={moves.slowMotion.value}
          onClick={() => moves.toggleSlowMotion()}
        />
      </div>
      <Timeline />
      <MomentButton />
    </div>
  );
}

export function Controls() {
  const { layout } = useInspector().state;
  return (
    <>
      <div class="controls">
        <MoveButton kind="step" back />
        <MoveButton kind="step" />
        <WhyButton />
        <Status />
        <Tool
          label="More"
          icon={SlidersHorizontal}
          expanded={layout.more.value}
          onClick={() => layout.toggleMore()}
        >
          More
        </Tool>
      </div>
      {layout.more.value && <MoreMoves />}
    </>
  );
}
