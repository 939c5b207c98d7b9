import { useComputed, useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { askMove } from "../app/moving";
import type { App } from "../app/panel";
import { isEmbed } from "../embed";
import { messageOf } from "../errors";
import type { Exit, Place } from "../protocol/map";
import type { Move } from "../protocol/moving";
import { Caption } from "./Caption";
import type { Camera } from "./camera";
import { Drawing } from "./Drawing";
import { Legend } from "./Legend";
import type { MapModel } from "./model";
import { NoteDialog } from "./NoteDialog";
import { OverviewDialog } from "./OverviewDialog";
import { type Query, RoomList } from "./RoomList";
import { Roster } from "./Roster";
import type { Spoilers } from "./spoilers";
import { describeExit } from "./stubs";
import { Toolbar } from "./Toolbar";
import type { Walker } from "./walker";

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
  const overviewShown = useSignal(false);
  const noted = useSignal<Place | null>(null);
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

  /** A blocked way may have been the death of the player, so it is tried again only when asked. */
  function chooseExit(exit: Exit, from: Place): void {
    const run = () => walker.walkTo(from, exit.motion);
    if (exit.state === "untried") run();
    else
      walker.outcome.value = { text: describeExit(exit, from), offer: { label: "Try again", run } };
  }

  const takesNote = (place: Place) => !whole && !isEmbed && place.kind !== "dark";
  function writeNote(place: Place): void {
    if (takesNote(place)) noted.value = place;
  }

  /** With spoilers, it is the discs that are to be seen, beside the source. */
  function showAll(): void {
    if (!chart || !camera.value) return;
    if (whole || camera.value.canShow(chart.places)) camera.value.showAll(chart.places);
    else overviewShown.value = true;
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

  const error = model.error.value || spoilers.error.value;
  return (
    <div class={error && !chart ? "map none" : "map"} ref={root}>
      <Progress model={model} />
      {chart && (
        <Toolbar {...{ app, chart, spoilers, legendShown, query, showAll }} camera={camera.value} />
      )}
      <div class="map-body">
        {chart?.places.length ? (
          <Drawing
            {...{ app, walker, chart, camera, pointed, choose, chooseExit, writeNote, showAll }}
            spoilers={whole && spoilers}
            visited={visited.value}
          />
        ) : (
          <p class="map-empty">
            {error || (chart ? "The map draws itself as you explore." : "Drawing the map…")}
          </p>
        )}
        {atlas && query.value && (
          <RoomList {...{ spoilers, atlas, query, move }} close={closeList} />
        )}
        {chart && legendShown.value && <Legend spoilers={whole !== null} />}
      </div>
      {explored && Boolean(chart?.places.length) && (
        <Caption
          walker={walker}
          chart={explored}
          pointed={pointed}
          takesNote={takesNote}
          writeNote={writeNote}
        >
          {spoilers.error.value ||
            (whole && (
              <Roster
                spoilers={spoilers}
                find={(place, isPlayer) => camera.value?.centreOn(place, isPlayer)}
              />
            ))}
        </Caption>
      )}
      {noted.value && (
        <NoteDialog
          controller={app.controller}
          place={noted.value}
          close={() => {
            noted.value = null;
          }}
        />
      )}
      {chart && overviewShown.value && (
        <OverviewDialog
          chart={chart}
          close={(place) => {
            overviewShown.value = false;
            if (place) camera.value?.centreOn(place, place.id === chart.here);
            pointed.value = place?.id ?? null;
          }}
        />
      )}
    </div>
  );
}

function Progress({ model: { progress } }: { model: MapModel }) {
  if (progress.value === null) return null;
  return <progress class="map-progress" aria-label="Drawing the map" value={progress.value} />;
}
