/** Walks to a place by typing real turns, and stops at the first surprise on the way. */
import { signal } from "@preact/signals";
import type { App } from "../app/panel";
import type { Chart, Motion, Place } from "../protocol/map";
import type { MapModel } from "./model";
import { placeOf } from "./places";
import { route, type Step } from "./routes";

/** Long enough to follow on the map, and to press Stop. */
const PAUSE_MS = 220;

export interface Walk {
  readonly goal: Place;
  readonly steps: readonly Step[];
  readonly onward: Motion | undefined;
}

export interface Outcome {
  readonly text: string;
  /** What the player may try next. */
  readonly offer?: { readonly label: string; run(): void };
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

  /** With `onward`, it then tries that way out of the goal. */
  walkTo(goal: Place, onward?: Motion, retracing = false): void {
    this.stop();
    this.lastWalk = this.lastWalk.then(async () => {
      const chart = await this.model.latest();
      this.outcome.value = chart && (await this.start(chart, goal, onward, retracing));
    });
  }

  private get game() {
    return this.app.controller.game.peek();
  }

  private async start(
    from: Chart,
    goal: Place,
    onward: Motion | undefined,
    retracing: boolean,
  ): Promise<Outcome | null> {
    if (from.here === goal.id && !onward) return null;
    const refusal = this.refusal(from);
    if (refusal) return { text: refusal };
    const steps = from.here === goal.id ? [] : route(from, goal.id, retracing);
    if (!steps) {
      const text = `You know no way from here to ${goal.name}.`;
      const offer = { label: "Try going back", run: () => this.walkTo(goal, onward, true) };
      return route(from, goal.id, true) ? { text, offer } : { text };
    }
    const walk = { goal, steps, onward };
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
      const now = await this.take(motion);
      if (!now) return "Stopped.";
      if (now.here === walk.goal.id && !walk.onward) return `Arrived at ${walk.goal.name}.`;
      if (now.here === start) return `Stopped: ${motion.word} did not take you on.`;
      if (now.surprise) return `Stopped: ${now.surprise}.`;
      if (now.here !== end) return `Stopped: ${motion.word} led somewhere else.`;
      if (!(await this.pause(walk))) return "Stopped.";
    }
    const now = walk.onward && (await this.take(walk.onward));
    if (!now) return "Stopped.";
    const [word, there] = [walk.onward.word, placeOf(now, now.here)];
    if (there?.id === walk.goal.id) return `${word} did not take you on.`;
    return there ? `${word} led to ${there.name}.` : `Tried ${word}.`;
  }

  private async take({ command }: Motion): Promise<Chart | null> {
    const now = await this.play(command);
    // Crowther's program waits for a line in the middle of some passages.
    return now?.inPassage && !now.surprise ? this.play(command) : now;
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
