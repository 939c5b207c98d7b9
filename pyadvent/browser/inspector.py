"""The inspector's panel, asking about the open game.

Work that may be long is a task. Starting one answers `{"done": result}` or `{"task", "turn"}`, and
`more` then goes on with it. There is one task at a time, and it is dropped if anything else moves
the game, so the worker is never busy for longer than a slice.
"""

from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any

from pyadvent.browser.inspector_view import Json, Viewer, term
from pyadvent.browser.session import session
from pyadvent.errors import Error
from pyadvent.fortran.tokens import NAME_LENGTH
from pyadvent.inspector import exhibits, playground, tours
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.listing import Line
from pyadvent.inspector.replay import Task
from pyadvent.inspector.stops import Write
from pyadvent.inspector.symbols import Span
from pyadvent.job.job import Job
from pyadvent.job.journal import Position
from pyadvent.programs import catalogue

__all__ = [
    "begin_tour",
    "change",
    "choose",
    "clear_stops",
    "clear_watchpoint",
    "diagnose",
    "editable",
    "go_to_printer",
    "go_to_read",
    "go_to_turn",
    "go_to_write",
    "go_to_writer",
    "halt",
    "heat",
    "history",
    "look_up",
    "more",
    "move",
    "outline",
    "passages",
    "pin",
    "pin_chosen",
    "run_edited",
    "run_to",
    "run_turn",
    "set_breakpoint",
    "set_caption",
    "set_watchpoint",
    "show_exhibit",
    "show_sight",
    "toggle_breakpoint",
    "unpin",
    "view",
    "walk",
]

SLICE_SECONDS = 0.008  # the longest that a typed line should wait for a task


class _Desk:
    def __init__(self) -> None:
        self.viewer: Viewer | None = None
        self.tour: tours.Tour | None = None
        self.task: tuple[Task[Any], Callable[[Any], object]] | None = None
        self.task_number = 0
        self.left_at: object = None


_desk = _Desk()


def _viewer() -> Viewer:
    job = session.job
    if _desk.viewer is None or _desk.viewer.inspector.job.program is not job.program:
        _desk.viewer = Viewer(Inspector(job))
    elif _desk.viewer.inspector.job is not job:
        _desk.viewer.inspector.attach(job)
    return _desk.viewer


def _inspector() -> Inspector:
    return _viewer().inspector


# Tasks


def _moment() -> object:
    job = session.job
    return job, job.position, len(job.turns), job.turns[-1]


def _start(task: Task[Any], finish: Callable[[Any], object] = lambda result: result) -> Json:
    _desk.task, _desk.left_at = (task, finish), _moment()
    _desk.task_number += 1
    return more(_desk.task_number)


def more(task: int) -> Json:
    if _desk.task is None or task != _desk.task_number or _desk.left_at != _moment():
        return {"dropped": True}
    work, finish = under_way = _desk.task
    _desk.task = None
    deadline = monotonic() + SLICE_SECONDS
    try:
        turn = next(work)
        while monotonic() < deadline:
            turn = next(work)
    except StopIteration as end:
        return {"done": finish(end.value)}
    _desk.task, _desk.left_at = under_way, _moment()
    return {"task": task, "turn": turn}


def halt() -> None:
    """Drop the task, and stand between two statements."""
    _desk.task = None
    session.job.step(0)


# Looking


def outline() -> list[Json]:
    """Its first call parses the source, which is the one slow part of opening the panel."""
    return _viewer().outline()


def view(tab: str, window: Json) -> Json:
    return _viewer().view(tab, window)


def look_up(file: str, line: int, name: str, text: str) -> Json:
    """A name or label in the source. `text` is the name with the brackets that follow it."""
    inspector = _inspector()
    unit = inspector.listing.unit_at(Line(file, line)) or inspector.location.unit
    value = None
    for expression in () if name.isdecimal() else (text, name):
        with suppress(Error):
            value = value or term(inspector.value(expression, unit))
    is_variable = name.upper()[:NAME_LENGTH] in inspector.listing.units[unit].variables
    definition = inspector.listing.definition(name, unit)
    if is_variable and definition == inspector.listing.definition(unit, unit):
        definition = None  # a function's own name, within it, holds its result
    return {"term": value, "definition": definition and definition._asdict()}


def passages() -> list[Json]:
    game = session.job.view
    if game is None:
        return []
    return [
        passage._asdict()
        | {
            "startName": game.room_name(passage.start),
            "endName": None if passage.end is None else game.room_name(passage.end),
        }
        for passage in game.passages()
    ]


def heat() -> Json:
    return _start(_inspector().counting(), lambda runs: [[*line, n] for line, n in runs.items()])


