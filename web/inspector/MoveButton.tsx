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

const MOVES: Record<Move, readonly [LucideIcon, forwards: string, backwards: string]> = {
  step: [StepForward, "Step", "Step back"],
  over: [RedoDot, "Step over", "Back over"],
  out: [CornerRightUp, "Step out", "Back out"],
  line: [ArrowRightToLine, "Run to the chosen line", "Run back to the chosen line"],
  resume: [FastForward, "Run on", "Run back"],
};
const FORWARD_TEXT: Partial<Record<Move, string>> = {
  step: "Step",
  over: "Over",
  out: "Out",
  resume: "Run on",
};

export function MoveButton({ kind, back = false }: { kind: Move; back?: boolean }) {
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
      {back ? kind === "step" && "Back" : FORWARD_TEXT[kind]}
    </Tool>
  );
}
