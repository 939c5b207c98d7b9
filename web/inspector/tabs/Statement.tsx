/** The present statement's operations, with the bits of masks and operands aligned. */
import type { OperationView, TermView } from "../../protocol/inspector_types";
import { useInspector } from "../context";
import { Value } from "../Value";

export function TermName({ term: { text, address, subject } }: { term: TermView }) {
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
      onClick={() => setup.showWord(address)}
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
  return (
    <div class="plain-line" translate={false}>
      <TermName term={operation.result} />
      <span class="filled muted">{filledIn(operation)}</span>
      <span class="value">{shown(operation.result)}</span>
      <Meanings operation={operation} />
    </div>
  );
}

export function Statement() {
  const { view } = useInspector().state;
  const tab = view.value?.tab;
  if (tab?.kind !== "statement") return null;
  const { operations, outcome } = tab;
  const unknown = operations.some(({ result }) => result.value === null);
  const idle = view.value?.state !== "midway";
  return (
    <div class="operations">
      {operations.map((operation, index) =>
        operation.bitwise ? (
          <Bitwise operation={operation} above={operations[index - 1]} />
        ) : (
          <Plain operation={operation} />
        ),
      )}
      {outcome && <p class="outcome">{outcome}</p>}
      {unknown && <p class="hint">Only running the statement can tell a value marked “?”.</p>}
      {idle && <p class="hint">Step, and each statement is worked out here before it runs.</p>}
      {!idle && !outcome && operations.length === 0 && (
        <p class="hint">There is nothing to work out.</p>
      )}
    </div>
  );
}
