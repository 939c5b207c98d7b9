/** Wording that several parts of the page share. */

/** A turn of the journal: the opening is 0, and each typed line is one more. */
export const turnInWords = (turn: number) => `Turn ${turn}`;
