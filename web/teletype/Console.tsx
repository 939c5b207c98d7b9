/** The casing below the paper: the status line, the keys and the compass pad. */
import { ArrowDownToLine, Compass as CompassIcon, History, OctagonX, Undo2 } from "lucide-preact";
import { keepFocus } from "../dom";
import { endInput, stop, undo } from "../game/play";
import { game, rewinding, running } from "../game/state";
import type { Status } from "../panel";
import { changeSettings, settings } from "../settings";
import { Compass } from "./Compass";
import { printing } from "./printer";

export function Console() {
  const { statusLine, compass } = settings.value;
  const status = game.value?.status;
  const isGame = game.value?.program.isGame ?? true;
  return (
    <div class="console">
      <div class="keys">
        <Key label="Undo" Icon={Undo2} disabled={!game.value?.turn} onClick={undo} />
        <Key
          label="Rewind"
          Icon={History}
          disabled={!game.value?.lastTurn}
          pressed={rewinding.value}
          onClick={() => {
            rewinding.value = !rewinding.value;
          }}
        />
        {isGame ? (
          <Key
            label="Compass"
            Icon={CompassIcon}
            pressed={compass}
            onClick={() => changeSettings({ compass: !compass })}
          />
        ) : (
          <Key
            label="End input"
            Icon={ArrowDownToLine}
            disabled={game.value?.waiting !== "line"}
            onClick={endInput}
          />
        )}
        <Key
          label="Stop"
          Icon={OctagonX}
          disabled={!running.value && !printing.value}
          onClick={stop}
        />
      </div>
      {statusLine && status && <StatusLine status={status} />}
      {isGame && compass && <Compass />}
    </div>
  );
}

function StatusLine({ status: { room, score, maxScore, turns, carried } }: { status: Status }) {
  const facts = [
    score !== null && `Score ${score}${maxScore === null ? "" : `/${maxScore}`}`,
    turns !== null && `${turns} ${turns === 1 ? "turn" : "turns"}`,
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the focus unfolds a line that was cut short
    <section class="status-line" aria-label="Status" tabIndex={0}>
      <p class="room">{room ?? "\u00a0"}</p>
      <p>{facts.filter(Boolean).join(" · ") || "\u00a0"}</p>
      {carried?.length ? <p>Carrying {carried.join(", ")}</p> : null}
    </section>
  );
}

function Key(props: {
  label: string;
  Icon: typeof Undo2;
  onClick: () => void;
  disabled?: boolean;
  pressed?: boolean;
}) {
  return (
    <button
      type="button"
      class={props.label === "Stop" ? "stop" : ""}
      title={props.label}
      disabled={props.disabled}
      aria-pressed={props.pressed}
      onMouseDown={keepFocus}
      onClick={() => props.onClick()}
    >
      <props.Icon class="icon" />
      <span>{props.label}</span>
    </button>
  );
}
