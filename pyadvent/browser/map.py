"""The map of the open game, for `web/map/`."""

from typing import TypedDict

from pyadvent import mapping
from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.compass import Bearing, first_bearing, first_climb
from pyadvent.mapping.leads import Exits, State
from pyadvent.mapping.notes import notes_on, write_note
from pyadvent.mapping.places import Kind


class Place(TypedDict):
    """`x` runs east and `y` north, in cells. `rooms` are those of it that have been seen.

    A room of a maze has the `number` that ends its name.
    """

    id: int
    kind: Kind
    name: str
    x: int
    y: int
    things: list[str]
    rooms: list[int]
    number: int | None
    note: str


class Motion(TypedDict):
    """A `word` as the map shows it, and the `command` that a walk types for it."""

    word: str
    command: str


class Way(TypedDict):
    """A passage as it was walked, in one direction.

    `forward` is null if no word is known. `climb` is 1 for up and -1 for down. It is `unreliable`
    if its word has also led elsewhere. `back` should lead back, and is null once it has been tried;
    if the way is `reversible`, it does.
    """

    start: int
    end: int
    forward: Motion | None
    bearing: Bearing | None
    climb: int
    magic: bool
    unreliable: bool
    back: Motion | None
    reversible: bool


class Exit(TypedDict):
    """A word that does not lead on from `start`, or not yet. `said` is why it is blocked."""

    start: int
    motion: Motion
    state: State
    bearing: Bearing | None
    climb: int
    said: str


class Chart(TypedDict):
    """What has been explored by the end of `turn`.

    `inPassage`: the program waits for a line in the middle of a passage. `questionOpen`: it waits
    for an answer, and not for a command. `surprise` says why a walk should stop after this turn.
    """

    turn: int
    places: list[Place]
    ways: list[Way]
    exits: list[Exit]
    here: int | None
    dark: bool
    inPassage: bool
    questionOpen: bool
    surprise: str | None


class _MapState:
    mapmaker: Mapmaker | None = None


def mapmaker_of(session: Session) -> Mapmaker:
    state, job = session.state(_MapState), session.job
    if state.mapmaker is None or state.mapmaker.job is not job:
        state.mapmaker = None  # so that the last game is freed, even if this one has no map
        state.mapmaker = Mapmaker(job)
    return state.mapmaker


@task
def chart(session: Session) -> Task[float, Chart]:
    """Yields the fraction that is charted. Raises Error if the program has no map."""
    mapmaker, job = mapmaker_of(session), session.job
    explored = yield from mapmaker.charting()
    places, exits = explored.places.values(), Exits(explored.ways)
    notes = notes_on(job, places)
    return Chart(
        turn=job.turn,
        places=[describe_place(place, notes.get(place, "")) for place in places],
        ways=[describe_way(way, mapmaker) for way in explored.ways],
        exits=[
            _describe_exit(place, exit, mapmaker)
            for place in places
            for exit in exits.of(place)
            if exit.state not in ("walked", "back")
        ],
        here=explored.here.id if explored.here else None,
        dark=explored.observation.dark,
        inPassage=explored.observation.passing is not None,
        questionOpen=explored.question_open,
        surprise=mapmaker.surprise(),
    )


@request
def note(session: Session, place: int, name: str, text: str) -> None:
    """Write the note on a place of the last chart. Raises Error."""
    found = mapmaker_of(session).chart().places.get(place)
    if found is None or found.title != name:
        raise Error(f"{name} is no longer on the map.")
    write_note(session.job, found, text)


def describe_place(place: mapping.Place, note: str = "") -> Place:
    return Place(
        id=place.id,
        kind=place.kind,
        name=place.title,
        x=place.x,
        y=place.y,
        things=place.things,
        rooms=sorted(place.seen),
        number=place.number,
        note=note,
    )


def _describe_exit(place: mapping.Place, exit: mapping.Exit, mapmaker: Mapmaker) -> Exit:
    return Exit(
        start=place.id,
        motion=Motion(word=exit.word, command=mapmaker.command(exit.word)),
        state=exit.state,
        bearing=first_bearing([exit.direction]),
        climb=first_climb([exit.direction]),
        said=exit.said,
    )


def describe_way(way: mapping.Way, mapmaker: Mapmaker) -> Way:
    def motion(word: str | None) -> Motion | None:
        return Motion(word=word, command=mapmaker.command(word)) if word else None

    move = way.move
    return Way(
        start=way.start.id,
        end=way.end.id,
        forward=motion(move.word if move else None),
        bearing=move.bearing if move else None,
        climb=move.climb if move else 0,
        magic=bool(move and move.magic),
        unreliable=way.unreliable,
        back=motion(way.untried_return),
        reversible=bool(move and move.reversible),
    )
