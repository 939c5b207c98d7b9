/** Runs a world's scripts and the solver when the author pauses. It holds nothing of an older text. */
import { signal } from "@preact/signals";
import type { App } from "../app/panel";
import { messageOf } from "../errors";
import type { Results } from "../protocol/examine";
import type { WorldSource } from "../protocol/worlds";

const PAUSE_MS = 600;

export class Examiner {
  /** As for `pyadvent world solve`. */
  readonly seed = 0;
  /** What is known so far of the present text. */
  readonly results = signal<Results | null>(null);
  readonly isWorking = signal(false);
  readonly failure = signal("");
  private source: WorldSource | null = null;
  private aborter = new AbortController();
  private timer = 0;

  constructor(private readonly app: App) {
    app.on("visible", (visible) => (visible ? this.start() : this.stop()));
    addEventListener("online", () => this.failure.value && this.retry());
  }

  /** For a text without errors. Until `forget`, another call changes nothing. */
  examine(source: WorldSource): void {
    if (this.source) return;
    this.source = source;
    this.isWorking.value = true;
    this.timer = window.setTimeout(() => this.start(), PAUSE_MS);
  }

  /** The text has changed. */
  forget(): void {
    this.stop();
    this.source = this.results.value = null;
    this.isWorking.value = false;
    this.failure.value = "";
  }

  private retry(): void {
    const { source } = this;
    this.forget();
    if (source) this.examine(source);
  }

  private stop(): void {
    clearTimeout(this.timer);
    this.aborter.abort();
    this.aborter = new AbortController();
  }

  private async start(): Promise<void> {
    this.stop();
    const { source, seed, aborter } = this;
    const { signal } = aborter;
    if (!source || !this.isWorking.value || !this.app.visible) return;
    const show = (results: Results) => {
      const isNews = JSON.stringify(results) !== JSON.stringify(this.results.value);
      if (isNews && !signal.aborted) this.results.value = results;
    };
    try {
      const { spare } = this.app.controller;
      show(await spare.run((python) => python.examine.examine({ source, seed }, show), signal));
    } catch (error) {
      if (!signal.aborted) this.failure.value = `The solver could not run. ${messageOf(error)}`;
    }
    if (!signal.aborted) this.isWorking.value = false;
  }
}
