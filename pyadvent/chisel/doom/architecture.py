"""The fixed brushes of a level.

Every cell of a room or doorway is solid from the bottom of the level to its floor and from its
ceiling to the top, and every cell of wall is solid all the way. That is what seals the level.
"""

from collections import Counter
from collections.abc import Iterator

from pyadvent.chisel.doom.level import Brush
from pyadvent.chisel.doom.site import CELL, DOORWAY_HEIGHT, ROOM_HEIGHT, STEP, Doorway, Site
from pyadvent.chisel.model import Cell, Direction, Light, Room
from pyadvent.chisel.regions import Owners, Rectangle, rectangles

ROOF_RISE = 96
BEAM_SIZE = 24
_BEAM_SPACING = 4
_POST_SIZE = 12
_PORTAL_THICKNESS = 4
_UNSEEN = "textures/common/nodraw"
# The sides of a cell in the order of a box's faces, as Doom's axes run against the map's.
_SIDES = [side.value for side in (Direction.EAST, Direction.WEST, Direction.NORTH, Direction.SOUTH)]


def world_brushes(site: Site) -> Iterator[Brush]:
    bottom = min(site.levels.values()) + min(0, min(site.raised.values(), default=0)) - CELL
    top = ROOM_HEIGHT + CELL + (ROOF_RISE if site.options.pitched_roofs else 0)
    yield from _walls(site, bottom, top)
    for room in site.plan.rooms.values():
        yield from _floor(site, room, bottom)
        yield from _ceiling(site, room, top)
        yield from _lamp_posts(site, room)
    for doorway in site.doorways:
        yield from _doorway(site, doorway, bottom, top)


def _merged(site: Site, role: str, area: Rectangle, bottom: int, top: int, texture: str) -> Brush:
    cell_count = (area.east - area.west + 1) * (area.north - area.south + 1)
    return Brush(role, site.box(area, bottom, top).faces(texture), cell_count)


def _walls(site: Site, bottom: int, top: int) -> Iterator[Brush]:
    """Each face has the texture of the room that sees it."""
    plain = site.options.styled("wall")
    cells: dict[Cell, tuple[str, ...]] = {}
    for room in site.plan.rooms.values():
        textures = (site.options.texture(room, "WALL"),) * len(_SIDES)
        for wall in room.walls:
            cells.update(dict.fromkeys(wall.cells(), textures))
    for cell in site.door_cells:
        del cells[cell]
    if any(textures[0] != plain for textures in cells.values()):
        seen: Owners[str] = Owners()
        for room in site.plan.rooms.values():
            seen.add(room.floor, site.options.texture(room, "WALL"))
        for (x, y), textures in cells.items():
            cells[x, y] = tuple(seen.get((x + i, y + j)) or textures[0] for i, j in _SIDES)
    for area, textures in rectangles(cells):
        brush = _merged(site, "wall", area, bottom, top, textures[0])
        for index, texture in enumerate(textures):
            brush.faces[index] = brush.faces[index]._replace(texture=texture)
        yield brush


def _floor(site: Site, room: Room, bottom: int) -> Iterator[Brush]:
    level = site.levels[room.number]
    floor, plinth = site.options.texture(room, "FLOOR"), site.options.texture(room, "PLINTH")
    # Plinths, columns and steps that rise stand on the floor, so as not to split it.
    fixtures, pits = {}, {}
    column_height = ROOM_HEIGHT + (ROOF_RISE if _pitched_area(site, room) else 0)
    for cell in site.fixtures[room.number]:
        if cell in site.columns:
            fixtures[cell] = column_height
        elif site.raised[cell] > 0:
            fixtures[cell] = site.raised[cell]
        else:
            pits[cell] = site.raised[cell]
    slabs = ((area, 0) for area in room.floor.rectangles())
    for area, height in rectangles(dict.fromkeys(room.floor, 0) | pits) if pits else slabs:
        yield _merged(site, f"floor of room {room.number}", area, bottom, level + height, floor)
    for area, height in rectangles(fixtures):
        role = f"plinth, column or step in room {room.number}"
        yield _merged(site, role, area, level, level + height, plinth)


