"""From a floor to the walls round it, and from floors to rooms and doors."""

from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from pyadvent.chisel.model import Cell, Direction, Door, Room, Segment, Status
from pyadvent.chisel.regions import Region


class Side(NamedTuple):
    """One straight wall, as met on a walk that keeps the floor on its right."""

    wall: Segment
    outward: Direction
    edge: list[Cell]
    """The floor cells along it."""


def reading_order(cell: Cell) -> tuple[int, int]:
    return -cell[1], cell[0]


def outline(floor: Region, near: Cell) -> list[list[Side]]:
    """The loops of wall round a floor and its islands, from a corner above and left of `near`."""
    x, y = near
    while True:
        while (x - 1, y) in floor:
            x -= 1
        if (x, y + 1) not in floor:
            break
        while (x, y + 1) in floor:
            y += 1
    walked: set[Cell] = set()
    loops = [_walk((x, y), floor, walked)]
    # Every loop has a side that faces north, from where a run starts or the run above ends.
    starts = [cell for y, west, east in floor.runs for cell in ((west, y), (east + 1, y - 1))]
    for x, y in sorted(starts, key=reading_order):
        if (cell := (x, y)) not in walked and cell in floor and (x, y + 1) not in floor:
            loops.append(_walk(cell, floor, walked))
    return loops


def is_island(loop: list[Side]) -> bool:
    """Whether the floor is outside the loop."""
    top = max(side.wall.start[1] for side in loop)
    return any(y > top for side in loop for _, y in side.edge)


def _walk(first: Cell, floor: Region, walked: set[Cell]) -> list[Side]:
    """One loop, from the west end of a side that faces north."""
    turns: list[tuple[Cell, Direction, list[Cell]]] = []
    (x, y), (out_x, out_y) = first, Direction.NORTH.value
    while not turns or (x, y, out_x, out_y) != (*first, 0, 1):
        along_x, along_y = out_y, -out_x
        edge = [(x, y)]
        while True:
            diagonal = x + along_x + out_x, y + along_y + out_y
            if diagonal in floor or (x + along_x, y + along_y) not in floor:
                break
            x, y = x + along_x, y + along_y
            edge.append((x, y))
        outward = Direction((out_x, out_y))
        if outward is Direction.NORTH:
            walked.update(edge)
        if diagonal in floor:
            turns.append(((x + out_x, y + out_y), outward, edge))
            (x, y), out_x, out_y = diagonal, -along_x, -along_y
        else:
            turns.append((diagonal, outward, edge))
            out_x, out_y = along_x, along_y
    return [
        Side(Segment(turns[index - 1][0], corner), outward, edge)
        for index, (corner, outward, edge) in enumerate(turns)
    ]


def walls_of(loops: Iterable[list[Side]]) -> list[Segment]:
    """The walls, once each: one that has the same floor on both sides is walked twice."""
    walls: dict[frozenset[Cell], Segment] = {}
    points = []
    for wall, _, _ in chain.from_iterable(loops):
        if wall.start == wall.end:
            points.append(wall)
        else:
            walls.setdefault(frozenset(wall), wall)
    ends = {end for wall in walls for end in wall}
    return [*walls.values(), *dict.fromkeys(each for each in points if each.start not in ends)]


def is_like_chisels(room: Room, inside: Cell) -> bool:
    """Chisel's first wall runs east along the top of the floor, and its INSIDE is right of and
    below the room's marker."""
    (west, north), (east, _) = room.walls[0]
    x, y = inside
    return west < east and (west + 1, north - 1) in room.floor and (x - 1, y + 1) in room.floor


def room_around(number: int, floor: Iterable[Cell]) -> Room:
    """A room whose walls enclose these cells, which must be joined side to side."""
    cells = Region.of(floor)
    corner = next(iter(cells))
    return Room(number, walls_of(outline(cells, corner)), cells, corner)


def join(room: Room, other: Room, span: Segment, status: Status) -> None:
    """Put a door in the wall between two rooms, and list it in both."""
    for direction in Direction:
        if all(
            direction.beyond(cell) in other.floor and direction.opposite.beyond(cell) in room.floor
            for cell in span.cells()
        ):
            room.doors.append(Door(span, status, other.number, direction))
            other.doors.append(Door(span, status, room.number, direction.opposite))
            return
    raise ValueError(f"{span} is not between rooms {room.number} and {other.number}")
