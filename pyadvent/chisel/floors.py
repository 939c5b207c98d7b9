"""Finds the floors that the walls of a pen map enclose.

A room may stand inside another, which then need not list its walls. So the smaller rooms go first,
and their walls bound the floors of the larger.
"""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from pyadvent.chisel.geometry import Rectangle, flood, reading_order
from pyadvent.chisel.model import MAX_CELLS, Cell, Direction
from pyadvent.chisel.pen_grammar import RoomDraft
from pyadvent.chisel.tokens import MapError


class _Shell(NamedTuple):
    draft: RoomDraft
    walls: set[Cell]
    bounds: Rectangle

    def area(self) -> int:
        west, south, east, north = self.bounds
        return (east - west) * (north - south)

    def surrounds(self, other: "_Shell") -> bool:
        west, south, east, north = other.bounds
        own = self.bounds
        return own.west <= west and east <= own.east and own.south <= south and north <= own.north


class Floors:
    def __init__(self, drafts: list[RoomDraft]) -> None:
        self.by_room: dict[int, set[Cell]] = {}
        self.owners: dict[Cell, int] = {}
        self._walls: dict[Cell, _Shell] = {}
        self._spare = MAX_CELLS
        for shell in sorted(_shells(drafts), key=_Shell.area):
            self._add(shell)

    def _add(self, shell: _Shell) -> None:
        draft, walls, (west, south, east, north) = shell

        def is_open(cell: Cell) -> bool:
            if cell in walls:
                return False
            if not (west < cell[0] < east and south < cell[1] < north):
                raise _not_enclosed(draft, walls)
            if inner := self._walls.get(cell):
                if not shell.surrounds(inner):
                    raise _overlap(draft, inner.draft.number, cell)
                return False
            self._spare -= 1
            if self._spare < 0:
                raise MapError(draft.place, f"a map has at most {MAX_CELLS:,} cells of floor")
            return True

        floor: set[Cell] = set()
        for seed in _seeds(shell):
            if seed not in floor and is_open(seed):
                floor |= flood(seed, is_open)
        if not floor:
            raise _not_enclosed(draft, walls)
        for cells in floor, walls:
            if taken := [cell for cell in cells if cell in self.owners]:
                cell = min(taken, key=reading_order)
                raise _overlap(draft, self.owners[cell], cell)
        self.by_room[draft.number] = floor
        self.owners.update(dict.fromkeys(floor, draft.number))
        self._walls.update(dict.fromkeys(walls, shell))


def _shells(drafts: list[RoomDraft]) -> Iterator[_Shell]:
    numbers = set()
    # Most walls are listed by two rooms.
    spare = 2 * MAX_CELLS
    for draft in drafts:
        if draft.number in numbers:
            raise MapError(draft.place, f"there is already a room {draft.number}")
        if not draft.walls:
            raise MapError(draft.place, f"room {draft.number} has no walls")
        numbers.add(draft.number)
        walls: set[Cell] = set()
        for wall in draft.walls:
            cells = wall.cells()
            walls.update(cells)
            spare -= len(cells)
            if spare < 0:
                raise MapError(draft.place, f"a map has at most {MAX_CELLS:,} cells of wall")
        xs, ys = zip(*(end for wall in draft.walls for end in wall), strict=True)
        yield _Shell(draft, walls, Rectangle(min(xs), min(ys), max(xs), max(ys)))


def _seeds(shell: _Shell) -> list[Cell]:
    """A cell of each part of the floor: there are several where the walls pinch it shut."""
    draft, walls, _ = shell
    corners = [
        (x + 1, y - 1)
        for x, y in walls
        if (x + 1, y) in walls and (x, y - 1) in walls and (x + 1, y - 1) not in walls
    ]
    corners.sort(key=reading_order)
    segments = {(min(wall), max(wall)) for wall in draft.walls}
    if any(count % 2 for count in Counter(end for ends in segments for end in ends).values()):
        return corners[:1]
    # The walls are closed loops, so a cell is inside if an odd number lie to its west.
    crossings: defaultdict[int, list[int]] = defaultdict(list)
    for (x, south), (_, north) in sorted(segments):
        for y in range(south, north):
            crossings[y].append(x)
    return [(x, y) for x, y in corners if bisect(crossings[y], x) % 2]


def _overlap(draft: RoomDraft, other: int, cell: Cell) -> MapError:
    x, y = cell
    return MapError(draft.place, f"room {draft.number} overlaps room {other} at {x} {y}")


def _not_enclosed(draft: RoomDraft, walls: set[Cell]) -> MapError:
    message = f"the walls of room {draft.number} enclose no floor"
    for x, y in (end for wall in draft.walls for end in wall):
        if sum(direction.beyond((x, y)) in walls for direction in Direction) < 2:
            return MapError(draft.place, f"{message}: one stops at {x} {y} and meets no other")
    return MapError(draft.place, message)
