import { type Signal, useSignal } from "@preact/signals";
import { type Chart, describe, placeOf } from "./chart";
import { Drawing } from "./Drawing";
import { chart, excuse, progress } from "./state";
import { report, stopWalking, walk, walkTo } from "./walking";

/** Places: by then the player has read the hint. */
const HINT_UNTIL = 6;

export function MapPanel() {
  const pointed = useSignal<number | null>(null);
  const shown = chart.value;
  return (
    <div class="map">
      <Progress />
      {shown?.places.length ? (
        <>
          <Drawing chart={shown} pointed={pointed} />
          <Caption chart={shown} pointed={pointed} />
        </>
      ) : (
        <p class="map-empty">
          {excuse.value || (shown ? "The map draws itself as you explore." : "Drawing the map…")}
        </p>
      )}
    </div>
  );
}

function Progress() {
  if (progress.value === null) return null;
  return <progress class="map-progress" aria-label="Drawing the map" value={progress.value} />;
}

/** How a walk goes or went; or else the place pointed at, or where the player is. */
function Caption({ chart, pointed }: { chart: Chart; pointed: Signal<number | null> }) {
  const place = placeOf(chart, pointed.value ?? chart.here);
  const news = walk.value ? `Walking to ${walk.value.goal.name}…` : report.value?.text;
  const retrace = report.value?.retrace;
  return (
    <div class="map-caption">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list of things scrolls */}
      <section class="map-caption-text" aria-label="About the room" tabIndex={0}>
        <p class="map-status" role="status">
          {news}
        </p>
        <p class="map-about" hidden={walk.value !== null}>
          {place && <strong>{place.name}. </strong>}
          {place ? describe(chart, place) : chart.dark && "You are somewhere in the dark."}
          {!news &&
            place?.kind !== "maze" &&
            chart.places.length > 1 &&
            chart.places.length < HINT_UNTIL &&
            " Choose a room to walk there."}
        </p>
      </section>
      {(walk.value || retrace) && (
        <button
          type="button"
          onClick={() => {
            // This button is about to go.
            document
              .querySelector<SVGElement>('.map-place[tabindex="0"]')
              ?.focus({ preventScroll: true });
            if (retrace && !walk.value) walkTo(retrace, true);
            else stopWalking();
          }}
        >
          {walk.value ? "Stop walking" : "Try going back"}
        </button>
      )}
    </div>
  );
}
