/** All that is on the paper: the turns, and the exchanges between them that were no turn. */
import type { Change, Revision } from "../protocol/replay";
import type { Turn } from "../protocol/update";

/** It has a `change` if it was played again, and its reply differs. */
export type Exchange = Turn & { readonly change?: Change | null };

export interface Aside {
  readonly exchange: Exchange;
  /** It was a turn, until it faulted. */
  readonly takenBack: boolean;
}

export class Transcript {
  readonly entries: { turn: Exchange; readonly asides: Aside[] }[] = [];
  /** By turn. A move back takes a turn off the paper, and its change must return with it. */
  private readonly revised = new Map<number, Exchange>();

  /** Keeps the first `keep` turns, and adds `turns` after them. */
  replace(keep: number, turns: readonly Turn[]): void {
    this.entries.splice(keep);
    for (const turn of turns) {
      const revised = this.revised.get(this.entries.length);
      const isSame = revised?.typed === turn.typed && revised.text === turn.text;
      this.entries.push({ turn: isSame ? revised : turn, asides: [] });
    }
  }

  addAside(aside: Aside): void {
    this.entries.at(-1)?.asides.push(aside);
  }

  revise({ turn, refusal, change }: Revision): void {
    const entry = this.entries[turn];
    if (refusal) {
      entry?.asides.push({ exchange: { ...refusal, change }, takenBack: false });
    } else if (entry) {
      entry.turn = { ...entry.turn, change };
      this.revised.set(turn, entry.turn);
    }
  }

  forgetRevisions(): void {
    this.revised.clear();
  }

  text(program: { title: string; credits: string }): string {
    const parts = [`${program.title}\n${program.credits}`.trimEnd(), "\n"];
    for (const { turn, asides } of this.entries) {
      parts.push(...linesOf(turn));
      for (const { exchange, takenBack } of asides) {
        parts.push(...linesOf(exchange), takenBack ? "[Taken back]" : "");
      }
    }
    const ended = (part: string) => (part === "" || part.endsWith("\n") ? part : `${part}\n`);
    return parts.map(ended).join("");
  }
}

function linesOf({ typed, sent, text, notices }: Turn): string[] {
  const echo = typed === null ? "" : `> ${typed}${sent === null ? "" : ` -> ${sent}`}`;
  // In a file, an overprinted line follows a carriage return alone.
  return [echo, text.replaceAll("\n\r", "\r"), ...notices.map((notice) => `[${notice}]`)];
}
