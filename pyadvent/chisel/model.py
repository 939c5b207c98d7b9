"""A map: rooms on a grid of cells, with doors between them and things in them.

A cell is (x, y), with x growing to the east and y to the north. Walls are one cell thick and run
through their doors. The readers promise that room numbers are unique, that floors do not overlap,
that every thing stands on its room's floor, and that both rooms list each door.
"""

from dataclasses import dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

from pyadvent.chisel.messages import MapWarning
from pyadvent.chisel.regions import Cell as Cell
from pyadvent.chisel.regions import Region

Colour = tuple[int, int, int]
LightKind = Literal["FLOOR", "MID", "CEILING"]
Surface = Literal["FLOOR", "CEILING", "WALL", "PLINTH", "BEAM"]
Status = Literal["OPEN", "CLOSED", "SECRET"]

SURFACES: tuple[Surface, ...] = ("FLOOR", "CEILING", "WALL", "PLINTH", "BEAM")
STATUSES: tuple[Status, ...] = ("OPEN", "CLOSED", "SECRET")

# Doom 3's world ends 131,072 units from its origin, and a cell is 48.
MAX_SIDE = 2700
# Of floor, and again of wall. A million cells of small rooms take a few seconds.
MAX_CELLS = 1_000_000
# The height of a room, in game units.
MAX_PLINTH_HEIGHT = 288

# A weapon's number is its slot in Doom 3.
WEAPONS = (
    "weapon_fists",
    "weapon_pistol",
    "weapon_shotgun",
    "weapon_machinegun",
    "weapon_chaingun",
    "weapon_handgrenade",
    "weapon_plasmagun",
    "weapon_rocketlauncher",
    "weapon_bfg",
    "weapon_soulcube",
    "weapon_chainsaw",
    "weapon_flashlight",
)


class Direction(Enum):
    """A compass point, in clockwise order. Its value is one step that way."""

    NORTH = (0, 1)
    EAST = (1, 0)
    SOUTH = (0, -1)
    WEST = (-1, 0)

    @property
    def opposite(self) -> "Direction":
        return Direction((-self.value[0], -self.value[1]))

    def beyond(self, cell: Cell) -> Cell:
        """The neighbour of a cell on this side."""
        return cell[0] + self.value[0], cell[1] + self.value[1]


class Segment(NamedTuple):
    """A row or column of cells, both ends included."""

    start: Cell
    end: Cell

    def cells(self) -> list[Cell]:
        (x, y), (last_x, last_y) = self
        if y == last_y:
            step = 1 if x <= last_x else -1
            return [(each, y) for each in range(x, last_x + step, step)]
        step = 1 if y <= last_y else -1
        return [(x, each) for each in range(y, last_y + step, step)]


@dataclass(frozen=True, slots=True)
class Door:
    """A way out of the room that lists it. A room may have several in one direction."""

    span: Segment
    status: Status
    leads_to: int
    direction: Direction


@dataclass(frozen=True, slots=True)
class Monster:
    at: Cell
    classname: str


@dataclass(frozen=True, slots=True)
class Pickup:
    """What the formats call ammo: anything that can be picked up."""

    at: Cell
    classname: str
    amount: int = 1


@dataclass(frozen=True, slots=True)
class Weapon:
    at: Cell
    number: int

    @property
    def classname(self) -> str:
        return WEAPONS[self.number]


@dataclass(frozen=True, slots=True)
class Treasure:
    at: Cell
    number: int


@dataclass(frozen=True, slots=True)
class Light:
    at: Cell
    kind: LightKind | None = None
    colour: Colour | None = None


@dataclass(frozen=True, slots=True)
class Spawn:
    """Where a player starts."""

    at: Cell


@dataclass(frozen=True, slots=True)
class Sound:
    at: Cell
    file: str
    volume: int | None = None
    looping: bool = False
    wait: int | None = None


@dataclass(frozen=True, slots=True)
class Label:
    at: Cell
    word: str


@dataclass(frozen=True, slots=True)
class Plinth:
    at: Cell
    height: int


@dataclass(frozen=True, slots=True)
class Staircase:
    """A spiral round its cell. The room that it leads to need not exist."""

    at: Cell
    entrance: Direction
    clockwise: bool
    up: bool
    leads_to: int


@dataclass(frozen=True, slots=True)
class Column:
    at: Cell


Thing = (
    Monster
    | Pickup
    | Weapon
    | Treasure
    | Light
    | Spawn
    | Sound
    | Label
    | Plinth
    | Staircase
    | Column
)
Fixture = Plinth | Column | Staircase


@dataclass(slots=True)
class Room:
    number: int
    walls: list[Segment]
    floor: Region
    inside: Cell
    """One cell of the floor: in a txt map, the room's marker."""
    doors: list[Door] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    colours: dict[LightKind, Colour] = field(default_factory=dict)
    textures: dict[Surface, str] = field(default_factory=dict)


@dataclass(slots=True)
class Map:
    rooms: dict[int, Room]
    """By number, in the order of the text. There is at least one."""
    random_treasures: list[int] = field(default_factory=list)
    warnings: list[MapWarning] = field(default_factory=list, compare=False)

    @property
    def start(self) -> Room:
        """The first room where a player starts, or else the first room."""
        for room in self.rooms.values():
            if any(isinstance(thing, Spawn) for thing in room.things):
                return room
        return next(iter(self.rooms.values()))

    def bounds(self) -> tuple[Cell, Cell]:
        """The least and the greatest x and y of the walls."""
        ends = [end for room in self.rooms.values() for wall in room.walls for end in wall]
        xs, ys = [x for x, _ in ends], [y for _, y in ends]
        return (min(xs), min(ys)), (max(xs), max(ys))

    def distances(self, first: int) -> dict[int, int]:
        """For each room that doors lead to from the first, the fewest doors on the way."""
        distances = {first: 0}
        queue = [first]
        for number in queue:
            for door in self.rooms[number].doors:
                if door.leads_to not in distances:
                    distances[door.leads_to] = distances[number] + 1
                    queue.append(door.leads_to)
        return distances
