"""A world as a Chisel map, which `write_pen` writes and `pen2map` makes into a Doom 3 level."""

from itertools import cycle

from pyadvent.chisel import model as chisel
from pyadvent.chisel.geometry import join, room_around
from pyadvent.worlds.engine1.names import key_of
from pyadvent.worlds.model import CARRIED, NOWHERE, WORN, Barrier, Cell, Exit, Item, Room, World

SCALE = 5  # cells to a character of the map, so that linked rooms share a wall
REACH = SCALE - 1  # from the middle of a room to the edge of its floor

STATUSES: dict[Barrier, chisel.Status] = {Barrier.SHUT: "CLOSED", Barrier.SECRET: "SECRET"}
LIGHTS = {"win": (120, 255, 120), "lose": (255, 60, 40)}
# From the middle of a room, and clear of the ways between its doors.
SHELVES = [(x, y) for y in (3, 2, -2, -3) for x in (-3, -2, 2, 3)]
# Where a staircase may stand: in a corner, or else by a wall that has no door.
CORNERS = [(3, 3), (-3, 3), (3, -3), (-3, -3)]
SIDES = {"north": (0, 3), "south": (0, -3), "east": (3, 0), "west": (-3, 0)}


def plan_of(world: World) -> chisel.Map:
    """Each room is a square, with a light and labels for itself and its items.

    Doom's doors work both ways, and need no key: a way that is shut becomes a closed door. A way
    that no wall lies across becomes a staircase, whose last step leads to the other room.
    """
    if world.plan is not None:
        return world.plan
    rooms = {room.number: _room(world, room) for room in world.rooms}
    for item, (number, cell) in _item_cells(world).items():
        rooms[number].things.append(chisel.Label(cell, _label(item.name)))
    joined: dict[int, set[int]] = {number: set() for number in rooms}
    for way in world.exits:
        if _has_wall(world, way) and way.end not in joined[way.start]:
            joined[way.end].add(way.start)
            (x, y), (far_x, far_y) = (_middle(world.room(n)) for n in (way.start, way.end))
            x, y, across = (x + far_x) // 2, (y + far_y) // 2, int(x == far_x)
            span = chisel.Segment((x - across, y - 1 + across), (x + across, y + 1 - across))
            join(rooms[way.start], rooms[way.end], span, _status(world, way))
    for room in world.rooms:
        _add_stairs(world, room, rooms[room.number])
    return chisel.Map(rooms)


def _has_wall(world: World, way: Exit) -> bool:
    return way.direction in SIDES and world.is_between_neighbours(way)


def _status(world: World, way: Exit) -> chisel.Status:
    if way.door:
        states = world.item(way.door).states
        return "SECRET" if "hidden" in states else "OPEN" if "open" in states else "CLOSED"
    return STATUSES.get(way.barrier, "OPEN")


def _add_stairs(world: World, room: Room, drawn: chisel.Room) -> None:
    near = {room.number, *(door.leads_to for door in drawn.doors)}
    ways = {way.end: way for way in room.exits if way.end not in near}
    doors = {door.direction.name.lower() for door in drawn.doors}
    places = CORNERS + [place for side, place in SIDES.items() if side not in doors]
    x, y = _middle(room)
    for way, (right, up) in zip(ways.values(), places, strict=False):
        entrance = chisel.Direction((-right // 3, 0) if right else (0, -up // 3))
        at = x + right, y + up
        drawn.things.append(chisel.Staircase(at, entrance, True, way.direction != "down", way.end))


def _middle(room: Room) -> Cell:
    """The cell of the plan where a player stands in a room."""
    x, y = room.cell
    return SCALE * (x + 1) + 1, SCALE * (y + 1) + 1


def _item_cells(world: World) -> dict[Item, tuple[int, Cell]]:
    """The room and the cell of the plan where each item starts, if it starts anywhere."""
    cells = {}
    shelves = {room.number: cycle(SHELVES) for room in world.rooms}
    for item in world.items:
        outer = item
        while outer.holder:
            outer = world.item(outer.holder)
        number = (
            item.door[0]
            if item.door
            else world.start
            if outer.place in (CARRIED, WORN)
            else outer.place
        )
        if number != NOWHERE:
            (x, y), (right, up) = _middle(world.room(number)), next(shelves[number])
            cells[item] = number, (x + right, y + up)
    return cells


def _room(world: World, room: Room) -> chisel.Room:
    x, y = _middle(room)
    side = range(-REACH, REACH + 1)
    drawn = room_around(room.number, [(x + right, y + up) for right in side for up in side])
    drawn.inside = x, y
    drawn.things.append(chisel.Light((x, y), "CEILING", LIGHTS.get(room.ending or "")))
    if room.number == world.start:
        drawn.things.append(chisel.Spawn((x, y)))
    drawn.things.append(chisel.Label((x + 1, y + 1), _label(room.name)))
    return drawn


def _label(name: str) -> str:
    return "_".join(key_of(name)) or "room"
