/** Finds the word of the paper that a finger meant. */

/** A fingertip is wider than a line is high, so a word this many pixels away still counts. */
const REACH = 22;
const WORD = /[a-z0-9]+/gi;

export interface TappedWord {
  readonly word: string;
  readonly line: HTMLElement;
  readonly range: Range;
}

/** The nearest word in the lines of a turn. */
export function wordAt(turn: Element, x: number, y: number): TappedWord | null {
  let nearest: TappedWord | null = null;
  let least = REACH;
  const distance = ({ left, right, top, bottom }: DOMRect) =>
    Math.hypot(Math.max(0, left - x, x - right), Math.max(0, top - y, y - bottom));
  for (const line of turn.querySelectorAll<HTMLElement>(".line")) {
    if (distance(line.getBoundingClientRect()) >= least) continue;
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      for (const { 0: word, index } of (text.textContent ?? "").matchAll(WORD)) {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const away = distance(range.getBoundingClientRect());
        if (away < least) [least, nearest] = [away, { word, line, range }];
      }
    }
  }
  return nearest;
}
