"""Reads a txt map: definitions, then a drawing in which each room holds its marker."""

import re
from bisect import bisect
from dataclasses import replace
from itertools import chain, groupby

from pyadvent.chisel.bodies import Body, read_body
from pyadvent.chisel.definitions import Definitions, Includes
from pyadvent.chisel.geometry import Side, is_island, outline, walls_of
from pyadvent.chisel.messages import MapError, MapWarning, Place
from pyadvent.chisel.model import MAX_CELLS, MAX_SIDE, Cell, Door, Map, Room, Segment, Status
from pyadvent.chisel.regions import Owners, Region, Run, flood
from pyadvent.chisel.tokens import lines_of

MAX_THINGS = 200_000

_DOORS: dict[str, Status] = {".": "OPEN", "-": "CLOSED", "|": "CLOSED", "=": "SECRET"}
_SOLID = frozenset(["#", *_DOORS])
_AROUND = [(i, j) for i in (-1, 0, 1) for j in (-1, 0, 1)]
_FLOOR = re.compile(r"[^#.|=-]+")
_MARK = re.compile(r"[^ #]")
_HEADER_LINE = re.compile(r"\s*(define|include)\s+[^#]*$", re.IGNORECASE)


def read_txt(text: str, name: str = "map", includes: Includes | None = None) -> Map:
    """Read a txt map. `includes` may be the `get` of a dictionary of texts."""
    lines = lines_of(text, name)
    definitions = Definitions(lines, name, includes)
    return _Reader(_Grid(lines, name), definitions).read()


class _Grid:
    """The drawing, addressed by cell."""

    def __init__(self, lines: list[str], file: str) -> None:
        walled = [index for index, line in enumerate(lines) if "#" in line]
        if not walled:
            raise MapError(Place(file, 1, 1), "there is no map here: no line has a wall (#)")
        self._file = file
        self._last_line = walled[-1] + 1
        self.height = walled[-1] - walled[0] + 1
        self._rows = [line.rstrip() for line in reversed(lines[walled[0] : self._last_line])]
        self._runs: dict[int, list[Run]] = {}
        self.top = self.place((lines[walled[0]].index("#") + 1, self.height))
        if self.height > MAX_SIDE or max(map(len, self._rows)) > MAX_SIDE:
            raise MapError(self.top, f"a map is at most {MAX_SIDE:,} cells each way")
        for number, line in enumerate(lines[walled[0] :], walled[0] + 1):
            if _HEADER_LINE.match(line):
                raise MapError(
                    self.top,
                    f"the grid starts at this #, so line {number} comes too late: "
                    "definitions go first, and there are no comments",
                )
            if (tab := line.rstrip().find("\t")) >= 0 and number <= self._last_line:
                place = Place(file, number, tab + 1)
                raise MapError(place, "a tab has no fixed width: draw the map with spaces")

    def __getitem__(self, cell: Cell) -> str:
        """The character at a cell, or "" beyond the drawing."""
        x, y = cell
        return self._rows[y - 1][x - 1 : x] if x > 0 and 0 < y <= self.height else ""

    def run_at(self, cell: Cell) -> Run:
        """The stretch of floor that holds a cell."""
        x, y = cell
        if y not in self._runs:
            stretches = _FLOOR.finditer(self._rows[y - 1])
            self._runs[y] = [(y, each.start() + 1, each.end()) for each in stretches]
        return self._runs[y][bisect(self._runs[y], (y, x, MAX_SIDE + 1)) - 1]

    def place(self, cell: Cell) -> Place:
        return Place(self._file, self._last_line + 1 - cell[1], cell[0])

    def marks(self) -> list[tuple[Cell, str]]:
        """All but walls and spaces, in reading order."""
        return [
            ((mark.start() + 1, y), mark[0])
            for y in range(self.height, 0, -1)
            for mark in _MARK.finditer(self._rows[y - 1])
        ]


