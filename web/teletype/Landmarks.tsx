/** The turns worth going back to, on Rewind's slider: treasures, deaths, thefts and hints. */
import { useSignal } from "@preact/signals";
import { Gem, Lightbulb, Skull, VenetianMask } from "lucide-preact";
import { useLayoutEffect } from "preact/hooks";
import { useController } from "../game/context";
import type { Game } from "../game/work";
import type { Landmark } from "../protocol/guide";
import { curlApostrophes, turnInWords } from "../words";

const ICONS = { treasure: Gem, death: Skull, theft: VenetianMask, hint: Lightbulb };

interface Props {
  readonly landmarks: readonly Landmark[];
  moveTo(turn: number): void;
}

const describe = ({ turn, label }: Pick<Landmark, "turn" | "label">) =>
  `${turnInWords(turn)}: ${curlApostrophes(label)}`;

/** They are asked for again when the game gains or loses turns, and not as the thumb moves. */
export function useLandmarks({ serial, lastTurn, program, status }: Game): readonly Landmark[] {
  const { python } = useController();
  const landmarks = useSignal<readonly Landmark[]>([]);
  const hasLens = program.isGame && status !== null;
  useLayoutEffect(() => {
    let isCurrent = true;
    const show = (found: readonly Landmark[]) => {
      if (isCurrent) landmarks.value = found;
    };
    if (hasLens) python.guide.landmarks().then(show, () => show([]));
    else show([]);
    return () => {
      isCurrent = false;
    };
  }, [serial, lastTurn, hasLens]);
  return landmarks.value.filter(({ turn }) => turn <= lastTurn);
}

/** For the eye and the mouse. They can be too close for a finger, which has the list. */
export function LandmarkIcons({ landmarks, lastTurn, moveTo }: Props & { lastTurn: number }) {
  if (landmarks.length === 0) return null;
  return (
    <div class="landmarks" aria-hidden="true">
      {landmarks.map((landmark) => {
        const Icon = ICONS[landmark.kind];
        return (
          <i
            key={describe(landmark)}
            class={landmark.kind}
            title={describe(landmark)}
            style={{ left: `${(100 * landmark.turn) / (lastTurn || 1)}%` }}
            aria-hidden="true"
            onClick={() => moveTo(landmark.turn)}
          >
            <Icon class="icon" />
          </i>
        );
      })}
    </div>
  );
}

export function LandmarkList({ landmarks, turn, moveTo }: Props & { turn: number }) {
  if (landmarks.length === 0) return null;
  const turns = [...new Set(landmarks.map((landmark) => landmark.turn))];
  return (
    <select
      aria-label="Landmark"
      value={turns.includes(turn) ? turn : ""}
      onChange={(event) => moveTo(Number(event.currentTarget.value))}
    >
      <option value="" disabled>
        Go to a landmark…
      </option>
      {turns.map((at) => {
        const labels = landmarks.filter((each) => each.turn === at).map(({ label }) => label);
        return (
          <option key={at} value={at}>
            {describe({ turn: at, label: labels.join("; ") })}
          </option>
        );
      })}
    </select>
  );
}
