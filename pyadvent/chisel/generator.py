"""Makes a random map: corridors, rooms in the gaps, and doors that join them all.

The work is done on squares, each lying between four cells. Areas that touch as squares share a
wall as cells, and an area n cells long, walls included, is n - 1 squares long.
"""

import random
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from pyadvent.chisel.geometry import join, room_around
from pyadvent.chisel.model import Cell, Map, Segment, Status
from pyadvent.errors import Error

CORRIDOR_WIDTH = 7
MIN_LENGTH = 3  # Two walls and a cell of floor.
MAX_MAP_SIDE = 1000  # So that no map has more floor than the readers take.
MAX_DOORS = 6
MAX_DOOR_WIDTH = 3

# A corridor keeps a door or two for rooms.
_MAX_JUNCTIONS = 4
_BRANCH_ATTEMPTS = 40
_MERGE_CHANCE = 0.4
_EXTRA_DOOR_CHANCE = 0.25


class SettingsError(Error):
    """The settings allow no map."""


@dataclass(frozen=True)
class Settings:
    """Lengths are in cells, walls included."""

    least_side: int = 6
    greatest_side: int = 13
    least_corridor: int = 15
    greatest_corridor: int = 70
    total_corridor: int = 300
    seed: int = 3
    width: int = 120
    height: int = 80

    def check(self) -> None:
        for flag, size in ("-x", self.width), ("-y", self.height):
            if not MIN_LENGTH <= size <= MAX_MAP_SIDE:
                raise SettingsError(
                    f"set {flag}, the map's size, to {MIN_LENGTH} to {MAX_MAP_SIDE}"
                )
            if size < CORRIDOR_WIDTH and self.total_corridor > 0:
                raise SettingsError(
                    f"a corridor is {CORRIDOR_WIDTH} cells wide: raise {flag} to at least "
                    f"{CORRIDOR_WIDTH}, or give -e 0 for a map without corridors"
                )
        for flag, length in {
            "-a": self.least_side,
            "-b": self.greatest_side,
            "-c": self.least_corridor,
            "-d": self.greatest_corridor,
        }.items():
            if length < MIN_LENGTH:
                raise SettingsError(
                    f"raise {flag} to at least {MIN_LENGTH}: two walls and a cell of floor"
                )
        if self.total_corridor < 0:
            raise SettingsError("raise -e, the total length of corridor, to at least 0")

    def squares(self, least: int, greatest: int) -> tuple[int, int]:
        """A range of lengths, clamped to the map and counted in squares."""
        greatest = min(greatest, self.width, self.height)
        return min(least, greatest) - 1, greatest - 1


class _Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int


class _Border(NamedTuple):
    """Where two boxes could have a door: their shared wall, less its ends."""

    first: int
    second: int
    cells: list[Cell]


def generate(settings: Settings) -> Map:
    """A connected map, the same for the same settings."""
    settings.check()
    generator = _Generator(settings)
    generator.lay_corridors()
    generator.fill_gaps()
    return generator.connect()