class _Reader:
    def __init__(self, grid: _Grid, definitions: Definitions) -> None:
        self._grid = grid
        self._definitions = definitions
        self._map = Map({})
        self._owners: Owners[Room] = Owners()
        self._spare_cells = MAX_CELLS
        self._door_cells: set[Cell] = set()

    def read(self) -> Map:
        marks = self._grid.marks()
        bodies = {
            name: read_body(self._definitions.expand(name), self._definitions.place(name))
            for name in dict.fromkeys(name for _, name in marks)
            if name in self._definitions and name not in _SOLID
        }
        used = [(cell, bodies[name]) for cell, name in marks if name in bodies]
        if sum(len(body.things) for _, body in used) > MAX_THINGS:
            raise MapError(self._grid.top, f"a map holds at most {MAX_THINGS:,} things")
        for cell, body in used:
            if body.room is not None:
                self._add_room(body.room, cell)
        if not self._map.rooms:
            raise MapError(
                self._grid.top,
                "no room is marked: write 'define 1 room 1' above the grid, and 1 inside the room",
            )
        for room in self._map.rooms.values():
            self._add_walls(room)
        for cell, name in marks:
            if name in _DOORS and cell not in self._door_cells:
                raise self._error(cell, "a door must be in a straight wall between two rooms")
        for cell, body in used:
            self._furnish(cell, body)
        return self._map

    def _error(self, cell: Cell, message: str) -> MapError:
        return MapError(self._grid.place(cell), message)

    def _add_room(self, number: int, marker: Cell) -> None:
        if twin := self._map.rooms.get(number):
            _, line, column = self._grid.place(twin.inside)
            message = f"room {number} is already marked, at line {line}, column {column}"
            raise self._error(marker, message)
        if other := self._owners.get(marker):
            message = f"no wall parts room {number} from room {other.number}"
            raise self._error(marker, message)
        grid = self._grid

        def run_at(cell: Cell) -> Run | None:
            if grid[cell] in _SOLID:
                return None
            y, west, east = run = grid.run_at(cell) if grid[cell] else (cell[1], cell[0], cell[0])
            for beside in cell, (west - 1, y), (east + 1, y):
                if not grid[beside]:
                    _, line, column = grid.place(beside)
                    where = f"line {max(line, 1)}, column {max(column, 1)}"
                    raise self._error(marker, f"room {number} is not enclosed: it leaks at {where}")
            return run

        floor = Region(flood(marker, run_at))
        self._spare_cells -= len(floor)
        if self._spare_cells < 0:
            raise self._error(marker, f"a map has at most {MAX_CELLS:,} cells of floor")
        room = self._map.rooms[number] = Room(number, [], floor, marker)
        self._owners.add(floor, room)

    def _add_walls(self, room: Room) -> None:
        # Chisel looks for the first corner from here, and so orders the walls.
        near = room.inside[0] + 1, room.inside[1] - 1
        loops = outline(room.floor, near if near in room.floor else room.inside)
        # A room that stands inside this one lists its own walls.
        room.walls = walls_of(loop for loop in loops if not self._is_inner_room(room, loop))
        for side in chain.from_iterable(loops):
            if other := self._owners.get(side.wall.end):
                message = f"rooms {room.number} and {other.number} need a wall (#) at this corner"
                raise self._error(side.wall.end, message)
            room.doors += self._doors(room, side)

    def _is_inner_room(self, room: Room, loop: list[Side]) -> bool:
        """Whether the loop is an island, and every cell of it a wall of some other room."""
        if not is_island(loop):
            return False
        return all(
            any((self._owners.get((x + i, y + j)) or room) is not room for i, j in _AROUND)
            for side in loop
            for x, y in side.wall.cells()
        )

    def _doors(self, room: Room, side: Side) -> list[Door]:
        doors = []
        wall = map(side.outward.beyond, side.edge)
        for status, run in groupby(wall, lambda cell: _DOORS.get(self._grid[cell])):
            if status is None:
                continue
            cells = list(run)
            beyond = (self._owners.get(side.outward.beyond(cell)) for cell in cells)
            numbers = sorted({other.number for other in beyond if other})
            if not numbers:
                raise self._error(cells[0], f"this door of room {room.number} leads to no room")
            if numbers == [room.number]:
                raise self._error(cells[0], f"this door has room {room.number} on both sides")
            if len(numbers) > 1:
                message = f"this door leads to both room {numbers[0]} and room {numbers[1]}"
                raise self._error(cells[0], message)
            doors.append(Door(Segment(cells[0], cells[-1]), status, numbers[0], side.outward))
            self._door_cells.update(cells)
        return doors

    def _furnish(self, cell: Cell, body: Body) -> None:
        room = self._owners.get(cell)
        if room is None:
            message = f"{self._grid[cell]} is in no room, and is left out"
            self._map.warnings.append(MapWarning(self._grid.place(cell), message))
            return
        room.things += (replace(thing, at=cell) for thing in body.things)
        room.colours.update(body.colours)
        room.textures.update(body.textures)
