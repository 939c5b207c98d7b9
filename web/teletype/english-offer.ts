/** A newcomer writes sentences and UNDO, and would never look for the Plain English setting. */
import type { Controller } from "../game/controller";
import type { Turn } from "../protocol/update";
import { changeSettings } from "../settings";

export class EnglishOffer {
  private offered = false;

  constructor(private readonly controller: Controller) {
    controller.on("missed", ({ word, turn }) => {
      this.offer(`This game has no word ${word}, but plain English adds it.`, turn, true);
    });
  }

  /** Offers the setting, once, after a line of more than two words. */
  async consider(line: string, turn: Turn): Promise<void> {
    const { controller } = this;
    if (this.offered || controller.usesEnglish() || line.trim().split(/\s+/).length <= 2) return;
    const english = await controller.python.game.try_english({ line });
    // The grammar takes a while to load, and the player may have gone on.
    if (!english || !this.isLast(turn)) return;
    this.offered = true;
    this.offer("This game reads only two words at a time.", turn, english.translates);
  }

  /** If plain English `translates` the turn's line, taking up the offer plays it afresh. */
  private offer(text: string, turn: Turn, translates: boolean): void {
    const { controller } = this;
    const run = () => {
      changeSettings({ english: true });
      controller.notices.dismiss("turn");
      if (!this.isLast(turn) || !translates) return;
      void controller.undo();
      void controller.send(turn.typed ?? "");
    };
    controller.notices.show({
      topic: "turn",
      text,
      actions: [{ label: "Use plain English", run }],
    });
  }

  private isLast(turn: Turn): boolean {
    return this.controller.turns.at(-1) === turn;
  }
}
