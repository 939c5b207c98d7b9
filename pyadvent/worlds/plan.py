"""A world as a Chisel map, which `write_pen` writes and `pen2map` makes into a Doom 3 level."""

from itertools import cycle

from pyadvent.chisel import model as chisel
from pyadvent.chisel.geometry import join, room_around
from pyadvent.worlds.engine1.names import key_of
from pyadvent.worlds.model import CARRIED, NOWHERE, Barrier, Cell, Item, Room, World

SCALE = 5  # cells to a character of the map, so that linked rooms share a wall
REACH = SCALE - 1  # from the middle of a room to the edge of its floor

STATUSES: dict[Barrier, chisel.Status] = {Barrier.SHUT: "CLOSED", Barrier.SECRET: "SECRET"}
LIGHTS = {"win": (120, 255, 120), "lose": (255, 60, 40)}
# From the middle of a room, and clear of the ways between its doors.
SHELVES = [(x, y) for y in (3, 2, -2, -3) for x in (-3, -2, 2, 3)]


def plan_of(world: World) -> chisel.Map:
    """Each room is a square, with a light and labels for itself and its items.

    Doom's doors work both ways, and need no key: a way that is shut becomes a closed door.
    """
    if world.plan is not None:
        return world.plan
    rooms = {room.number: _room(world, room) for room in world.rooms}
    for item, (number, cell) in _item_cells(world).items():
        rooms[number].things.append(chisel.Label(cell, _label(item.name)))
    for way in world.exits:
        if way.back is None or way.start < way.end:
            (x, y), (far_x, far_y) = (_middle(world.room(n)) for n in (way.start, way.end))
            x, y, across = (x + far_x) // 2, (y + far_y) // 2, int(x == far_x)
            span = chisel.Segment((x - across, y - 1 + across), (x + across, y + 1 - across))
            join(rooms[way.start], rooms[way.end], span, STATUSES.get(way.barrier, "OPEN"))
    return chisel.Map(rooms)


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
        number = world.start if outer.place == CARRIED else outer.place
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
