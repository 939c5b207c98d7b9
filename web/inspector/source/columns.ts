/**
 * What each key does to a line of fixed-form FORTRAN, so that text lands in its proper column.
 * Each function takes the cursor's line and gives what replaces it, or null to leave the key alone.
 */
import { beginsBody, indentOfOpener, statementsOf } from "./blocks";
import {
  atEnd,
  atLabel,
  atStatement,
  columnSeven,
  type Format,
  fieldsOf,
  formatFor,
  LABEL_COLUMNS,
  type Line,
  MARK,
  margin,
  statementStart,
} from "./fields";

const INDENT = 2;
const oneIndent = (format: Format) => (format === "tabs" ? "\t" : " ".repeat(INDENT));
/** What began as a comment has turned out to be CALL, or an assignment to C. */
const NO_COMMENT = /^C(?:[A-Z\d=(]| (?:\([^()]*\) ?)?=)$/i;

/** A C that is alone on its line, and may yet be the start of CALL or of a comment. */
function loneC({ text, cursor }: Line): string | undefined {
  return cursor === text.length ? /^(?: {6}| {0,5}\t)[ \t]*(C)$/i.exec(text)?.[1] : undefined;
}

/** `above` gives the lines before this one, the nearest first. */
export function type(
  line: Line,
  key: string,
  above: Iterable<string>,
  ofFile: Format,
): Line | null {
  const { text, cursor } = line;
  const format = formatFor(text, ofFile);
  const c = loneC(line);
  if (c && /^[ *-]$/.test(key)) return atEnd(c + key);
  if (cursor === text.length && NO_COMMENT.test(text + key)) {
    return atEnd(margin({ label: "", mark: "" }, format) + text + key);
  }
  const fields = fieldsOf(text);
  if (fields && !fields.mark && cursor === text.length) {
    const indent = indentOfOpener(fields.body + key, above);
    const before = text.slice(0, columnSeven(text, fields));
    if (indent !== undefined) return atEnd(before + indent + fields.body.trimStart() + key);
  }
  if (!fields || cursor > statementStart(text, fields)) return null;
  if (cursor === 0 && /^[C*!]$/i.test(key)) {
    return { text: key + text.replace(/^ /, ""), cursor: 1 };
  }
  if (fields.mark) return null;

  const inMargin = cursor < columnSeven(text, fields);
  const inColumnSix = cursor === LABEL_COLUMNS && !fields.label && text.startsWith("     ");
  if (!fields.label && (MARK.test(key) || (inColumnSix && /^[^\s0]$/.test(key)))) {
    return atStatement({ ...fields, mark: key }, format);
  }
  if (/^\d$/.test(key)) {
    if (fields.label.length === LABEL_COLUMNS) return line;
    const before = text.slice(0, Math.min(cursor, LABEL_COLUMNS)).replace(/\D/g, "").length;
    const label = fields.label.slice(0, before) + key + fields.label.slice(before);
    const labelled = atLabel({ ...fields, label }, format);
    return { ...labelled, cursor: labelled.cursor - (label.length - before - 1) };
  }
  if (!inMargin && cursor >= 6) return null;
  if (key !== " ") return atStatement(fields, format, key);
  if (fields.label || fields.body.trim())
    return inMargin || !fields.body ? atStatement(fields, format) : null;
  // Blanks that are typed into an empty line are taken as they come.
  return text.length > cursor ? { text, cursor: cursor + 1 } : null;
}

export function enter(line: Line, above: Iterable<string>, ofFile: Format): Line {
  const { text, cursor } = line;
  const fields = fieldsOf(text);
  const format = fields ? formatFor(text, ofFile) : ofFile;
  const [left, rest] = [text.slice(0, cursor), text.slice(cursor).trimStart()];
  const start = margin({ label: "", mark: "" }, format) + nextIndent(left, above, format);
  const below = (first: string, lead: string): Line => {
    const before = `${first}\n${lead}`;
    return { text: before + rest, cursor: before.length };
  };
  if (!text.trim()) return below("", start);
  // Before its first word a line moves down whole, with its label or its mark.
  if (cursor === 0 || (fields && rest && cursor <= statementStart(text, fields))) {
    return { text: `\n${text}`, cursor: cursor + 1 };
  }
  const comment = rest && /^[C*$/!][ \t]*/i.exec(left)?.[0];
  return below(loneC(line) ?? left.trimEnd(), comment || start);
}

/** That of the nearest statement's first line, or one more if that begins a block. */
function nextIndent(line: string, above: Iterable<string>, format: Format): string {
  const fields = fieldsOf(line);
  if (fields && !fields.mark && line && !fields.body.trim()) return fields.body;
  const [nearest] = statementsOf(startingWith(line, above));
  return nearest ? nearest.indent + (beginsBody(nearest) ? oneIndent(format) : "") : "";
}

function* startingWith(line: string, above: Iterable<string>): Generator<string> {
  yield line;
  yield* above;
}

export function tab(line: Line, ofFile: Format): Line {
  const { text, cursor } = line;
  const format = formatFor(text, ofFile);
  const c = loneC(line);
  if (c) return tab(atEnd(c), format);
  const fields = fieldsOf(text);
  if (fields && (cursor < columnSeven(text, fields) || !/\t|.{6}/.test(text))) {
    const before = margin(fields, format);
    return { text: before + fields.body, cursor: before.length };
  }
  const blanks = cursor < 6 ? 6 - cursor : INDENT - (cursor % INDENT);
  const typed = format === "tabs" ? "\t" : " ".repeat(blanks);
  return {
    text: text.slice(0, cursor) + typed + text.slice(cursor),
    cursor: cursor + typed.length,
  };
}

/** Takes back an indent, or else goes to the label field. */
export function shiftTab({ text, cursor }: Line, ofFile: Format): Line {
  const fields = fieldsOf(text);
  if (!fields || fields.mark || cursor < columnSeven(text, fields)) return { text, cursor: 0 };
  const outdented = indent(text, -1, ofFile);
  if (outdented === text) return atLabel(fields, formatFor(text, ofFile));
  const moved = cursor - (text.length - outdented.length);
  return { text: outdented, cursor: Math.max(moved, columnSeven(text, fields)) };
}

/** Moves a statement one step right or left. Its label and its mark stay where they are. */
export function indent(text: string, direction: 1 | -1, ofFile: Format): string {
  const fields = fieldsOf(text);
  if (!fields?.body) return text;
  const step = oneIndent(formatFor(text, ofFile));
  const body = direction > 0 ? step + fields.body : fields.body.replace(/^(?:\t| {1,2})/, "");
  return text.slice(0, columnSeven(text, fields)) + body;
}

/** Deleting in the margin must not pull the statement out of column 7. */
export function backspace({ text, cursor }: Line, ofFile: Format): Line | "join" | null {
  const fields = fieldsOf(text);
  if (!fields || cursor === 0 || cursor > columnSeven(text, fields)) return null;
  const format = formatFor(text, ofFile);
  if (!text.trim()) return { text: "", cursor: 0 };
  if (fields.mark && cursor === columnSeven(text, fields)) {
    return atStatement({ ...fields, mark: "" }, format);
  }
  const before = text.slice(0, cursor).replace(/\D/g, "").length;
  if (before === 0) return fields.label || fields.mark ? { text, cursor: 0 } : "join";
  const label = fields.label.slice(0, before - 1) + fields.label.slice(before);
  if (!label) return atStatement({ ...fields, label }, format);
  const shorter = atLabel({ ...fields, label }, format);
  return { ...shorter, cursor: shorter.cursor - (label.length - before + 1) };
}
