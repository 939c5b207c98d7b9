"""Finds the floors that the walls of a pen map enclose.

A room may stand inside another, which then need not list its walls. So the smaller rooms go first,
and their walls bound the floors of the larger.
"""

from bisect import bisect, insort
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from pyadvent.chisel.geometry import reading_order
from pyadvent.chisel.messages import MapError
from pyadvent.chisel.model import MAX_CELLS, Cell, Direction
from pyadvent.chisel.pen_grammar import RoomDraft
from pyadvent.chisel.regions import Owners, Rectangle, Region, Run, flood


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
        self.by_room: dict[int, Region] = {}
        self.owners: Owners[int] = Owners()
        self.walls: dict[Cell, _Shell] = {}
        self._wall_xs: defaultdict[int, list[int]] = defaultdict(list)
        self._spare = MAX_CELLS
        for shell in sorted(_shells(drafts), key=_Shell.area):
            self._add(shell)

    def _add(self, shell: _Shell) -> None:
        draft, walls, _ = shell
        for x, y in sorted(walls):
            self._check_unowned(draft, (x, y))
            if (x, y) not in self.walls:
                insort(self._wall_xs[y], x)
            self.walls[x, y] = shell
        runs: set[Run] = set()
        run_at = partial(self._run_at, shell)
        for seed in _seeds(shell):
            if run_at(seed) not in runs:
                runs |= flood(seed, run_at)
        floor = Region(runs)
        if not runs:
            raise _not_enclosed(draft, walls)
        for y, west, _ in floor.runs:
            self._check_unowned(draft, (west, y))
        self._spare -= len(floor)
        if self._spare < 0:
            raise MapError(draft.place, f"a map has at most {MAX_CELLS:,} cells of floor")
        self.by_room[draft.number] = floor
        self.owners.add(floor, draft.number)

    def _check_unowned(self, draft: RoomDraft, cell: Cell) -> None:
        if (other := self.owners.get(cell)) is not None:
            raise _overlap(draft, other, cell)

    def _run_at(self, shell: _Shell, cell: Cell) -> Run | None:
        if self._is_wall(shell, cell):
            return None
        (x, y), (west, south, east, north) = cell, shell.bounds
        xs = self._wall_xs[y]
        index = bisect(xs, x)
        if (
            not (south < y < north and 0 < index < len(xs))
            or xs[index - 1] < west
            or xs[index] > east
        ):
            raise _not_enclosed(shell.draft, shell.walls)
        for end in xs[index - 1 : index + 1]:
            self._is_wall(shell, (end, y))
        return y, xs[index - 1] + 1, xs[index] - 1

    def _is_wall(self, shell: _Shell, cell: Cell) -> bool:
        """Raises unless the wall is the room's own, or that of a room inside it."""
        holder = self.walls.get(cell)
        if holder and holder is not shell and not shell.surrounds(holder):
            raise _overlap(shell.draft, holder.draft.number, cell)
        return holder is not None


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
