/**
 * A line of fixed-form FORTRAN, taken apart and put together.
 *
 *     columns 1-5  label     6  continuation mark     7-72  statement
 *
 * In DEC's tab format a tab ends the label, and a digit straight after it is the mark.
 */

export interface Line {
  readonly text: string;
  /** An index in `text`. */
  readonly cursor: number;
}

export type Format = "blanks" | "tabs";

export interface Fields {
  readonly label: string;
  /** Empty unless the line continues a statement. */
  readonly mark: string;
  /** From column 7 on. */
  readonly body: string;
}

export const LABEL_COLUMNS = 5;
const MARGIN = /^(?:([ \d]{0,5})\t([1-9]?)|([ \d]{5})([^\t])|([ \d]{0,5})$)/;
/** No statement starts with one of these, so there they can only mean a continuation. */
export const MARK = /^[&+$*>#@/-]$/;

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
export function fieldsOf(text: string): Fields | null {
  const found = MARGIN.exec(text);
  if (!found) return null;
  const label = (found[1] ?? found[3] ?? found[5] ?? "").replaceAll(" ", "");
  const mark = (found[2] ?? found[4] ?? "").replace(/[ 0]/, "");
  return { label, mark, body: text.slice(found[0].length) };
}

/** A line that has a tab in its margin keeps it, whatever the rest of the file does. */
export function formatFor(text: string, ofFile: Format): Format {
  if (text.slice(0, 6).includes("\t")) return "tabs";
  return text.length > 6 ? "blanks" : ofFile;
}

export function margin({ label, mark }: Omit<Fields, "body">, format: Format): string {
  if (format === "blanks") return label.padStart(LABEL_COLUMNS) + (mark || " ");
  return `${label}\t${mark && (/[1-9]/.test(mark) ? mark : "1")}`;
}

export const indentOf = (body: string) => /^[ \t]*/.exec(body)?.[0] ?? "";
export const columnSeven = (text: string, { body }: Fields) => text.length - body.length;
export const statementStart = (text: string, fields: Fields) =>
  columnSeven(text, fields) + indentOf(fields.body).length;

/** The cursor stands after the label, where its next digit would go. */
export function atLabel(fields: Fields, format: Format): Line {
  const cursor = format === "blanks" && fields.label ? LABEL_COLUMNS : fields.label.length;
  return { text: margin(fields, format) + fields.body, cursor };
}

/** The cursor stands where the statement starts, after any text that is `typed` there. */
export function atStatement(fields: Fields, format: Format, typed = ""): Line {
  const indent = indentOf(fields.body);
  const before = margin(fields, format) + indent + typed;
  return { text: before + fields.body.slice(indent.length), cursor: before.length };
}

export const atEnd = (text: string): Line => ({ text, cursor: text.length });
