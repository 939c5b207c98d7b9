/**
 * Completes words that the player has met on the paper. It never reads the program's vocabulary,
 * so a completion does not give away which words matter.
 */
import type { Turn } from "../protocol/update";

const SHORTEST_PREFIX = 2;
const WORD = /[a-z]{3,24}/g;

export class Completer {
  /** For each word, the turn that first showed it. The most recently seen word is last. */
  private readonly seen = new Map<string, number>();
  private turnsRead = 0;

  /** Follows the paper, which keeps its first `keep` turns and gains `turns`. */
  read(keep: number, turns: readonly Turn[]): void {
    const { seen } = this;
    if (keep < this.turnsRead) {
      for (const [word, first] of seen) if (first >= keep) seen.delete(word);
    }
    this.turnsRead = keep;
    for (const { text, typed } of turns) {
      for (const word of `${text} ${typed ?? ""}`.toLowerCase().match(WORD) ?? []) {
        const first = seen.get(word) ?? this.turnsRead;
        seen.delete(word);
        seen.set(word, first);
      }
      this.turnsRead++;
    }
  }

  /** What would finish the last word of `line`, or "". */
  completionOf(line: string): string {
    const typed = /[a-z]*$/i.exec(line.slice(-32))?.[0] ?? "";
    const prefix = typed.toLowerCase();
    if (prefix.length < SHORTEST_PREFIX || this.seen.has(prefix)) return "";
    const word = [...this.seen.keys()].findLast((known) => known.startsWith(prefix));
    const rest = word?.slice(prefix.length) ?? "";
    return typed === prefix.toUpperCase() ? rest.toUpperCase() : rest;
  }
}
