/** The line being typed, with a button for each of its keys. */
import { computed } from "@preact/signals";
import { ArrowRightToLine, ChevronDown, ChevronUp, CornerDownLeft } from "lucide-preact";
import { keepFocus } from "../dom";
import { game } from "../game/state";
import { settings } from "../settings";
import { completionOf } from "./completion";
import { draft, holdField, submit, write, written } from "./field";
import { commandHistory } from "./history";

const HINTS = {
  line: "",
  pause: "the program has paused",
  midway: "in the middle of a turn",
  finished: "the program has ended",
};
/** By then, a newcomer knows where to type. */
const GUIDED_TURNS = 3;

const hint = computed(() => {
  const { waiting = "line", lastTurn = 0 } = game.value ?? {};
  return HINTS[waiting] || (lastTurn < GUIDED_TURNS ? "type here" : "");
});
// The words that have been met change with the game.
const completion = computed(() =>
  game.value && settings.value.completion ? completionOf(written.value) : "",
);

const recall = (steps: number) => write(commandHistory.recall(steps, draft()));
const complete = () => write(draft() + completion.value);

function onKeyDown(event: KeyboardEvent): void {
  if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const { selectionStart, value } = event.target as HTMLInputElement;
  const completes = completion.value && selectionStart === value.length;
  if (event.key === "ArrowUp") recall(1);
  else if (event.key === "ArrowDown") recall(-1);
  else if (completes && ["Tab", "ArrowRight"].includes(event.key)) complete();
  else return;
  event.preventDefault();
}

export function CommandLine() {
  return (
    <form
      class="command-line"
      onSubmit={(event) => {
        event.preventDefault();
        submit();
      }}
    >
      <div class="command-field">
        <input
          id="command"
          ref={holdField}
          type="text"
          aria-label="Command"
          placeholder={hint}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="send"
          onKeyDown={onKeyDown}
        />
        <span class="ghost" aria-hidden="true" data-written={written} data-rest={completion} />
      </div>
      {completion.value && (
        <Key label="Complete the word" Icon={ArrowRightToLine} onClick={complete} />
      )}
      <Key label="Earlier line" Icon={ChevronUp} onClick={() => recall(1)} />
      <Key label="Later line" Icon={ChevronDown} onClick={() => recall(-1)} />
      <Key label="Send" Icon={CornerDownLeft} onClick={submit} />
    </form>
  );
}

function Key(props: { label: string; Icon: typeof ChevronUp; onClick: () => void }) {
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
