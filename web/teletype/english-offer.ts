/** A newcomer writes sentences, and would never look for the Plain English setting. */
import type { Controller } from "../game/controller";
import type { Turn } from "../protocol/update";
import { changeSettings, settings } from "../settings";

export class EnglishOffer {
  private offered = false;

  constructor(private readonly controller: Controller) {}

  /** Offers the setting, once, after a line of more than two words. */
  async consider(line: string, turn: Turn): Promise<void> {
    if (this.offered || settings.value.english || line.trim().split(/\s+/).length <= 2) return;
    const { controller } = this;
    const english = await controller.python.game.try_english({ line });
    // The grammar takes a while to load, and the player may have gone on.
    const isLast = () => controller.turns.at(-1) === turn;
    if (!english || !isLast()) return;
    this.offered = true;
    const run = () => {
      changeSettings({ english: true });
      controller.notices.dismiss("turn");
      if (!isLast() || !english.translates) return;
      void controller.undo();
      void controller.send(line);
    };
    controller.notices.show({
      topic: "turn",
      text: "This game reads only two words at a time.",
      hint: true,
      actions: [{ label: "Use plain English", run }],
    });
  }
}
