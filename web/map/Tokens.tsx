/**
 * The player and the wanderers, on top of the drawing. They keep their size at any zoom, and one
 * that is out of view waits at the edge, in its direction.
 */
import { useRef } from "preact/hooks";
import type { Place } from "../protocol/map";
import type { Camera, Viewport } from "./camera";
import { pair } from "./curves";
import { centre, distance, type Point, ROOM } from "./geometry";
import type { Figure, Spoilers } from "./spoilers";

const RADIUS = 9;
const PITCH = 2 * RADIUS + 3;
const MARGIN = RADIUS + 3;

export function Tokens({ spoilers, camera }: { spoilers: Spoilers; camera: Camera }) {
  const viewport = camera.viewport.value;
  const before = useRef(viewport);
  // They glide from room to room, but must not lag behind the map when that is what moves.
  const glides = before.current === viewport;
  before.current = viewport;

  const placed = spoilers.figures.value.flatMap((figure) => {
    const place = spoilers.placeOf(figure.room);
    return place ? { figure, place } : [];
  });
  const taken: Point[] = [];
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: the caption has the same as buttons
    <g class={glides ? "map-tokens glides" : "map-tokens"} aria-hidden="true">
      {placed.map(({ figure, place }) => {
        const company = placed.filter((other) => other.place === place).map(({ figure }) => figure);
        const offset = offsetOf(company.indexOf(figure), company.length, viewport);
        const { at, away } = position(place, offset, viewport, taken);
        taken.push(at);
        return (
          // biome-ignore lint/a11y/noStaticElementInteractions: as above
          <g
            key={figure.name}
            class={away ? "away" : undefined}
            style={{ translate: `${pair(at).replace(",", "px ")}px` }}
            onClick={() => camera.centreOn(place, figure.isPlayer)}
          >
            <title>{`${figure.name}: ${spoilers.nameOf(figure.room)}`}</title>
            {away && <circle class="map-halo" r={RADIUS + 3} />}
            <Token figure={figure} />
          </g>
        );
      })}
    </g>
  );
}

export function Token({ figure }: { figure: Pick<Figure, "mark" | "isPlayer" | "chasing"> }) {
  const { mark, isPlayer, chasing } = figure;
  return (
    <g class={`map-token${isPlayer ? " player" : chasing ? " chasing" : ""}`}>
      <circle r={RADIUS} />
      {isPlayer ? (
        <path d="M0,-5.6a2.5,2.5 0 0 1 0,5a2.5,2.5 0 0 1 0,-5M-4.6,5.2a4.6,4.6 0 0 1 9.2,0z" />
      ) : (
        <text y={3.9}>{mark}</text>
      )}
    </g>
  );
}

/** A crowd stands in rows that are about as wide as the room. */
function offsetOf(index: number, count: number, { transform }: Viewport): Point {
  const perRow = Math.max(3, Math.ceil((ROOM.width * transform.k) / PITCH));
  const row = Math.floor(index / perRow);
  const inRow = Math.min(perRow, count - row * perRow);
  return { x: ((index % perRow) - (inRow - 1) / 2) * PITCH, y: -row * PITCH - RADIUS / 2 };
}

/** So far from the middle of its room's top edge; and then clear of those that are `taken`. */
function position(place: Place, offset: Point, viewport: Viewport, taken: readonly Point[]) {
  const { transform, width, height } = viewport;
  const { x, y } = centre(place);
  const [left, top] = transform.apply([x, y - ROOM.height / 2]);
  const [dx, dy] = [left + offset.x - width / 2, top + offset.y - height / 2];
  const [across, down] = [
    Math.abs(dx) / (width / 2 - MARGIN),
    Math.abs(dy) / (height / 2 - MARGIN),
  ];
  const beyond = Math.max(1, across, down);
  let at = { x: width / 2 + dx / beyond, y: height / 2 + dy / beyond };
  const onSide = beyond > 1 && across > down;
  const step = onSide ? { x: 0, y: dy > 0 ? -3 : 3 } : { x: dx > 0 ? -3 : 3, y: 0 };
  while (taken.some((other) => distance(other, at) < PITCH - 1)) {
    at = { x: at.x + step.x, y: at.y + step.y };
  }
  const [, middle] = transform.apply([x, y]);
  return { at, away: left < 0 || left > width || middle < 0 || middle > height };
}
