"""The inspector panel's requests about the open game. A task's progress is the turn reached."""

from typing import Literal

from pyadvent.browser import inspector_types as types
from pyadvent.browser.inspector_view import Viewer, describe_workings
from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.inspector.exhibits import Tab
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.readings import Form
from pyadvent.inspector.stops import Stop
from pyadvent.inspector.strings import Characters
from pyadvent.inspector.symbols import Span
from pyadvent.job.journal import Position

Move = Literal["step", "over", "out", "resume"]


class _State:
    viewer: Viewer | None = None


def _viewer(session: Session) -> Viewer:
    """Stops last from one game to the next for as long as the program is the same."""
    state, job = session.state(_State), session.job
    if state.viewer is None or state.viewer.inspector.job.program is not job.program:
        state.viewer = Viewer(Inspector(job))
    elif state.viewer.inspector.job is not job:
        state.viewer.attach(job)
    return state.viewer


def inspector_of(session: Session) -> Inspector:
    return _viewer(session).inspector


# Reading


@request
def outline(session: Session) -> list[types.Routine]:
    """Its first call parses the source, which is the one slow part of opening the panel."""
    return _viewer(session).outline()


@request
def view(
    session: Session,
    tab: Tab | None,
    window: types.ListWindow,
    stored: types.StoredExhibit | None,
    by_line: bool = False,
) -> types.View:
    """`tab` is null while the tabs are shut. `by_line`, here and in a move, says that a world file
    is on show."""
    viewer = _viewer(session)
    viewer.restore(stored)
    viewer.inspector.shows_fortran = not by_line and viewer.is_program_sent
    return viewer.view(tab, window)


@task
def heat(session: Session) -> Task[int, list[types.LineRuns]]:
    """How often each line runs in this turn."""
    inspector = inspector_of(session)
    counts = yield from inspector.counting()
    if inspector.authored:
        counts += inspector.authored.heat(counts)
    return [{"file": file, "line": line, "runs": runs} for (file, line), runs in counts.items()]


@task
def history(session: Session, limit: int) -> Task[int, list[types.WriteView]]:
    """The latest stores into the chosen word."""
    viewer = _viewer(session)
    writes = yield from viewer.inspector.recalling(viewer.chosen_span(), limit)
    return [viewer.write(write) for write in writes]


@task
def work_out(session: Session) -> Task[int, types.Workings]:
    """With the values that only running the statement can tell."""
    return describe_workings((yield from inspector_of(session).explaining()))


# Moving


def _moving(session: Session, move: Task[int, Stop]) -> Task[int, types.StopView]:
    try:
        return _viewer(session).stop((yield from move))
    except GeneratorExit:
        session.job.step(0)  # the panel can only show a moment between two statements
        raise


@task
def move(
    session: Session, kind: Move, back: bool, by_line: bool = False
) -> Task[int, types.StopView]:
    inspector = inspector_of(session)
    moving = inspector.moving_by_line if by_line and inspector.authored else inspector.moving
    return _moving(session, moving(kind, back=back))


@task
def run_turn(
    session: Session, new_game: bool, stored: types.StoredExhibit | None
) -> Task[int, types.StopView]:
    """Run the turn under way, to a stop or to its end."""
    viewer = _viewer(session)
    viewer.restore(stored)
    return _moving(session, viewer.inspector.motion.run_turn(new_game=new_game))


@task
def advance(
    session: Session, statements: int, stored: types.StoredExhibit | None, by_line: bool = False
) -> Task[int, types.StopView]:
    """Run at most so many statements or, `by_line`, lines. With 0, it stands before the first."""
    viewer = _viewer(session)
    viewer.restore(stored)
    if by_line and viewer.inspector.authored:
        return _moving(session, _stepping_lines(viewer.inspector, statements))
    return _moving(session, viewer.inspector.motion.forward((), statements))


def _stepping_lines(inspector: Inspector, lines: int) -> Task[int, Stop]:
    for _ in range(max(lines, 1)):
        stop = yield from inspector.moving_by_line("step")
        if stop.reason != "arrived":
            break
    return stop


@task
def run_to(session: Session, file: str, line: int, back: bool) -> Task[int, types.StopView]:
    return _moving(session, inspector_of(session).running_to(file, line, back=back))


@task
def go_to_turn(session: Session, turn: int) -> Task[int, None]:
    return inspector_of(session).going_to_turn(turn)


@task
def go_to_writer(session: Session) -> Task[int, types.WriteView | None]:
    """Null if nothing has written the chosen word."""
    viewer = _viewer(session)
    write = yield from viewer.inspector.finding_writer(viewer.keep_chosen())
    return viewer.write(write) if write else None


@task
def go_to_write(session: Session, position: Position, statement: int | None) -> Task[int, None]:
    return inspector_of(session).motion.go_to_write(Position(*position), statement)


# Words and stops


@request
def choose(session: Session, word: str | int | None, character: int | None = None) -> None:
    """With null, the word follows the statement again. Of strings that share the word, the one with
    that `character` address is shown."""
    inspector = inspector_of(session)
    if word is None:
        inspector.chosen = None
    else:
        inspector.choose(word)
    if character is not None:
        inspector.chosen_character = character


@request
def change(session: Session, address: int, text: str, form: Form) -> None:
    """It changes the game, so the page sends it from its queue. It chooses the word too."""
    viewer = _viewer(session)
    if viewer.chosen() == address:
        viewer.keep_chosen()
    viewer.inspector.change(address, text, form)
    viewer.inspector.chosen = address


@request
def change_string(session: Session, own: tuple[int, int], text: str) -> None:
    """Likewise, for the string between two character addresses."""
    viewer, (at, end) = _viewer(session), own
    viewer.keep_chosen()
    viewer.inspector.change(Span.of_string("", Characters(at, end - at)), text)


@request
def pin(session: Session, text: str, scope: str | None = None) -> None:
    inspector = inspector_of(session)
    inspector.pin(text, scope if scope in inspector.listing.units else None)


@request
def unpin(session: Session, index: int) -> None:
    del inspector_of(session).pins[index : index + 1]


@request
def set_condition(session: Session, file: str, line: int, condition: str) -> None:
    """If the condition is refused, the breakpoint is disabled until it is corrected."""
    inspector = inspector_of(session)
    places = inspector.places(file, line)
    refusals = [inspector.stops.set_or_disable(*place, condition) for place in places]
    if refused := next(filter(None, refusals), None):
        raise Error(f"{refused.reason} This breakpoint is off until its condition is corrected.")


@request
def toggle_breakpoint(session: Session, file: str, line: int) -> None:
    inspector = inspector_of(session)
    stops, places = inspector.stops, inspector.places(file, line)
    is_set = not stops.every_breakpoint().keys().isdisjoint(places)
    for place in places:
        (stops.clear_breakpoint if is_set else stops.set_breakpoint)(*place)


@request
def set_watchpoint(session: Session, word: str | int) -> None:
    inspector_of(session).watch(word)


@request
def toggle_watchpoint(session: Session) -> None:
    """On the word that is on show, or its string."""
    viewer = _viewer(session)
    stops, span = viewer.inspector.stops, viewer.chosen_span()
    (stops.clear_watchpoint if stops.is_watched(span) else stops.set_watchpoint)(span)


@request
def clear_watchpoint(session: Session, index: int) -> None:
    del inspector_of(session).stops.watchpoints[index : index + 1]


@request
def clear_stops(session: Session) -> None:
    inspector_of(session).stops.clear()
