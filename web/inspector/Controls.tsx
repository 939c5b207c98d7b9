/** The panel's first row, and the row that More adds. Moves back are on the left. */
import { useSignal } from "@preact/signals";
import { SlidersHorizontal, Snail } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { once } from "../double-clicks";
import { isEmbed } from "../embed";
import { useInspector } from "./context";
import { MoveButton } from "./MoveButton";
import type { Move } from "./moves";
import { Status } from "./Status";
import { Tool } from "./Tool";
import { WhyButton } from "./why/Why";

const LONGER_MOVES: readonly Move[] = ["over", "out", "resume"];

function Timeline() {
  const { state, moves } = useInspector();
  const { turn = 0, lastTurn = 0, typed = null } = state.view.value ?? {};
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
        {shown < lastTurn && ` of ${lastTurn}`}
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
          onClick={once(() => moves.toggleSlowMotion())}
        />
      </div>
      <Timeline />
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
        {!isEmbed && (
          <Tool
            class="quiet more-switch"
            label="More controls"
            icon={SlidersHorizontal}
            expanded={layout.more.value}
            onClick={once(() => layout.toggleMore())}
          >
            More
          </Tool>
        )}
      </div>
      {layout.more.value && !layout.sourceFills.value && <MoreMoves />}
    </>
  );
}
