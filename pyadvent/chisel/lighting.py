"""Lights the rooms that have no lights of their own."""

from pyadvent.chisel.geometry import outline, reading_order
from pyadvent.chisel.model import Cell, Light, LightKind, Map, Room

DEFAULT_SPACING = 5


def add_lights(plan: Map, spacing: int = DEFAULT_SPACING) -> None:
    """Put a MID light after every `spacing` cells of wall, and FLOOR lights by doors and juts."""
    for room in plan.rooms.values():
        if not any(isinstance(thing, Light) for thing in room.things):
            lights = _lights(room, spacing)
            room.things += (Light(at, lights[at]) for at in sorted(lights, key=reading_order))


def _lights(room: Room, spacing: int) -> dict[Cell, LightKind]:
    doors = {cell for door in room.doors for cell in door.span.cells()}
    thresholds = {
        door.direction.opposite.beyond(cell) for door in room.doors for cell in door.span.cells()
    }
    taken = thresholds | {thing.at for thing in room.things}
    lights: dict[Cell, LightKind] = {}
    passed = 0
    for loop in outline(room.floor, room.inside):
        for wall, outward, edge in loop:
            behind = [outward.beyond(cell) for cell in edge]
            for index, cell in enumerate(edge):
                passed += 1
                if cell in taken or cell in lights:
                    continue
                # Only at a jutting corner does a wall end straight behind the floor.
                if behind[index] in wall or doors.intersection(
                    behind[max(index - 1, 0) : index + 2]
                ):
                    lights[cell] = "FLOOR"
                elif passed > spacing:
                    lights[cell] = "MID"
                    passed = 0
    if "MID" not in lights.values():
        free = (cell for cell in room.floor if cell not in taken and cell not in lights)
        lights[next(free, room.inside)] = "MID"
    return lights
