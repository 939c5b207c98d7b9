/** Turns ways into the passages that are drawn: one for each pair of places, with two ends. */
import type { Place, Way } from "../protocol/map";
import { curve, Obstacles } from "./curves";
import {
  along,
  COMPASS_PORTS,
  centre,
  distance,
  dot,
  type Port,
  SPARE_PORTS,
  towards,
  unit,
} from "./geometry";
import type { Drawn } from "./places";
import { isTagged, type PlacedStub, type Stub, stubOfWay, stubsOfExits } from "./stubs";

export interface End {
  readonly place: Place;
  /** The ways that leave by this end. Empty if the passage was only walked the other way. */
  readonly ways: readonly Way[];
  /** In the drawing's coordinates. */
  readonly port: Port;
}

export interface Passage {
  readonly key: string;
  /** The `pairKey` of its places. */
  readonly pair: string;
  readonly ends: readonly [End, End];
  /** The word of a magic passage, which is drawn as a tag at each end. */
  readonly magicWord: string | null;
  /** Path data. With no magic word and no line, the same letter is drawn at each end. */
  readonly line: string | null;
  readonly letter: string;
  /** It skips rooms, by a word such as BEDQUILT. */
  readonly shortcut: boolean;
}

export function pairKey(a: number, b: number): string {
  return a < b ? `${a}-${b}` : `${b}-${a}`;
}

/** The lines between places and the tags beside them, which share each place's ports. */
export function layOut(chart: Drawn): { passages: Passage[]; stubs: PlacedStub[] } {
  const byId = new Map(chart.places.map((place) => [place.id, place]));
  const stubs = stubsOfExits(chart, byId);
  const lines = chart.ways.filter((way) => {
    const [start, end] = [byId.get(way.start), byId.get(way.end)];
    if (!start || !end || !isTagged(way, start, end)) return true;
    stubs.push(stubOfWay(way, start, end));
    return false;
  });
  const ports = new Ports([
    ...chart.ways,
    ...chart.exits.filter(({ state }) => state !== "closed"),
  ]);
  return {
    passages: passagesOf(byId, lines, ports),
    stubs: stubs.map((stub) => ({ ...stub, port: placed(stub.place, ports.takeFor(stub)) })),
  };
}

function passagesOf(
  byId: ReadonlyMap<number, Place>,
  ways: readonly Way[],
  ports: Ports,
): Passage[] {
  const groups = new Map<string, Way[]>();
  for (const way of ways) {
    const key = pairKey(way.start, way.end) + (way.magic ? "*" : "");
    groups.set(key, [...(groups.get(key) ?? []), way]);
  }
  const obstacles = new Obstacles([...byId.values()]);
  let letters = 0;

  return [...groups].flatMap(([key, group]) => {
    const [first] = group;
    const [a, b] = [byId.get(first?.start ?? 0), byId.get(first?.end ?? 0)];
    if (!first || !a || !b) return [];
    const forth = group.filter((way) => way.start === a.id);
    const back = group.filter((way) => way.start === b.id);
    const magicWord = group.find((way) => way.magic)?.forward?.word ?? null;

    let best: { from: Port; to: Port; line: string | null } | undefined;
    search: for (const from of ports.choices(a, forth, b, magicWord, obstacles)) {
      for (const to of ports.choices(b, back, a, magicWord, obstacles)) {
        const line = magicWord ? null : curve(placed(a, from), placed(b, to), obstacles);
        if (line || !best) best = { from, to, line };
        if (line || magicWord) break search;
      }
    }
    if (!best) return [];
    ports.take(a, best.from);
    ports.take(b, best.to);
    const ends = [
      { place: a, ways: forth, port: placed(a, best.from) },
      { place: b, ways: back, port: placed(b, best.to) },
    ] as const;
    const letter = best.line || magicWord ? "" : letterFor(letters++);
    const shortcut = !magicWord && distance(a, b) > 1.5 && group.every(hasNoDirection);
    return { shortcut, key, pair: pairKey(a.id, b.id), ends, magicWord, line: best.line, letter };
  });
}

const hasNoDirection = (way: Way) => way.forward !== null && !way.bearing && !way.climb;

function placed(place: Place, { at, out }: Port): Port {
  return { at: along(centre(place), at), out };
}

/** a to z, then a2 and so on. Capitals would be read as directions. */
function letterFor(index: number): string {
  const round = Math.floor(index / 26);
  return String.fromCharCode(97 + (index % 26)) + (round ? round + 1 : "");
}

const ALL_PORTS = [...Object.values(COMPASS_PORTS), ...SPARE_PORTS];
const TRIES = 3;

/** Shares out the ports of each place. A compass port is reserved for the way on that bearing. */
class Ports {
  private readonly taken = new Map<number, Set<Port>>();

  constructor(ways: readonly Pick<Way, "start" | "bearing">[]) {
    for (const way of ways) if (way.bearing) this.of(way.start).add(COMPASS_PORTS[way.bearing]);
  }

  take(place: Place, port: Port): void {
    this.of(place.id).add(port);
  }

  /** A tag is wide, and lies best above or below its room: above, if it leads up. */
  takeFor({ place, bearing, climb, label }: Stub): Port {
    const taken = this.of(place.id);
    const score = ({ out }: Port) => Math.abs(out.y) * 2 - out.y * climb;
    const spare = SPARE_PORTS.filter((port) => !taken.has(port)).sort(
      (a, b) => score(b) - score(a),
    );
    const isSecondDoor = /^[A-Z]+\d/.test(label);
    const port =
      (bearing && !isSecondDoor ? COMPASS_PORTS[bearing] : spare[0]) ??
      ALL_PORTS.find((each) => !taken.has(each)) ??
      COMPASS_PORTS.southeast;
    taken.add(port);
    return port;
  }

  /** The best first. */
  choices(
    place: Place,
    ways: readonly Way[],
    other: Place,
    magicWord: string | null,
    obstacles: Obstacles,
  ): Port[] {
    const facing = (port: Port) => {
      const { at, out } = placed(place, port);
      const ahead = towards(at, centre(other));
      return dot(out, unit(ahead)) - distance(at, centre(other)) / 100;
    };
    const bearings = ways.flatMap((way) => (way.bearing ? COMPASS_PORTS[way.bearing] : []));
    if (bearings.length > 0) return bearings.sort((a, b) => facing(b) - facing(a));

    // A tag is wide, and lies best above or below its room.
    const fitting = magicWord ? SPARE_PORTS.filter(({ out }) => out.y) : ALL_PORTS;
    const free = fitting.filter((port) => !this.of(place.id).has(port));
    const hasRoom = (port: Port) => {
      const { at, out } = placed(place, port);
      return obstacles.covers(along(at, out, 70)) ? 0 : 1;
    };
    const score = magicWord ? hasRoom : facing;
    return (free.length > 0 ? free : [...fitting])
      .sort((a, b) => score(b) - score(a))
      .slice(0, TRIES);
  }

  private of(id: number): Set<Port> {
    const ports = this.taken.get(id) ?? new Set();
    this.taken.set(id, ports);
    return ports;
  }
}
