import { type Signal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { askMove } from "../app/moving";
import type { App } from "../app/panel";
import { keepFocus } from "../dom";
import { messageOf } from "../errors";
import type { Chart, Place } from "../protocol/map";
import type { Move } from "../protocol/moving";
import type { Camera } from "./camera";
import { Drawing } from "./Drawing";
import { Legend } from "./Legend";
import type { MapModel } from "./model";
import { describe, placeOf } from "./places";
import { type Query, RoomList } from "./RoomList";
import { Roster } from "./Roster";
import type { Spoilers } from "./spoilers";
import { Toolbar } from "./Toolbar";
import type { Walker } from "./walker";

/** With this many places on the map, the player has read the hint. */
const HINT_UNTIL = 6;

interface Props {
  readonly app: App;
  readonly model: MapModel;
  readonly spoilers: Spoilers;
  readonly walker: Walker;
}

export function MapPanel({ app, model, spoilers, walker }: Props) {
  const root = useRef<HTMLDivElement>(null);
  const pointed = useSignal<number | null>(null);
  const camera = useSignal<Camera | null>(null);
  const legendShown = useSignal(false);
  const query = useSignal<Query | null>(null);
  const visited = useComputed(
    () => new Set(model.chart.value?.places.flatMap(({ rooms }) => rooms)),
  );
  const [explored, whole, atlas] = [model.chart.value, spoilers.chart.value, spoilers.atlas.value];
  const chart = whole ?? explored;
  useSignalEffect(() => {
    if (!spoilers.on.value) query.value = null;
  });

  function choose(place: Place): void {
    if (whole) query.value = { rooms: place.rooms };
    else walker.walkTo(place);
  }

  function closeList(): void {
    query.value = null;
    root.current?.querySelector<HTMLElement>(".map-tools [aria-expanded]")?.focus();
  }

  function move(wanted: Partial<Move>): void {
    askMove(app.controller, wanted).catch((error) => {
      walker.outcome.value = { text: messageOf(error) };
    });
  }

  function walkTo(room: number): (() => void) | undefined {
    const place = explored?.places.find(({ rooms }) => rooms.includes(room));
    if (!place || place.kind === "maze" || place.id === explored?.here) return undefined;
    return () => {
      closeList();
      walker.walkTo(place);
    };
  }

  const error = model.error.value || spoilers.error.value;
  return (
    <div class={error && !chart ? "map none" : "map"} ref={root}>
      <Progress model={model} />
      {chart && <Toolbar {...{ app, chart, spoilers, legendShown, query }} camera={camera.value} />}
      <div class="map-body">
        {chart?.places.length ? (
          <Drawing
            {...{ app, walker, chart, camera, pointed, choose }}
            spoilers={whole && spoilers}
            visited={visited.value}
          />
        ) : (
          <p class="map-empty">
            {error || (chart ? "The map draws itself as you explore." : "Drawing the map…")}
          </p>
        )}
        {atlas && query.value && (
          <RoomList {...{ spoilers, atlas, query, move, walkTo }} close={closeList} />
        )}
        {chart && legendShown.value && <Legend spoilers={whole !== null} />}
      </div>
      {explored && Boolean(chart?.places.length) && (
        <Caption walker={walker} chart={explored} pointed={pointed}>
          {spoilers.error.value ||
            (whole && (
              <Roster
                spoilers={spoilers}
                find={(place, isPlayer) => camera.value?.centreOn(place, isPlayer)}
              />
            ))}
        </Caption>
      )}
    </div>
  );
}

function Progress({ model: { progress } }: { model: MapModel }) {
  if (progress.value === null) return null;
  return <progress class="map-progress" aria-label="Drawing the map" value={progress.value} />;
}

interface CaptionProps {
  readonly walker: Walker;
  readonly chart: Chart;
  readonly pointed: Signal<number | null>;
  /** Shown in place of the words about a room. */
  readonly children: ComponentChildren;
}

/** How a walk goes or went; or else the place pointed at, or where the player is. */
function Caption({ walker, chart, pointed, children }: CaptionProps) {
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
        {children}
        <p class="map-about" hidden={walk.value !== null || Boolean(children)}>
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
