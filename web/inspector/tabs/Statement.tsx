/** The present statement's operations, with the bits of masks aligned, and the calls that led to it. */
import { useEffect, useState } from "preact/hooks";
import type {
  FrameView,
  OperationView,
  StatementTab,
  TermView,
  Workings,
} from "../../protocol/inspector_types";
import { useInspector } from "../context";
import { unitName } from "../format";
import { Value } from "../Value";

const PAUSE_MS = 60;

export function TermName({ term: { text, address, character, subject } }: { term: TermView }) {
  const { setup } = useInspector();
  if (address === null) {
    const pieces = text.split(/(?=\.[A-Z]{2,}\.)/);
    return <span class="term">{pieces.flatMap((piece) => [piece, <wbr />])}</span>;
  }
  return (
    <button
      type="button"
      class="term link"
      title={subject ?? undefined}
      onClick={() => setup.showWord(address, character)}
    >
      {text}
    </button>
  );
}

/** Grouped as five characters and the spare bit, with the ones standing out. */
function Bits({ bits }: { bits: string | null }) {
  const runs = bits?.replace(/.{7}/g, "$& ").match(/1+|[0 ]+/g);
  return <span class="bits">{runs?.map((run) => (run.startsWith("1") ? <b>{run}</b> : run))}</span>;
}

const shown = ({ value }: TermView) => value ?? "?";

/** What the operation's numbers stand for. They go beneath it, as a message can be long. */
function Meanings({ operation: { operator, operands, result } }: { operation: OperationView }) {
  const repeats = (term: TermView) =>
    term.text === term.value &&
    operands.some((other) => other.address !== null && other.meaning === term.meaning);
  const terms = [...operands, result].filter(
    (term) => (term.meaning || term.subject) && !repeats(term),
  );
  const label = (term: TermView) => {
    if (operator === "=") return term === result ? "gets" : `${term.subject ?? ""} was`;
    return term.subject ?? (term.text === term.value || term === result ? "" : term.text);
  };
  return terms.length === 0 ? null : (
    <ul class="meanings">
      {terms.map((term) => (
        <li>
          {label(term)} <Value of={term} />
        </li>
      ))}
    </ul>
  );
}

function BitLine({
  sign,
  term,
  result = false,
}: {
  sign: string;
  term: TermView;
  result?: boolean;
}) {
  return (
    <div class={result ? "bit-line result" : "bit-line"}>
      <span class="sign">{sign}</span>
      <TermName term={term} />
      <Bits bits={term.bits} />
      <span class="value">{term.value !== term.text && shown(term)}</span>
    </div>
  );
}

/** An operand that the line above has just worked out is not written again. */
function Bitwise({ operation, above }: { operation: OperationView; above?: OperationView }) {
  const { operator, operands, result } = operation;
  const carried = above?.bitwise ? above.result.text : null;
  if (operator === "=") {
    return (
      <div class="bitwise" translate={false}>
        {operands[0] && <BitLine sign="was" term={operands[0]} />}
        <BitLine sign="gets" term={result} result />
        <Meanings operation={operation} />
      </div>
    );
  }
  const continues = operands.length > 1 && operands[0]?.text === carried;
  return (
    <div class={continues ? "bitwise continued" : "bitwise"} translate={false}>
      {operands.map(
        (operand, index) =>
          (index > 0 || !continues) && (
            <BitLine sign={index === operands.length - 1 ? operator : ""} term={operand} />
          ),
      )}
      <BitLine sign={operator && "="} term={result} result={operator !== ""} />
      <Meanings operation={operation} />
    </div>
  );
}

/** The operation with its operands' values filled in. */
function filledIn({ operator, operands }: OperationView): string {
  const values = operands.map(shown);
  if (operator === "=") return `was ${values[0]}, gets`;
  if (/^[A-Z]/.test(operator)) return `${operator}(${values.join(", ")})`;
  return values.length === 1 ? `${operator} ${values[0]}` : values.join(` ${operator} `);
}

function Plain({ operation }: { operation: OperationView }) {
  const filled = filledIn(operation);
  return (
    <div class="plain-line" translate={false}>
      <TermName term={operation.result} />
      <span class="filled muted">{filled !== operation.result.text && filled}</span>
      <span class="value">{shown(operation.result)}</span>
      <Meanings operation={operation} />
    </div>
  );
}

const hasUnknown = ({ operations }: Workings) =>
  operations.some(({ result }) => result.value === null);

/** The results of functions take a replay, so they follow once the stepping pauses. */
function useWorkedOut(): { tab: StatementTab | null; settled: boolean } {
  const { app, state } = useInspector();
  const view = state.view.value;
  const tab = view?.tab?.kind === "statement" ? view.tab : null;
  const wanted = tab && view?.state === "midway" && !state.moving.value && hasUnknown(tab);
  const moment = `${view?.journal} ${view?.turn} ${view?.count} ${view?.current.line}`;
  const [found, setFound] = useState<{ moment: string; workings: Workings } | null>(null);
  useEffect(() => {
    if (!wanted) return;
    const cancel = new AbortController();
    const workOut = () =>
      app.controller.background(async ({ python }) => {
        const workings = await python.inspector.work_out();
        if (!cancel.signal.aborted) setFound({ moment, workings });
      }, cancel.signal);
    const timer = setTimeout(() => workOut().catch(state.showError), PAUSE_MS);
    return () => {
      clearTimeout(timer);
      cancel.abort();
    };
  }, [wanted, moment]);
  const settled = found?.moment === moment;
  return { tab: tab && settled ? { ...tab, ...found.workings } : tab, settled };
}

function Calls({ frames }: { frames: readonly FrameView[] }) {
  const { state } = useInspector();
  return (
    <ol class="entries calls" aria-label="Call stack" translate={false}>
      {frames.map((frame) => (
        <li key={frame.unit}>
          <button type="button" class="entry" onClick={() => state.selectLine(frame)}>
            <code class="name">{unitName(frame.unit)}</code>
            <code class="grow clipped">{frame.text}</code>
            <span class="muted">
              {frame.file}:{frame.line}
            </span>
          </button>
          {(frame.section ?? frame.about) && (
            <p class="arguments muted" translate>
              {frame.section ?? frame.about}
            </p>
          )}
          {frame.arguments.length > 0 && (
            <p class="arguments">
              {frame.arguments.map((argument) => (
                <span key={argument.text} class="argument">
                  <TermName term={argument} /> = <Value of={argument} />
                </span>
              ))}
            </p>
          )}
        </li>
      ))}
    </ol>
  );
}

export function Statement() {
  const { view } = useInspector().state;
  const { tab, settled } = useWorkedOut();
  if (!tab) return null;
  const { operations, outcome } = tab;
  const unknown = settled && hasUnknown(tab);
  const idle = view.value?.state !== "midway";
  return (
    <>
      <div class="operations">
        {operations.map((operation, index) =>
          operation.bitwise ? (
            <Bitwise operation={operation} above={operations[index - 1]} />
          ) : (
            <Plain operation={operation} />
          ),
        )}
        {outcome && <p class="outcome">{outcome}</p>}
        {unknown && <p class="hint">A value marked “?” is not known until the game goes on.</p>}
        {idle && <p class="hint">Step, and each statement is worked out here before it runs.</p>}
      </div>
      <Calls frames={tab.frames} />
    </>
  );
}
