"""Play the open game. The page's side is `web/game/playing.ts`."""

from collections.abc import Generator
from contextlib import closing
from typing import Literal, TypedDict

from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.browser.update import Reporter, Turn, Update, describe_turn
from pyadvent.errors import Error
from pyadvent.job.job import Budget, Job
from pyadvent.shell import reading
from pyadvent.shell.vocabulary import word_in

TAIL_CHARACTERS = 600  # of a turn that is still running
FAULTED_CHARACTERS = 20_000  # of a turn that ended in a fault
WASM_ALLOWANCE = 50  # times the statements, so that an endless loop is stopped about as soon
OPENED = {"hint": "Hints are in the Guide.", "map": "Here is the map.", "restart": ""}


class Line(TypedDict):
    kind: Literal["line"]
    line: str
    english: bool


class Rest(TypedDict):
    """What an outcome left of a line that has several commands."""

    kind: Literal["rest"]
    commands: list[str]
    played: bool  # that outcome was a turn


class Key(TypedDict):
    """Control-Z; a restart with the clock moved on, as after SUSPEND; or the rest of this turn."""

    kind: Literal["end", "restart", "continue"]


class Played(TypedDict):
    """`missed` is a word of the shell that went to the program, as plain English was off."""

    kind: Literal["played"]
    rest: list[str]
    missed: str | None


class Answered(TypedDict):
    """The line was answered without reaching the program, and cost no turn.

    `asks` is for what only the page can do.
    """

    kind: Literal["answered"]
    aside: Turn
    rest: list[str]
    asks: Literal["hint", "map", "restart"] | None


class TakenBack(TypedDict):
    """`aside` is what the turn had printed before a fault."""

    kind: Literal["fault", "overBudget"]
    message: str
    aside: Turn | None


class English(TypedDict):
    translates: bool


Input = Line | Rest | Key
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


@task
def begin(session: Session, input: Input, panels: bool = True) -> Task[str, Played | Answered]:
    """Begin a turn and run none of it, for a debugger. Its outcome holds once the turn has run.

    With no `panels` to open, as in an embed, HINT and MAP are answered in words.
    """
    job = session.job
    if input["kind"] == "line":
        step = reading.read(job, input["line"], input["english"])
    elif input["kind"] == "rest":
        step = reading.read_on(job, input["commands"], played=input["played"])
    else:
        if input["kind"] == "end":
            job.begin_end_input()
        elif input["kind"] == "restart":
            job.begin_restart()
        return Played(kind="played", rest=[], missed=None)
    if step.kind != "command":
        return (yield from _obey(session, step, panels))
    missed = word_in(job, step.text)
    if (answer := job.begin(step.text)) is not None:
        return _answered(step._replace(text=answer))
    return Played(kind="played", rest=list(step.rest), missed=missed and missed.upper())


def _obey(session: Session, step: reading.Step, panels: bool) -> Task[str, Answered]:
    if step.kind == "undo":
        yield from _silently(session.job.undoing())
    elif step.kind == "exits":
        from pyadvent.browser.map import mapmaker_of
        from pyadvent.mapping.exits import exits_text

        yield from _silently(mapmaker_of(session).charting())
        step = step._replace(text=exits_text(mapmaker_of(session).chart()))
    elif step.kind in ("hint", "map") and not panels:
        from pyadvent.shell.replies import Replies

        replies = Replies(session.job)
        step = step._replace(text=replies.hint(step.text) if step.kind == "hint" else replies.map())
    elif step.kind in ("hint", "map", "restart"):
        return {**_answered(step._replace(text=OPENED[step.kind])), "asks": step.kind}
    return _answered(step)


def _silently(work: Generator[object, None, object]) -> Task[str, None]:
    """Progress is what has been printed, and this prints nothing."""
    with closing(work):
        for _ in work:
            yield ""


def _answered(step: reading.Step) -> Answered:
    aside = Turn(typed=step.typed, sent=None, text=step.text, notices=())
    return Answered(kind="answered", aside=aside, rest=list(step.rest), asks=None)


@task
def play(
    session: Session, input: Input, budgets: int = 1, panels: bool = True
) -> Task[str, Outcome]:
    """Play a turn, which may do `budgets` times the usual work. Cancelling takes it back.

    Its progress is the end of what it has printed.
    """
    begun = yield from begin(session, input, panels)
    if begun["kind"] == "answered":
        return begun
    job = session.job
    usual = Budget()
    job.budget = Budget(usual.statements * budgets, usual.characters * budgets)
    try:
        while not _advance(job):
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
    return begun


def _advance(job: Job) -> bool:
    """A slice that runs at WebAssembly's pace gives most of its statements back to the budget."""
    work, is_quick = job.machine.work, job.machine.pace > 1
    is_over = job.advance()
    if is_quick:
        refund = (job.machine.work - work) * (WASM_ALLOWANCE - 1) // WASM_ALLOWANCE
        job.budget = job.budget._replace(statements=job.budget.statements + refund)
    return is_over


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
