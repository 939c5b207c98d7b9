/** A place in the drawing: its name, and under it its things and its note, as far as they fit. */
import { useMemo } from "preact/hooks";
import type { Place } from "../protocol/map";
import { pair } from "./curves";
import { centre, ROOM } from "./geometry";
import { wrap, wrapList } from "./text-wrap";

const NAME = { size: 12.5, leading: 14 };
const THINGS = { size: 10.5, leading: 12 };
const MAX_LINES = 4;
const TEXT_WIDTH = ROOM.width - 12;

interface Props {
  readonly place: Place;
  readonly here: boolean;
  readonly unvisited: boolean;
  /** Whether Tab stops at this one. The arrow keys reach the others. */
  readonly tabStop: boolean;
  readonly description: string;
}

export function PlaceMark({ place, here, unvisited, tabStop, description }: Props) {
  const things = place.things.join(", ");
  const lines = useMemo(() => layOutText(place), [place.name, things, place.note]);
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button
    <g
      class={`map-place ${place.kind}${unvisited ? " unvisited" : ""}`}
      data-place={place.id}
      transform={`translate(${pair(centre(place))})`}
      role="button"
      tabindex={tabStop ? 0 : -1}
      aria-label={lines.label}
      aria-current={here ? "location" : undefined}
    >
      <title>{`${place.name}. ${unvisited ? "Not visited. " : ""}${description}`.trim()}</title>
      <Frame class="map-focus" grow={5} />
      {place.kind === "maze" && <Frame class="map-frame" grow={3.5} />}
      <Frame class="map-frame" grow={0} />
      <text class="map-name" font-size={NAME.size}>
        {lines.name}
      </text>
      {things && (
        <text class="map-things" font-size={THINGS.size}>
          {" "}
          {lines.things}
        </text>
      )}
      {place.note && (
        <text class="map-note" font-size={THINGS.size}>
          {" "}
          {lines.note}
        </text>
      )}
    </g>
  );
}

function Frame({ grow, ...rest }: { class: string; grow: number }) {
  const [width, height] = [ROOM.width + 2 * grow, ROOM.height + 2 * grow];
  return (
    <rect {...rest} x={-width / 2} y={-height / 2} width={width} height={height} rx={7 + grow} />
  );
}

function layOutText({ name, things, note }: Place) {
  const family = getComputedStyle(document.body).fontFamily;
  const names = wrap(
    name,
    `600 ${NAME.size}px ${family}`,
    TEXT_WIDTH,
    MAX_LINES - (things.length > 0 ? 1 : 0) - (note ? 1 : 0),
  );
  const listed = wrapList(
    things,
    `${THINGS.size}px ${family}`,
    TEXT_WIDTH,
    MAX_LINES - names.length - (note ? 1 : 0),
  );
  const noted = wrap(
    note.replace(/\s+/g, " "),
    `italic ${THINGS.size}px ${family}`,
    TEXT_WIDTH,
    MAX_LINES - names.length - listed.length,
  );
  const nameHeight = names.length * NAME.leading;
  const top = -(nameHeight + (listed.length + noted.length) * THINGS.leading) / 2;
  const spans = (lines: string[], from: number, leading: number) =>
    lines.map((line, index) => (
      <tspan key={index} x={0} y={from + (index + 0.8) * leading}>
        {line}
      </tspan>
    ));
  return {
    label: [...names, ...listed, ...noted].map((line) => line.trim()).join(" "),
    name: spans(names, top, NAME.leading),
    things: spans(listed, top + nameHeight + 1, THINGS.leading),
    note: spans(noted, top + nameHeight + 1 + listed.length * THINGS.leading, THINGS.leading),
  };
}
