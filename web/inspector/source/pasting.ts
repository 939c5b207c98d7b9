/** Lines that are pasted where a statement would start keep their own margins, or are given some. */
import { type Format, fieldsOf, formatFor, type Line, MARK, margin } from "./fields";

/** In column 1 these would be comments, which is never what is meant. */
const STATEMENT =
  /^(?:CALL|CHARACTER|CONTINUE|COMMON|COMPLEX|CLOSE)\b|^C[\w$]* *(?:\(.*\) *)?=[^=]/i;
const COMMENT = /^(?:[C*$/]|D[ \d]{0,4}\t|D[ \d]{4}|[ \t]*!|\f)/i;

const isRemark = (text: string) => !text.trim() || (COMMENT.test(text) && !STATEMENT.test(text));
const hasMargin = (text: string) => Boolean(fieldsOf(text)?.body);

/** Null to paste the text as it is. */
export function paste({ text, cursor }: Line, pasted: string, ofFile: Format): Line | null {
  const [left, right] = [text.slice(0, cursor), text.slice(cursor)];
  const lines = pasted.split("\n");
  if (left.trim() || !pasted.trim() || (lines.length === 1 && right.trim())) return null;

  const statements = lines.filter((line) => !isRemark(line));
  const isInColumns = 2 * statements.filter(hasMargin).length >= statements.length;
  if (isInColumns && !left) return null;
  const [format, indent] = [formatFor(text, ofFile), fieldsOf(left)?.body ?? ""];
  const laidOut = lines.map((line, index) => {
    // A selection often starts at its first statement, and so lacks that one's margin.
    const staysPut = isRemark(line) || (isInColumns && (index > 0 || hasMargin(line)));
    return staysPut ? line : inColumns(line, indent, format);
  });
  const before = laidOut.join("\n") + (lines.at(-1) ? "" : left);
  return { text: before + right, cursor: before.length };
}

function inColumns(line: string, indent: string, format: Format): string {
  const [, label = "", statement = line] = /^\s*(\d{1,5})\s(.*)/.exec(line) ?? [];
  const first = statement.trimStart().charAt(0);
  if (label || !MARK.test(first)) return margin({ label, mark: "" }, format) + indent + statement;
  return margin({ label, mark: first }, format) + statement.trimStart().slice(1);
}
