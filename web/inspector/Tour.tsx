/** The guided tour. Its words and its stops are Python's; it plays a game of its own. */
import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { focusStep } from "./Controls";
import { look, parse } from "./look";
import { act, halt } from "./moves";
import { app, ask } from "./python";
import { hasStops, moment, note, pane, progress, showTab } from "./state";
import { Tool } from "./Tool";
import type { Sight } from "./types";

export const tour = signal<{ sights: readonly Sight[]; at: number } | null>(null);

let shownAt = "";

/** The number of the tour's stop, if the panel is still as that left it. */
export function sightShown(): number | null {
  return tour.value && moment.value === shownAt && !hasStops.value ? tour.value.at : null;
}

async function show(sights: readonly Sight[], at: number): Promise<void> {
  await act(async () => {
    await ask("show_sight", { number: at });
    const { tab = "statement" } = sights[at] ?? {};
    showTab(tab);
    pane.value = at === 0 ? "source" : tab === "statement" ? "details" : "word";
    tour.value = { sights, at };
    return null;
  });
  shownAt = moment.value;
}

/** A link may say at which stop to begin. */
export async function beginTour(linked?: number): Promise<void> {
  const played = linked === undefined && (app.game?.lastTurn ?? 0) > 0;
  let sights: readonly Sight[] = [];
  halt();
  pane.value = "source";
  await act(async () => {
    progress.value = "Starting the tour…";
    sights = await ask<Sight[]>("begin_tour");
    await app.refresh();
    await look();
    await parse();
    return null;
  });
  if (sights.length === 0) return;
  await show(sights, linked !== undefined && sights[linked] ? linked : 0);
  if (played) app.notify("The tour plays a game of its own. Yours is kept under Saves.");
}

function endTour(): void {
  tour.value = null;
  pane.value = "source";
  requestAnimationFrame(focusStep);
}

export function TourCard() {
  const next = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    next.current?.focus();
    const toured = app.game;
    return app.on("change", ({ serial, lastTurn }) => {
      if (serial !== toured?.serial || lastTurn !== toured.lastTurn) tour.value = null;
    });
  }, []);
  if (!tour.value) return null;
  const { sights, at } = tour.value;
  const { title = "", text = "" } = sights[at] ?? {};
  const isLast = at === sights.length - 1;
  return (
    <section class="tour" aria-label="Tour">
      <div class="tour-words" aria-live="polite">
        <h2>{title}</h2>
        <p>{text.split("`").map((part, index) => (index % 2 ? <code>{part}</code> : part))}</p>
        {note.value?.trouble && <p class="trouble">{note.value.text}</p>}
      </div>
      <div class="tour-buttons">
        <span class="muted">
          {at + 1} of {sights.length}
        </span>
        <Tool label="Leave the tour" icon={X} onClick={endTour} />
        <button type="button" disabled={at === 0} onClick={() => show(sights, at - 1)}>
          Previous
        </button>
        <button
          ref={next}
          type="button"
          class="primary"
          onClick={() => (isLast ? endTour() : show(sights, at + 1))}
        >
          {isLast ? "Finish" : "Next"}
        </button>
      </div>
    </section>
  );
}