def _lamp_posts(site: Site, room: Room) -> Iterator[Brush]:
    """A small pillar under each MID light, where it would bury nothing and bar no way."""
    if "MID" not in site.options.lights:
        return
    crowding = Counter(site.free_cell(room, thing.at) for thing in room.things)
    for thing in room.things:
        if not isinstance(thing, Light) or thing.kind not in (None, "MID"):
            continue
        x, y = cell = thing.at
        is_wide = all(
            (x + i, y + j) in room.floor or (x - i, y - j) in room.floor
            for i, j in ((1, 0), (0, 1))
        )
        is_bare = crowding[cell] == 1 and cell not in site.raised and cell != site.spawn_cell(room)
        if is_wide and is_bare and not site.is_threshold(cell):
            level = site.levels[room.number]
            box = site.box(Rectangle(*cell, *cell), level, level + CELL)
            post = box.thinned(0, _POST_SIZE).thinned(1, _POST_SIZE)
            yield Brush("lamp post", post.faces(site.options.texture(room, "PLINTH")))


def _pitched_area(site: Site, room: Room) -> Rectangle | None:
    """Only a plain rectangle takes a pitched roof."""
    if not site.options.pitched_roofs or len(room.walls) != 4:
        return None
    ends = [end for wall in room.walls for end in wall]
    (west, south), (east, north) = min(ends), max(ends)
    if len(room.floor) != (east - west - 1) * (north - south - 1):
        return None
    return Rectangle(west + 1, south + 1, east - 1, north - 1)


def _short_axis(area: Rectangle) -> int:
    return 0 if area.east - area.west <= area.north - area.south else 1


def _ceiling(site: Site, room: Room, top: int) -> Iterator[Brush]:
    height = site.levels[room.number] + ROOM_HEIGHT
    texture = site.options.texture(room, "CEILING")
    role = f"ceiling of room {room.number}"
    if pitched := _pitched_area(site, room):
        loft, axis = site.box(pitched, height, height + ROOF_RISE), _short_axis(pitched)
        ridge = loft.centre()[axis]
        yield Brush(role, loft.slice(axis, loft.low[axis], ridge).wedge(axis, False, texture))
        yield Brush(role, loft.slice(axis, ridge, loft.high[axis]).wedge(axis, True, texture))
        yield _merged(site, role, pitched, height + ROOF_RISE, top, texture)
    else:
        for area in room.floor.rectangles():
            yield _merged(site, role, area, height, top, texture)
    if site.options.beams:
        for area, axis in beams(room):
            beam = site.box(area, height - BEAM_SIZE, height).thinned(1 - axis, BEAM_SIZE)
            faces = beam.faces(site.options.texture(room, "BEAM"))
            yield Brush(f"beam in room {room.number}", faces)


def beams(room: Room) -> Iterator[tuple[Rectangle, int]]:
    """The cells under each beam, which spans the room the short way, and its axis."""
    ys, wests, easts = zip(*room.floor.runs, strict=True)
    bounds = Rectangle(min(wests), min(ys), max(easts), max(ys))
    axis = _short_axis(bounds)
    first = min(bounds[1 - axis] + 1, bounds[3 - axis])
    under = [cell for cell in room.floor if (cell[1 - axis] - first) % _BEAM_SPACING == 0]
    return ((area, axis) for area, _ in rectangles(dict.fromkeys(under, True)))


def _doorway(site: Site, doorway: Doorway, bottom: int, top: int) -> Iterator[Brush]:
    area, status, room, other, direction = doorway
    options, axis = site.options, doorway.axis
    low, high = site.sills(doorway)
    floor = options.texture(room, "FLOOR")
    yield _merged(site, "threshold", area, bottom, low, floor)
    lintel = _merged(site, "lintel", area, low + DOORWAY_HEIGHT, top, options.texture(room, "WALL"))
    face_rooms(site, doorway, lintel)
    yield lintel
    opening = site.opening(doorway)
    heights = range(low + STEP, high, STEP)
    rises_with_axis = (site.levels[other.number] == high) == (direction.value[axis] < 0)
    for index, height in enumerate(heights if rises_with_axis else reversed(heights)):
        tread = CELL / len(heights)
        start = opening.low[axis] + index * tread
        step = opening.slice(axis, start, start + tread).slice(2, low, height)
        yield Brush("step", step.faces(floor))
    if options.visportals:
        # One face is the portal. The others only give the brush a shape.
        faces = opening.thinned(axis, _PORTAL_THICKNESS).faces(_UNSEEN)
        portal = options.styled("open" if status == "OPEN" else "portal")
        faces[2 * axis] = faces[2 * axis]._replace(texture=portal)
        yield Brush("visportal", faces)


def face_rooms(site: Site, doorway: Doorway, brush: Brush) -> None:
    """Make a box in a doorway look like the wall of the room on each side."""
    direction = doorway.direction
    for side, room in (direction, doorway.other), (direction.opposite, doorway.room):
        index = _SIDES.index(side.value)
        texture = site.options.texture(room, "WALL")
        brush.faces[index] = brush.faces[index]._replace(texture=texture)
