/** The casing below the paper: the status line, the keys and the compass pad. */
import { useComputed } from "@preact/signals";
import { ArrowDownToLine, Compass as CompassIcon, History, OctagonX, Undo2 } from "lucide-preact";
import { useScreen } from "../app/screen";
import { keepFocus } from "../dom";
import { useController } from "../game/context";
import { changeSettings, settings } from "../settings";
import { turnInWords } from "../words";
import { Compass } from "./Compass";
import type { TeletypeModel } from "./model";

export function Console({ model }: { model: TeletypeModel }) {
  const { game, busy, undo, endInput } = useController();
  const { rewinding, printing } = useScreen();
  // Each changes seldom, so that a turn redraws the status line alone.
  const isGame = useComputed(() => game.value?.program.isGame ?? true);
  const canUndo = useComputed(() => Boolean(game.value?.turn));
  const canRewind = useComputed(() => Boolean(game.value?.lastTurn));
  const asksForLine = useComputed(() => game.value?.waiting === "line");
  // The pad makes room for the final score, but must not move the slider while it is dragged.
  const isOver = useComputed(() => game.value?.waiting === "finished" && !rewinding.value);
  const { statusLine, compass } = settings.value;
  return (
    <div class="console">
      <div class="keys">
        <Key label="Undo" Icon={Undo2} disabled={!canUndo.value} onClick={undo} />
        <Key
          label="Rewind"
          Icon={History}
          disabled={!canRewind.value}
          pressed={rewinding.value}
          onClick={() => {
            rewinding.value = !rewinding.value;
          }}
        />
        {isGame.value ? (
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
            disabled={!asksForLine.value}
            onClick={endInput}
          />
        )}
        <Key
          label="Stop"
          Icon={OctagonX}
          disabled={!busy.value && !printing.value}
          onClick={model.stop}
        />
      </div>
      {statusLine && <StatusLine />}
      {isGame.value && compass && !isOver.value && <Compass enter={(line) => model.enter(line)} />}
    </div>
  );
}

function StatusLine() {
  const game = useController().game.value;
  if (!game?.status) return null;
  const { room, score, maxScore, carried } = game.status;
  const facts = [
    score !== null && `Score ${score}${maxScore === null ? "" : `/${maxScore}`}`,
    turnInWords(game.turn),
  ];
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: with the focus, long lines are shown in full
    <section class="status-line" aria-label="Status" tabIndex={0}>
      <p class="room">{room ?? "\u00a0"}</p>
      <p>{facts.filter(Boolean).join(" · ")}</p>
      {carried.length ? <p>Carrying {carried.join(", ")}</p> : null}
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
