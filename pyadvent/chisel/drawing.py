"""Draws a map's walls and doors as a txt map does."""

from pyadvent.chisel.model import Direction, Door, Map


def draw(plan: Map) -> str:
    (west, south), (east, north) = plan.bounds()
    rows = [[" "] * (east - west + 1) for _ in range(north - south + 1)]
    rooms = plan.rooms.values()
    strokes = [(wall, "#") for room in rooms for wall in room.walls]
    strokes += [(door.span, _character(door)) for room in rooms for door in room.doors]
    for segment, character in strokes:
        for x, y in segment.cells():
            rows[north - y][x - west] = character
    return "".join("".join(row).rstrip() + "\n" for row in rows)


def _character(door: Door) -> str:
    if door.status == "CLOSED":
        return "|" if door.direction in (Direction.EAST, Direction.WEST) else "-"
    return "." if door.status == "OPEN" else "="
