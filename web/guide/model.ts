/** What the guide says, kept in step with the game while the panel is visible. */
import { batch, computed, signal } from "@preact/signals";
import type { App } from "../app/panel";
import { messageOf } from "../errors";
import type { Advice, Loss } from "../protocol/guide";

/** The last rung. It is stale from when the game moves until the next has been planned. */
interface Command {
  readonly puzzle: string;
  readonly line: string | null;
  readonly isStale: boolean;
}

export class GuideModel {
  readonly advice = signal<Advice | null>(null);
  /** How much of a long game has been gone through, while that takes time. */
  readonly progress = signal<number | null>(null);
  readonly error = signal("");
  readonly command = signal<Command | null>(null);
  /** Null until the player asks whether the game can be won, and again once it moves. */
  readonly verdict = signal<{ loss: Loss | null } | null>(null);
  /** The puzzle that the player picked in this turn. */
  private readonly picked = signal<string | null>(null);
  readonly ladder = computed(() => {
    const ladders = this.advice.value?.ladders ?? [];
    return ladders.find(({ puzzle }) => puzzle === this.picked.value) ?? ladders[0] ?? null;
  });
  private aborter = new AbortController();
  private serial: number | undefined;
  private isAsking = false;

  constructor(private readonly app: App) {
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
    if (this.isAsking) return;
    this.isAsking = true;
    try {
      await this.app.controller.run(async ({ python }) => {
        this.advice.value = await python.guide.ask({ puzzle });
      });
    } catch (error) {
      this.error.value = messageOf(error);
    }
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
    this.verdict.value = null;
  }

  private refresh(): void {
    this.aborter.abort();
    this.aborter = new AbortController();
    const cancel = this.aborter.signal;
    if (!this.app.visible) return;
    this.update(cancel).catch((error) => {
      if (!cancel.aborted) this.error.value = messageOf(error);
    });
  }

  private async update(cancel: AbortSignal): Promise<void> {
    const { controller } = this.app;
    const serial = controller.game.peek()?.serial;
    const onProgress = (fraction: number) => {
      if (fraction === 1) return;
      this.progress.value = fraction;
      // The last game's hints must not stand in for this one's.
      if (serial !== this.serial) this.advice.value = null;
    };
    const advice = await controller.background(
      ({ python }) => python.guide.advice(onProgress),
      cancel,
      "question",
    );
    if (!advice || cancel.aborted) return;
    this.serial = serial;
    batch(() => {
      this.advice.value = advice;
      this.progress.value = null;
      this.error.value = "";
    });

    const ladder = this.ladder.peek();
    if (!ladder?.wantsCommand) {
      this.command.value = null;
      return;
    }
    const { puzzle } = ladder;
    const line = await controller.background(
      ({ python }) => python.guide.command({ puzzle }),
      cancel,
      "question",
    );
    if (line !== undefined && !cancel.aborted)
      this.command.value = { puzzle, line, isStale: false };
  }
}
