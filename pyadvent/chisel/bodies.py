"""What a character of a txt map stands for: the grammar of a definition's body."""

from dataclasses import dataclass, field

from pyadvent.chisel import model
from pyadvent.chisel.messages import Place
from pyadvent.chisel.model import Colour, Direction, LightKind, Surface, Thing
from pyadvent.chisel.tokens import MAX_NUMBER, Cursor, Token

# A body is read once, and its things are then copied to each cell that has the character.
_NOWHERE = (0, 0)
_KEYWORDS = (
    *("room", "worldspawn", "monster", "weapon", "ammo", "label"),
    *("plinth", "column", "light", "sound", "default", "staircase"),
)


@dataclass
class Body:
    room: int | None = None
    things: list[Thing] = field(default_factory=list)
    colours: dict[LightKind, Colour] = field(default_factory=dict)
    textures: dict[Surface, str] = field(default_factory=dict)


def read_body(words: list[Token], place: Place) -> Body:
    cursor = Cursor(words, place, "definition")
    body = Body()
    while cursor.next is not None:
        match keyword := cursor.keyword(*_KEYWORDS):
            case "room":
                body.room = cursor.number("a room number")
            case "default":
                _default(cursor, body)
            case _:
                body.things.append(_thing(keyword, cursor))
    return body


# default texture SURFACE PATH | default [light] floor|mid|ceiling colour R G B
def _default(cursor: Cursor, body: Body) -> None:
    if cursor.accept("texture"):
        surface: Surface = "CEILING" if cursor.accept("ceil") else cursor.keyword(*model.SURFACES)
        body.textures[surface] = cursor.name("a texture")
    else:
        cursor.accept("light")
        kind = cursor.light_kind()
        cursor.keyword("colour")
        body.colours[kind] = cursor.colour()


def _thing(keyword: str, cursor: Cursor) -> Thing:
    match keyword:
        case "worldspawn":
            return model.Spawn(_NOWHERE)
        case "monster":
            return model.Monster(_NOWHERE, cursor.name("a monster's class"))
        case "weapon":
            return model.Weapon(_NOWHERE, cursor.number("a weapon", 0, len(model.WEAPONS) - 1))
        case "ammo":
            classname = cursor.name("a pickup's class")
            return model.Pickup(_NOWHERE, classname, cursor.number("an amount"))
        case "label":
            return model.Label(_NOWHERE, cursor.name("a label"))
        case "plinth":
            cursor.keyword("height")
            return model.Plinth(_NOWHERE, cursor.number("a height", 0, model.MAX_PLINTH_HEIGHT))
        case "light":
            return _light(cursor)
        case "sound":
            return read_sound(cursor, _NOWHERE)
        case "staircase":
            return _staircase(cursor)
        case _:
            return model.Column(_NOWHERE)


# light [type floor|mid|ceil] [colour R G B]
def _light(cursor: Cursor) -> model.Light:
    kind = colour = None
    while option := cursor.accept("type", "colour"):
        if option == "type":
            kind = cursor.light_kind()
        else:
            colour = cursor.colour()
    return model.Light(_NOWHERE, kind, colour)


# FILE {volume N | looping | wait N}, which is the same in a pen map
def read_sound(cursor: Cursor, at: model.Cell) -> model.Sound:
    file = cursor.name("a sound file")
    volume = wait = None
    looping = False
    while option := cursor.accept("volume", "looping", "wait"):
        if option == "volume":
            volume = cursor.number("a volume", -MAX_NUMBER)
        elif option == "wait":
            wait = cursor.number("a time to wait")
        else:
            looping = True
    return model.Sound(at, file, volume, looping, wait)


# staircase [north|east|south|west] spiral clockwise|anticlock leads up|down to N
def _staircase(cursor: Cursor) -> model.Staircase:
    entrance = Direction[cursor.accept(*Direction.__members__) or "NORTH"]
    cursor.keyword("spiral")
    clockwise = cursor.keyword("clockwise", "anticlock") == "clockwise"
    cursor.keyword("leads")
    up = cursor.keyword("up", "down") == "up"
    cursor.keyword("to")
    return model.Staircase(_NOWHERE, entrance, clockwise, up, cursor.number("a room number"))