class _Generator:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._random = random.Random(settings.seed)
        self._width, self._height = settings.width - 1, settings.height - 1
        self._boxes: list[_Box] = []
        # Each square's box. A row and a column of None beyond the last save a check.
        self._rows: list[list[int | None]] = [
            [None] * (self._width + 1) for _ in range(self._height + 1)
        ]
        self._junctions: list[tuple[int, int]] = []
        self._corridor_count = 0

    def _is_free(self, box: _Box) -> bool:
        x, y, width, height = box
        return (
            0 <= x <= self._width - width
            and 0 <= y <= self._height - height
            and all(row[x : x + width].count(None) == width for row in self._rows[y : y + height])
        )

    def _place(self, box: _Box) -> int:
        for row in self._rows[box.y : box.y + box.height]:
            row[box.x : box.x + box.width] = [len(self._boxes)] * box.width
        self._boxes.append(box)
        return len(self._boxes) - 1

    def lay_corridors(self) -> None:
        """Branch from the newest corridor, and fall back on an older one when it is hemmed in."""
        settings, randint = self._settings, self._random.randint
        if not settings.total_corridor:
            return
        least, greatest = settings.squares(settings.least_corridor, settings.greatest_corridor)
        spare = settings.total_corridor
        length = randint(least, max(least, min(greatest, spare - 1)))
        upright = self._random.random() < 0.5
        width, height = _corridor_size(length, upright)
        x, y = randint(0, self._width - width), randint(0, self._height - height)
        growing = [(self._place(_Box(x, y, width, height)), upright)]
        junction_counts = [0]
        spare -= length + 1
        while growing and spare > least:
            parent, upright = growing[-1]
            box = self._branch(self._boxes[parent], not upright, least, min(greatest, spare - 1))
            if box is None or junction_counts[parent] == _MAX_JUNCTIONS:
                growing.pop()
                continue
            child = self._place(box)
            growing.append((child, not upright))
            self._junctions.append((parent, child))
            junction_counts[parent] += 1
            junction_counts.append(1)
            spare -= (box.width if upright else box.height) + 1
        self._corridor_count = len(self._boxes)

    def _branch(self, parent: _Box, upright: bool, least: int, greatest: int) -> _Box | None:
        """A free place for a corridor that ends on the side of the parent."""
        for _ in range(_BRANCH_ATTEMPTS):
            width, height = _corridor_size(self._random.randint(least, greatest), upright)
            if upright:
                x = parent.x + self._slide(parent.width - width)
                y = self._random.choice((parent.y - height, parent.y + parent.height))
            else:
                x = self._random.choice((parent.x - width, parent.x + parent.width))
                y = parent.y + self._slide(parent.height - height)
            if self._is_free(box := _Box(x, y, width, height)):
                return box
        return None

    def _slide(self, slack: int) -> int:
        return self._random.randint(min(slack, 0), max(slack, 0))

    def fill_gaps(self) -> None:
        settings = self._settings
        least, greatest = settings.squares(settings.least_side, settings.greatest_side)
        reach = greatest + least
        for y in range(self._height - least + 1):
            row = self._rows[y]
            x = 0
            while x <= self._width - least:
                if (owner := row[x]) is not None:
                    x = self._boxes[owner].x + self._boxes[owner].width
                    continue
                if self._is_free(_Box(x, y, least, least)):
                    across = down = least
                    while across < reach and self._is_free(_Box(x + across, y, 1, least)):
                        across += 1
                    width = self._side(across, least, greatest)
                    while down < reach and self._is_free(_Box(x, y + down, width, 1)):
                        down += 1
                    self._place(_Box(x, y, width, self._side(down, least, greatest)))
                else:
                    x += 1

    def _side(self, space: int, least: int, greatest: int) -> int:
        """A length that fills the space, or else leaves enough for another room if it can."""
        if space <= greatest:
            return space
        return self._random.randint(least, max(least, min(greatest, space - least)))

    def _borders(self) -> list[_Border]:
        borders = []
        for index, (x, y, width, height) in enumerate(self._boxes):
            east = [(x + width, each) for each in range(y, y + height)]
            north = [(each, y + height) for each in range(x, x + width)]
            for squares in east, north:
                for other, run in groupby(squares, lambda at: self._rows[at[1]][at[0]]):
                    # Cells count from 1. The first is a corner of one box or the other.
                    cells = [(column + 1, row + 1) for column, row in run][1:]
                    if other is not None and cells:
                        borders.append(_Border(index, other, cells))
        self._random.shuffle(borders)
        return borders

    def _merge(self, borders: list[_Border]) -> tuple[list[int], dict[int, list[Cell]]]:
        """Pair some boxes, which makes at most eight walls. Gives each box's room, and floors."""
        rooms = list(range(len(self._boxes)))
        floors = {
            index: [
                (i, j) for j in range(y + 2, y + height + 1) for i in range(x + 2, x + width + 1)
            ]
            for index, (x, y, width, height) in enumerate(self._boxes)
        }
        paired = set(range(self._corridor_count))
        for first, second, cells in borders:
            if paired.isdisjoint((first, second)) and self._random.random() < _MERGE_CHANCE:
                paired.update((first, second))
                rooms[max(first, second)] = min(first, second)
                floors[min(first, second)] += floors.pop(max(first, second)) + cells
        return rooms, floors

    def _choose_doors(self, borders: list[_Border]) -> list[_Border]:
        """The junctions, then a door for each room that can be reached, then a few more."""
        by_room: defaultdict[int, list[_Border]] = defaultdict(list)
        for border in borders:
            by_room[border.first].append(border)
            by_room[border.second].append(border)
        neighbours: defaultdict[int, set[int]] = defaultdict(set)
        doors = []

        def add(border: _Border) -> bool:
            first, second = neighbours[border.first], neighbours[border.second]
            if border.second in first or MAX_DOORS in (len(first), len(second)):
                return False
            first.add(border.second)
            second.add(border.first)
            doors.append(border)
            return True

        for parent, child in self._junctions:
            add(next(each for each in by_room[child] if parent in (each.first, each.second)))
        reached = set(range(self._corridor_count or 1))
        frontier = [border for room in sorted(reached) for border in by_room[room]]
        while frontier:
            index = self._random.randrange(len(frontier))
            frontier[index], frontier[-1] = frontier[-1], frontier[index]
            border = frontier.pop()
            room = border.second if border.first in reached else border.first
            if room not in reached and add(border):
                reached.add(room)
                frontier += by_room[room]
        for border in borders:
            if reached.issuperset(border[:2]) and self._random.random() < _EXTRA_DOOR_CHANCE:
                add(border)
        return doors

    def connect(self) -> Map:
        borders = self._borders()
        rooms, floors = self._merge(borders)
        doors = self._choose_doors(
            [
                _Border(rooms[first], rooms[second], cells)
                for first, second, cells in borders
                if rooms[first] != rooms[second]
            ]
        )
        kept = sorted({0, *(room for door in doors for room in door[:2])})
        built = {room: room_around(number, floors[room]) for number, room in enumerate(kept, 1)}
        for first, second, cells in doors:
            width = min(len(cells), MAX_DOOR_WIDTH)
            start = self._random.randint(0, len(cells) - width)
            statuses: tuple[Status, ...] = ("CLOSED", "SECRET")
            if max(first, second) < self._corridor_count:
                statuses = ("OPEN", "OPEN", "SECRET")
            span = Segment(cells[start], cells[start + width - 1])
            join(built[first], built[second], span, self._random.choice(statuses))
        return Map({room.number: room for room in built.values()})


def _corridor_size(length: int, upright: bool) -> tuple[int, int]:
    return (CORRIDOR_WIDTH - 1, length) if upright else (length, CORRIDOR_WIDTH - 1)