def history(most: int) -> Json:
    viewer = _viewer()
    task = viewer.inspector.recalling(viewer.chosen(), most)
    return _start(task, lambda writes: [viewer.write(write) for write in writes])


# Moving


def move(kind: str, back: bool) -> Json:
    return _start(_inspector().moving(kind, back=back), _viewer().stop)


def run_turn() -> Json:
    return _start(_inspector().motion.run_turn(), _viewer().stop)


def walk(statements: int) -> Json:
    return _start(_inspector().motion.forward((), statements), _viewer().stop)


def run_to(file: str, line: int, back: bool) -> Json:
    return _start(_inspector().running_to(file, line, back=back), _viewer().stop)


def go_to_read() -> Json:
    return _start(_inspector().finding_read(), _viewer().stop)


def go_to_turn(turn: int) -> Json:
    return _start(_inspector().going_to_turn(turn))


def go_to_writer() -> Json:
    viewer = _viewer()
    viewer.inspector.chosen = address = viewer.chosen()
    return _start(viewer.inspector.finding_writer(address), lambda w: w and viewer.write(w))


def go_to_write(turn: int, count: int | None, statement: int | None) -> Json:
    return _start(_inspector().motion.go_to_write(Write(Position(turn, count), statement, 0, 0, 0)))


def go_to_printer(turn: int, offset: int) -> Json:
    return _start(_inspector().finding_printer(turn, offset))


# Words and stops


def choose(word: str | int) -> int:
    inspector = _inspector()
    inspector.chosen = inspector.span(word).address
    return inspector.chosen


def change(address: int, text: str, form: str) -> None:
    in_past = session.job.in_past
    _inspector().change(address, text, form)
    if in_past:
        session.branch()


def pin(text: str, scope: str | None = None) -> None:
    inspector = _inspector()
    inspector.pin(text, scope if scope in inspector.listing.units else None)


def pin_chosen() -> None:
    viewer = _viewer()
    symbols, address = viewer.inspector.symbols, viewer.chosen()
    if symbols.owner(address) is None:
        raise Error("This word has no name to pin.")
    viewer.inspector.pin(symbols.name(address).removesuffix("+1"), symbols.unit_of(address))


def unpin(index: int) -> None:
    del _inspector().pins[index : index + 1]


def set_breakpoint(file: str, line: int, condition: str = "") -> None:
    _inspector().break_at(file, line, condition)


def toggle_breakpoint(file: str, line: int) -> None:
    inspector = _inspector()
    place = inspector.listing.executable(file, line)
    if place in inspector.stops.breakpoints:
        inspector.stops.clear_breakpoint(*place)
    else:
        inspector.break_at(*place)


def set_watchpoint(word: str | int) -> None:
    _inspector().watch(word)


def clear_watchpoint(address: int, words: int) -> None:
    _inspector().stops.clear_watchpoint(Span("", address, words))


def clear_stops() -> None:
    _inspector().stops.clear()


def set_caption(text: str) -> None:
    _inspector().caption = text[: exhibits.MAX_CAPTION]


def show_exhibit(exhibit: str) -> str:
    return exhibits.show(_inspector(), exhibit)


# Tours


def begin_tour() -> list[Json]:
    """Opens a new game: of this program if it has a tour, and otherwise of the built-in cave."""
    toured = session.job.program
    _desk.tour = tours.play_tour(
        toured if tours.has_tour(toured) else catalogue.load(catalogue.DEFAULT)
    )
    session.open(_desk.tour.job)
    return [{"title": s.title, "text": s.text, "tab": s.tab} for s in _desk.tour.steps]


def show_sight(number: int) -> None:
    tour = _desk.tour
    step = tour and tour.steps[number]
    if not (tour and step and tour.job is session.job and step.position.turn < len(tour.job.turns)):
        raise Error("The tour's game has been left.")
    tour.job.seek(*step.position)
    _inspector().chosen = step.word


# The playground. With `copy`, the files are an edit of the open game's program.


def editable() -> dict[str, str]:
    return playground.editable_files(session.job.program)


def diagnose(files: dict[str, str], copy: bool) -> list[Json]:
    found = playground.diagnose(session.job.program if copy else None, files)
    return [diagnostic._asdict() for diagnostic in found]


def run_edited(files: dict[str, str], copy: bool) -> None:
    """Opens a new game, before its first statement."""
    if not copy:
        session.open(Job(playground.edited(None, files)))
        return
    before = _inspector()
    session.open(Job(playground.edited(before.job.program, files)))
    playground.carry_over(before, _inspector())
