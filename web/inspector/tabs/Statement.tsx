/** The present statement, worked out like a sum on paper: masks and operands bit over bit. */
import { contentsOf, view } from "../state";
import type { Term, Working } from "../types";
import { chooseWord } from "../words";

export function TermName({ term: { text, address } }: { term: Term }) {
  if (address === null) {
    const pieces = text.split(/(?=\.[A-Z]{2,}\.)/);
    return <span class="term">{pieces.flatMap((piece) => [piece, <wbr />])}</span>;
  }
  return (
    <button type="button" class="term link" onClick={() => chooseWord(address)}>
      {text}
    </button>
  );
}

/** Grouped as five characters and the spare bit, with the ones standing out. */
function Bits({ bits }: { bits: string | null }) {
  const runs = bits?.replace(/.{7}/g, "$& ").match(/1+|[0 ]+/g);
  return <span class="bits">{runs?.map((run) => (run.startsWith("1") ? <b>{run}</b> : run))}</span>;
}

const shown = ({ value }: Term) => value ?? "?";

function BitLine({ sign, term, result = false }: { sign: string; term: Term; result?: boolean }) {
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
function Sum({ working, above }: { working: Working; above?: Working }) {
  const { operator, operands, result } = working;
  const carried = above?.bitwise ? above.result.text : null;
  if (operator === "=") {
    return (
      <div class="sum">
        {operands[0] && <BitLine sign="was" term={operands[0]} />}
        <BitLine sign="gets" term={result} result />
      </div>
    );
  }
  const continues = operands.length > 1 && operands[0]?.text === carried;
  return (
    <div class={continues ? "sum continued" : "sum"}>
      {operands.map(
        (operand, index) =>
          (index > 0 || !continues) && (
            <BitLine sign={index === operands.length - 1 ? operator : ""} term={operand} />
          ),
      )}
      <BitLine sign={operator && "="} term={result} result={operator !== ""} />
    </div>
  );
}

/** The operation with its operands' values filled in. */
function filledIn({ operator, operands }: Working): string {
  const values = operands.map(shown);
  if (operator === "=") return `was ${values[0]}, gets`;
  if (/^[A-Z]/.test(operator)) return `${operator}(${values.join(", ")})`;
  return values.length === 1 ? `${operator} ${values[0]}` : values.join(` ${operator} `);
}

function Plain({ working }: { working: Working }) {
  return (
    <div class="plain-line">
      <TermName term={working.result} />
      <span class="filled muted">{filledIn(working)}</span>
      <span class="value">{shown(working.result)}</span>
    </div>
  );
}

export function Statement() {
  const contents = contentsOf("statement");
  if (!contents) return null;
  const { workings, outcome } = contents;
  const unknown = workings.some(({ result }) => result.value === null);
  const idle = view.value?.state !== "midway";
  return (
    <div class="workings">
      {workings.map((working, index) =>
        working.bitwise ? (
          <Sum working={working} above={workings[index - 1]} />
        ) : (
          <Plain working={working} />
        ),
      )}
      {outcome && <p class="outcome">{outcome}</p>}
      {unknown && <p class="hint">Only running the statement can tell a value marked “?”.</p>}
      {idle && <p class="hint">Step, and each statement is worked out here before it runs.</p>}
      {!idle && !outcome && workings.length === 0 && (
        <p class="hint">There is nothing to work out.</p>
      )}
    </div>
  );
}
