/**
 * Packs a map's places into a small grid, keeping neighbours together and on their bearings.
 *
 * It is simulated annealing, with dice of its own, so that a map always packs alike.
 */
import type { Point } from "./geometry";

export interface Link {
  /** Indexes of places. */
  readonly ends: readonly [number, number];
  /** From 0 to 1: how much its length and bearing matter. */
  readonly weight: number;
}

/** What each fault costs, in cells of a line's length. */
const OFF_BEARING = 2.2;
const THROUGH_PLACE = 2.5;
const CROSSING = 1.2;
/** Such a line runs under the corners of rooms that it does not join. */
const OBLIQUE = 1.2;
const ASTRAY = 0.2;
const TRIES_PER_PLACE = 1200;
/** The page is frozen while it packs, so a larger map is packed less well rather than for longer. */
const MOST_TRIES = 120_000;
const [HOT, COLD] = [3, 0.08];

/** The places' `y` runs down, as the rows do. There must be a cell for each. */
export function pack(
  places: readonly Point[],
  links: readonly Link[],
  columns: number,
  rows: number,
): Point[] {
  const [across, down] = [spread(places, "x", columns), spread(places, "y", rows)];
  const homes = places.map(({ x, y }) => ({ x: across(x), y: down(y) }));
  const grid = new Grid(places, links, homes, columns, rows);
  const random = dice();
  const tries = Math.min(TRIES_PER_PLACE * places.length, MOST_TRIES);
  for (let n = 0; n < tries; n++) {
    const heat = HOT * (COLD / HOT) ** (n / tries);
    const index = n % places.length;
    const near = (at: number, size: number) =>
      Math.min(size - 1, Math.max(0, at + Math.floor(random() * 5) - 2));
    const from = grid.cellOf(index);
    const cost = grid.move(index, { x: near(from.x, columns), y: near(from.y, rows) });
    if (cost > -heat * Math.log(random())) grid.move(index, from);
  }
  return places.map((_, index) => grid.cellOf(index));
}

/** Gives crowded rows or columns more room, and empty ones none. */
function spread(places: readonly Point[], axis: keyof Point, size: number) {
  const sorted = places.map((place) => place[axis]).sort((a, b) => a - b);
  return (at: number) =>
    ((sorted.indexOf(at) + sorted.lastIndexOf(at) + 1) / 2 / sorted.length) * size - 0.5;
}

/** Park and Miller's minimal standard. */
function dice(): () => number {
  let state = 1;
  return () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
}

const ORIGIN: Point = { x: 0, y: 0 };

/** Knows what stands on each point of the grid, in half cells, and what a move would cost. */
class Grid {
  private readonly cells: Point[] = [];
  private readonly occupants: Int32Array;
  private readonly lines: Float64Array;
  private readonly linksOf: Link[][];

  constructor(
    private readonly places: readonly Point[],
    links: readonly Link[],
    private readonly homes: readonly Point[],
    private readonly columns: number,
    rows: number,
  ) {
    this.occupants = new Int32Array(4 * columns * rows).fill(-1);
    this.lines = new Float64Array(4 * columns * rows);
    this.linksOf = places.map((_, index) => links.filter(({ ends }) => ends.includes(index)));
    const free = Array.from({ length: columns * rows }, (_, n) => ({
      x: n % columns,
      y: Math.floor(n / columns),
    }));
    homes.forEach((home, index) => {
      const distances = free.map(({ x, y }) => Math.hypot(x - home.x, y - home.y));
      this.cells.push(...free.splice(distances.indexOf(Math.min(...distances)), 1));
      this.stand(index, 1);
    });
    for (const link of links) this.draw(link, 1);
  }

  cellOf(index: number): Point {
    return this.cells[index] ?? ORIGIN;
  }

  /** Whatever is there takes the old cell. Returns how much worse the grid has become. */
  move(index: number, to: Point): number {
    const other = this.occupants[this.point(2 * to.x, 2 * to.y)] ?? -1;
    if (other === index) return 0;
    const links = this.linksOf[index] ?? [];
    const more = this.linksOf[other]?.filter((link) => !links.includes(link)) ?? [];
    let cost = 0;
    for (const link of links) cost -= this.draw(link, -1);
    for (const link of more) cost -= this.draw(link, -1);
    cost -= this.stand(index, -1) + this.stand(other, -1);
    if (other >= 0) this.cells[other] = this.cellOf(index);
    this.cells[index] = to;
    cost += this.stand(index, 1) + this.stand(other, 1);
    for (const link of links) cost += this.draw(link, 1);
    for (const link of more) cost += this.draw(link, 1);
    return cost;
  }

  /** Puts a place down or takes it up, and returns what it costs there. */
  private stand(index: number, sign: 1 | -1): number {
    if (index < 0) return 0;
    const [{ x, y }, home] = [this.cellOf(index), this.homes[index] ?? ORIGIN];
    const point = this.point(2 * x, 2 * y);
    this.occupants[point] = sign > 0 ? index : -1;
    return THROUGH_PLACE * (this.lines[point] ?? 0) + ASTRAY * length(x - home.x, y - home.y);
  }

  /** The same for a line. */
  private draw({ ends, weight }: Link, sign: 1 | -1): number {
    const [from, to] = [this.cellOf(ends[0]), this.cellOf(ends[1])];
    const [a, b] = [this.places[ends[0]] ?? ORIGIN, this.places[ends[1]] ?? ORIGIN];
    const [dx, dy, east, south] = [to.x - from.x, to.y - from.y, b.x - a.x, b.y - a.y];
    const cosine = (dx * east + dy * south) / length(dx, dy) / length(east, south);
    let cost = length(dx, dy) + (isStraight(dx, dy) ? 0 : OBLIQUE) + OFF_BEARING * (1 - cosine);
    const steps = 2 * Math.max(Math.abs(dx), Math.abs(dy));
    for (let step = 1; step < steps; step++) {
      const part = (2 * step) / steps;
      const point = this.point(
        Math.round(2 * from.x + dx * part),
        Math.round(2 * from.y + dy * part),
      );
      const others = (this.lines[point] ?? 0) - (sign < 0 ? weight : 0);
      this.lines[point] = others + (sign > 0 ? weight : 0);
      cost += CROSSING * others + (this.occupants[point] === -1 ? 0 : THROUGH_PLACE);
    }
    return weight * cost;
  }

  private point(x: number, y: number): number {
    return y * 2 * this.columns + x;
  }
}

const isStraight = (x: number, y: number) => x * y === 0 || Math.abs(x) === Math.abs(y);
const length = (x: number, y: number) => Math.sqrt(x * x + y * y);
