/** The words under the drawing, and the one button that fits the moment. */
import type { Signal } from "@preact/signals";
import { Pencil } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { keepFocus } from "../dom";
import { repeats } from "../double-clicks";
import type { Chart, Place } from "../protocol/map";
import { describe, placeOf } from "./places";
import type { Walker } from "./walker";

/** With this many places on the map, the player has read the hint. */
const HINT_UNTIL = 6;

interface Props {
  readonly walker: Walker;
  readonly chart: Chart;
  readonly pointed: Signal<number | null>;
  /** Shown in place of the words about a room. */
  readonly children: ComponentChildren;
  takesNote(place: Place): boolean;
  writeNote(place: Place): void;
}

/** How a walk goes or went; or else the place pointed at, or where the player is. */
export function Caption({ walker, chart, pointed, children, takesNote, writeNote }: Props) {
  const { walk, outcome } = walker;
  const place = placeOf(chart, pointed.value ?? chart.here);
  const going = walk.value?.steps.length
    ? `Walking to ${walk.value.goal.name}…`
    : `Trying ${walk.value?.onward?.word}…`;
  const status = walk.value ? going : outcome.value?.text;
  const offer = walk.value
    ? { label: "Stop walking", run: () => walker.stop() }
    : outcome.value?.offer;
  return (
    <div class="map-caption">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list of things scrolls */}
      <section class="map-caption-text" aria-label="About the room" tabIndex={0}>
        <p class="map-status" role="status">
          {status}
        </p>
        {children}
        <p class="map-about" hidden={walk.value !== null || Boolean(children)}>
          {place && <strong>{place.name}. </strong>}
          {place ? describe(chart, place) : chart.dark && "You are somewhere in the dark."}
          {!status &&
            place?.kind !== "maze" &&
            chart.places.length < HINT_UNTIL &&
            " Choose a room to walk there, or a ? to try it."}
        </p>
      </section>
      {!offer && place && takesNote(place) && (
        <button type="button" class="quiet" onClick={() => writeNote(place)}>
          <Pencil class="icon" aria-hidden="true" />
          Note
        </button>
      )}
      {offer && (
        <button
          type="button"
          onMouseDown={keepFocus}
          onClick={(event) => {
            if (repeats(event)) return; // The first click has made it Stop walking.
            // This button is about to go. If it has the focus, that moves to the map.
            if (event.currentTarget === document.activeElement) {
              const room = document.querySelector<SVGElement>('.map-place[tabindex="0"]');
              room?.focus({ preventScroll: true });
            }
            offer.run();
          }}
        >
          {offer.label}
        </button>
      )}
    </div>
  );
}
