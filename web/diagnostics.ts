/** Places Python's errors and warnings in an editor's text. */
import type { Diagnostic as Lint } from "@codemirror/lint";
import type { Text } from "@codemirror/state";
import type { Problem } from "./protocol/diagnostics";

/** The text may have changed since it was checked, so this gives the nearest place that it has. */
export function offsetOf(text: Text, line: number, column = 1): number {
  const { from, to } = text.line(Math.min(Math.max(line, 1), text.lines));
  return Math.min(from + Math.max(column - 1, 0), to);
}

export function lintOf(text: Text, { line, column, length, severity, message }: Problem): Lint {
  const [from, to] = [offsetOf(text, line, column), offsetOf(text, line, column + length)];
  return { from, to, severity, message };
}
