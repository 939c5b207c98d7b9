/** One sentence on where the program stands, and the one control that suits it. */
import { useEffect, useRef } from "preact/hooks";
import { focusStep } from "./Controls";
import { halt, linesWanted, returnToPresent, stepInto } from "./moves";
import {
  note,
  playing,
  progress,
  slowMotion,
  statementsPerSecond,
  unitName,
  view,
  visit,
} from "./state";
import type { View } from "./types";

const FASTEST = 10; // the slider is in powers of two

function sentence({ state, calls: [here] }: View): string {
  const [unit, line] = [unitName(here.unit), here.line];
  switch (state) {
    case "line":
      return `${unit} is waiting for you to type.`;
    case "pause":
      return `${unit} is waiting at a PAUSE.`;
    case "finished":
      return `The program has ended, in ${unit}.`;
    case "midway":
      return `${playing.value ? "Running" : "Stopped before"} line ${line}, in ${unit}.`;
  }
}

function Speed() {
  const speed = statementsPerSecond.value;
  return (
    <label class="speed">
      <input
        type="range"
        aria-label="Speed"
        aria-valuetext={`${speed} statements a second`}
        max={FASTEST}
        value={Math.log2(speed)}
        onInput={({ currentTarget }) => {
          statementsPerSecond.value = 2 ** currentTarget.valueAsNumber;
        }}
      />
      <span class="muted">{speed}/s</span>
    </label>
  );
}

function LineEntry() {
  const field = useRef<HTMLInputElement>(null);
  const wantedBefore = useRef(linesWanted.value);
  const wanted = linesWanted.value;
  useEffect(() => {
    if (wanted !== wantedBefore.current) field.current?.focus();
  }, [wanted]);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    focusStep();
    await stepInto(field.current?.value ?? "");
  }

  return (
    <form class="line-entry" onSubmit={submit}>
      <input
        ref={field}
        aria-label="Line to follow"
        placeholder="Type a line"
        autocomplete="off"
        autocapitalize="characters"
        spellcheck={false}
        enterkeyhint="go"
      />
      <button type="submit" title="Type it, and stop at the first statement">
        Follow
      </button>
    </form>
  );
}

function backToNow(): void {
  focusStep();
  returnToPresent();
}

/** It speaks only to someone who is working in the panel, and never over a reply. */
function speaks(): "polite" | undefined {
  return document.activeElement?.closest(".inspector") && !playing.value ? "polite" : undefined;
}

export function Status() {
  if (!view.value) return null;
  const { state, count, inPast } = view.value;
  const { text = sentence(view.value), trouble = false, line = undefined } = note.value ?? {};
  const busy = progress.value !== null || playing.value;
  const waits = state === "line" || state === "pause";
  return (
    <div class="inspector-status" data-state={trouble ? "trouble" : state}>
      <p aria-live={speaks()}>
        {progress.value ?? text}{" "}
        {state !== "midway" && !inPast && !note.value && !busy && (
          <span class="tip muted">Click any printed line to see what printed it.</span>
        )}
        {line && (
          <button type="button" class="link" onClick={() => visit(line)}>
            Show it
          </button>
        )}
      </p>
      {slowMotion.value && <Speed />}
      {busy && (
        <button type="button" title="Halt (Esc)" onClick={halt}>
          Halt
        </button>
      )}
      {!busy && waits && <LineEntry />}
      {!busy && !waits && !note.value && (
        <span class="count muted">{count.toLocaleString("en")} statements run</span>
      )}
      {!busy && inPast && (
        <button type="button" class="primary" title="Return to the present" onClick={backToNow}>
          Now
        </button>
      )}
    </div>
  );
}
