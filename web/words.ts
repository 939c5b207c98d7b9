/** Wording that several parts of the page share. */

/** As in "1 reply" and "2 replies". */
export const counted = (count: number, one: string, many = `${one}s`) =>
  `${count.toLocaleString("en")} ${count === 1 ? one : many}`;

/** A turn of the journal: the opening is 0, and each typed line is one more. */
export const turnInWords = (turn: number) => `Turn ${turn}`;

/** The guide writes in ASCII, for SMS. */
export const curlApostrophes = (text: string) => text.replaceAll("'", "’");
