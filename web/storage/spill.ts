/**
 * A page that goes takes its unfinished IndexedDB writes with it. localStorage is written at once,
 * so their pieces wait there, and the next page moves them to the saved games.
 */
import { type Bytes, fromBase64 } from "../bytes";
import type { GameRecord as Summary } from "./database";
import { extendGame, newId, readGame } from "./games";

const PREFIX = "pyadvent.spill.1.";

interface Spill {
  readonly summary: Summary;
  /** The number of the first of the pieces, which are in base64. */
  readonly first: number;
  readonly pieces: readonly string[];
}

const encode = (piece: Bytes) => btoa(Array.from(piece, (b) => String.fromCharCode(b)).join(""));

export function spill(summary: Summary, first: number, pieces: readonly Bytes[]): void {
  try {
    const spilled: Spill = { summary, first, pieces: pieces.map(encode) };
    const key = PREFIX + newId();
    localStorage.setItem(key, JSON.stringify(spilled));
    sessionStorage.setItem(key, "this tab's");
  } catch {
    // There is nowhere else, and nobody left to tell.
  }
}

/** Maps the id of each game that this tab spilled to its id now. What is refused stays spilled. */
export async function mopUp(): Promise<Map<string, string>> {
  const ids = new Map<string, string>();
  try {
    const spills = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    // A mark holds for one load: if its spill is refused now, the tab plays on without it.
    const ours = spills.map(([key]) => key).filter((key) => sessionStorage.getItem(key));
    for (const key of ours) sessionStorage.removeItem(key);
    for (const [key, text] of spills) {
      const spilled: Spill = JSON.parse(text);
      const id = await store(spilled, key.slice(PREFIX.length));
      if (ours.includes(key)) ids.set(spilled.summary.id, id);
      localStorage.removeItem(key);
    }
  } catch {
    // The autosave tells the player when storage is full or denied.
  }
  return ids;
}

/** Some of the pieces may have landed after all, or another tab may have played on instead. */
async function store({ summary, first, pieces }: Spill, copyId: string): Promise<string> {
  const stored = await readGame(summary.id);
  if (stored.length < first) return summary.id; // It was deleted.
  const whole = [...stored.slice(0, first), ...pieces.map(fromBase64)];
  const lacking = whole.findIndex((piece, n) => !stored[n] || indexedDB.cmp(piece, stored[n]));
  if (lacking < 0 || (await extendGame(summary, lacking, whole.slice(lacking)))) return summary.id;
  await extendGame({ ...summary, id: copyId }, 0, whole);
  return copyId;
}
