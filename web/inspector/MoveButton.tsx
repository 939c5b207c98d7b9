import {
  ArrowRightToLine,
  CornerRightUp,
  FastForward,
  type LucideIcon,
  RedoDot,
  StepForward,
} from "lucide-preact";
import { useInspector } from "./context";
import { KEYS } from "./keys";
import type { Move } from "./moves";
import { Tool } from "./Tool";

/** The buttons' names, and what is written on those that go forwards. */
const MOVES: Record<Move, { icon: LucideIcon; on: string; back?: string; text?: string }> = {
  step: { icon: StepForward, on: "Step", back: "Step back", text: "Step" },
  over: { icon: RedoDot, on: "Step over", text: "Over" },
  out: { icon: CornerRightUp, on: "Step out", text: "Out" },
  line: {
    icon: ArrowRightToLine,
    on: "Run to the chosen line",
    back: "Run back to the chosen line",
  },
  resume: { icon: FastForward, on: "Run on", back: "Run back", text: "Run on" },
};

export function MoveButton({ kind, back = false }: { kind: Move; back?: boolean }) {
  const { moves } = useInspector();
  const move = MOVES[kind];
  return (
    <Tool
      label={(back && move.back) || move.on}
      icon={move.icon}
      keys={`${back ? "Alt+" : ""}${KEYS[kind]}`}
      class={`${kind === "step" ? "main" : "quiet"} ${back ? "backwards" : "forwards"}`}
      onClick={() => moves.move(kind, back)}
    >
      {back ? kind === "step" && "Back" : move.text}
    </Tool>
  );
}
