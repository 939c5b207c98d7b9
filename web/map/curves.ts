/** A line from one port to another that keeps clear of every room. */
import type { Place } from "../protocol/map";
import { along, CELL, distance, type Point, type Port, ROOM, towards, unit } from "./geometry";

/** A longer line is harder to follow than a pair of letters. */
const LONGEST = 4.6 * CELL.width;
/** A line runs straight for this far from a room, under its marks. */
export const STEM = 15;
const CLEARANCE = 6;
const SAMPLE_EVERY = 14;
const HANDLES = [0, 30, 60, 110];
const BOWS = [0, 0.35, -0.35, 0.55, -0.55, 0.8, -0.8, 1.1, -1.1, 1.5, -1.5];

type Cubic = readonly [Point, Point, Point, Point];

export class Obstacles {
  private readonly cells: Set<string>;

  constructor(places: readonly Place[]) {
    this.cells = new Set(places.map(({ x, y }) => `${x},${-y}`));
  }

  covers({ x, y }: Point): boolean {
    const [column, row] = [Math.round(x / CELL.width), Math.round(y / CELL.height)];
    return (
      Math.abs(x - column * CELL.width) < ROOM.width / 2 + CLEARANCE &&
      Math.abs(y - row * CELL.height) < ROOM.height / 2 + CLEARANCE &&
      this.cells.has(`${column},${row}`)
    );
  }
}

/** SVG path data, or null if no simple curve will do. The simplest are tried first. */
export function curve(from: Port, to: Port, obstacles: Obstacles): string | null {
  const [start, end] = [along(from.at, from.out, STEM), along(to.at, to.out, STEM)];
  const span = distance(start, end);
  if (span > LONGEST) return null;
  const forward = unit(towards(start, end));
  const aside = { x: -forward.y, y: forward.x };

  for (const bow of BOWS) {
    for (const extra of HANDLES) {
      const handle = Math.min(span / 3, 26) + extra;
      const [first, last] = [along(start, from.out, handle), along(end, to.out, handle)];
      const middle = along(along(start, forward, span / 2), aside, bow * CELL.height);
      const pieces: Cubic[] = bow
        ? [
            [start, first, along(middle, forward, -span / 3), middle],
            [middle, along(middle, forward, span / 3), last, end],
          ]
        : [[start, first, last, end]];
      if (pieces.every((piece) => isClear(piece, obstacles))) {
        const bends = pieces.map(([, ...points]) => `C${points.map(pair).join(" ")}`);
        return `M${pair(from.at)}L${pair(start)}${bends.join("")}L${pair(to.at)}`;
      }
    }
  }
  return null;
}

export function pair({ x, y }: Point): string {
  return `${+x.toFixed(1)},${+y.toFixed(1)}`;
}

function isClear([a, b, c, d]: Cubic, obstacles: Obstacles): boolean {
  const samples = Math.ceil((distance(a, b) + distance(b, c) + distance(c, d)) / SAMPLE_EVERY);
  for (let sample = 1; sample < samples; sample++) {
    const t = sample / samples;
    const s = 1 - t;
    const at = (axis: keyof Point) =>
      s ** 3 * a[axis] + 3 * s * t * (s * b[axis] + t * c[axis]) + t ** 3 * d[axis];
    if (obstacles.covers({ x: at("x"), y: at("y") })) return false;
  }
  return true;
}
