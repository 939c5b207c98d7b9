/**
 * The blanks, digits and tabs that begin a line. Enter has already gone to column 7, but someone
 * who copies a listing types its margin all the same. So the margin is worked out afresh from all
 * the keys so far: five or more count from column 1, and fewer blanks are an indent.
 */
import { beginsBody, statementsOf } from "./blocks";
import { tab } from "./columns";
import {
  atEnd,
  atLabel,
  atStatement,
  type Format,
  fieldsOf,
  LABEL_COLUMNS,
  type Line,
} from "./fields";

export interface Begun {
  readonly keys: string;
  /** The indent that the line had before them; null if it did not reach column 7. */
  readonly indent: string | null;
}

const DO = /^DO(\d+)/;

/** Null unless the key belongs to the margin of a line that has no statement yet. */
export function typeInMargin(
  line: Line & { readonly begun?: Begun | undefined },
  key: string,
  above: Iterable<string>,
  format: Format,
): (Line & { begun: Begun }) | null {
  const before = line.begun ?? begin(line);
  if (!before || !/^[ \t\d]$/.test(key)) return null;
  const keys = before.keys + key;
  const laidOut = layOut(keys, before.indent, line, above, format);
  return laidOut && { ...laidOut, begun: { ...before, keys } };
}

function begin({ text, cursor }: Line): Begun | null {
  if (text.trim() || cursor < text.length) return null;
  if (!/\t|.{6}/.test(text)) return { keys: text, indent: null };
  return { keys: "", indent: fieldsOf(text)?.body ?? "" };
}

function layOut(
  keys: string,
  indent: string | null,
  line: Line,
  above: Iterable<string>,
  format: Format,
): Line | null {
  const [, lead = "", label = "", gap] = /^( {0,4}(?=\d)|)(\d{0,5})( *|\t+)$/.exec(keys) ?? [];
  if (gap === undefined) return null;
  const statement = (body: string) => atStatement({ label, mark: "", body }, format);
  if (gap.length > 1 && gap.startsWith("\t")) return tab(line, format);
  if (gap.startsWith(" ") && keys.length > LABEL_COLUMNS) return statement(keys.slice(6));
  if (label) {
    // The statement that ends a loop stands under its DO.
    const body = lead ? "" : (indentOfLoop(label, above) ?? indent ?? "");
    return gap ? statement(body) : atLabel({ label, mark: "", body }, format);
  }
  const [nearest] = statementsOf(above);
  if (gap === "\t") {
    const isInLoop = indent !== null && DO.test(nearest?.text ?? "");
    return isInLoop ? tab(line, format) : statement(indent ?? "");
  }
  if (indent === null || keys.length === LABEL_COLUMNS) return atEnd(keys);
  // Someone who indents a block by hand does not want the editor's indent as well.
  return statement((nearest && beginsBody(nearest) ? nearest.indent : indent) + keys);
}

function indentOfLoop(label: string, above: Iterable<string>): string | undefined {
  for (const { indent, text } of statementsOf(above)) {
    if (text === "END") break;
    if (DO.exec(text)?.[1] === label) return indent;
  }
  return undefined;
}
