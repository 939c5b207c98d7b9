/** What the page has to say or offer, between the paper and the line being typed. */
import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import { useScreen } from "../app/screen";
import { keepFocus, readyToType } from "../dom";
import { useController } from "../game/context";
import type { Action } from "../game/notices";
import type { Game } from "../game/work";
import { turnInWords } from "../words";
import { LandmarkIcons, LandmarkList, useLandmarks } from "./Landmarks";

export function Notices() {
  const { notices, game } = useController();
  return (
    <div class="notices">
      {notices.list.value.map(({ topic, text, detail, isError, actions, blocking, hint }) => (
        <div key={topic + text} class={isError ? "notice error" : hint ? "notice hint" : "notice"}>
          <div role={isError ? "alert" : "status"}>
            {text}
            {detail && <pre>{detail}</pre>}
          </div>
          <Actions actions={actions ?? []} />
          {!blocking && (game.value || topic !== "opening") && (
            <Close label="Dismiss" onClick={() => notices.dismiss(topic)} />
          )}
        </div>
      ))}
      {game.value && <NextSteps game={game.value} />}
      {game.value && <Rewind game={game.value} />}
    </div>
  );
}

/** The inspector has its own ways to move about the game. */
const useInspecting = () => useScreen().shown.value?.entry.name === "inspector";

/** The buttons for a program that is not asking for a line. */
function NextSteps({ game }: { game: Game }) {
  const controller = useController();
  const inspecting = useInspecting();
  const offer = (text: string, ...actions: Action[]) => (
    <div class="notice next-steps">
      <div>{text}</div>
      <Actions actions={actions} />
    </div>
  );
  if (game.waiting === "pause") {
    return offer(
      "The program has paused.",
      { label: "Continue", run: () => controller.send("G") },
      { label: "Exit", run: () => controller.send("X") },
    );
  }
  if (game.waiting === "midway" && !inspecting && !controller.busy.value) {
    const runOn = { label: "Run on", run: controller.runOn };
    return offer("The program is in the middle of a turn.", runOn);
  }
  if (game.waiting !== "finished") return null;
  if (game.canResume) {
    return offer("The game is suspended.", { label: "Resume", run: controller.resume });
  }
  return offer(
    game.program.isGame ? "The game is over." : "The program has ended.",
    { label: game.program.isGame ? "Play again" : "Run again", run: controller.newGame },
    ...(game.turn > 0 ? [{ label: "Take back", run: controller.undo }] : []),
  );
}

function Rewind({ game }: { game: Game }) {
  const { rewinding } = useScreen();
  const inspecting = useInspecting();
  if (!rewinding.value && (game.turn === game.lastTurn || inspecting)) return null;
  return <Slider game={game} />;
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
    <div class="notice rewind">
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

function Actions({ actions }: { actions: readonly Action[] }) {
  return (
    <>
      {actions.map(({ label, run }, index) => (
        <button
          key={label}
          type="button"
          class={index === 0 ? "primary" : ""}
          onMouseDown={keepFocus}
          onClick={() => {
            readyToType();
            run();
          }}
        >
          {label}
        </button>
      ))}
    </>
  );
}

function Close({ label, onClick }: { label: string; onClick: () => void }) {
  return (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      onMouseDown={keepFocus}
      onClick={() => {
        readyToType();
        onClick();
      }}
    >
      <X class="icon" />
    </button>
  );
}
