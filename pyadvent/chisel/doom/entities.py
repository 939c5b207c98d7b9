"""All that moves, shines, sounds or can be picked up."""

from collections.abc import Iterator

from pyadvent.chisel import model
from pyadvent.chisel.doom.architecture import BEAM_SIZE, beams, face_rooms
from pyadvent.chisel.doom.level import Brush, Entity, Point, numbers
from pyadvent.chisel.doom.site import CELL, ROOM_HEIGHT, Doorway, Flight, Site
from pyadvent.chisel.model import Cell, Colour, LightKind, Room, Thing
from pyadvent.chisel.regions import Rectangle

_ABOVE_GROUND = 12
_MID_LIGHT_HEIGHT = 60
_CEILING_LIGHT_HEIGHT = ROOM_HEIGHT - BEAM_SIZE - 12
_GREY = (150, 150, 150)
_CLOSED_DOOR_THICKNESS = 8
# Doom grows a door's trigger along its thinnest axis, so even a door one cell wide must be thinner
# than a cell. The slight recess is also a clue.
_SECRET_DOOR_THICKNESS = CELL - 2


def worldspawn_keys(site: Site) -> dict[str, str]:
    path = "".join(c if c.isprintable() and c != '"' else "_" for c in site.options.pen_path)
    keys = {"spawnflags": "1", "penmap": path}
    for bound, cell in ("min", site.least), ("max", site.greatest):
        for axis, in_pen, in_doom in zip("xy", cell, site.point(cell, 0), strict=False):
            # Chisel writes the first spelling of each, and Pybot reads the second.
            keys[f"{bound}{axis}_pen"] = keys[f"pen{bound}{axis}"] = str(in_pen)
            keys[f"{bound}{axis}_doom"] = keys[f"doom{bound}{axis}"] = f"{in_doom:.1f}"
    return keys


def is_bot(classname: str) -> bool:
    return classname.lower().startswith("python_")


def entities(site: Site) -> Iterator[Entity]:
    """The player's start is first and the bots follow: Pybot takes a bot's id for its number."""
    placed = [entity for room in site.plan.rooms.values() for entity in _furnishings(site, room)]
    start = next(entity for entity in placed if entity.classname.startswith("info_player_"))
    yield from sorted(placed, key=lambda each: (each is not start, not is_bot(each.classname)))
    yield from (_door(site, doorway) for doorway in site.doorways if doorway.status != "OPEN")
    for flight in site.flights:
        yield from _teleport(site, flight)


def _furnishings(site: Site, room: Room) -> Iterator[Entity]:
    spawns = [thing for thing in room.things if isinstance(thing, model.Spawn)]
    if not spawns and room is site.start:
        spawns = [model.Spawn(site.spawn_cell(room))]
    things = [thing for thing in room.things if not isinstance(thing, model.Spawn)]
    if site.options.beam_lights:
        for (west, south, east, north), _ in beams(room):
            middle = site.free_cell(room, ((west + east) // 2, (south + north) // 2))
            if middle:
                yield _light(site, room, middle, "CEILING", None)
    for thing in [*spawns[:1], *things]:
        if isinstance(thing, model.Fixture):
            continue
        cell = site.free_cell(room, thing.at)
        if cell is None:
            raise site.no_space(room)
        if not isinstance(thing, model.Light):
            entity = _standing(thing, site.options.deathmatch)
            entity.keys = {"origin": numbers(*_above(site, room, cell))} | entity.keys
            yield entity
        elif (kind := thing.kind or "MID") in site.options.lights:
            yield _light(site, room, cell, kind, thing.colour)


def _above(site: Site, room: Room, cell: Cell) -> Point:
    return site.point(cell, site.ground(room, cell) + _ABOVE_GROUND)


def _standing(thing: Thing, deathmatch: bool) -> Entity:
    match thing:
        case model.Monster():
            return Entity(thing.classname, {"anim": "idle", "ambush": "1"})
        case model.Pickup() | model.Weapon():
            return Entity(thing.classname, {"inv_item": "4"})
        case model.Label():
            return Entity("item_default", {"label": thing.word}, stem="label")
        case model.Treasure():
            return Entity("item_default", {"label": f"treasure_{thing.number}"}, stem="treasure")
        case model.Sound():
            keys = {
                "s_shader": thing.file,
                "s_volume": str(thing.volume or 0),
                "s_looping": str(int(thing.looping)),
                "wait": str(thing.wait or 0),
                "s_mindistance": "3",
                "s_maxdistance": "25",
            }
            return Entity("speaker", keys)
        case _:
            classname = "info_player_deathmatch" if deathmatch else "info_player_start"
            return Entity(classname, {"angle": "180"})


def _light(site: Site, room: Room, cell: Cell, kind: LightKind, colour: Colour | None) -> Entity:
    if kind == "CEILING":
        z = site.levels[room.number] + _CEILING_LIGHT_HEIGHT
    else:
        z = site.ground(room, cell) + (_MID_LIGHT_HEIGHT if kind == "MID" else _ABOVE_GROUND)
    # A light on the ceiling must reach past the floor to light it.
    radius = {"FLOOR": (36, 36, 36), "MID": (225, 225, 225), "CEILING": (225, 225, 400)}[kind]
    keys = {
        "origin": numbers(*site.point(cell, z)),
        "_color": numbers(*(value / 256 for value in colour or room.colours.get(kind, _GREY))),
        "light_radius": numbers(*radius),
        "texture": "lights/round_flicker",
    }
    return Entity("light", keys)


def _door(site: Site, doorway: Doorway) -> Entity:
    """Both kinds slide up: a closed door as one comes near, a secret one when pushed, for good."""
    secret = doorway.status == "SECRET"
    thickness = _SECRET_DOOR_THICKNESS if secret else _CLOSED_DOOR_THICKNESS
    box = site.opening(doorway).thinned(doorway.axis, thickness)
    leaf = box.relative_to(box.centre())
    keys = {"origin": numbers(*box.centre()), "movedir": "-1"}
    if not secret:
        brush = Brush("closed door", leaf.faces(site.options.styled("closed")))
        return Entity("func_door", keys, [brush])
    own_texture = site.options.style.get("secret")
    brush = Brush("secret door", leaf.faces(own_texture or site.options.styled("wall")))
    if not own_texture:
        face_rooms(site, doorway, brush)
    keys |= {"triggersize": "4", "wait": "-1", "speed": "100"}
    return Entity("func_door", keys, [brush], stem="secret_door")


def _teleport(site: Site, flight: Flight) -> Iterator[Entity]:
    """Rooms lie side by side, so the last step of a staircase carries one to where it leads."""
    there = site.plan.rooms[flight.staircase.leads_to]
    if site.is_blocked(site.spawn_cell(there)):
        raise site.no_space(there)
    origin = numbers(*_above(site, there, site.spawn_cell(there)))
    arrival = Entity("info_player_teleport", {"origin": origin, "angle": "180"})
    last = flight.steps[-1]
    ground = site.ground(flight.room, last)
    # Narrow, so that one must stand on the step and not beside it.
    box = site.box(Rectangle(*last, *last), ground, ground + CELL).thinned(0, 8).thinned(1, 8)
    brush = Brush("last step", box.relative_to(box.centre()).faces("textures/common/trigmulti"))
    yield arrival
    yield Entity("trigger_multiple", {"origin": numbers(*box.centre())}, [brush], target=arrival)
