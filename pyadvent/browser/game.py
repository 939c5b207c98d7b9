"""Play the open game. The page's side is `web/game/playing.ts`."""

from typing import Literal, TypedDict

from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.browser.update import Reporter, Turn, Update, describe_turn
from pyadvent.errors import Error
from pyadvent.job.job import Budget

TAIL_CHARACTERS = 600  # of a turn that is still running
FAULTED_CHARACTERS = 20_000  # of a turn that ended in a fault


class Line(TypedDict):
    kind: Literal["line"]
    line: str
    english: bool


class Key(TypedDict):
    """Control-Z; a restart with the clock moved on, as after SUSPEND; or the rest of this turn."""

    kind: Literal["end", "restart", "continue"]


class Played(TypedDict):
    kind: Literal["played"]


class Answered(TypedDict):
    """The line was answered without reaching the program, and cost no turn."""

    kind: Literal["answered"]
    aside: Turn


class TakenBack(TypedDict):
    """`aside` is what the turn had printed before a fault."""

    kind: Literal["fault", "overBudget"]
    message: str
    aside: Turn | None


class English(TypedDict):
    translates: bool


Input = Line | Key
Outcome = Played | Answered | TakenBack


class _State:
    reporter: Reporter | None = None


@request
def update(session: Session) -> Update | None:
    """What has changed since the last update. Only the controller may ask."""
    if not session.has_job:
        return None
    state = session.state(_State)
    if state.reporter is None or state.reporter.job is not session.job:
        state.reporter = Reporter(session.job)
    return state.reporter.update()


@request
def begin(session: Session, input: Input) -> Answered | None:
    """Begin a turn and run none of it, for a debugger."""
    job = session.job
    if input["kind"] == "line":
        line = job.tidy(input["line"])
        job.use_english(input["english"])
        if (answer := job.begin(line)) is not None:
            aside = Turn(typed=line, sent=None, text=answer, notices=())
            return Answered(kind="answered", aside=aside)
    elif input["kind"] == "end":
        job.begin_end_input()
    elif input["kind"] == "restart":
        job.begin_restart()
    return None


@task
def play(session: Session, input: Input, budgets: int = 1) -> Task[str, Outcome]:
    """Play a turn, which may do `budgets` times the usual work. Cancelling takes it back.

    Its progress is the end of what it has printed.
    """
    if answered := begin(session, input):
        return answered
    job = session.job
    usual = Budget()
    job.budget = Budget(usual.statements * budgets, usual.characters * budgets)
    try:
        while not job.advance():
            if message := job.over_budget:
                return TakenBack(kind="overBudget", message=message, aside=None)
            yield job.present.output[-TAIL_CHARACTERS:]
    except Error as fault:
        aside = None
        if stopped := job.stopped:
            printed = stopped._replace(output=stopped.output[-FAULTED_CHARACTERS:])
            aside = describe_turn(printed, job)
        return TakenBack(kind="fault", message=str(fault), aside=aside)
    finally:
        job.budget = usual
        job.stop()  # A turn that has ended stays.
    return Played(kind="played")


@task
def undo(session: Session) -> Task[int, None]:
    return session.job.undoing()


@task
def seek(session: Session, turn: int) -> Task[int, None]:
    """Go to the end of another turn. The later ones stay."""
    job = session.job
    # A turn that has never ended may never end, so it is only entered.
    unended = 0 <= turn < len(job.turns) and job.turns[turn].last_count is None
    try:
        yield from job.seeking(turn, job.turns[turn].first_count if unended else None)
    finally:
        job.settle()


@request
def try_english(session: Session, line: str) -> English | None:
    """Whether plain English would make another command of this line.

    Null if that setting makes no difference to this program.
    """
    job = session.job
    # Each line says afresh whether it is to be translated, so nothing need be put back.
    if job.use_english(False) or not job.use_english(True):
        return None
    assert job.interpreter
    sent = job.interpreter(line, job.machine)
    return English(translates=isinstance(sent, str) and sent != line)
