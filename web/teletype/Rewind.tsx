/** The slider that moves through the game's turns. */
import { useSignal } from "@preact/signals";
import { useScreen } from "../app/screen";
import { useController } from "../game/context";
import type { Game } from "../game/work";
import { turnInWords } from "../words";
import { LandmarkIcons, LandmarkList, useLandmarks } from "./Landmarks";
import { Actions, Close } from "./NoticeButtons";

export function Rewind({ game }: { game: Game }) {
  const screen = useScreen();
  const inspecting = screen.isShown("inspector"); // which has its own ways to move about
  if (!screen.rewinding.value && (game.turn === game.lastTurn || inspecting)) return null;
  return <Slider game={game} />;
}

/** On a low screen, the other notices may fill the space that they all have. */
function scrollToSlider(slider: HTMLElement | null): void {
  slider?.parentElement?.scrollTo(0, slider.parentElement.scrollHeight);
}

function Slider({ game }: { game: Game }) {
  const { turn, lastTurn } = game;
  const controller = useController();
  const { rewinding } = useScreen();
  const landmarks = useLandmarks(game);
  // The thumb stays where it was put while the game catches up, or a key would move it from behind.
  const held = useSignal<{ turn: number } | null>(null);
  async function moveTo(turn: number): Promise<void> {
    const asked = { turn };
    held.value = asked;
    await controller.rewind(turn);
    if (held.peek() === asked) held.value = null;
  }
  const close = () => {
    rewinding.value = false;
  };
  const where = `${turnInWords(turn)} of ${lastTurn}`;
  const thumb = held.value?.turn ?? turn;
  return (
    <div class="notice rewind" ref={scrollToSlider}>
      <div class="rewind-track">
        <LandmarkIcons landmarks={landmarks} lastTurn={lastTurn} moveTo={moveTo} />
        <input
          type="range"
          aria-label="Rewind to turn"
          min={0}
          max={lastTurn}
          value={thumb}
          aria-valuetext={where}
          onInput={(event) => moveTo(event.currentTarget.valueAsNumber)}
        />
      </div>
      <span>{where}</span>
      {turn < lastTurn ? (
        <Actions actions={[{ label: "Latest", run: () => moveTo(lastTurn) }]} />
      ) : (
        <Close label="Close the slider" onClick={close} />
      )}
      <LandmarkList landmarks={landmarks} turn={thumb} moveTo={moveTo} />
    </div>
  );
}
