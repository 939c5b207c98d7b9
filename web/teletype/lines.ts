/** Cuts a turn's text into the lines that the paper shows. */

export interface Line {
  readonly text: string;
  /** Where it starts in the turn's text. */
  readonly offset: number;
  /** It ends only because it reached the margin, so narrow paper may join it to the next. */
  readonly softBreak: boolean;
}

/** Prose was never wrapped shorter than this; lines that are make a list or a verse. */
const NARROWEST_PROSE = 50;
/** People who wrap by hand break a few columns early. */
const RAGGED_MARGIN = 8;

/** Prose loses the blank lines round it, as the paper spaces turns itself. */
export function linesOf(text: string, prose: boolean): Line[] {
  const texts = (prose ? text.trimEnd() : text.replace(/\n$/, "")).split("\n");
  const width = texts.reduce((widest, line) => Math.max(widest, line.trimEnd().length), 0);
  const lines: Line[] = [];
  let offset = 0;
  for (const [index, line] of texts.entries()) {
    if (lines.length > 0 || (prose ? line.trim() : text) !== "") {
      const softBreak = prose && isWrapped(line.trimEnd(), texts[index + 1] ?? "", width);
      lines.push({ text: line, offset, softBreak });
    }
    offset += line.length + 1;
  }
  return lines;
}

function isWrapped(line: string, next: string, width: number): boolean {
  const nextWord = /^\S+/.exec(next)?.[0];
  // A final hyphen may or may not be part of its word. Keeping the break suits both cases.
  if (nextWord === undefined || line.endsWith("-")) return false;
  const slack = /[.!?]$/.test(line) ? 0 : RAGGED_MARGIN;
  return line.length + 1 + nextWord.length + slack > Math.max(width, NARROWEST_PROSE);
}
