/** The whole map, drawn again to fit a window with every name large enough to read. */
import type { Place, Way } from "../protocol/map";
import { distance, type Point } from "./geometry";
import { type Link, pack } from "./packing";
import { pairKey } from "./passages";
import type { Drawn } from "./places";

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Overview extends Size {
  readonly room: Size;
  readonly fontSize: number;
  readonly rooms: readonly { readonly place: Place; readonly at: Point }[];
  readonly lines: readonly { readonly points: readonly Point[]; readonly kind: string }[];
}

/** A cell that holds two short lines of the smallest type. */
const SMALLEST = { width: 54, height: 37 };
const ASPECT = SMALLEST.width / SMALLEST.height;
const FONT = { smallest: 10, largest: 14 };
/** The share of cells that have a room. Past the greatest, the picture grows taller and scrolls. */
const DENSITY = { wanted: 0.42, greatest: 0.68 };
/** Of a room's box, in cells. */
const HALF_ROOM = 0.4;
/** A line that skips rooms should not pull them together. */
const LOOSE = 0.12;

export function overviewOf(chart: Drawn, window: Size): Overview {
  const { places } = chart;
  const area = (window.width * window.height * DENSITY.wanted) / places.length;
  const wide = Math.max(SMALLEST.width, Math.min(Math.sqrt(area * ASPECT), 3 * SMALLEST.width));
  const columns = Math.max(1, Math.floor(window.width / wide));
  const fitting = Math.floor(window.height / (wide / ASPECT));
  const rows = Math.max(fitting, Math.ceil(places.length / DENSITY.greatest / columns));
  const cell = {
    width: window.width / columns,
    height: Math.max(window.height / rows, SMALLEST.height),
  };

  const links = linksOf(chart);
  const cells = pack(
    places.map(({ x, y }) => ({ x, y: -y })),
    links,
    columns,
    rows,
  );
  const cellOf = (index: number) => cells[index] ?? { x: 0, y: 0 };
  const scaled = ({ x, y }: Point) => ({ x: (x + 0.5) * cell.width, y: (y + 0.5) * cell.height });
  const room = { width: 0.72 * cell.width + 8, height: 0.62 * cell.height + 3 };
  return {
    width: window.width,
    height: rows * cell.height,
    room,
    fontSize: Math.max(FONT.smallest, Math.min(FONT.largest, Math.floor(room.width / 6.4))),
    rooms: places.map((place, index) => ({ place, at: scaled(cellOf(index)) })),
    lines: links.map(({ ends, kind }) => ({
      points: course(cellOf(ends[0]), cellOf(ends[1]), cells).map(scaled),
      kind,
    })),
  };
}

/** A line that ran under another room would seem to join it, so it keeps to the gaps instead. */
export function course(from: Point, to: Point, cells: readonly Point[]): Point[] {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const isUnder = ({ x, y }: Point) => {
    const between = (x - from.x) * (x - to.x) <= 0 && (y - from.y) * (y - to.y) <= 0;
    const aside = Math.abs((x - from.x) * dy - (y - from.y) * dx);
    return between && aside < HALF_ROOM * (Math.abs(dx) + Math.abs(dy));
  };
  if (!cells.some((cell) => cell !== from && cell !== to && isUnder(cell))) return [from, to];
  const [east, south] = [Math.sign(dx) / 2, Math.sign(dy) / 2];
  const beside = (at: number) => Math.abs(at - 0.5); // never off the edge of the grid
  const first = {
    x: east ? from.x + east : beside(from.x),
    y: south ? from.y + south : beside(from.y),
  };
  const last = { x: east ? to.x - east : first.x, y: south ? to.y - south : first.y };
  return [from, first, { x: last.x, y: first.y }, last, to];
}

/** One for each pair of places. Within a maze, only the first way into each. */
function linksOf({ places, ways }: Drawn): (Link & { kind: string })[] {
  const indexes = new Map(places.map(({ id }, index) => [id, index]));
  const links = new Map<string, Link & { kind: string }>();
  const entered = new Set<number>();
  for (const way of ways) {
    const ends = [indexes.get(way.start) ?? 0, indexes.get(way.end) ?? 0] as const;
    const [start, end] = [places[ends[0]], places[ends[1]]];
    if (!start || !end) continue;
    const inMaze = start.number !== null && (end.number !== null || end.kind === "maze");
    if (inMaze && entered.has(end.id)) continue;
    entered.add(end.id);
    const [key, kind] = [pairKey(start.id, end.id), kindOf(way, start, end)];
    const weight = kind === "magic" || kind === "shortcut" ? LOOSE : 1;
    if (weight > (links.get(key)?.weight ?? 0)) links.set(key, { ends, weight, kind });
  }
  // A room that was come upon in a maze is joined to the maze as a whole.
  places.forEach(({ id, number }, index) => {
    if (number === null || index === 0 || entered.has(id)) return;
    const maze = places.findLastIndex(({ kind }, at) => kind === "maze" && at < index);
    if (maze >= 0) links.set(`${id}`, { ends: [maze, index], weight: 0.5, kind: "shortcut" });
  });
  return [...links.values()];
}

function kindOf({ magic, climb, bearing, forward }: Way, start: Place, end: Place): string {
  if (magic) return "magic";
  if (climb) return "climb";
  return forward && !bearing && distance(start, end) > 1.5 ? "shortcut" : "";
}

/** Ever shorter forms of a place's name. */
export function namesOf({ name, number }: Place): string[] {
  const initials = name.replace(
    /\b(north|south|east|west)\b/gi,
    (word) => word[0]?.toUpperCase() ?? "",
  );
  const terse = initials.replace(/ (of|the|in|with|room)\b/g, "");
  const cut = initials.replace(/ (of|in|with|above|near) .*/, "");
  const shortest =
    cut.includes(" ") || /^Maze/.test(cut) ? cut : terse.replace(/^\S+ (?=[A-Z])/, "");
  if (number !== null) return [name, `${cut.replace(/ #\d+$/, "")} #${number}`, `#${number}`];
  return [name, initials, terse, terse.replace(/ (end|side|bank)\b/, ""), shortest];
}
