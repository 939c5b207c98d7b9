/** The question that the Why pane answers. */
import { signal } from "@preact/signals";
import type { App, PrintedLine } from "../../app/panel";
import type { Moves } from "../moves";
import type { State } from "../state";
import type { Views } from "../views";

export class Why {
  readonly question = signal<PrintedLine | null>(null);
  readonly showsOdds = signal(false);

  constructor(
    _app: App,
    _state: State,
    _views: Views,
    private readonly moves: Moves,
  ) {}

  ask(line: PrintedLine | Omit<PrintedLine, "length">, _odds = false): void {
    if ("length" in line) this.moves.goToPrinter(line);
  }

  close(): void {
    this.question.value = null;
  }
}
