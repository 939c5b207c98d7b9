/** What the guide says, kept in step with the game while the panel is visible. */
import { computed, signal } from "@preact/signals";
import { Follower } from "../app/follower";
import type { App } from "../app/panel";
import { messageOf } from "../errors";
import type { Advice, Loss } from "../protocol/guide";

/** The last rung. It is stale from when the game moves until the next has been planned. */
interface Command {
  readonly puzzle: string;
  readonly line: string | null;
  /** Why it may not be what the player expects. */
  readonly remark: string;
  readonly isStale: boolean;
}

export class GuideModel extends Follower<Advice> {
  readonly advice = this.answer;
  readonly command = signal<Command | null>(null);
  /** Null until the player asks whether the game can be won, and again once it moves. */
  readonly verdict = signal<{ loss: Loss | null } | null>(null);
  /** The player has typed HINT, so Enter should give the next rung. */
  readonly wantsFocus = signal(false);
  /** The puzzle that the player picked in this turn. */
  private readonly picked = signal<string | null>(null);
  readonly ladder = computed(() => {
    const ladders = this.advice.value?.ladders ?? [];
    return ladders.find(({ puzzle }) => puzzle === this.picked.value) ?? ladders[0] ?? null;
  });
  private isAsking = false;
  private awaitsRung = false;

  constructor(app: App) {
    super(app);
    app.controller.on("paper", () => this.forgetTurn());
    app.controller.on("change", () => this.isAsking || this.refresh());
    app.on("visible", () => this.refresh());
    this.refresh();
  }

  pick(puzzle: string): void {
    this.picked.value = puzzle;
    this.refresh();
  }

  /** Shows the next rung. A second press before it has come must not give away another. */
  async ask(puzzle: string): Promise<void> {
    if (this.awaitsRung) return;
    this.awaitsRung = this.isAsking = true;
    let hasCome = false;
    try {
      await this.app.controller.run(async ({ python }) => {
        this.advice.value = await python.guide.ask({ puzzle });
        hasCome = true;
        this.awaitsRung = false; // The next may be asked for while this one is being stored.
      });
    } catch (error) {
      this.error.value = messageOf(error);
    }
    if (!hasCome) this.awaitsRung = false;
    this.isAsking = false;
    this.refresh();
  }

  /** Plays the command that is shown, which also asks for the one after it. */
  play(): void {
    const command = this.command.peek();
    if (!command?.line || command.isStale) return;
    const { controller } = this.app;
    this.command.value = { ...command, isStale: true };
    this.isAsking = true;
    const asked = controller.run(({ python }) => python.guide.ask({ puzzle: command.puzzle }));
    void Promise.allSettled([asked, controller.send(command.line)]).then(() => {
      this.isAsking = false;
      this.refresh();
    });
  }

  async judge(): Promise<void> {
    try {
      const { controller } = this.app;
      const loss = await controller.background(
        ({ python }) => python.guide.loss(),
        undefined,
        "question",
      );
      if (loss !== undefined) this.verdict.value = { loss };
    } catch (error) {
      this.error.value = messageOf(error);
    }
  }

  private forgetTurn(): void {
    const command = this.command.peek();
    this.command.value = command && { ...command, isStale: true };
    this.picked.value = null;
    this.wantsFocus.value = false;
    this.verdict.value = null;
  }

  private refresh(): void {
    const cancel = this.restart();
    if (!cancel) return;
    this.advise(cancel).catch((error) => {
      if (!cancel.aborted) this.error.value = messageOf(error);
    });
  }

  private async advise(cancel: AbortSignal): Promise<void> {
    const { controller } = this.app;
    const isShown = await this.update(
      (onProgress) =>
        controller.background(({ python }) => python.guide.advice(onProgress), cancel, "question"),
      cancel,
    );
    if (!isShown) return;

    const ladder = this.ladder.peek();
    if (!ladder?.wantsCommand) {
      this.command.value = null;
      return;
    }
    const { puzzle } = ladder;
    const found = await controller.background(
      ({ python }) => python.guide.suggestion({ puzzle }),
      cancel,
      "question",
    );
    if (found === undefined || cancel.aborted) return;
    const { command: line = null, remark = "" } = found ?? {};
    this.command.value = { puzzle, line, remark, isStale: false };
  }
}
