"""Follow and make tours. The page's side is `web/game/tours.ts`, which holds the tour itself."""

from contextlib import suppress
from typing import Literal, TypedDict

from pyadvent.browser.inspector import inspector_of
from pyadvent.browser.library import describe_entry
from pyadvent.browser.opening import Missing, Opened, describe_missing
from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.inspector import exhibits
from pyadvent.inspector.exhibits import Tab
from pyadvent.inspector.tours import links, model, shipped
from pyadvent.inspector.tours.model import Moment, Tour
from pyadvent.job import saves
from pyadvent.job.job import Job
from pyadvent.job.journal import Journal, Position
from pyadvent.job.restoring import Replay
from pyadvent.programs import catalogue

KEPT_GAMES = 3  # replayed, so that going to and fro between them takes no time


class Loaded(TypedDict):
    kind: Literal["tour"]
    tour: Tour


class Written(TypedDict):
    """`files` are the user's own that travel in it."""

    kind: Literal["written"]
    save: bytes
    fragment: str
    programs: list[str]
    files: list[str]


class Exhibited(TypedDict):
    """An exhibit with a caption is shown as a tour of one moment, whose link is `captioned`."""

    tab: Tab | None
    showsMap: bool
    showsFortran: bool
    captioned: str | None


class _State:
    def __init__(self) -> None:
        self.replayed: dict[str, Job] = {}  # by link, the latest last. Only copies are played
        self.open: tuple[Job, Job] | None = None  # the copy that was put on the page, and of which
        self.arrival: tuple[Job, Position, Journal] | None = None


@task
def play_shipped(session: Session, name: str) -> Task[int, Loaded | Missing]:
    try:
        return Loaded(kind="tour", tour=(yield from shipped.playing(name)))
    except catalogue.MissingProgram:
        return _all_missing(shipped.programs_of(name))


def _all_missing(names: list[str]) -> Missing:
    """The programs that are missing, as one entry, so that one download brings them all."""
    entries = [entry for entry in map(catalogue.entry, names) if entry.missing]
    files = {file.sha256: file for entry in entries for file in entry.missing}
    entry = describe_entry(entries[0], files.values())
    *others, last = (each.manifest.title for each in entries)
    entry["title"] = f"{', '.join(others)} and {last}" if others else last
    return Missing(kind="missing", entry=entry)


@request
def read(session: Session, data: str | bytes) -> Tour:
    """Raises SaveError."""
    return links.read(data)


@task
def write(session: Session, tour: Tour) -> Task[int, Written]:
    tour = yield from links.trimming(tour)
    data, games = links.write(tour), [saves.read(game) for game in tour["games"]]
    return Written(
        kind="written",
        save=data,
        fragment=saves.to_link(data),
        programs=list(dict.fromkeys(map(_title_of, games))),
        files=list(dict.fromkeys(name for game in games for name in game.file_names)),
    )


def _title_of(game: saves.Save) -> str:
    program = game.program
    if isinstance(program, saves.OwnProgram):
        return program.manifest.title or program.name
    return catalogue.entry(program.name).manifest.title


@task
def show(
    session: Session, game: str, moment: Moment, visiting: bool
) -> Task[int, Opened | Missing]:
    """Put a moment on the page. If the open game is `visiting` and is the right one, it moves."""
    state = session.state(_State)
    try:
        original = state.replayed.pop(game, None) or (yield from Replay(game).running())
    except catalogue.MissingProgram as missing:
        return describe_missing(missing)
    state.replayed = dict([*state.replayed.items(), (game, original)][-KEPT_GAMES:])
    is_open = visiting and session.has_job and state.open == (session.job, original)
    if not (is_open and session.job.turns == original.turns):
        job = original.copy()
        yield from job.seeking(*model.position_of(moment))
        session.open(job)
        state.open = job, original
    yield from model.going_to(inspector_of(session), moment)
    state.arrival = session.job, session.job.position, session.job.so_far
    return Opened(kind="opened", notice=original.restore_notice)


@request
def take(session: Session, games: list[str], why: tuple[int, int] | None) -> Tour:
    """This moment alone, with these games and its own."""
    tour = Tour(title="", games=games, moments=[])
    model.add(tour, inspector_of(session), why=why)
    return tour


@request
def show_exhibit(session: Session, exhibit: str) -> Exhibited:
    inspector = inspector_of(session)
    wanted = exhibits.show(inspector, exhibit)
    tab, captioned = exhibits.tab_named(wanted), None
    caption, inspector.caption = inspector.caption.strip(), ""
    if caption:
        tour = model.new("")
        moment = model.add(tour, inspector, caption)
        if tab:
            moment["tab"] = tab
        captioned = links.link(tour)
    # The first release had the travel table in a tab. It is now the map's.
    return Exhibited(
        tab=tab,
        showsMap=wanted == "passages",
        showsFortran=inspector.shows_fortran,
        captioned=captioned,
    )


@request
def leave(session: Session, exhibit: str | None) -> None:
    """Take away what a tour has set up in the inspector, and put back the player's own."""
    with suppress(Error):  # it comes from the browser's storage
        exhibits.show(inspector_of(session), exhibit or exhibits.blank())


@request
def here(session: Session) -> bool:
    """Whether the game stands at the moment that was last shown, with nothing changed."""
    job = session.job
    return session.state(_State).arrival == (job, job.position, job.so_far)
