"""The map: zones of rooms on a grid. A zone is entered by one gate, from an earlier zone."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from pyadvent.generator.dice import Dice

Cell = tuple[int, int]

STEPS = {"north": (0, 1), "east": (1, 0), "south": (0, -1), "west": (-1, 0)}
BACK = {"north": "south", "east": "west", "south": "north", "west": "east"}
LETTERS = "AbcdefghijklmnopqrstuvwxyzBCDEFGHJKLMN"
OUTSIDE = (0, -1)  # no other room lies south of the start


@dataclass(eq=False)
class Room:
    letter: str
    cell: Cell
    zone: int
    name: str = ""
    text: str = ""
    dark: bool = False
    ways: dict[str, Room] = field(default_factory=dict)
    lines: list[str] = field(default_factory=list)  # more of its entry in the file
    things: list[list[str]] = field(default_factory=list)  # the entries that follow that


class Way(NamedTuple):
    room: Room
    direction: str

    @property
    def beyond(self) -> Room:
        return self.room.ways[self.direction]

    def __str__(self) -> str:
        return f"{self.room.letter} {self.direction}"


class Layout:
    """`gates[n]` leads into zone n + 1."""

    def __init__(self, dice: Dice, rooms: int, gates: int) -> None:
        self._dice = dice
        self.start = Room(LETTERS[0], (0, 0), 0)
        self.rooms = [self.start]
        self.gates: list[Way] = []
        for zone in range(gates + 1):
            if zone:
                earliest = 0 if dice.one_in(3) else zone - 1
                self.gates.append(self._opening(earliest))
                self.add(self.gates[-1], zone)
            while len(self.rooms) * (gates + 1) < rooms * (zone + 1):
                way = self._opening(zone)
                self.add(way, way.room.zone)
        self._add_loops()
        self.outside = Room("Z", OUTSIDE, 0)
        _join(Way(self.start, "south"), self.outside)

    def openings(self, rooms: Iterable[Room]) -> list[Way]:
        """The ways from these rooms to an empty cell."""
        taken = {room.cell for room in self.rooms}
        ways = (Way(room, direction) for room in rooms for direction in STEPS)
        return [way for way in ways if _cell(way) not in taken and _cell(way)[1] >= 0]

    def add(self, way: Way, zone: int) -> Room:
        self.rooms.append(Room(LETTERS[len(self.rooms)], _cell(way), zone))
        _join(way, self.rooms[-1])
        return self.rooms[-1]

    def drawing(self) -> Iterator[str]:
        marks = {}
        for room in (*self.rooms, self.outside):
            x, y = room.cell
            marks[2 * x, 2 * y] = room.letter
            for across, up in map(STEPS.__getitem__, room.ways):
                marks[2 * x + across, 2 * y + up] = "-" if across else "|"
        xs, ys = zip(*marks, strict=True)
        for y in range(max(ys), min(ys) - 1, -1):
            yield "".join(marks.get((x, y), " ") for x in range(min(xs), max(xs) + 1)).rstrip()

    def _opening(self, earliest: int) -> Way:
        """From that zone or a later one, unless they are walled in."""
        ways = self.openings(room for room in self.rooms if room.zone >= earliest)
        return self._dice.choice(ways or self.openings(self.rooms))

    def _add_loops(self) -> None:
        by_cell = {room.cell: room for room in self.rooms}
        for way in (Way(room, side) for room in self.rooms for side in ("north", "east")):
            other = by_cell.get(_cell(way))
            if other and other.zone == way.room.zone and self._dice.one_in(2):
                _join(way, other)


def _cell(way: Way) -> Cell:
    (x, y), (across, up) = way.room.cell, STEPS[way.direction]
    return x + across, y + up


def _join(way: Way, room: Room) -> None:
    way.room.ways[way.direction] = room
    room.ways[BACK[way.direction]] = way.room
