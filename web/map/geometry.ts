/** Sizes and vectors in the drawing's own pixels. Its y runs down. */
import type { Bearing, Place } from "../protocol/map";

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box extends Point {
  readonly width: number;
  readonly height: number;
}

export const CELL = { width: 188, height: 122 };
export const ROOM = { width: 128, height: 64 };

/** Where a passage meets a room: from its centre, and which way is out. */
export interface Port {
  readonly at: Point;
  readonly out: Point;
}

const CORNER_CUT = 2; // the corners are round

function port(x: number, y: number): Port {
  const out = { x: Math.trunc(x) * 1.03, y: Math.trunc(y) };
  const cut = out.x && out.y ? CORNER_CUT : 0;
  return {
    at: { x: x * (ROOM.width / 2 - cut), y: y * (ROOM.height / 2 - cut) },
    out: unit(out),
  };
}

export const COMPASS_PORTS: Readonly<Record<Bearing, Port>> = {
  north: port(0, -1),
  east: port(1, 0),
  south: port(0, 1),
  west: port(-1, 0),
  northeast: port(1, -1),
  southeast: port(1, 1),
  southwest: port(-1, 1),
  northwest: port(-1, -1),
};

/** For passages that have no bearing, so that they are not taken for ones that do. */
export const SPARE_PORTS: readonly Port[] = [-1, 1].flatMap((side) => [
  port(0.52, side),
  port(-0.52, side),
  port(side, 0.52),
  port(side, -0.52),
]);

export function centre(place: Point): Point {
  return { x: place.x * CELL.width, y: -place.y * CELL.height };
}

export function along(from: Point, direction: Point, length = 1): Point {
  return { x: from.x + direction.x * length, y: from.y + direction.y * length };
}

export function towards(from: Point, to: Point): Point {
  return along(to, from, -1);
}

export function distance(from: Point, to: Point): number {
  return Math.hypot(to.x - from.x, to.y - from.y);
}

export function unit({ x, y }: Point): Point {
  const length = Math.hypot(x, y) || 1;
  return { x: x / length, y: y / length };
}

export function dot(a: Point, b: Point): number {
  return a.x * b.x + a.y * b.y;
}

/** The box that holds these places, with room for their passages. */
export function extent(places: readonly Place[]): Box {
  const [xs, ys] = [places.map((p) => centre(p).x), places.map((p) => centre(p).y)];
  const [marginX, marginY] = [CELL.width * 0.72, CELL.height * 0.72];
  const [x, y] = [Math.min(...xs) - marginX, Math.min(...ys) - marginY];
  return { x, y, width: Math.max(...xs) + marginX - x, height: Math.max(...ys) + marginY - y };
}
