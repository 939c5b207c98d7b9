/** A line that begins with a carriage return is printed over the line before it. */

export interface Run {
  /** What a reader would say is there. */
  readonly text: string;
  /** The other characters that struck the same place. Only a run of one character has any. */
  readonly over: string;
}

export function strikesOf(line: string): Run[] {
  const columns: string[] = [];
  for (const pass of line.split(/\n?\r/)) {
    for (const [column, character] of [...pass].entries()) {
      columns[column] = (columns[column] ?? "") + character.trim();
    }
  }
  const runs: Run[] = [];
  for (const struck of columns) {
    const text = /[^_]/.exec(struck)?.[0] ?? struck[0] ?? " ";
    const over = struck.replace(text, "");
    const last = runs.at(-1);
    if (over === "" && last?.over === "") runs[runs.length - 1] = { text: last.text + text, over };
    else runs.push({ text, over });
  }
  return runs;
}
