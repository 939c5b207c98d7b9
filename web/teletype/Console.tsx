/** The casing below the paper: the status line, the keys and the pad. */
import { useComputed } from "@preact/signals";
import { ArrowDownToLine, History, OctagonX, Undo2 } from "lucide-preact";
import { useScreen } from "../app/screen";
import { keepFocus } from "../dom";
import { once } from "../double-clicks";
import { useController } from "../game/context";
import { settings } from "../settings";
import type { TeletypeModel } from "./model";
import { Pad } from "./Pad";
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
  const hasPad = isGame.value && compass;
  const rewind = () => {
    rewinding.value = !rewinding.value;
  };
  return (
    <div class={hasPad ? "console with-pad" : "console"}>
      <div class="keys">
        <Key label="Undo" Icon={Undo2} disabled={!canUndo.value} onClick={undo} />
        {busy.value || printing.value ? (
          <Key key="stop" label="Stop" Icon={OctagonX} onClick={model.stop} />
        ) : (
          <Key
            key="rewind"
            label="Rewind"
            Icon={History}
            disabled={!canRewind.value}
            pressed={rewinding.value}
            onClick={once(rewind)}
          />
        )}
        {!isGame.value && (
          <Key
            label="End input"
            Icon={ArrowDownToLine}
            disabled={!asksForLine.value}
            onClick={once(endInput)}
          />
        )}
      </div>
      {statusLine && <StatusLine menu={model.menu} />}
      {hasPad && !isOver.value && <Pad model={model} />}
    </div>
  );
}

function Key(props: {
  label: string;
  Icon: typeof Undo2;
  onClick(event: MouseEvent): void;
  disabled?: boolean;
  pressed?: boolean;
}) {
  return (
    <button
      type="button"
      class={props.label.toLowerCase()}
      title={props.label}
      disabled={props.disabled}
      aria-pressed={props.pressed}
      onMouseDown={keepFocus}
      onClick={props.onClick}
    >
      <props.Icon class="icon" />
      <span>{props.label}</span>
    </button>
  );
}
