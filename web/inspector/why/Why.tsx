/** The Why button, and the pane that answers: with a line's reasons, or with its turn's odds. */
import { CircleHelp, Dices, X } from "lucide-preact";
import type { TargetedMouseEvent } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { once } from "../../double-clicks";
import type { Answer } from "../../protocol/why";
import { useInspector } from "../context";
import { Tool } from "../Tool";
import { Awaited } from "./Awaited";
import type { Question } from "./model";
import { Odds } from "./Odds";
import { Reason } from "./Reason";
import "./why.css";

export function WhyButton() {
  const { why } = useInspector();
  const open = why.isCurrent.value;
  return (
    <Tool
      label="Why"
      icon={CircleHelp}
      class="main why-button"
      expanded={open}
      onClick={once(() => (open ? why.close() : why.askAboutLastReply()))}
    >
      Why
    </Tool>
  );
}

export function WhyPane() {
  const { why } = useInspector();
  const [question, answer, odds] = [why.question.value, why.answer.value, why.odds.value];
  const line = question?.text || answer?.result.value?.line;
  const heading = useRef<HTMLHeadingElement>(null);
  const cameFrom = useRef<HTMLElement | null>(null);

  // Whoever asked from the paper or the button reads on here. The command line keeps the focus.
  useLayoutEffect(() => {
    cameFrom.current = document.activeElement?.closest(".paper-scroller, .why-button") ?? null;
    if (cameFrom.current) heading.current?.focus({ preventScroll: true });
  }, [question]);

  function close(): void {
    const back = cameFrom.current ?? document.querySelector<HTMLElement>(".why-button");
    back?.focus({ preventScroll: true });
    why.close();
  }

  return (
    <section
      class="why"
      aria-label="Why"
      onKeyDown={({ key }) => key === "Escape" && (odds ? why.toggleOdds() : close())}
    >
      <header>
        <h2 ref={heading} tabIndex={-1}>
          {question ? (
            <>
              <span class="muted">Turn {question.turn}</span> <q title={line}>{line}</q>
            </>
          ) : (
            "Click any printed line to see why it was printed."
          )}
        </h2>
        {question && (
          <button
            type="button"
            aria-pressed={odds !== null}
            title="Play this turn again under other states of the dice"
            onClick={once(() => why.toggleOdds())}
          >
            <Dices class="icon" aria-hidden="true" /> Odds
          </button>
        )}
        <Tool label="Close the reasons" icon={X} onClick={close} />
      </header>
      {question && answer && (
        <div class="why-body" key={question} hidden={odds !== null}>
          <Awaited query={answer} waiting="Replaying the turn…">
            {(found) => <Reasons question={question} answer={found} />}
          </Awaited>
        </div>
      )}
      {odds && <Odds query={odds} />}
      <p class="visually-hidden" role="status">
        {answer?.result.value && !odds && summary(answer.result.value)}
      </p>
    </section>
  );
}

function summary({ line, reasons }: Answer): string {
  const [first] = reasons;
  const count = reasons.length === 1 ? "One reason" : `${reasons.length} reasons`;
  return `${count} for ${line} The nearest is ${first?.rule?.text ?? first?.text}: ${first?.outcome}.`;
}

function Reasons({ question, answer }: { question: Question; answer: Answer }) {
  const { why, state } = useInspector();
  const { reasons, source, limit } = answer;
  // A world file has no line for what its engine decided.
  const byLine = state.byLine.value;
  const inSource = byLine ? [...reasons, source].filter(({ rule }) => rule) : reasons;
  const isEngines = byLine && reasons.every(({ rule }) => !rule);
  const isUndecided = reasons.every(({ kind }) => kind !== "branch");
  // After the reasons are painted, as the source may have to load another file.
  useEffect(() => {
    const here = reasons.find((each) => why.standsAt(each.position));
    why.point(here ?? inSource[0] ?? reasons[0] ?? null);
  }, [answer]);
  const showFortran = ({ currentTarget }: TargetedMouseEvent<HTMLElement>) => {
    // This button goes, so the nearest reason takes the focus.
    currentTarget.closest(".why")?.querySelector<HTMLElement>("button.statement")?.focus();
    state.showFortran(true);
  };
  return (
    <>
      {isUndecided && <p class="note">No branch decided this line.</p>}
      {isEngines && !isUndecided && (
        <p class="note">
          The engine decided this, so the reasons are not in the world’s file.{" "}
          <button type="button" class="link" onClick={showFortran}>
            Show the FORTRAN
          </button>
        </p>
      )}
      <ol class="reasons" aria-label="Reasons, the nearest first">
        {reasons.map((reason) => (
          <li key={reason}>
            <Reason reason={reason} turn={question.turn} />
          </li>
        ))}
      </ol>
      {limit && <p class="note">{limit}</p>}
      {/* Its values, or its rule, may have chosen the words. */}
      <details
        class="plumbing"
        open={!isUndecided && (source.values.length > 0 || source.rule !== null)}
      >
        <summary>How it was printed</summary>
        {!isUndecided && <Reason reason={source} turn={question.turn} />}
        <button type="button" onClick={() => why.standAt(answer.printer, !source.rule)}>
          Go to where it was printed
        </button>
      </details>
    </>
  );
}
