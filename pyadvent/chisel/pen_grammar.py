"""Parses pen text into drafts of rooms. Whether they fit together is for `pen_reader`."""

from dataclasses import dataclass, field
from typing import NamedTuple

from pyadvent.chisel import model
from pyadvent.chisel.bodies import read_sound
from pyadvent.chisel.messages import MapError, Place
from pyadvent.chisel.model import Cell, Colour, Direction, LightKind, Segment, Surface, Thing
from pyadvent.chisel.tokens import Cursor, lines_of, words_of

_ITEMS = (
    *("WALL", "DOOR", "MONSTER", "AMMO", "WEAPON", "LIGHT", "SPAWN", "INSIDE", "LABEL"),
    *("SOUND", "DEFAULT", "PLINTH", "COLUMN", "TREASURE", "STAIRCASE", "END"),
)


class DoorDraft(NamedTuple):
    place: Place
    span: Segment
    status: model.Status
    leads_to: int


@dataclass
class RoomDraft:
    place: Place
    number: int
    inside: Cell | None = None
    walls: list[Segment] = field(default_factory=list)
    doors: list[DoorDraft] = field(default_factory=list)
    things: list[tuple[Place, Thing]] = field(default_factory=list)
    colours: dict[LightKind, Colour] = field(default_factory=dict)
    textures: dict[Surface, str] = field(default_factory=dict)


# file = room {room} ["RANDOMIZE TREASURE" n {n}] "END."
def parse_pen(text: str, file: str) -> tuple[list[RoomDraft], list[int]]:
    """The rooms, and the treasures to be placed at random."""
    lines = enumerate(lines_of(text, file), 1)
    words = (word for number, line in lines for word in words_of(line, file, number))
    cursor = Cursor(words, Place(file, 1, 1), "file")
    rooms = []
    keyword = cursor.keyword("ROOM")
    while keyword == "ROOM":
        rooms.append(_room(cursor))
        keyword = cursor.keyword("ROOM", "RANDOMIZE", "END.")
    treasures: list[int] = []
    if keyword == "RANDOMIZE":
        cursor.keyword("TREASURE")
        while not treasures or cursor.at_number():
            treasures.append(cursor.number("a treasure's number"))
        cursor.keyword("END.")
    if cursor.next is not None:
        raise cursor.expected("nothing after END.")
    return rooms, treasures


# room = "ROOM" n {item} "END"
def _room(cursor: Cursor) -> RoomDraft:
    room = RoomDraft(cursor.last.place, cursor.number("a room number"))
    while (keyword := cursor.keyword(*_ITEMS)) != "END":
        match keyword:
            case "WALL":
                room.walls.append(_segment(cursor, "wall")[1])
                while cursor.at_number():
                    room.walls.append(_segment(cursor, "wall")[1])
            case "DOOR":
                room.doors.append(_door(cursor))
                while cursor.at_number():
                    room.doors.append(_door(cursor))
            case "INSIDE":
                room.inside = _at(cursor)
            case "DEFAULT":
                _default(cursor, room)
            case _:
                room.things.append((cursor.last.place, _thing(keyword, cursor)))
    return room


def _coordinate(cursor: Cursor) -> int:
    return cursor.number("a coordinate", 0, model.MAX_SIDE)


def _cell(cursor: Cursor) -> Cell:
    return _coordinate(cursor), _coordinate(cursor)


def _at(cursor: Cursor) -> Cell:
    cursor.keyword("AT")
    return _cell(cursor)


def _segment(cursor: Cursor, what: str) -> tuple[Place, Segment]:
    x = _coordinate(cursor)
    place = cursor.last.place
    start, end = (x, _coordinate(cursor)), _cell(cursor)
    if start[0] != end[0] and start[1] != end[1]:
        raise MapError(place, f"a {what} must be horizontal or vertical")
    return place, Segment(start, end)


# door = x y x y "STATUS" OPEN|CLOSED|SECRET "LEADS TO" n
def _door(cursor: Cursor) -> DoorDraft:
    place, span = _segment(cursor, "door")
    cursor.keyword("STATUS")
    status = cursor.keyword(*model.STATUSES)
    cursor.keyword("LEADS")
    cursor.keyword("TO")
    return DoorDraft(place, span, status, cursor.number("a room number"))


# "DEFAULT COLOUR" FLOOR|MID|CEILING r g b | "DEFAULT TEXTURE" surface path
def _default(cursor: Cursor, room: RoomDraft) -> None:
    if cursor.keyword("COLOUR", "TEXTURE") == "COLOUR":
        kind = cursor.light_kind()
        room.colours[kind] = cursor.colour()
    else:
        surface: Surface = "CEILING" if cursor.accept("CEIL") else cursor.keyword(*model.SURFACES)
        room.textures[surface] = cursor.name("a texture")


def _thing(keyword: str, cursor: Cursor) -> Thing:
    match keyword:
        case "MONSTER":
            classname = cursor.name("a monster's class")
            return model.Monster(_at(cursor), classname)
        case "AMMO":
            classname = cursor.name("a pickup's class")
            cursor.keyword("AMOUNT")
            amount = cursor.number("an amount")
            return model.Pickup(_at(cursor), classname, amount)
        case "WEAPON":
            number = cursor.number("a weapon", 0, len(model.WEAPONS) - 1)
            return model.Weapon(_at(cursor), number)
        case "LIGHT":
            at = _at(cursor)
            colour = cursor.colour() if cursor.accept("COLOUR") else None
            return model.Light(at, cursor.light_kind() if cursor.accept("ON") else None, colour)
        case "SPAWN":
            cursor.keyword("PLAYER")
            return model.Spawn(_at(cursor))
        case "LABEL":
            return model.Label(_at(cursor), cursor.name("a label"))
        case "SOUND":
            return read_sound(cursor, _at(cursor))
        case "PLINTH":
            at = _cell(cursor)
            return model.Plinth(at, cursor.number("a height", 0, model.MAX_PLINTH_HEIGHT))
        case "TREASURE":
            at = _at(cursor)
            cursor.keyword("IS")
            return model.Treasure(at, cursor.number("a treasure's number"))
        case "STAIRCASE":
            return _staircase(cursor)
        case _:
            return model.Column(_cell(cursor))


# "STAIRCASE" x y NORTH|EAST|SOUTH|WEST CLOCKWISE|ANTICLOCK UP|DOWN "TO" n
def _staircase(cursor: Cursor) -> model.Staircase:
    at = _cell(cursor)
    entrance = Direction[cursor.keyword(*Direction.__members__)]
    clockwise = cursor.keyword("CLOCKWISE", "ANTICLOCK") == "CLOCKWISE"
    up = cursor.keyword("UP", "DOWN") == "UP"
    cursor.keyword("TO")
    return model.Staircase(at, entrance, clockwise, up, cursor.number("a room number"))
