import { type Signal, useSignal } from "@preact/signals";
import type { App } from "../app/panel";
import { keepFocus } from "../dom";
import type { Chart } from "../protocol/map";
import { Drawing } from "./Drawing";
import type { MapModel } from "./model";
import { describe, placeOf } from "./places";
import type { Walker } from "./walker";

/** With this many places on the map, the player has read the hint. */
const HINT_UNTIL = 6;

export function MapPanel({ app, model, walker }: { app: App; model: MapModel; walker: Walker }) {
  const pointed = useSignal<number | null>(null);
  const chart = model.chart.value;
  return (
    <div class="map">
      <Progress model={model} />
      {chart?.places.length ? (
        <>
          <Drawing app={app} walker={walker} chart={chart} pointed={pointed} />
          <Caption walker={walker} chart={chart} pointed={pointed} />
        </>
      ) : (
        <p class="map-empty">
          {model.error.value ||
            (chart ? "The map draws itself as you explore." : "Drawing the map…")}
        </p>
      )}
    </div>
  );
}

function Progress({ model: { progress } }: { model: MapModel }) {
  if (progress.value === null) return null;
  return <progress class="map-progress" aria-label="Drawing the map" value={progress.value} />;
}

/** How a walk goes or went; or else the place pointed at, or where the player is. */
function Caption(props: { walker: Walker; chart: Chart; pointed: Signal<number | null> }) {
  const { walker, chart, pointed } = props;
  const { walk, outcome } = walker;
  const place = placeOf(chart, pointed.value ?? chart.here);
  const status = walk.value ? `Walking to ${walk.value.goal.name}…` : outcome.value?.text;
  const retrace = outcome.value?.retrace;
  return (
    <div class="map-caption">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list of things scrolls */}
      <section class="map-caption-text" aria-label="About the room" tabIndex={0}>
        <p class="map-status" role="status">
          {status}
        </p>
        <p class="map-about" hidden={walk.value !== null}>
          {place && <strong>{place.name}. </strong>}
          {place ? describe(chart, place) : chart.dark && "You are somewhere in the dark."}
          {!status &&
            place?.kind !== "maze" &&
            chart.places.length > 1 &&
            chart.places.length < HINT_UNTIL &&
            " Choose a room to walk there."}
        </p>
      </section>
      {(walk.value || retrace) && (
        <button
          type="button"
          onMouseDown={keepFocus}
          onClick={({ currentTarget }) => {
            // This button is about to go. If it has the focus, that moves to the map.
            if (currentTarget === document.activeElement) {
              const room = document.querySelector<SVGElement>('.map-place[tabindex="0"]');
              room?.focus({ preventScroll: true });
            }
            if (retrace && !walk.value) walker.walkTo(retrace, true);
            else walker.stop();
          }}
        >
          {walk.value ? "Stop walking" : "Try going back"}
        </button>
      )}
    </div>
  );
}
