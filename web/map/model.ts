/** The chart that is shown, kept in step with the game while the panel is visible. */
import { Follower } from "../app/follower";
import type { App } from "../app/panel";
import type { Chart } from "../protocol/map";

export class MapModel extends Follower<Chart> {
  readonly chart = this.answer;
  private updating: Promise<void> = Promise.resolve();
  /** The game and the turn in the middle of which the chart was made, if it was. */
  private madeMidway: string | null = null;

  constructor(app: App) {
    super(app);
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
    const cancel = this.restart();
    if (cancel) this.updating = this.draw(cancel);
  }

  private async draw(cancel: AbortSignal): Promise<void> {
    const { controller } = this.app;
    await afterPaint(); // of the paper, which comes first
    const isShown = await this.update(
      (onProgress) => controller.background(({ python }) => python.map.chart(onProgress), cancel),
      cancel,
    );
    if (isShown) this.madeMidway = this.midway;
  }
}

function afterPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
