/**
 * What each key does to a line of fixed-form FORTRAN, so that text lands in its proper column.
 *
 *     columns 1-5  label     6  continuation mark     7-72  statement
 *
 * In DEC's tab format a tab ends the label, and a digit straight after it is the mark. Each
 * function takes the cursor's line and gives what replaces it, or null to leave the key alone.
 */

export interface Line {
  readonly text: string;
  /** An index in `text`. */
  readonly cursor: number;
}

export type Format = "blanks" | "tabs";

interface Fields {
  readonly label: string;
  /** Empty unless the line continues a statement. */
  readonly mark: string;
  /** From column 7 on. */
  readonly body: string;
}

const LABEL_COLUMNS = 5;
const INDENT = 2;
const COMMENT = /^(?:[CD$*/]|[ \t]{0,4}!)/i;
const MARGIN = /^(?:([ \d]{0,5})\t([1-9]?)|([ \d]{5})([^\t])|([ \d]{0,5})$)/;
/** No statement starts with one of these, so there they can only mean a continuation. */
const MARK = /^[&+$*>#@/-]$/;

/** The format that most of a file's statements are in. */
export function formatOf(lines: Iterable<string>): Format {
  let lead = 0;
  for (const line of lines) {
    if (/^[ \d]{0,5}\t/.test(line)) lead++;
    else if (/^[ \d]{5}./.test(line)) lead--;
  }
  return lead > 0 ? "tabs" : "blanks";
}

/** Null for a comment, or a line with something else in its label field. */
function fieldsOf(text: string): Fields | null {
  const found = MARGIN.exec(text);
  if (!found) return null;
  const label = (found[1] ?? found[3] ?? found[5] ?? "").replaceAll(" ", "");
  const mark = (found[2] ?? found[4] ?? "").replace(/[ 0]/, "");
  return { label, mark, body: text.slice(found[0].length) };
}

/** A line that has a tab in its margin keeps it, whatever the rest of the file does. */
function formatFor(text: string, ofFile: Format): Format {
  if (text.slice(0, 6).includes("\t")) return "tabs";
  return text.length > 6 ? "blanks" : ofFile;
}

function margin({ label, mark }: Omit<Fields, "body">, format: Format): string {
  if (format === "blanks") return label.padStart(LABEL_COLUMNS) + (mark || " ");
  return `${label}\t${mark && (/[1-9]/.test(mark) ? mark : "1")}`;
}

const indentOf = (body: string) => /^[ \t]*/.exec(body)?.[0] ?? "";
const columnSeven = (text: string, { body }: Fields) => text.length - body.length;
const statementStart = (text: string, fields: Fields) =>
  columnSeven(text, fields) + indentOf(fields.body).length;

/** The cursor stands after the label, where its next digit would go. */
function atLabel(fields: Fields, format: Format): Line {
  const cursor = format === "blanks" && fields.label ? LABEL_COLUMNS : fields.label.length;
  return { text: margin(fields, format) + fields.body, cursor };
}

/** The cursor stands where the statement starts, after any text that is `typed` there. */
function atStatement(fields: Fields, format: Format, typed = ""): Line {
  const indent = indentOf(fields.body);
  const before = margin(fields, format) + indent + typed;
  return { text: before + fields.body.slice(indent.length), cursor: before.length };
}

/** A C that is alone on its line, and may yet be the start of CALL or of a comment. */
function loneC({ text, cursor }: Line): string | undefined {
  return cursor === text.length ? /^(?: {6}| {0,5}\t)[ \t]*(C)$/i.exec(text)?.[1] : undefined;
}

const atEnd = (text: string): Line => ({ text, cursor: text.length });

export function type(line: Line, key: string, ofFile: Format): Line | null {
  const { text, cursor } = line;
  const format = formatFor(text, ofFile);
  const c = loneC(line);
  if (c && /^[ *-]$/.test(key)) return atEnd(c + key);
  // What began as a comment has turned out to be an assignment to C.
  if (key === "=" && /^C $/i.test(text) && cursor === text.length) {
    return atEnd(`${margin({ label: "", mark: "" }, format)}${text}=`);
  }
  const fields = fieldsOf(text);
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

/** `above` gives the lines before this one, the nearest first. */
export function enter(line: Line, above: Iterable<string>, ofFile: Format): Line {
  const { text, cursor } = line;
  const fields = fieldsOf(text);
  const format = fields ? formatFor(text, ofFile) : ofFile;
  const start = margin({ label: "", mark: "" }, format) + presentIndent([text], above);
  const [left, rest] = [text.slice(0, cursor), text.slice(cursor).trimStart()];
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

/** That of the nearest statement's first line. */
function presentIndent(...sources: Iterable<string>[]): string {
  for (const lines of sources) {
    for (const text of lines) {
      const fields = COMMENT.test(text) ? null : fieldsOf(text);
      if (fields && !fields.mark && text) return indentOf(fields.body);
    }
  }
  return "";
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
  const step = formatFor(text, ofFile) === "tabs" ? "\t" : " ".repeat(INDENT);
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
