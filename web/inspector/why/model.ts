/** The question that the Why pane answers. */
import type { App, PrintedLine } from "../../app/panel";
import type { Moves } from "../moves";
import type { State } from "../state";
import type { Views } from "../views";

export class Why {
  constructor(
    _app: App,
    _state: State,
    _views: Views,
    private readonly moves: Moves,
  ) {}

  ask(line: PrintedLine): void {
    this.moves.goToPrinter(line);
  }
}
