import assert from "node:assert/strict";
import { test } from "node:test";
import { course } from "../../web/map/overview";
import { type Link, pack } from "../../web/map/packing";
import { layOut } from "../../web/map/passages";
import type { Place, Way } from "../../web/protocol/map";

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
  const places = Array.from({ length: 24 }, (_, n) => ({ x: (n * 7) % 23, y: Math.floor(n / 4) }));
  const cells = pack(places, chain(24), 6, 4);
  assert.equal(new Set(cells.map(({ x, y }) => `${x},${y}`)).size, 24);
  assert.ok(cells.every(({ x, y }) => x >= 0 && x < 6 && y >= 0 && y < 4));
  assert.deepEqual(pack(places, chain(24), 6, 4), cells);
});

test("a line goes round a room that it does not join", () => {
  const [from, to] = [
    { x: 0, y: 0 },
    { x: 2, y: 0 },
  ];
  assert.deepEqual(course(from, to, [from, to, { x: 1, y: 1 }]), [from, to]);
  const round = course(from, to, [from, to, { x: 1, y: 0 }]);
  assert.deepEqual(
    round.map(({ y }) => y),
    [0, 0.5, 0.5, 0.5, 0],
  );
});

test("in a maze, only a passage straight to the next cell is a line, and the rest are tags", () => {
  const place = (id: number, x: number, number: number | null): Place => ({
    ...{ id, x, y: 0, number, name: `Maze ${id}`, things: [], rooms: [], note: "" },
    kind: number === null ? "maze" : "room",
  });
  const way = (end: number, bearing: Way["bearing"], climb = 0): Way => ({
    ...{ start: 1, end, bearing, climb, magic: false, unreliable: false, reversible: false },
    forward: { word: bearing ?? "down", command: "" },
    back: null,
  });
  const { passages, stubs } = layOut({
    places: [place(1, 0, 1), place(2, 1, 2), place(3, -1, null)],
    ways: [way(2, "east"), way(2, "north"), way(2, null, -1), way(3, "west")],
    exits: [],
    here: 1,
  });
  assert.deepEqual(
    passages.map(({ pair }) => pair),
    ["1-2"],
  );
  assert.deepEqual(
    stubs.map(({ label, port }) => [label, port.out.x, port.out.y].join(" ")),
    ["#2 0 -1", "D#2 0 1", "#? -1 0"],
  );
});
