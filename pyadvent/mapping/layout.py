"""Cells of a grid for places, given out one at a time and never changed.

A place that is in the program's plan gets its cell there. Any other gets the free cell with the
lowest cost: near to where it was entered from, on the right bearing, with a clear line between.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import acos, dist, hypot

from pyadvent.mapping.compass import STEPS, Bearing, Cell

REACH = 4  # how many cells away to look for a free one, at first
ISLAND_GAP = 3  # rows between the map and a place that no passage leads to

# What each fault costs, in cells of distance.
OFF_BEARING = 5.0  # a radian
OFF_SLOPE = 0.8  # a radian, for a passage that only goes up or down
THROUGH_PLACE = 5.0
ACROSS_PASSAGE = 2.0
ON_PASSAGE = 5.0
NEIGHBOUR = 0.45
IN_OTHER_MAZE = 4.0

_SLOPES = {1: (-1, 1), -1: (1, -1)}  # stairs are drawn diagonally, so N, E, S and W stay free


class Layout:
    def __init__(self, reserved: Iterable[Cell]) -> None:
        self._reserved = frozenset(reserved)
        self._taken = set(self._reserved)
        self._lines: set[Cell] = set()  # the points that passages cross, in half cells
        self._south = min((y for _, y in self._reserved), default=0)

    def island(self, near: Cell) -> Cell:
        """A cell with room to grow, south of all the others."""
        return self._take((near[0], self._south - ISLAND_GAP) if self._taken else (0, 0))

    def beside(self, origin: Cell, heading: Bearing | None, climb: int) -> Cell:
        step = STEPS[heading] if heading else _SLOPES.get(climb)
        if heading and step:
            next_door = origin[0] + step[0], origin[1] + step[1]
            if next_door not in self._taken and _doubled(next_door) not in self._lines:
                return self._take(next_door)
        reach = REACH
        while not (free := [cell for cell in _around(origin, reach) if cell not in self._taken]):
            reach *= 2
        strictness = OFF_BEARING if heading else OFF_SLOPE
        return self._take(min(free, key=lambda cell: self._cost(origin, cell, step, strictness)))

    def below(self, top: Cell, others: list[Cell], wanted: tuple[Cell, Bearing] | None) -> Cell:
        """A cell for a room of the maze that began at `top`, nearer to it than to other mazes.

        Its passages twist, so its rooms only keep together: by a `wanted` bearing, if that is free.
        """

        def fits(cell: Cell) -> bool:
            free = cell not in self._taken and _doubled(cell) not in self._lines
            return free and cell[1] < top[1]

        def cost(cell: Cell) -> float:
            distance = dist(cell, top)
            return round(
                distance + IN_OTHER_MAZE * any(dist(cell, o) < distance for o in others), 6
            )

        if wanted:
            (x, y), (east, north) = wanted[0], STEPS[wanted[1]]
            if fits(next_door := (x + east, y + north)) and cost(next_door) < REACH:
                return self._take(next_door)
        reach = REACH
        while not (free := list(filter(fits, _around(top, reach)))):
            reach *= 2
        return self._take(min(free, key=cost))

    def join(self, start: Cell, end: Cell) -> None:
        """Keep later places off the line between two."""
        if max(abs(start[0] - end[0]), abs(start[1] - end[1])) <= REACH:
            self._lines.update(_between(start, end))

    def release(self, cell: Cell) -> None:
        if cell not in self._reserved:
            self._taken.discard(cell)

    def _take(self, cell: Cell) -> Cell:
        self._taken.add(cell)
        self._south = min(self._south, cell[1])
        return cell

    def _cost(self, origin: Cell, cell: Cell, step: Cell | None, strictness: float) -> float:
        x, y = cell
        dx, dy = x - origin[0], y - origin[1]
        cost = distance = hypot(dx, dy)
        if step:
            cosine = (dx * step[0] + dy * step[1]) / distance / hypot(*step)
            cost += strictness * acos(max(-1.0, min(1.0, cosine)))
        if _doubled(cell) in self._lines:
            cost += ON_PASSAGE
        for point in _between(origin, cell):
            if point[0] % 2 == point[1] % 2 == 0 and (point[0] // 2, point[1] // 2) in self._taken:
                cost += THROUGH_PLACE
            elif point in self._lines:
                cost += ACROSS_PASSAGE
        neighbours = sum((x + east, y + north) in self._taken for east, north in STEPS.values())
        return round(cost + NEIGHBOUR * neighbours, 6)  # so that every host breaks ties alike


def _around(centre: Cell, reach: int) -> Iterator[Cell]:
    span = range(reach, -reach - 1, -1)
    return ((centre[0] + dx, centre[1] - dy) for dy in span for dx in span)


def _doubled(cell: Cell) -> Cell:
    return 2 * cell[0], 2 * cell[1]


def _between(start: Cell, end: Cell) -> list[Cell]:
    """The points of the line from one cell to another, without its ends, in half cells."""
    dx, dy = 2 * (end[0] - start[0]), 2 * (end[1] - start[1])
    steps = max(abs(dx), abs(dy))
    x, y = _doubled(start)
    return [(x + round(dx * n / steps), y + round(dy * n / steps)) for n in range(1, steps)]
