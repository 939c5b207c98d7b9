"""Sets of cells kept as runs along rows, so that a room costs its perimeter and not its area."""

from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Mapping, Set
from typing import Generic, NamedTuple, TypeVar

Cell = tuple[int, int]
Run = tuple[int, int, int]
"""A row's y, and its first and last x."""

_Key = TypeVar("_Key")
_Owner = TypeVar("_Owner")


class Rectangle(NamedTuple):
    """Cells, the bounds included."""

    west: int
    south: int
    east: int
    north: int


class Region(Set[Cell]):
    """A set of cells that yields them in reading order."""

    def __init__(self, runs: Iterable[Run]) -> None:
        """No two runs may touch or overlap."""
        self.runs = sorted(runs, key=lambda run: (-run[0], run[1]))
        self._edges: dict[int, list[int]] = {}
        for y, west, east in self.runs:
            self._edges.setdefault(y, []).extend((west, east + 1))

    @classmethod
    def of(cls, cells: Iterable[Cell]) -> "Region":
        return cls(_runs(dict.fromkeys(cells, True)))

    @classmethod
    def _from_iterable(cls, cells: Iterable[_Key]) -> set[_Key]:
        """Operators such as `-` and `&` give plain sets."""
        return set(cells)

    def __contains__(self, cell: object) -> bool:
        return isinstance(cell, tuple) and bisect(self._edges.get(cell[1], ()), cell[0]) % 2 == 1

    def __iter__(self) -> Iterator[Cell]:
        return ((x, y) for y, west, east in self.runs for x in range(west, east + 1))

    def __len__(self) -> int:
        return sum(east - west + 1 for _, west, east in self.runs)

    def __repr__(self) -> str:
        return f"Region({self.runs})"

    def rectangles(self) -> Iterator[Rectangle]:
        return (area for area, _ in _stack(dict.fromkeys(self.runs, True)))


class Owners(Generic[_Owner]):
    """Which of some regions, which do not overlap, holds each cell."""

    def __init__(self) -> None:
        self._wests: dict[int, list[int]] = {}
        self._runs: dict[Cell, tuple[int, _Owner]] = {}

    def add(self, region: Region, owner: _Owner) -> None:
        for y, west, east in region.runs:
            wests = self._wests.setdefault(y, [])
            wests.insert(bisect(wests, west), west)
            self._runs[west, y] = east, owner

    def get(self, cell: Cell) -> _Owner | None:
        x, y = cell
        wests = self._wests.get(y, ())
        if index := bisect(wests, x):
            east, owner = self._runs[wests[index - 1], y]
            if x <= east:
                return owner
        return None


def flood(first: Cell, run_at: Callable[[Cell], Run | None]) -> set[Run]:
    """The runs joined to a cell. `run_at` gives None at a wall, and raises at a leak."""
    found = {run} if (run := run_at(first)) else set()
    pending = list(found)
    while pending:
        y, west, east = pending.pop()
        for row in y - 1, y + 1:
            x = west
            while x <= east:
                run = run_at((x, row))
                x = run[2] + 1 if run else x + 1
                if run and run not in found:
                    found.add(run)
                    pending.append(run)
    return found


def rectangles(cells: Mapping[Cell, _Key]) -> Iterator[tuple[Rectangle, _Key]]:
    """Cover the cells with rectangles of one key each: runs in a row, stacked where they match."""
    return _stack(_runs(cells))


def _runs(cells: Mapping[Cell, _Key]) -> dict[Run, _Key]:
    runs = {}
    for (west, y), key in cells.items():
        if cells.get((west - 1, y)) != key:
            east = west
            while cells.get((east + 1, y)) == key:
                east += 1
            runs[y, west, east] = key
    return runs


def _stack(runs: Mapping[Run, _Key]) -> Iterator[tuple[Rectangle, _Key]]:
    for (south, west, east), key in sorted(runs.items()):
        if runs.get((south - 1, west, east)) != key:
            north = south
            while runs.get((north + 1, west, east)) == key:
                north += 1
            yield Rectangle(west, south, east, north), key
