/** Cuts a turn's text into the lines that the paper shows. */

export interface Line {
  /** With any lines that were printed over it. */
  readonly text: string;
  /** Where it starts in the turn's text. */
  readonly offset: number;
  /**
   * Why it ends. Narrow paper may join it to the next line if it only reached the `margin`, or did
   * so in the middle of a word, with a `hyphen`.
   */
  readonly end: "meant" | "margin" | "hyphen";
}

/** Prose was never wrapped shorter than this; lines that are make a list or a verse. */
const NARROWEST_PROSE = 50;
/** People who wrap by hand break early, by up to this share of the width. */
const RAGGED_MARGIN = 0.25;

/** Prose loses the blank lines round it, as the paper spaces turns itself. */
export function linesOf(text: string, prose: boolean): Line[] {
  const texts = (prose ? text.trimEnd() : text.replace(/\n$/, "")).split(/\n(?!\r)/);
  const width = texts.reduce((widest, line) => Math.max(widest, line.trimEnd().length), 0);
  const lines: Line[] = [];
  let offset = 0;
  for (const [index, line] of texts.entries()) {
    if (lines.length > 0 || (prose ? line.trim() : text) !== "") {
      const end = prose ? endOf(line.trimEnd(), texts[index + 1] ?? "", width) : "meant";
      lines.push({ text: line, offset, end });
    }
    offset += line.length + 1;
  }
  return lines;
}

/** Prose with one line for each paragraph, or for each item of a list. */
export function unwrapped(text: string): string {
  const joined = ({ text, end }: Line) =>
    end === "hyphen" ? text.trimEnd().slice(0, -1) : text + (end === "margin" ? " " : "\n");
  return linesOf(text, true).map(joined).join("");
}

function endOf(line: string, next: string, width: number): Line["end"] {
  const nextWord = /^\S+/.exec(next)?.[0];
  // A colon leads to a list or an inscription.
  if (nextWord === undefined || line.endsWith(":") || width < NARROWEST_PROSE) return "meant";
  const slack = /[.!?]$/.test(line) ? 0 : RAGGED_MARGIN * width;
  if (line.length + 1 + nextWord.length + slack <= width) return "meant";
  // In "pre- and post-", the hyphen ends its word.
  const splitsWord = /[a-z]-$/i.test(line) && /^(?!(and|or|to)$)[a-z]/i.test(nextWord);
  return splitsWord ? "hyphen" : "margin";
}
