/** The guided tour. Python has its steps, and plays a game of its own for it. */
import { effect, signal } from "@preact/signals";
import type { App } from "../app/panel";
import type { TourStepView } from "../protocol/inspector_types";
import type { Moves } from "./moves";
import type { State } from "./state";
import type { Views } from "./views";

export class Tour {
  readonly current = signal<{ steps: readonly TourStepView[]; at: number } | null>(null);
  /** Where the step that was last shown left the game. */
  private shown = { moment: "", journal: -1 };

  constructor(
    private readonly app: App,
    private readonly state: State,
    private readonly views: Views,
    private readonly moves: Moves,
  ) {
    // Another game, or a change to this one, ends the tour.
    effect(() => {
      const view = state.view.value;
      if (view?.program || view?.journal !== this.shown.journal) this.current.value = null;
    });
  }

  /** The number of the step, if the panel is still as that step left it. */
  get stepShown(): number | null {
    const { moment, hasStops } = this.state;
    const unchanged = moment.value === this.shown.moment && !hasStops.value;
    return unchanged ? (this.current.value?.at ?? null) : null;
  }

  /** A link may say at which step to begin. */
  async begin(linked?: number): Promise<void> {
    const { state, views, moves } = this;
    const { game, notices } = this.app.controller;
    const wasPlaying = linked === undefined && (game.value?.lastTurn ?? 0) > 0;
    let steps: readonly TourStepView[] = [];
    moves.halt();
    state.pane.value = "source";
    await moves.run(async ({ python, show }) => {
      state.progress.value = "Starting the tour…";
      steps = await python.inspector.begin_tour();
      await Promise.all([show(), views.refresh()]);
      await views.loadOutline();
      return null;
    });
    if (steps.length === 0) return;
    await this.show(steps, linked !== undefined && steps[linked] ? linked : 0);
    const text = "The tour plays a game of its own. Yours is kept under Saves.";
    if (wasPlaying) notices.show({ topic: "turn", text });
  }

  async show(steps: readonly TourStepView[], at: number): Promise<void> {
    const { state } = this;
    await this.moves.run(async ({ python }) => {
      await python.inspector.show_tour_step({ number: at });
      const { tab = "statement" } = steps[at] ?? {};
      state.showTab(tab);
      state.pane.value = at === 0 ? "source" : tab === "statement" ? "details" : "word";
      this.shown.journal = state.view.value?.journal ?? -1;
      this.current.value = { steps, at };
      return null;
    });
    this.shown.moment = state.moment.value;
  }

  end(): void {
    this.current.value = null;
    this.state.pane.value = "source";
  }
}
