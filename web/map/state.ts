/** The chart on show, kept in step with the game while the panel is visible. */
import { batch, signal } from "@preact/signals";
import { messageOf } from "../game/state";
import type { App } from "../panel";
import type { Chart, Reply } from "./chart";

export const chart = signal<Chart | null>(null);
/** What to show in place of a chart. */
export const excuse = signal("");
export const progress = signal<number | null>(null);

export let app: App;
let surveying: Promise<void> | null = null;
let stale = false;
let drawnSerial: number | undefined;

export function connect(page: App): void {
  app = page;
  app.on("change", () => void survey());
  app.on("visible", () => void survey());
  void survey();
}

/** Resolves once the chart is that of the present turn, or the panel is hidden. */
export function survey(): Promise<void> {
  stale = true;
  surveying ??= askUntilCurrent().finally(() => {
    surveying = null;
  });
  return surveying;
}

async function askUntilCurrent(): Promise<void> {
  while (stale && app.visible) {
    await afterPaint();
    stale = false;
    const reply = await app
      .call<Reply>("map.chart")
      .catch((error): Reply => ({ absent: messageOf(error) }));
    stale ||= "progress" in reply;
    batch(() => {
      progress.value = "progress" in reply ? reply.progress : null;
      // The last game's map must not stand in for this one's.
      if (drawnSerial !== app.game?.serial) chart.value = null;
      if ("progress" in reply) return;
      drawnSerial = app.game?.serial;
      chart.value = "absent" in reply ? null : reply;
      excuse.value = "absent" in reply ? reply.absent : "";
    });
  }
}

/** The paper comes first. While a long game is gone through, nothing else is to be painted. */
function afterPaint(): Promise<void> {
  if (progress.value !== null) return Promise.resolve();
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}
