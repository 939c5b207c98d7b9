/** With spoilers on: rooms as text, with all that is in them and their rows of the travel table. */
import type { Signal } from "@preact/signals";
import { X } from "lucide-preact";
import type { ComponentChildren } from "preact";
import type { Move } from "../protocol/moving";
import type { Atlas, Room, Thing } from "../protocol/spoilers";
import { labelOf, type Spoilers } from "./spoilers";

/** The rooms of one place on the map, or those that a search finds. */
export type Query = { readonly rooms: readonly number[] } | { readonly text: string };

interface Props {
  readonly spoilers: Spoilers;
  readonly atlas: Atlas;
  readonly query: Signal<Query | null>;
  move(move: Partial<Move>): void;
  close(): void;
}

export function RoomList(props: Props) {
  const { spoilers, atlas, query, move, close } = props;
  const asked = query.value ?? { text: "" };
  const text = "text" in asked ? asked.text : "";
  const wanted = text.trim().toUpperCase();
  const has = (...texts: string[]) => texts.some((each) => each.toUpperCase().includes(wanted));
  const things = spoilers.things.value;
  const thingsIn = (room: number) => things.filter(({ rooms }) => rooms.includes(room));

  /** A room that is found by an exit shows only that exit. */
  function found(room: Room): Room | [] {
    if ("rooms" in asked) return asked.rooms.includes(room.number) ? room : [];
    const number = /^\d+$/.test(wanted) ? Number(wanted) : null;
    const names = [room.name, ...thingsIn(room.number).map(({ name }) => name)];
    if (number === null ? has(...names) : number === room.number) return room;
    const exits = room.exits.filter(({ words, end }) =>
      number === null ? has(...words, spoilers.nameOf(end)) : end === number,
    );
    return exits.length > 0 ? { ...room, exits } : [];
  }

  const rooms = atlas.rooms.flatMap(found);
  const elsewhere = Object.entries({
    Carried: things.filter(({ carried }) => carried),
    Nowhere: things.filter(({ carried, rooms }) => !carried && rooms.length === 0),
  })
    .map(([title, all]) => ({ title, some: all.filter(({ name }) => has(title, name)) }))
    .filter(({ some }) => "text" in asked && some.length > 0);

  return (
    <section
      class="map-rooms"
      aria-label="Rooms and things"
      onKeyDown={({ key }) => key === "Escape" && close()}
    >
      <div class="map-rooms-bar">
        <input
          type="search"
          aria-label="Search the rooms"
          placeholder="A room, a thing or a word"
          value={text}
          onInput={({ currentTarget }) => {
            query.value = { text: currentTarget.value };
          }}
        />
        <button type="button" class="quiet" aria-label="Close the list" onClick={close}>
          <X class="icon" aria-hidden="true" />
        </button>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
      <div key={JSON.stringify(asked)} class="map-rooms-list" tabIndex={0}>
        {atlas.problem && <p class="muted">{atlas.problem}</p>}
        {elsewhere.map(({ title, some }) => (
          <Entry key={title} title={title} things={some} move={move} />
        ))}
        {rooms.map((room) => (
          <Entry
            key={room.number}
            title={`${room.number} · ${room.name}`}
            things={thingsIn(room.number)}
            move={move}
          >
            {"rooms" in asked && atlas.canMove && (
              <button type="button" onClick={() => move({ what: 0, where: room.number })}>
                Move here…
              </button>
            )}
            <Exits room={room} {...props} />
          </Entry>
        ))}
        {rooms.length + elsewhere.length === 0 && <p class="muted">Nothing fits that.</p>}
      </div>
    </section>
  );
}

interface EntryProps extends Pick<Props, "move"> {
  readonly title: string;
  readonly things: readonly Thing[];
  readonly children?: ComponentChildren;
}

function Entry({ title, things, move, children }: EntryProps) {
  return (
    <div class="map-room">
      <h2>{title}</h2>
      <ul>
        {things.map((thing) => (
          <li key={thing.number}>
            {labelOf(thing)}
            {thing.movable && (
              <button
                type="button"
                class="quiet"
                aria-label={`Move to… (${thing.name})`}
                onClick={() => move({ what: thing.number })}
              >
                Move to…
              </button>
            )}
          </li>
        ))}
      </ul>
      {children}
    </div>
  );
}

function Exits({ room, spoilers, query }: Props & { room: Room }) {
  if (room.exits.length === 0) return null;
  return (
    <table aria-label={`Exits of ${room.name}`}>
      <tbody>
        {room.exits.map(({ words, end, condition }, index) => (
          <tr key={index}>
            <td>
              <code translate={false}>{words.join(" ") || "(at once)"}</code>
            </td>
            <td>
              {end === null ? (
                "Death"
              ) : (
                <button
                  type="button"
                  class="map-link"
                  onClick={({ currentTarget }) => {
                    // This button is about to go.
                    currentTarget.closest("section")?.querySelector<HTMLElement>(".quiet")?.focus();
                    query.value = { rooms: [end] };
                  }}
                >
                  {spoilers.nameOf(end)}
                </button>
              )}
              {condition && <i class="muted"> {condition}</i>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
