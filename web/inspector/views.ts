/**
 * Keeps the panel up to date without delaying a reply: the view is fetched after the paper is
 * drawn, and whatever needs a replay is background work that waits for a pause.
 */
import { batch, effect } from "@preact/signals";
import type { App } from "../app/panel";
import type { View } from "../protocol/inspector_types";
import { type StoredStops, stopsBeforeReload, storeStops } from "../stored-stops";
import type { State } from "./state";

const AFTER_REPLY_MS = 40;
const IDLE_MS = 150;

export class Views {
  /** Goes with each request that may be a new Python's first, so that it gets the stops back. */
  stored: StoredStops | null = stopsBeforeReload;

  private latest: Promise<void> = Promise.resolve();
  private next: Promise<void> | null = null;
  private timer = 0;
  private background = new AbortController();
  /** What the heat and the history were last computed for. */
  private heatKey = "";
  private historyKey = "";

  constructor(
    private readonly app: App,
    private readonly state: State,
  ) {
    let lastSerial = app.controller.game.peek()?.serial;
    app.controller.on("change", ({ serial }) => {
      if (!app.visible && serial !== lastSerial) state.isOfAnotherGame.value = true;
      lastSerial = serial;
      if (state.moving.value) return; // A move refreshes the panel itself.
      // Stops work in a hidden panel too, so it must notice when they no longer apply.
      if (app.visible || state.hasStops.value) this.schedule(AFTER_REPLY_MS, () => this.refresh());
    });
    app.on("visible", (visible) => (visible ? this.refresh() : this.cancelScheduled()));
    effect(() => {
      void [
        state.byLine.value,
        state.shownTab.value,
        state.listWindow.value,
        state.historyLimit.value,
      ];
      void this.refresh();
    });
  }

  /** Resolves once the panel shows the game as it stands now. Calls that pile up share one fetch. */
  refresh(): Promise<void> {
    this.cancelScheduled();
    this.next ??= this.latest.then(() => {
      this.next = null;
      return this.fetch().catch(this.state.showError);
    });
    this.latest = this.next;
    return this.next;
  }

  /** Has Python parse the source, if it has not yet. Until then, views lack what needs its tree. */
  async loadOutline(): Promise<void> {
    const { outline, program } = this.state;
    if (outline.value) return;
    const asked = program.value;
    const routines = await this.app.controller.python.inspector.outline();
    if (asked === program.value) outline.value = routines;
  }

  private cancelScheduled(): void {
    clearTimeout(this.timer);
    this.background.abort();
    this.background = new AbortController();
  }

  private schedule(delay: number, work: () => Promise<void>): void {
    this.cancelScheduled();
    this.timer = window.setTimeout(() => work().catch(this.state.showError), delay);
  }

  private async fetch(): Promise<void> {
    const { state } = this;
    const view = await this.app.controller.python.inspector.view({
      tab: state.shownTab.value,
      window: state.listWindow.value,
      stored: this.stored,
      by_line: state.byLine.value,
    });
    batch(() => this.show(view));
    const program = state.program.value?.checksum ?? 0;
    this.stored = { program, exhibit: view.exhibit, hasStops: state.hasStops.value };
    storeStops(this.stored);
    if (this.app.visible && !this.next) this.schedule(IDLE_MS, () => this.whenIdle(view));
  }

  private show(view: View): void {
    const { state } = this;
    const [before, { program, current, word }] = [state.view.value, view];
    if (program) {
      state.program.value = program;
      if (program.worldFile && !state.editing.value) state.file.value = program.worldFile;
      state.outline.value = state.cursor.value = null;
      [this.heatKey, state.heat.value] = ["", []];
    }
    if (program || word?.address !== before?.word?.address) {
      [this.historyKey, state.history.value] = ["", null];
    }
    state.view.value = view;
    state.isOfAnotherGame.value = false;
    const moved = before?.current.file !== current.file || before.current.line !== current.line;
    if ((program || moved) && !state.pointed.value) state.scrollToExecuting();
  }

  private async whenIdle(view: View): Promise<void> {
    const { state } = this;
    if (state.moving.value) return;
    if (!state.outline.value) return this.loadOutline().then(() => this.refresh());

    // A turn of the past is counted whole, so its heat is the same at every statement.
    const turn = `${view.journal} ${view.turn}`;
    const heatKey = view.inPast ? turn : `${turn} ${view.count}`;
    const limit = state.historyLimit.value;
    const historyKey = `${turn} ${view.count} ${view.state} ${limit}`;
    await this.app.controller.background(async ({ python }) => {
      if (heatKey !== this.heatKey) {
        state.heat.value = await python.inspector.heat();
        this.heatKey = heatKey;
      }
      if (state.shownTab.value === "history" && historyKey !== this.historyKey) {
        [this.historyKey, state.history.value] = ["", null];
        state.history.value = await python.inspector.history({ limit });
        this.historyKey = historyKey;
      }
    }, this.background.signal);
  }
}
