/** With spoilers on: who is where, and which things the last step moved. Each finds its room. */
import type { Place } from "../protocol/map";
import type { Spoilers } from "./spoilers";
import { Token } from "./Tokens";

const SHOWN_THINGS = 3;

interface Props {
  readonly spoilers: Spoilers;
  find(place: Place, isPlayer: boolean): void;
}

export function Roster({ spoilers, find }: Props) {
  const figures = spoilers.figures.value;
  const things = spoilers.movedThings.value;
  return (
    <ul class="map-roster" aria-label="Who is where">
      {figures.map((figure) => {
        const { name, room, chasing, moved, isPlayer } = figure;
        const place = spoilers.placeOf(room);
        const withPlayer = !isPlayer && room !== null && room === figures[0]?.room;
        const who = `${name}${chasing ? ", following you" : ""}: `;
        return (
          <li key={name} class={moved ? "moved" : undefined}>
            <button
              type="button"
              class="quiet"
              title={who + spoilers.nameOf(room)}
              disabled={!place}
              onClick={() => place && find(place, isPlayer)}
            >
              <svg viewBox="-10 -10 20 20" aria-hidden="true">
                <Token figure={figure} />
              </svg>
              <span class="visually-hidden">{who}</span>
              <span>{withPlayer ? "with you" : spoilers.nameOf(room)}</span>
            </button>
          </li>
        );
      })}
      {things.slice(0, SHOWN_THINGS).map(({ number, name, carried, rooms }) => (
        <li key={number} class="moved thing">
          {name} → {carried ? "carried" : spoilers.nameOf(rooms[0] ?? null)}
        </li>
      ))}
      {things.length > SHOWN_THINGS && (
        <li class="moved thing">and {things.length - SHOWN_THINGS} more</li>
      )}
      {figures.length === 1 && things.length === 0 && (
        <li class="thing muted">Choose a room for its things and exits.</li>
      )}
    </ul>
  );
}
