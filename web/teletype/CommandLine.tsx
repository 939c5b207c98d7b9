/** The line being typed, with buttons for its keys. */
import { useComputed } from "@preact/signals";
import { ArrowRightToLine, ChevronDown, ChevronUp, CornerDownLeft } from "lucide-preact";
import { useScreen } from "../app/screen";
import { keepFocus } from "../dom";
import { once } from "../double-clicks";
import { isEmbed } from "../embed";
import { useController } from "../game/context";
import { settings, touchScreen } from "../settings";
import type { TeletypeModel } from "./model";

const HINTS = {
  line: "",
  pause: "the program has paused",
  midway: "in the middle of a turn",
  finished: "the program has ended",
};
/** By then, a newcomer knows where to type. An embed may open at any turn. */
const GUIDED_TURNS = 3;

export function CommandLine({ model: { field, history, completer } }: { model: TeletypeModel }) {
  const { game } = useController();
  const screen = useScreen();
  const hint = useComputed(() => {
    const { waiting = "line", lastTurn = 0 } = game.value ?? {};
    if (waiting === "line" && screen.offersGuide.value && !screen.isShown("guide")) {
      return "stuck? see Guide";
    }
    return HINTS[waiting] || (lastTurn < GUIDED_TURNS || isEmbed ? "type here" : "");
  });
  // It reads `game`, because the words that have been met change with it.
  const completion = useComputed(() =>
    game.value && settings.value.completion ? completer.completionOf(field.text.value) : "",
  );

  const hasTurns = useComputed(() => Boolean(game.value?.lastTurn));
  const recall = (steps: number) => field.write(history.recall(steps, field.read()));
  const complete = () => field.write(field.read() + completion.value);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    const { selectionStart, value } = event.target as HTMLInputElement;
    const completes = completion.value && selectionStart === value.length;
    if (event.key === "ArrowUp") recall(1);
    else if (event.key === "ArrowDown") recall(-1);
    else if (completes && ["Tab", "ArrowRight"].includes(event.key)) complete();
    else return;
    event.preventDefault();
  }

  return (
    <form
      class="command-line"
      onSubmit={(event) => {
        event.preventDefault();
        field.submit();
      }}
    >
      <div class="command-field">
        <input
          id="command"
          ref={field.attach}
          type="text"
          aria-label="Command"
          placeholder={hint}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterkeyhint="send"
          onKeyDown={onKeyDown}
        />
        <span class="ghost" aria-hidden="true" data-written={field.text} data-rest={completion} />
      </div>
      {completion.value && (
        <Key label="Complete the word" Icon={ArrowRightToLine} onClick={complete} />
      )}
      {/* A phone's keyboard has no arrow keys. */}
      {touchScreen.matches && hasTurns.value && (
        <>
          <Key label="Earlier line" Icon={ChevronUp} onClick={() => recall(1)} />
          <Key label="Later line" Icon={ChevronDown} onClick={() => recall(-1)} />
        </>
      )}
      <Key label="Send" Icon={CornerDownLeft} onClick={once(field.submit)} />
    </form>
  );
}

function Key(props: { label: string; Icon: typeof ChevronUp; onClick(event: MouseEvent): void }) {
  return (
    <button
      type="button"
      class="quiet"
      title={props.label}
      aria-label={props.label}
      onMouseDown={keepFocus}
      onClick={props.onClick}
    >
      <props.Icon class="icon" />
    </button>
  );
}
