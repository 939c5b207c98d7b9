"""Writes a map as pen text, with each room's items in Chisel's order.

The tokens are those of Chisel's txt2pen, except that:

- INSIDE is the marker's own cell, and LOOPING is written only if it was asked for.
- Walls that stand free in a room are kept, and so is a room one cell high.
- Plinths, columns and stairs have the same coordinates as all else.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import assert_never

from pyadvent.chisel import model
from pyadvent.chisel.geometry import is_like_chisels
from pyadvent.chisel.model import Map, Room, Thing

_BEFORE_INSIDE = (model.Monster, model.Pickup, model.Weapon, model.Light, model.Spawn)
_AFTER_INSIDE = (
    *(model.Sound, model.Label, model.Plinth),
    *(model.Staircase, model.Column, model.Treasure),
)


def write_pen(plan: Map) -> str:
    lines = []
    for room in _unlike_chisels(list(plan.rooms.values())):
        lines += [f"ROOM {room.number}", *(f"   {item}" for item in _items(room)), "END", ""]
    if plan.random_treasures:
        lines.append(_words("RANDOMIZE TREASURE", *plan.random_treasures))
    return "\n".join([*lines, "END.", ""])


def _unlike_chisels(rooms: list[Room]) -> list[Room]:
    """Moves one INSIDE to a corner, if the fixtures would else be read in Chisel's coordinates."""
    has_fixtures = any(isinstance(thing, model.Fixture) for room in rooms for thing in room.things)
    if has_fixtures and all(is_like_chisels(room, room.inside) for room in rooms):
        return [*rooms[:-1], replace(rooms[-1], inside=next(iter(rooms[-1].floor)))]
    return rooms


def _words(*words: object) -> str:
    return " ".join(map(str, words))


def _items(room: Room) -> Iterator[str]:
    for kind, colour in room.colours.items():
        yield _words("DEFAULT COLOUR", kind, *colour)
    for surface, texture in room.textures.items():
        yield _words("DEFAULT TEXTURE", surface, texture)
    yield "WALL"
    for start, end in room.walls:
        yield f"  {_words(*start)}  {_words(*end)}"
    walls = {cell for wall in room.walls for cell in wall.cells()}
    for door in room.doors:
        start, end = door.span
        # The door of a room that stands inside this one is listed with its walls, there alone.
        if start in walls:
            yield _words("DOOR", *start, *end, "STATUS", door.status, "LEADS TO", door.leads_to)
    for early in _BEFORE_INSIDE:
        yield from (_thing(thing) for thing in room.things if isinstance(thing, early))
    yield _words("INSIDE AT", *room.inside)
    for late in _AFTER_INSIDE:
        yield from (_thing(thing) for thing in room.things if isinstance(thing, late))


def _thing(thing: Thing) -> str:
    at = _words(*thing.at)
    match thing:
        case model.Monster():
            return f"MONSTER {thing.classname} AT {at}"
        case model.Pickup():
            return f"AMMO {thing.classname} AMOUNT {thing.amount} AT {at}"
        case model.Weapon():
            return f"WEAPON {thing.number} AT {at}"
        case model.Treasure():
            return f"TREASURE AT {at} IS {thing.number}"
        case model.Light():
            colour = _words(" COLOUR", *thing.colour) if thing.colour else ""
            kind = f" ON {thing.kind.replace('CEILING', 'CEIL')}" if thing.kind else ""
            return f"LIGHT AT {at}{colour}{kind}"
        case model.Spawn():
            return f"SPAWN PLAYER AT {at}"
        case model.Sound():
            volume = "" if thing.volume is None else f" VOLUME {thing.volume}"
            looping = " LOOPING" if thing.looping else ""
            wait = "" if thing.wait is None else f" WAIT {thing.wait}"
            return f"SOUND AT {at} {thing.file}{volume}{looping}{wait}"
        case model.Label():
            return f"LABEL AT {at} {thing.word}"
        case model.Plinth():
            return f"PLINTH {at} {thing.height}"
        case model.Staircase():
            turn = "CLOCKWISE" if thing.clockwise else "ANTICLOCK"
            way = "UP" if thing.up else "DOWN"
            return f"STAIRCASE {at} {thing.entrance.name} {turn} {way} TO {thing.leads_to}"
        case model.Column():
            return f"COLUMN {at}"
        case _:
            assert_never(thing)
