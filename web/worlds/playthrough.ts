/** All that has been typed into the open game, with the replies, for playing again. */
import type { Controller } from "../game/controller";
import type { Command } from "../protocol/replay";

export class Playthrough {
  /** The lines that cost no turn, each with the turn that it came after. */
  private asides: (Command & { readonly after: number })[] = [];
  /** What the last replay had left when the game ended. They last until a turn is played or undone. */
  private unplayed: readonly Command[] = [];

  constructor(private readonly controller: Controller) {
    let before = controller.game.peek();
    controller.on("paper", ({ keep }) => {
      const game = controller.game.peek();
      // To step or rewind through the game takes nothing away.
      if (game?.serial === before?.serial && game?.lastTurn === before?.lastTurn) return;
      before = game;
      this.asides = this.asides.filter(({ after }) => after < keep);
      this.unplayed = [];
    });
    controller.on("aside", ({ turn: { typed, text }, takenBack }) => {
      const after = controller.turns.length - 1;
      if (typed) this.asides.push({ line: typed, reply: text, counts: takenBack, after });
    });
    controller.on("replayed", ({ revisions, unplayed }) => {
      this.asides = revisions.flatMap(({ turn: after, refusal }) =>
        refusal?.typed ? { line: refusal.typed, reply: refusal.text, counts: true, after } : [],
      );
      this.unplayed = unplayed;
    });
  }

  get opening(): string {
    return this.controller.turns[0]?.text ?? "";
  }

  get commands(): Command[] {
    const { turns, game } = this.controller;
    const unended = game.peek()?.waiting === "midway" ? turns.length - 1 : null;
    const played = turns.flatMap(({ typed, text }, turn) => [
      ...(typed === null
        ? []
        : [{ line: typed, reply: turn === unended ? null : text, counts: true }]),
      ...this.asides.filter(({ after }) => after === turn),
    ]);
    return game.peek()?.waiting === "finished" ? [...played, ...this.unplayed] : played;
  }
}
