"""Where memory has the player, the wanderers and the things at this very statement."""

from __future__ import annotations

from typing import NamedTuple

from pyadvent.job.job import Job
from pyadvent.programs.lens import CARRIED, Thing
from pyadvent.programs.moves import Moves, moves_of


class Figure(NamedTuple):
    """A dwarf, say."""

    name: str
    mark: str
    room: int | None  # None if he is dead, or not yet in the cave
    chasing: bool


class Placed(NamedTuple):
    thing: Thing
    rooms: tuple[int, ...]  # two for a thing such as the grate; none if carried or nowhere
    carried: bool
    inside: Thing | None  # a thing inside another is wherever that is


class Whereabouts(NamedTuple):
    room: int | None
    wanderers: tuple[Figure, ...]
    things: tuple[Placed, ...]


def whereabouts(job: Job, moves: Moves | None = None) -> Whereabouts:
    """A caller that asks often passes the program's `moves`, which are otherwise read again."""
    lens, view, read = job.program.lens, job.view, job.machine.read
    if lens is None or view is None:
        return Whereabouts(None, (), ())
    moves = moves or moves_of(job.program) or Moves()
    rooms, things = view.rooms(), lens.static.things
    container = moves.inside

    def placed(thing: Thing) -> Placed:
        outermost, boxes = thing, []
        while container is not None and (box := things.get(read(container + outermost.number))):
            if box in boxes:
                break
            boxes.append(outermost := box)
        places = [view.place_of(outermost.number)]
        places += lens.static.rooms_of_things.get(outermost.number, ())
        if lens.second_place is not None:
            places.append(read(lens.second_place + outermost.number))
        where = tuple(room for room in dict.fromkeys(places) if room in rooms)
        return Placed(thing, where, places[0] == CARRIED, boxes[0] if boxes else None)

    figures = (
        Figure(name, mark, at if (at := room(read)) in rooms else None, bool(chase and chase(read)))
        for name, mark, room, chase in moves.wanderers
    )
    return Whereabouts(view.room, tuple(figures), tuple(map(placed, things.values())))
