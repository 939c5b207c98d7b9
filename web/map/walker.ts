/** Walks to a place by typing real turns, and stops at the first surprise on the way. */
import { signal } from "@preact/signals";
import type { App } from "../app/panel";
import type { Chart, Place } from "../protocol/map";
import type { MapModel } from "./model";
import { placeOf } from "./places";
import { route, type Step } from "./routes";

/** Long enough to follow on the map, and to press Stop. */
const PAUSE_MS = 220;

export interface Walk {
  readonly goal: Place;
  readonly steps: readonly Step[];
}

export interface Outcome {
  readonly text: string;
  /** A place that might still be reached by retracing steps. */
  readonly retrace?: Place;
}

export class Walker {
  /** The walk that is under way. */
  readonly walk = signal<Walk | null>(null);
  /** How the last one ended, until the game next changes. */
  readonly outcome = signal<Outcome | null>(null);
  /** A new walk waits for the last step of the one that it replaces. */
  private lastWalk: Promise<void> = Promise.resolve();

  constructor(
    private readonly app: App,
    private readonly model: MapModel,
  ) {
    app.controller.on("change", () => {
      this.outcome.value = null;
    });
  }

  stop(): void {
    if (!this.walk.value) return;
    this.walk.value = null;
    this.outcome.value = { text: "Stopped." };
  }

  walkTo(goal: Place, retracing = false): void {
    this.stop();
    this.lastWalk = this.lastWalk.then(async () => {
      const chart = await this.model.latest();
      this.outcome.value = chart && (await this.start(chart, goal, retracing));
    });
  }

  private get game() {
    return this.app.controller.game.peek();
  }

  private async start(from: Chart, goal: Place, retracing: boolean): Promise<Outcome | null> {
    if (from.here === goal.id) return null;
    const refusal = this.refusal(from);
    if (refusal) return { text: refusal };
    const steps = route(from, goal.id, retracing);
    if (!steps) {
      const text = `You know no way from here to ${goal.name}.`;
      return route(from, goal.id, true) ? { text, retrace: goal } : { text };
    }
    const walk = { goal, steps };
    this.outcome.value = null;
    this.walk.value = walk;
    const text = await this.follow(walk);
    if (this.walk.value === walk) this.walk.value = null;
    return { text };
  }

  /** Why no walk can start from here, if none can. */
  private refusal(from: Chart): string | null {
    const { game } = this;
    const here = placeOf(from, from.here);
    if (game?.waiting !== "line") return "The game is not waiting for a command.";
    if (game.turn < game.lastTurn) return "This is an earlier turn. Walk from the latest.";
    if (from.inPassage) return "Go on to the end of this passage first.";
    if (from.questionOpen) return "Answer the question first.";
    if (here?.kind === "maze") return "You must find your own way in a maze.";
    if (from.dark) return "It is too dark to walk by the map.";
    return here ? null : "You are nowhere on the map.";
  }

  /** Resolves to a sentence that says how the walk ended. */
  private async follow(walk: Walk): Promise<string> {
    for (const { start, end, motion } of walk.steps) {
      let now = await this.play(motion.command);
      // Crowther's program waits for a line in the middle of some passages.
      if (now?.inPassage && !now.surprise) now = await this.play(motion.command);
      if (!now) break;
      if (now.here === walk.goal.id) return `Arrived at ${walk.goal.name}.`;
      if (now.here === start) return `Stopped: ${motion.word} did not take you on.`;
      if (now.surprise) return `Stopped: ${now.surprise}.`;
      if (now.here !== end) return `Stopped: ${motion.word} led somewhere else.`;
      if (!(await this.pause(walk))) break;
    }
    return "Stopped.";
  }

  /** Resolves to the chart after that turn, or to null if another turn has followed or replaced it. */
  private async play(command: string): Promise<Chart | null> {
    const turn = (this.game?.turn ?? 0) + 1;
    const played = await this.app.controller.send(command);
    const chart = await this.model.latest();
    return played && chart?.turn === turn ? chart : null;
  }

  /** Waits between two steps. False if the player has done something else meanwhile. */
  private async pause(walk: Walk): Promise<boolean> {
    const { app, game: before } = this;
    do await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    while (app.printing && this.walk.value === walk);
    const unmoved = this.game?.serial === before?.serial && this.game?.turn === before?.turn;
    const nothingTyped = app.controller.typedAhead.peek().length === 0;
    return unmoved && nothingTyped && app.visible && this.walk.value === walk;
  }
}
