/** One sentence on where the program stands, and the one control that suits it. */
import { CornerDownLeft } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { isEmbed } from "../embed";
import type { View } from "../protocol/inspector_types";
import { useInspector } from "./context";
import { focusStep } from "./focus";
import { unitName } from "./format";
import type { Message } from "./state";

const FASTEST = 10; // the slider is in powers of two

function sentence({ state, current }: View, playing: boolean): string {
  const [unit, line] = [unitName(current.unit), current.line];
  const section = current.section ? `“${current.section}”` : unit;
  switch (state) {
    case "line":
      return `${unit} is waiting for you to type.`;
    case "pause":
      return `${unit} is waiting at a PAUSE.`;
    case "finished":
      return `The program has ended, in ${unit}.`;
    case "midway":
      return `${playing ? "Running" : "Stopped before"} line ${line}, in ${section}.`;
  }
}

/** While a world file is on show. */
function sentenceByLine({ state, written }: View, playing: boolean): string {
  if (state === "finished") return "The game has ended.";
  if (state !== "midway") return "The world is waiting for you to type.";
  if (!written) return "Stopped in the FORTRAN, between two of the world’s lines.";
  return `${playing ? "Running" : "Stopped before"} line ${written.line}.`;
}

function Speed() {
  const { statementsPerSecond } = useInspector().moves;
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
  const { state, moves } = useInspector();
  const field = useRef<HTMLInputElement>(null);
  const [message, keepsCase] = [state.message.value, state.program.value?.keepsCase];
  useLayoutEffect(() => {
    if (message?.wantsLine) field.current?.focus();
  }, [message]);

  async function submit(event: SubmitEvent) {
    event.preventDefault();
    focusStep();
    await moves.stepInto(field.current?.value ?? "");
  }

  return (
    <form class="line-entry" onSubmit={submit}>
      <input
        ref={field}
        aria-label="Line to follow"
        placeholder="Follow a line"
        autocomplete="off"
        autocapitalize={keepsCase ? "off" : "characters"}
        data-keeps-case={keepsCase}
        spellcheck={false}
        enterkeyhint="go"
      />
      <button
        type="submit"
        class="tool quiet"
        aria-label="Follow"
        title="Type it, and stop at the first statement"
      >
        <CornerDownLeft class="icon" aria-hidden="true" />
      </button>
    </form>
  );
}

function Tip() {
  const { app } = useInspector();
  return (
    <span class="tip muted">
      Click a printed line, or{" "}
      <button type="button" class="link" onClick={() => app.openDialog("tours")}>
        take a tour
      </button>
      .
    </span>
  );
}

export function Status() {
  const { app, state: panel, moves } = useInspector();
  const { view, message, progress, layout } = panel;
  if (!view.value) return null;
  const { state, count, inPast, lastTurn } = view.value;
  const playing = moves.playing.value;
  const describe = panel.byLine.value ? sentenceByLine : sentence;
  const { text, isError, line }: Message = message.value ?? { text: describe(view.value, playing) };
  const busy = progress.value !== null || playing;
  // Announced only while the focus is in the panel, so that it does not interrupt a reply.
  const announced = !playing && document.activeElement?.closest(".inspector");
  const returnToPresent = () => {
    focusStep();
    moves.goToTurn(lastTurn);
  };
  const waits = state === "line" || state === "pause";
  const more = layout.more.value;
  const asFirstSeen = !more && !layout.lower.value && !isEmbed;
  const idle = asFirstSeen && state !== "midway" && !inPast && !message.value && !busy;
  // A message needs the room, unless it asks for the line.
  const offersLine = message.value ? message.value.wantsLine : more || isEmbed;
  // At a tour's moment, Next is the way on.
  const { following, maker, standing } = app.controller.tours;
  const atTourMoment = following.value && !maker.making.value && standing.value === "here";
  const runOn = () => {
    focusStep();
    moves.move("resume", false);
  };
  return (
    <div
      class="inspector-status"
      data-state={isError ? "error" : state}
      data-plain={!message.value && progress.value === null}
    >
      <p
        title={`${count.toLocaleString("en")} statements run`}
        aria-live={announced ? "polite" : undefined}
      >
        {progress.value ?? text} {idle && <Tip />}
        {line && (
          <button type="button" class="link" onClick={() => panel.selectLine(line)}>
            Show it
          </button>
        )}
      </p>
      {moves.slowMotion.value && <Speed />}
      {busy && (
        <button type="button" title="Halt (Esc)" onClick={() => moves.halt()}>
          Halt
        </button>
      )}
      {!busy && waits && offersLine && <LineEntry />}
      {!busy && state === "midway" && !more && (!inPast || panel.hasStops.value) && (
        <button type="button" title="Run on (F8)" onClick={runOn}>
          Run on
        </button>
      )}
      {!busy && inPast && !atTourMoment && (
        <button
          type="button"
          class="primary"
          title="Return to the present"
          onClick={returnToPresent}
        >
          Now
        </button>
      )}
    </div>
  );
}
