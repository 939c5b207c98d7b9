/** The casing below the paper: the status line, the keys and the compass pad. */
import { useComputed } from "@preact/signals";
import { ArrowDownToLine, Compass as CompassIcon, History, OctagonX, Undo2 } from "lucide-preact";
import { useScreen } from "../app/screen";
import { keepFocus } from "../dom";
import { useController } from "../game/context";
import { changeSettings, settings } from "../settings";
import { Compass } from "./Compass";
import type { TeletypeModel } from "./model";
import { StatusLine } from "./StatusLine";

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
