/**
 * Completes words that the player has met, on the paper. The program's vocabulary is never asked,
 * so a completion does not even tell which of those words matter.
 */
import type { Turn } from "../panel";

const SHORTEST_PREFIX = 2;
const WORD = /[a-z]{3,24}/g;

/** For each word, the turn that first showed it. The most recently seen word is last. */
const met = new Map<string, number>();
let turnsRead = 0;

/** Follows the paper, which keeps its first `keep` turns and gains `turns`. */
export function meetWords(keep: number, turns: readonly Turn[]): void {
  if (keep < turnsRead) {
    for (const [word, first] of met) if (first >= keep) met.delete(word);
  }
  turnsRead = keep;
  for (const { text, typed } of turns) {
    for (const word of `${text} ${typed ?? ""}`.toLowerCase().match(WORD) ?? []) {
      const first = met.get(word) ?? turnsRead;
      met.delete(word);
      met.set(word, first);
    }
    turnsRead++;
  }
}

/** What would finish the last word of `line`, or "". */
export function completionOf(line: string): string {
  const typed = /[a-z]*$/i.exec(line.slice(-32))?.[0] ?? "";
  const prefix = typed.toLowerCase();
  if (prefix.length < SHORTEST_PREFIX || met.has(prefix)) return "";
  const word = [...met.keys()].reverse().find((known) => known.startsWith(prefix));
  const rest = word?.slice(prefix.length) ?? "";
  return typed === prefix.toUpperCase() ? rest.toUpperCase() : rest;
}
