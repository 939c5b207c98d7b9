/** FORTRAN 77's blocks: their bodies are indented, and ELSE and END stand under their IF or DO. */
import { fieldsOf, indentOf } from "./fields";

export interface Statement {
  readonly indent: string;
  /** In capitals, with its continuations, and without blanks, literals or remarks. */
  readonly text: string;
}

const OPENS = /^(?:IF\(.*\)THEN|DOWHILE\(.*\)|DO[A-Z][\w$]*=.*,.*)$/;
const DIVIDES = /^ELSE(?:IF\(.*\)THEN)?$/;
const CLOSES = /^END(?:IF|DO)$/;

/** From lines that come the nearest first. */
export function* statementsOf(lines: Iterable<string>): Generator<Statement> {
  let rest = "";
  for (const line of lines) {
    const fields = fieldsOf(line);
    if (!fields?.body.trim()) continue;
    rest = fields.body.replace(/'[^']*'|!.*|\s/g, "").toUpperCase() + rest;
    if (fields.mark || !rest) continue;
    yield { indent: indentOf(fields.body), text: rest };
    rest = "";
  }
}

/** Whether a block's body comes next. */
export const beginsBody = ({ text }: Statement) => OPENS.test(text) || DIVIDES.test(text);

/** If the statement is an ELSE, an END IF or an END DO, the indent of what began its block. */
export function indentOfOpener(body: string, above: Iterable<string>): string | undefined {
  if (!/^\s*(?:ELSE|END ?IF|END ?DO)$/i.test(body)) return undefined;
  let depth = 0;
  for (const { indent, text } of statementsOf(above)) {
    if (text === "END") break;
    if (CLOSES.test(text)) depth++;
    else if (OPENS.test(text) && depth-- === 0) return indent;
  }
  return undefined;
}
