/** What the page has to say or offer, between the paper and the line being typed. */
import { X } from "lucide-preact";
import { keepFocus, readyToType } from "../dom";
import { letGo, stranded } from "../game/autosave";
import { newGame, openSaved } from "../game/open";
import { resume, rewind, runOn, send, undo } from "../game/play";
import {
  type Action,
  dismiss,
  type GameState,
  game,
  notices,
  rewinding,
  running,
  turnsInWords,
} from "../game/state";
import { showing } from "../side/panels";

/** The inspector has its own ways to move about the game. */
const inspecting = () => showing.value?.name === "inspector";

export function Notices() {
  return (
    <div class="notices">
      {notices.value.map(({ topic, text, detail, trouble, actions, blocking, hint }) => (
        <div key={topic + text} class={trouble ? "notice error" : hint ? "notice hint" : "notice"}>
          <div role={trouble ? "alert" : "status"}>
            {text}
            {detail && <pre>{detail}</pre>}
          </div>
          <Actions actions={actions ?? []} />
          {!blocking && (game.value || topic !== "opening") && (
            <Close label="Dismiss" onClick={() => dismiss(topic)} />
          )}
        </div>
      ))}
      <Stranded />
      {game.value && <WayOn game={game.value} />}
      {game.value && <Rewind game={game.value} />}
    </div>
  );
}

function Stranded() {
  const left = stranded.value.at(-1);
  if (!left) return null;
  return (
    <div class="notice">
      <div>The game that you left could not be saved. It may be lost when this page is closed.</div>
      <Actions actions={[{ label: "Go back", run: () => openSaved(left.id) }]} />
      <Close label="Let it go" onClick={() => letGo(left)} />
    </div>
  );
}

/** The buttons for a program that is not asking for a line. */
function WayOn({ game }: { game: GameState }) {
  const offer = (text: string, actions: Action[]) => (
    <div class="notice">
      <div>{text}</div>
      <Actions actions={actions} />
    </div>
  );
  if (game.waiting === "pause") {
    return offer("The program has paused.", [
      { label: "Continue", run: () => send("G") },
      { label: "Exit", run: () => send("X") },
    ]);
  }
  if (game.waiting === "midway" && !inspecting() && !running.value) {
    return offer("The program is in the middle of a turn.", [{ label: "Run on", run: runOn }]);
  }
  if (game.waiting !== "finished") return null;
  if (game.canResume) return offer("The game is suspended.", [{ label: "Resume", run: resume }]);
  return offer(game.program.isGame ? "The game is over." : "The program has ended.", [
    { label: game.program.isGame ? "Play again" : "Run again", run: newGame },
    ...(game.turn > 0 ? [{ label: "Take back", run: undo }] : []),
  ]);
}

function Rewind({ game: { turn, lastTurn } }: { game: GameState }) {
  if (!rewinding.value && (turn === lastTurn || inspecting())) return null;
  const close = () => {
    rewinding.value = false;
  };
  // Not a turn's number: the status line has the program's own count, which leaves out some lines.
  const where = turn < lastTurn ? `${turnsInWords(lastTurn - turn)} back` : "Now";
  return (
    <div class="notice rewind">
      <input
        type="range"
        aria-label="Rewind to turn"
        min={0}
        max={lastTurn}
        value={turn}
        aria-valuetext={where}
        onInput={(event) => rewind(event.currentTarget.valueAsNumber)}
      />
      <span>{where}</span>
      {turn < lastTurn ? (
        <Actions actions={[{ label: "Latest", run: () => rewind(lastTurn) }]} />
      ) : (
        <Close label="Close the slider" onClick={close} />
      )}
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
