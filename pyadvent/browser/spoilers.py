"""What the map shows with spoilers on, for `web/map/`. Nothing here is asked for without them."""

from typing import TypedDict

from pyadvent import mapping
from pyadvent.browser.map import Place, Way, describe_place, describe_way, mapmaker_of
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.mapping.spelling import in_full
from pyadvent.programs.moves import FILE, Moves, moves_of
from pyadvent.programs.program import Program


class Exit(TypedDict):
    """A row of the travel table. `end` is null if it kills."""

    words: list[str]
    end: int | None
    condition: str


class Room(TypedDict):
    number: int
    name: str
    exits: list[Exit]


class Atlas(TypedDict):
    """`problem` says why the program's notes on moves are set aside, if they are."""

    places: list[Place]
    ways: list[Way]
    rooms: list[Room]
    canMove: bool
    problem: str


class Wanderer(TypedDict):
    name: str
    mark: str
    room: int | None
    chasing: bool


class Thing(TypedDict):
    """`inside` names the thing that holds it."""

    number: int
    name: str
    rooms: list[int]
    carried: bool
    inside: str | None
    movable: bool


class Whereabouts(TypedDict):
    room: int | None
    wanderers: list[Wanderer]
    things: list[Thing]


class _Notes:
    """Read once for each program."""

    program: Program | None = None
    moves = Moves()
    problem = ""


def _notes(session: Session) -> _Notes:
    notes, program = session.state(_Notes), session.job.program
    if notes.program is not program:
        notes.program, notes.moves, notes.problem = program, Moves(), ""
        try:
            notes.moves = moves_of(program) or Moves()
        except Error as error:
            notes.problem = f"{FILE} is not used. {error}"
    return notes


@request
def atlas(session: Session) -> Atlas:
    """Raises Error if the program has no map."""
    mapmaker, view, notes = mapmaker_of(session), session.job.view, _notes(session)
    assert view is not None
    chart = mapmaker.atlas()
    rooms = {n: Room(number=n, name=name, exits=[]) for n, name in sorted(view.rooms().items())}
    for start, end, words, _, _, condition in view.passages():
        if start in rooms:
            whole = [in_full(word, view.lookup) for word in words]
            rooms[start]["exits"].append(Exit(words=whole, end=end, condition=condition))
    return Atlas(
        places=[describe_place(place) for place in chart.places.values()],
        ways=[describe_way(way, mapmaker) for way in chart.ways],
        rooms=list(rooms.values()),
        canMove=bool(notes.moves.player),
        problem=notes.problem,
    )


@request
def whereabouts(session: Session) -> Whereabouts:
    """At this very statement."""
    moves = _notes(session).moves
    room, wanderers, things = mapping.whereabouts(session.job, moves)
    return Whereabouts(
        room=room,
        wanderers=[
            Wanderer(name=name, mark=mark, room=at, chasing=chasing)
            for name, mark, at, chasing in wanderers
        ],
        things=[
            Thing(
                number=thing.number,
                name=thing.name,
                rooms=list(rooms),
                carried=carried,
                inside=inside and inside.name,
                movable=bool(moves.player) and thing.number not in moves.unmovable,
            )
            for thing, rooms, carried, inside in things
        ],
    )
