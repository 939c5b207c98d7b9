/** The game as the page shows it. Only the controller and its parts write here. */
import { batch, signal } from "@preact/signals";
import type { Turn, Update } from "../protocol/update";
import type { EarlyOpening, Events, Game, Loading } from "./work";

export class GameView {
  readonly game = signal<Game | null>(null);
  /** The turns on the paper. The array is changed in place, so that a turn costs no copy. */
  readonly turns: Turn[] = [];
  /** Stands in for the game until that has opened. */
  readonly early = signal<EarlyOpening | null>(null);
  /** How far an opening has come. */
  readonly loading = signal<Loading | null>(null);
  readonly isCompiling = signal(false);
  /** The end of what a long turn has printed so far. */
  readonly tail = signal("");
  private readonly listeners: { [Name in keyof Events]: Set<(event: Events[Name]) => void> } = {
    paper: new Set(),
    early: new Set(),
    aside: new Set(),
    reply: new Set(),
    replayed: new Set(),
    undone: new Set(),
    asked: new Set(),
    missed: new Set(),
    change: new Set(),
    restarted: new Set(),
  };
  private serial = 0;

  on<Name extends keyof Events>(name: Name, listener: (event: Events[Name]) => void): () => void {
    this.listeners[name].add(listener);
    return () => this.listeners[name].delete(listener);
  }

  emit<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    for (const listener of [...this.listeners[name]]) listener(event);
  }

  showEarly(opening: EarlyOpening | null): void {
    if (opening === this.early.peek()) return;
    batch(() => {
      this.early.value = opening;
      this.emit("early", opening);
    });
  }

  apply({ game, keep, turns, began }: Update): void {
    const moved = turns.length > 0 || keep < this.turns.length;
    this.turns.length = keep;
    for (const turn of turns) this.turns.push(turn);
    const shown = { ...game, serial: began ? ++this.serial : this.serial };
    batch(() => {
      this.game.value = shown;
      this.early.value = null;
      this.tail.value = "";
      if (moved) this.emit("paper", { keep, turns, isNewGame: began === "game" });
    });
    this.emit("change", shown);
  }

  /** Tells the player of the last turn on the paper, and returns it. */
  announce(played = false, follows = false): Turn | null {
    const turn = this.turns.at(-1) ?? null;
    if (turn) this.emit("reply", { turn, played, follows });
    return turn;
  }
}
