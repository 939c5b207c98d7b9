"""Open a game: a new one, or a saved one. The page's side is `web/game/opening.ts`.

The game that was open stays so until the other has compiled, or has been replayed to its end.
A new game stands before its first statement.
"""

from typing import Literal, TypedDict

from pyadvent.browser.library import Entry, describe_entry
from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.job import restoring, saves, starting
from pyadvent.job.job import CAP, UNLIMITED, Job
from pyadvent.job.restoring import Replay
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program


class Opened(TypedDict):
    """`notice` says why a save did not open quite as it was made."""

    kind: Literal["opened"]
    notice: str | None


class Missing(TypedDict):
    """The game needs a historic program whose files are not here."""

    kind: Literal["missing"]
    entry: Entry


class NotSetUp(TypedDict):
    """The game's set-up program has yet to run. After `set_up`, it can be opened."""

    kind: Literal["notSetUp"]
    title: str


class OverCap(TypedDict):
    kind: Literal["overCap"]
    message: str


class _State:
    # The save whose replay last stopped at the cap, and that replay.
    capped: tuple[str | bytes, Replay] | None = None
    not_set_up: Program | None = None


@request
def start(session: Session, name: str, clock: str | None = None) -> Opened | Missing | NotSetUp:
    """Open a new game of a program in the catalogue."""
    try:
        program = catalogue.load(name.lower())
    except catalogue.MissingProgram as missing:
        return describe_missing(missing)
    if waiting := _awaiting_set_up(session, program):
        return waiting
    session.open(Job(program, clock=clock))
    return Opened(kind="opened", notice=None)


@task
def set_up(session: Session) -> Task[float, None]:
    """Run the set-up program of the game that last could not be opened for want of it."""
    if program := session.state(_State).not_set_up:
        yield from program.setting_up()


def _awaiting_set_up(session: Session, program: Program) -> NotSetUp | None:
    if next(program.setting_up(), None) is None:
        return None
    session.state(_State).not_set_up = program
    return NotSetUp(kind="notSetUp", title=program.title)


@request
def start_own(session: Session, files: dict[str, bytes]) -> None:
    """Open a new game of the user's files. Raises SourceError."""
    session.open(Job(Program.from_files(files)))


@request
def start_again(session: Session) -> None:
    session.open(Job(starting.latest(session.job.program)))


@task
def restore(
    session: Session, save: str | bytes, files: dict[str, bytes], trusted: bool
) -> Task[float, Opened | Missing | NotSetUp | OverCap]:
    """Replay a link or a save, with the user's `files` that it does not hold.

    A `trusted` one has no cap. If it has just stopped at the cap, it goes on from there.
    """
    state = session.state(_State)
    capped, state.capped = state.capped, None
    try:
        if trusted and capped and capped[0] == save:
            replay = capped[1]
            replay.cap = UNLIMITED
        else:
            read = saves.read(save)
            program = restoring.program_of(read, files).under(read.rules)
            if waiting := _awaiting_set_up(session, program):
                return waiting
            replay = Replay(read, UNLIMITED if trusted else CAP, program)
    except catalogue.MissingProgram as missing:
        return describe_missing(missing)
    try:
        while not replay.advance():
            yield replay.fraction
    except restoring.OverCap as refusal:
        state.capped = save, replay
        return OverCap(kind="overCap", message=str(refusal))
    session.open(replay.job)
    return Opened(kind="opened", notice=replay.job.restore_notice)


def describe_missing(missing: catalogue.MissingProgram) -> Missing:
    entry = describe_entry(catalogue.entry(missing.name), missing.files)
    return Missing(kind="missing", entry=entry)
