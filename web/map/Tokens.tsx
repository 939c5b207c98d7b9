/** The player and the wanderers, on top of their rooms. They keep their size at any zoom. */
import type { ReadonlySignal } from "@preact/signals";
import { pair } from "./curves";
import { centre, type Point, ROOM } from "./geometry";
import type { Figure, Spoilers } from "./spoilers";

const RADIUS = 9;
const PITCH = 2 * RADIUS + 3;

export function Tokens({ spoilers, scale }: { spoilers: Spoilers; scale: ReadonlySignal<number> }) {
  const placed = spoilers.figures.value.flatMap((figure) => {
    const place = spoilers.placeOf(figure.room);
    return place ? { figure, place } : [];
  });
  return (
    // biome-ignore lint/a11y/noAriaHiddenOnFocusable: the caption has the same as buttons
    <g class="map-tokens" aria-hidden="true">
      {placed.map(({ figure, place }) => {
        const company = placed.filter((other) => other.place === place).map(({ figure }) => figure);
        const offset = offsetOf(company.indexOf(figure), company.length, scale.value);
        const { x, y } = centre(place);
        return (
          <g key={figure.name} style={{ translate: `${x}px ${y - ROOM.height / 2}px` }}>
            <g transform={`scale(${1 / scale.value}) translate(${pair(offset)})`}>
              <title>{`${figure.name}: ${spoilers.nameOf(figure.room)}`}</title>
              <Token figure={figure} />
            </g>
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
function offsetOf(index: number, count: number, scale: number): Point {
  const perRow = Math.max(3, Math.ceil((ROOM.width * scale) / PITCH));
  const row = Math.floor(index / perRow);
  const inRow = Math.min(perRow, count - row * perRow);
  return { x: ((index % perRow) - (inRow - 1) / 2) * PITCH, y: -row * PITCH - RADIUS / 2 };
}
