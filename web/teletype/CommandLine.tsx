/**
 * The line being typed. The input is never disabled, replaced or written to while one types, so a
 * phone's keyboard stays up and an input method is left alone.
 */
import { useSignal } from "@preact/signals";
import { ArrowRightToLine, ChevronDown, ChevronUp, CornerDownLeft } from "lucide-preact";
import { useEffect, useRef } from "preact/hooks";
import { focusCommand, keepFocus } from "../dom";
import { send } from "../game/play";
import { game } from "../game/state";
import { settings } from "../settings";
import { completionOf } from "./completion";
import { commandHistory } from "./history";

export function enter(line: string): void {
  commandHistory.add(line);
  void send(line);
}

const HINTS = {
  line: "",
  pause: "the program has paused",
  midway: "in the middle of a turn",
  finished: "the program has ended",
};

export function CommandLine() {
  const input = useRef<HTMLInputElement>(null as never);
  const composing = useRef(false);
  const written = useSignal("");
  const completion = settings.value.completion ? completionOf(written.value) : "";

  function write(line: string): void {
    input.current.value = written.value = line;
  }

  function submit(): void {
    if (composing.current) {
      // Leaving the field makes the input method commit now, and not again into the next line.
      composing.current = false;
      input.current.blur();
      focusCommand();
    }
    const line = input.current.value;
    write("");
    enter(line);
  }

  const recall = (steps: number) => write(commandHistory.recall(steps, input.current.value));
  const complete = () => write(input.current.value + completion);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.isComposing || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey)
      return;
    const atEnd = input.current.selectionStart === input.current.value.length;
    if (event.key === "ArrowUp") recall(1);
    else if (event.key === "ArrowDown") recall(-1);
    else if (completion && atEnd && ["Tab", "ArrowRight"].includes(event.key)) complete();
    else return;
    event.preventDefault();
  }

  /** Several pasted lines are several turns; an unfinished last one stays in the input. */
  function onPaste(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (!/[\r\n]/.test(pasted)) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = input.current;
    const whole = value.slice(0, selectionStart ?? 0) + pasted + value.slice(selectionEnd ?? 0);
    const lines = whole.split(/\r\n?|\n/);
    write(lines.pop() ?? "");
    lines.forEach(enter);
  }

  useEffect(() => {
    input.current.addEventListener("compositionstart", () => {
      composing.current = true;
    });
    input.current.addEventListener("compositionend", (event) => {
      const unsent = composing.current;
      composing.current = false;
      written.value = input.current.value;
      // Some phone keyboards send Return as the last character of the word, with no key event.
      if (unsent && event.data.endsWith("\n")) submit();
    });
  }, []);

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
          ref={input}
          type="text"
          aria-label="Command"
          placeholder={HINTS[game.value?.waiting ?? "line"]}
          autocomplete="off"
          autocapitalize="off"
          autocorrect="off"
          spellcheck={false}
          enterkeyhint="send"
          onInput={() => {
            written.value = input.current.value;
          }}
          onKeyDown={onKeyDown}
          onPaste={onPaste}
        />
        <span class="ghost" aria-hidden="true" data-written={written} data-rest={completion} />
      </div>
      {completion && <Key label="Complete the word" Icon={ArrowRightToLine} onClick={complete} />}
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
