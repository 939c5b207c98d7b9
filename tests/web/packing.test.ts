import assert from "node:assert/strict";
import { test } from "node:test";
import { type Link, pack } from "../../web/map/packing";

const chain = (count: number): Link[] =>
  Array.from({ length: count - 1 }, (_, n) => ({ ends: [n, n + 1], weight: 1 }));

test("rooms that lie far apart are drawn together, on their bearings", () => {
  const places = [0, 9, 20].map((x) => ({ x, y: 0 })).concat({ x: 20, y: 7 });
  const cells = pack(places, chain(4), 3, 2);
  assert.deepEqual(
    cells.map(({ x, y }) => `${x},${y}`),
    ["0,0", "1,0", "2,0", "2,1"],
  );
});

test("each room has a cell of its own, even in a full grid, and the same one each time", () => {
  const places = Array.from({ length: 60 }, (_, n) => ({ x: (n * 7) % 23, y: Math.floor(n / 4) }));
  const cells = pack(places, chain(60), 6, 10);
  assert.equal(new Set(cells.map(({ x, y }) => `${x},${y}`)).size, 60);
  assert.ok(cells.every(({ x, y }) => x >= 0 && x < 6 && y >= 0 && y < 10));
  assert.deepEqual(pack(places, chain(60), 6, 10), cells);
});
