"""The map in game units: how high each cell is, where the doorways are, and where things stand.

Doom's X and Y run against the map's x and y. Z is up, and 0 is the floor of the first room.
"""

from collections import deque
from itertools import groupby, takewhile
from typing import NamedTuple

from pyadvent.chisel import model
from pyadvent.chisel.doom.level import Box, Point
from pyadvent.chisel.doom.options import Options
from pyadvent.chisel.model import Cell, Direction, Map, Room
from pyadvent.chisel.regions import Rectangle
from pyadvent.errors import Error

CELL = 48
ROOM_HEIGHT = 288
DOORWAY_HEIGHT = 264
DROP = 48
STEP = 12  # A player climbs up to 16 without a jump.
# The highest plinth that leaves room for a player, who is 74 tall.
_HIGHEST_FOOTING = 200
_RING = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


class Doorway(NamedTuple):
    """The cells of a door that have floor on both sides."""

    area: Rectangle
    status: model.Status
    room: Room
    other: Room
    direction: Direction

    @property
    def axis(self) -> int:
        """The axis along which one walks through."""
        return 0 if self.direction.value[0] else 1


class Flight(NamedTuple):
    staircase: model.Staircase
    room: Room
    steps: list[Cell]


class Site:
    def __init__(self, plan: Map, options: Options) -> None:
        self.plan = plan
        self.options = options
        self.least, self.greatest = plan.bounds()
        self.warnings: list[str] = []
        self.start = plan.start
        depths = plan.distances(self.start.number) if options.descending else {}
        self.levels = {number: -DROP * depths.get(number, 0) for number in plan.rooms}
        self.door_cells: set[Cell] = set()
        self.doorways: list[Doorway] = []
        self.raised: dict[Cell, int] = {}
        """The heights of plinths and steps above their room's floor, or below."""
        self.columns: set[Cell] = set()
        self.fixtures: dict[int, set[Cell]] = {number: set() for number in plan.rooms}
        """By room, the cells that are raised or have a column."""
        self.flights: list[Flight] = []
        self._spawn_cells: dict[int, Cell] = {}
        self._detours: dict[int, dict[Cell, Cell]] = {}
        for room in plan.rooms.values():
            for door in room.doors:
                self._add_doorways(room, door)
        for room in plan.rooms.values():
            self._add_fixtures(room)

    def _add_doorways(self, room: Room, door: model.Door) -> None:
        other = self.plan.rooms[door.leads_to]

        def is_passable(cell: Cell) -> bool:
            return (
                cell not in self.door_cells
                and door.direction.beyond(cell) in other.floor
                and door.direction.opposite.beyond(cell) in room.floor
            )

        for passable, run in groupby(door.span.cells(), is_passable):
            if passable:
                cells = list(run)
                area = Rectangle(*min(cells), *max(cells))
                self.doorways.append(Doorway(area, door.status, room, other, door.direction))
                self.door_cells.update(cells)

    def _add_fixtures(self, room: Room) -> None:
        for thing in room.things:
            if isinstance(thing, model.Plinth) and thing.height:
                self.raised[thing.at] = thing.height
                self.fixtures[room.number].add(thing.at)
            elif isinstance(thing, model.Column | model.Staircase):
                self.columns.add(thing.at)
                self.fixtures[room.number].add(thing.at)
        for thing in room.things:
            if isinstance(thing, model.Staircase):
                self._add_flight(room, thing)

    def _add_flight(self, room: Room, staircase: model.Staircase) -> None:
        """Steps wind round the staircase's cell for as far as the floor is clear."""
        x, y = staircase.at
        first = _RING.index(staircase.entrance.value)
        turn = 1 if staircase.clockwise else -1
        ring = (_RING[(first + turn * index) % len(_RING)] for index in range(len(_RING)))

        def is_clear(cell: Cell) -> bool:
            return (
                cell in room.floor
                and cell not in self.raised
                and cell not in self.columns
                and not self.is_threshold(cell)
            )

        steps = list(takewhile(is_clear, ((x + i, y + j) for i, j in ring)))
        self.fixtures[room.number].update(steps)
        for count, cell in enumerate(steps, 1):
            self.raised[cell] = count * (STEP if staircase.up else -STEP)
        where = f"warning: the staircase at {x} {y}"
        if not steps:
            self.warnings.append(f"{where} has no clear floor to its {staircase.entrance.name}")
        elif staircase.leads_to not in self.plan.rooms:
            self.warnings.append(f"{where} leads to room {staircase.leads_to}, but there is none")
        else:
            self.flights.append(Flight(staircase, room, steps))

    def is_threshold(self, cell: Cell) -> bool:
        return any(direction.beyond(cell) in self.door_cells for direction in Direction)

    def is_blocked(self, cell: Cell) -> bool:
        return cell in self.columns or self.raised.get(cell, 0) > _HIGHEST_FOOTING

    def free_cell(self, room: Room, cell: Cell) -> Cell | None:
        """The cell or, if a column fills it, the nearest in the room that has space."""
        if not self.is_blocked(cell):
            return cell
        if room.number not in self._detours:
            nearest = {each: each for each in sorted(room.floor) if not self.is_blocked(each)}
            pending = deque(nearest)
            while pending:
                reached = pending.popleft()
                for beyond in (direction.beyond(reached) for direction in Direction):
                    if beyond in room.floor and beyond not in nearest:
                        nearest[beyond] = nearest[reached]
                        pending.append(beyond)
            self._detours[room.number] = nearest
        return self._detours[room.number].get(cell)

    def spawn_cell(self, room: Room) -> Cell:
        """Where a player can appear: as near the room's own cell as is empty."""
        if room.number not in self._spawn_cells:
            taken = {thing.at for thing in room.things}
            x, y = room.inside

            def cost(at: Cell) -> tuple[bool, bool, int, Cell]:
                distance = abs(at[0] - x) + abs(at[1] - y)
                return self.is_blocked(at), at in taken or at in self.raised, distance, at

            choices = room.floor if any(cost(room.inside)[:2]) else [room.inside]
            self._spawn_cells[room.number] = min(choices, key=cost)
        return self._spawn_cells[room.number]

    def no_space(self, room: Room) -> Error:
        return Error(f"columns and tall plinths fill room {room.number}, so nothing fits in it")

    def ground(self, room: Room, cell: Cell) -> int:
        return self.levels[room.number] + self.raised.get(cell, 0)

    def point(self, cell: Cell, z: float) -> Point:
        """Over the centre of a cell."""
        x, y = cell[0] - self.least[0], cell[1] - self.least[1]
        return CELL / 2 - CELL * x, CELL / 2 - CELL * y, z

    def box(self, area: Rectangle, bottom: float, top: float) -> Box:
        west, south, east, north = area
        x, y = self.least
        return Box(
            (CELL * (x - east), CELL * (y - north), bottom),
            (CELL * (x - west + 1), CELL * (y - south + 1), top),
        )

    def sills(self, doorway: Doorway) -> tuple[int, int]:
        """The levels of the lower and the higher room."""
        levels = self.levels[doorway.room.number], self.levels[doorway.other.number]
        return min(levels), max(levels)

    def opening(self, doorway: Doorway) -> Box:
        low, _ = self.sills(doorway)
        return self.box(doorway.area, low, low + DOORWAY_HEIGHT)
