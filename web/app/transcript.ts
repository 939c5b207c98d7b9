/** All that is on the paper: the turns, and the exchanges between them that were no turn. */
import type { Turn } from "../protocol/update";

export interface Aside {
  readonly exchange: Turn;
  /** It was a turn, until it faulted. */
  readonly takenBack: boolean;
}

export class Transcript {
  readonly entries: { readonly turn: Turn; readonly asides: Aside[] }[] = [];

  /** Keeps the first `keep` turns, and adds `turns` after them. */
  replace(keep: number, turns: readonly Turn[]): void {
    this.entries.splice(keep);
    for (const turn of turns) this.entries.push({ turn, asides: [] });
  }

  addAside(aside: Aside): void {
    this.entries.at(-1)?.asides.push(aside);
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
