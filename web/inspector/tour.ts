/** The panel's part in a tour: it shows each moment as its author had it, and takes new ones. */
import { effect, untracked } from "@preact/signals";
import type { App, MapView } from "../app/panel";
import type { Moment } from "../game/tour-links";
import { isCaption, type Tours } from "../game/tours";
import { ownStops } from "../stored-stops";
import { bestPane } from "./best-pane";
import type { Moves } from "./moves";
import type { State } from "./state";
import type { Views } from "./views";
import type { Why } from "./why/model";

export class Tour {
  private readonly tours: Tours;
  /** The player's own choice, while a tour makes others. */
  private mapBefore: MapView | null = null;

  constructor(
    private readonly app: App,
    private readonly state: State,
    private readonly views: Views,
    private readonly moves: Moves,
    private readonly why: Why,
  ) {
    const { tours } = app.controller;
    this.tours = tours;
    tours.isOn.subscribe((isOn) => (isOn ? this.putAside() : void this.putBack()));
    tours.arrival.subscribe((arrival) => {
      if (arrival && tours.following.peek()) this.show(arrival).catch(state.showError);
    });
    effect(() => {
      const { draft, selected = 0 } = tours.maker.making.value ?? {};
      if (draft) untracked(() => tours.followDraft(draft.id, draft, selected));
    });
  }

  // Following

  goTo(at: number): void {
    this.moves.halt();
    void this.tours.goTo(at);
  }

  /** After a preview, the editor opens again. */
  leave(): void {
    const following = this.tours.following.peek();
    if (!following) return;
    const isPreview = "draft" in following.source && !this.tours.maker.making.peek();
    this.moves.halt();
    if (isCaption(following)) this.dropCaption();
    else this.tours.leave();
    if (isPreview) this.edit();
  }

  /** The link's game stays, with its stops and its view. */
  private dropCaption(): void {
    this.mapBefore = null;
    ownStops.held = false;
    void this.tours.playOn();
  }

  private putAside(): void {
    this.mapBefore ??= this.app.mapView.peek();
    ownStops.held = true;
    this.views.stored = null; // or the first view would set them in place of the moment's
  }

  private async putBack(): Promise<void> {
    const { app, state, views, mapBefore } = this;
    if (mapBefore === null) return;
    this.mapBefore = null;
    this.why.close();
    state.layout.restore();
    app.showMap(mapBefore);
    await views.refresh();
    if (this.tours.isOn.peek()) return;
    const { program, exhibit = null } = ownStops.stops ?? {};
    const fits = program === state.program.value?.checksum;
    await app.controller.python.tours
      .leave({ exhibit: fits ? exhibit : null })
      .catch(state.showError);
    ownStops.held = this.tours.isOn.peek();
    await views.refresh();
    state.scrollToExecuting();
  }

  private async show(arrival: { readonly moment: Moment }): Promise<void> {
    const { app, state, views, why } = this;
    const { tab, why: line, odds = false, fortran = false, map = "hidden" } = arrival.moment;
    this.moves.halt();
    if (!line) why.close();
    if (tab) state.showTab(tab);
    else state.layout.shut("details");
    if (tab) state.layout.show("details");
    app.showMap(map);
    await views.refresh();
    if (!state.outline.value) await views.loadOutline().then(() => views.refresh());
    if (arrival !== this.tours.arrival.peek()) return;
    if (tab) state.layout.show(bestPane(state));
    state.showFortran(
      fortran || (state.view.value?.state === "midway" && !state.view.value.written),
    );
    state.scrollToExecuting();
    if (line) why.ask({ turn: line[0], offset: line[1] }, odds);
  }

  // Making

  /** Opens the tour that is being followed in the editor: itself if it is a draft, or else a copy. */
  edit(): void {
    const { maker, following } = this.tours;
    const { source, tour, at } = following.peek() ?? {};
    const draft = source && "draft" in source && maker.find(source.draft);
    if (draft) maker.open(draft, at);
    else maker.begin(tour, at);
  }

  closeEditor(): void {
    this.tours.maker.close();
    this.tours.leave();
  }

  /** Selects a moment of the tour that is being made, and goes there. */
  select(at: number): void {
    const { maker, following } = this.tours;
    maker.select(at);
    // Looking through a copy makes no draft of it.
    if (following.peek() && !maker.making.peek()?.draft) this.goTo(at);
    else this.followDraft(at);
  }

  preview(): void {
    this.followDraft(0);
    this.tours.maker.close();
  }

  /** Adds this moment, or puts it in place of the selected one. False if it was refused. */
  async take(how: "add" | "replace"): Promise<boolean> {
    const { maker } = this.tours;
    // In the queue, so that any steps that were asked for come first.
    const taking = this.app.controller.run(async ({ python }) => {
      const before = maker.making.peek()?.tour.games ?? [];
      const view = this.view();
      const { games, moments } = await python.tours.take({ games: before, why: view.why ?? null });
      // Another change may have come meanwhile, which numbers the games afresh.
      const isCurrent = before.join() === maker.making.peek()?.tour.games.join();
      if (isCurrent) for (const moment of moments) maker[how]({ ...moment, ...view }, games);
      return isCurrent;
    });
    return Boolean(await taking.catch(this.state.showError));
  }

  private followDraft(at: number): void {
    const draft = this.tours.maker.stored();
    this.moves.halt();
    if (draft) void this.tours.follow({ draft: draft.id }, at);
  }

  private view(): Pick<Moment, "tab" | "why" | "odds" | "fortran" | "map"> {
    const { state, why, app } = this;
    const [lower, map] = [state.layout.lower.peek(), app.mapView.peek()];
    const asked = lower === "why" ? why.question.peek() : null;
    // A line of a turn that faulted has a negative offset. That turn is in no save.
    const line = asked && asked.offset >= 0 && asked;
    return {
      ...(lower === "details" && { tab: state.tab.peek() }),
      ...(line && { why: [line.turn, line.offset] }),
      ...(line && why.showsOdds.peek() && { odds: true }),
      ...(state.program.peek()?.worldFile && !state.byLine.peek() && { fortran: true }),
      ...(map !== "hidden" && { map }),
    };
  }
}
