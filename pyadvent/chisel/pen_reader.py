"""Reads a pen map: checks that doors and things fit the walls."""

from dataclasses import replace

from pyadvent.chisel import model
from pyadvent.chisel.floors import Floors
from pyadvent.chisel.geometry import is_like_chisels
from pyadvent.chisel.messages import MapError, MapWarning
from pyadvent.chisel.model import MAX_CELLS, Cell, Direction, Door, Map, Room
from pyadvent.chisel.pen_grammar import DoorDraft, RoomDraft, parse_pen


def read_pen(text: str, name: str = "map") -> Map:
    drafts, treasures = parse_pen(text, name)
    reader = _Reader(drafts, treasures)
    for draft in drafts:
        reader.add_doors(draft)
    reader.pair_doors()
    _convert_fixtures(drafts, reader.map)
    for draft in drafts:
        reader.add_things(draft)
    return reader.map


class _Reader:
    def __init__(self, drafts: list[RoomDraft], treasures: list[int]) -> None:
        floors = Floors(drafts)
        self.map = Map({}, treasures)
        self._owners = floors.owners
        self._walls = floors.walls
        self._door_count = 0
        self._door_cells: dict[tuple[int, Cell], model.Status] = {}
        for draft in drafts:
            floor = floors.by_room[draft.number]
            inside = draft.inside
            # Chisel's INSIDE is a cell off, and so may be on a wall.
            if inside is None or inside not in floor:
                inside = next(iter(floor))
            self.map.rooms[draft.number] = Room(
                draft.number, draft.walls, floor, inside, [], [], draft.colours, draft.textures
            )

    def add_doors(self, draft: RoomDraft) -> None:
        room = self.map.rooms[draft.number]
        for door in draft.doors:
            room.doors.append(self._door(room, door))

    def _door(self, room: Room, draft: DoorDraft) -> Door:
        place, span, status, leads_to = draft
        if leads_to not in self.map.rooms or leads_to == room.number:
            raise MapError(place, f"this door leads to room {leads_to}, which is no other room")
        cells = span.cells()
        self._door_count += len(cells)
        if self._door_count > MAX_CELLS:
            raise MapError(place, f"a map has at most {MAX_CELLS:,} cells of door")
        for cell in cells:
            if cell not in self._walls:
                message = f"this door is not in a wall between rooms {room.number} and {leads_to}"
                raise MapError(place, f"{message}: there is none at {cell[0]} {cell[1]}")
            self._door_cells[room.number, cell] = status
            other_status = self._door_cells.get((leads_to, cell), status)
            if other_status != status:
                message = f"this door is {status} here, but {other_status} in room {leads_to}"
                raise MapError(place, message)
        for direction in Direction:
            if any(
                direction.opposite.beyond(cell) in room.floor
                and self._owners.get(direction.beyond(cell)) == leads_to
                for cell in cells
            ):
                return Door(span, status, leads_to, direction)
        message = f"this door is not in a wall between rooms {room.number} and {leads_to}"
        raise MapError(place, message)

    def pair_doors(self) -> None:
        """List in both rooms a door that only one has."""
        lone = [
            (room, door)
            for room in self.map.rooms.values()
            for door in room.doors
            if not any((door.leads_to, cell) in self._door_cells for cell in door.span.cells())
        ]
        for room, door in lone:
            back = replace(door, leads_to=room.number, direction=door.direction.opposite)
            self.map.rooms[door.leads_to].doors.append(back)

    def add_things(self, draft: RoomDraft) -> None:
        room = self.map.rooms[draft.number]
        for place, thing in draft.things:
            if thing.at not in room.floor:
                x, y = thing.at
                raise MapError(place, f"{x} {y} is not on the floor of room {room.number}")
            room.things.append(thing)


def _convert_fixtures(drafts: list[RoomDraft], plan: Map) -> None:
    """Chisel writes plinths, columns and stairs as a 0-based column and row from the top.

    That reading is taken if it puts every one in its room, and either the proper reading does not
    or all the rooms are written in Chisel's way, which `write_pen` avoids.
    """
    top = plan.bounds()[1][1]

    def converted(thing: model.Thing) -> model.Thing:
        x, y = thing.at
        return replace(thing, at=(x + 1, top - y)) if isinstance(thing, model.Fixture) else thing

    fixtures = [
        (plan.rooms[draft.number].floor, place, thing)
        for draft in drafts
        for place, thing in draft.things
        if isinstance(thing, model.Fixture)
    ]
    if not fixtures or not all(converted(thing).at in floor for floor, _, thing in fixtures):
        return
    if all(thing.at in floor for floor, _, thing in fixtures) and not all(
        draft.inside and is_like_chisels(plan.rooms[draft.number], draft.inside) for draft in drafts
    ):
        return
    message = "plinths, columns and stairs are read as Chisel's 0-based column and row"
    plan.warnings.append(MapWarning(fixtures[0][1], message))
    for draft in drafts:
        draft.things = [(place, converted(thing)) for place, thing in draft.things]
