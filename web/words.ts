/** Wording that several parts of the page share. */

export const turnsInWords = (count: number) => `${count} ${count === 1 ? "turn" : "turns"}`;
