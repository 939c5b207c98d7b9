/** The chart that is shown, kept in step with the game while the panel is visible. */
import { batch, signal } from "@preact/signals";
import type { App } from "../app/panel";
import { messageOf } from "../errors";
import type { Chart } from "../protocol/map";

export class MapModel {
  readonly chart = signal<Chart | null>(null);
  /** Why there is no chart. */
  readonly error = signal("");
  readonly progress = signal<number | null>(null);
  private updating: Promise<void> = Promise.resolve();
  private aborter = new AbortController();
  /** That of the game which the chart shows. */
  private serial: number | undefined;
  /** The game and the turn in the middle of which the chart was made, if it was. */
  private madeMidway: string | null = null;

  constructor(private readonly app: App) {
    app.controller.on("change", () => this.refresh());
    app.on("visible", () => this.refresh());
    this.refresh();
  }

  /** The chart of the present turn, or the last one if the panel is hidden. */
  async latest(): Promise<Chart | null> {
    let awaited: Promise<void>;
    do {
      awaited = this.updating;
      await awaited;
    } while (awaited !== this.updating);
    return this.chart.peek();
  }

  private get midway(): string | null {
    const game = this.app.controller.game.peek();
    return game?.waiting === "midway" ? `${game.serial} ${game.turn}` : null;
  }

  private refresh(): void {
    // The chart has only whole turns, so a step within one cannot change it.
    if (this.madeMidway && this.madeMidway === this.midway) return;
    this.madeMidway = null;
    this.aborter.abort();
    this.aborter = new AbortController();
    if (this.app.visible) this.updating = this.update(this.aborter.signal);
  }

  private async update(cancel: AbortSignal): Promise<void> {
    const { controller } = this.app;
    const serial = controller.game.peek()?.serial;
    const onProgress = (fraction: number) => {
      if (fraction === 1) return;
      this.progress.value = fraction;
      // The last game's map must not stand in for this one's.
      if (serial !== this.serial) this.chart.value = null;
    };
    const show = (chart: Chart | null, error: string) =>
      batch(() => {
        this.serial = serial;
        this.madeMidway = this.midway;
        this.chart.value = chart;
        this.error.value = error;
        this.progress.value = null;
      });
    await afterPaint(); // of the paper, which comes first
    try {
      const chart = await controller.background(
        ({ python }) => python.map.chart(onProgress),
        cancel,
      );
      if (chart && !cancel.aborted) show(chart, "");
    } catch (error) {
      if (!cancel.aborted) show(null, messageOf(error));
    }
  }
}

function afterPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
