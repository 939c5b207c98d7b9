/** Earlier commands, as a shell recalls them. */
import type { Turn } from "../protocol/update";

export class CommandHistory {
  private lines: string[] = [];
  /** How many lines back the input is; 0 is the line being written. */
  private back = 0;
  private draft = "";

  /** A game that is opened brings its own commands. */
  load(turns: readonly Turn[]): void {
    this.lines = [];
    for (const turn of turns) this.add(turn.typed ?? "");
  }

  add(line: string): void {
    if (line.trim() !== "" && line !== this.lines.at(-1)) this.lines.push(line);
    this.back = 0;
  }

  /** The line `steps` further back, or forward if negative, from the one in the input. */
  recall(steps: number, current: string): string {
    if (this.back === 0) this.draft = current;
    this.back = Math.max(0, Math.min(this.lines.length, this.back + steps));
    return this.back === 0 ? this.draft : (this.lines.at(-this.back) ?? "");
  }
}
