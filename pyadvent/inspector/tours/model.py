"""A tour as a value that JSON can hold. The page edits it, and keeps it as a draft.

A moment names its game by an index. Moments that lie along one game share it, so a game goes as far
as the last of them. Nothing in a moment is a line number: each outlives a change of comments.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

from pyadvent.errors import Error
from pyadvent.inspector import exhibits
from pyadvent.inspector.exhibits import Setup, Tab
from pyadvent.inspector.inspector import Inspector
from pyadvent.job import saves
from pyadvent.job.journal import Position
from pyadvent.job.restoring import restore
from pyadvent.job.tasks import Task, complete

MAX_MOMENTS = 50
MAX_TITLE = 80  # characters, and of a heading too

MapView = Literal["explored", "spoilers"]


class Moment(TypedDict):
    """Where a game stands, what is on show, and what the author says of it."""

    game: int
    turn: int
    count: NotRequired[int]  # of statements begun; without it, the end of the turn
    heading: NotRequired[str]
    caption: NotRequired[str]
    word: NotRequired[int]  # the chosen word's address; without it, the word follows the statement
    tab: NotRequired[Tab]
    why: NotRequired[tuple[int, int]]  # the turn and offset of a printed line, for its reasons
    odds: NotRequired[bool]
    fortran: NotRequired[bool]  # of a world: its FORTRAN is on show, in place of its own file
    map: NotRequired[MapView]
    compare: NotRequired[tuple[str, str]]  # two catalogue programs, for the card to offer
    breakpoints: NotRequired[Sequence[tuple[int, str]]]
    watchpoints: NotRequired[Sequence[tuple[str, int, int]]]
    pins: NotRequired[Sequence[tuple[str, str]]]


class Tour(TypedDict):
    """Each game is a link's fragment."""

    title: str
    games: list[str]
    moments: list[Moment]


def new(title: str) -> Tour:
    return Tour(title=title, games=[], moments=[])


def add(
    tour: Tour, inspector: Inspector, caption: str = "", why: tuple[int, int] | None = None
) -> Moment:
    """Add the moment at which the inspector stands, with its word, stops and pinned watches.

    `why` is the turn and offset of a printed line, whose reasons are to be on show.
    """
    job = inspector.job
    job.settle()
    turn, count = job.position
    # Standing at a reason is standing before its line was printed. The game must go on to that.
    if why and turn <= why[0] < len(job.history.ended) and not job.history.hides_future:
        job = job.copy()
        job.seek(why[0])
    moment = Moment(game=_place_game(tour["games"], job.link()), turn=turn)
    if why:
        moment["why"] = why
    if count is not None:
        moment["count"] = count
    if caption:
        moment["caption"] = caption
    if inspector.chosen is not None:
        moment["word"] = inspector.chosen
    breakpoints, watchpoints, pins = exhibits.setup_of(inspector)
    if breakpoints:
        moment["breakpoints"] = breakpoints
    if watchpoints:
        moment["watchpoints"] = watchpoints
    if pins:
        moment["pins"] = pins
    tour["moments"].append(moment)
    return moment


def visit(tour: Tour, index: int) -> Inspector:
    """An inspector that stands at one of the moments, in a game of its own."""
    moment = tour["moments"][index]
    inspector = Inspector(restore(tour["games"][moment["game"]]))
    complete(going_to(inspector, moment))
    return inspector


def going_to(inspector: Inspector, moment: Moment) -> Task[None]:
    """Stand at a moment of the inspector's game, set up as its author had it."""
    yield from inspector.motion.go_to(position_of(moment))
    inspector.forget()
    setup = Setup(
        moment.get("breakpoints", ()), moment.get("watchpoints", ()), moment.get("pins", ())
    )
    try:
        exhibits.set_up(inspector, moment.get("word"), setup)
    except (Error, ValueError, RecursionError):
        inspector.forget()
        raise Error("This moment of the tour is damaged: it does not fit its program.") from None


def position_of(moment: Moment) -> Position:
    return Position(moment["turn"], moment.get("count"))


def furthest(moment: Moment) -> Position:
    """How much of its game a moment needs: more than up to it, if it explains a later line."""
    explained = [Position(moment["why"][0])] if "why" in moment else []
    return max([position_of(moment), *explained], key=order)


def end_of(game: saves.Save) -> Position:
    return Position(len(game.turns) - 1, None if game.after is None else game.statements)


def order(position: Position) -> tuple[int, float]:
    """Sorts positions from early to late."""
    return position.turn, _or_last(position.count)


def _place_game(games: list[str], link: str) -> int:
    """The index of a game that passes through this one's end: lengthened or added, if need be."""
    game = saves.read(link)
    others = [saves.read(other) for other in games]
    for index, other in enumerate(others):
        if _leads_to(game, other):
            return index
    for index, other in enumerate(others):
        if _leads_to(other, game):
            games[index] = link
            return index
    games.append(link)
    return len(games) - 1


def _leads_to(earlier: saves.Save, later: saves.Save) -> bool:
    """Whether a replay of the later game passes through the end of the earlier."""
    if _start_of(earlier) != _start_of(later) or order(end_of(earlier)) > order(end_of(later)):
        return False
    if not _disk_of(earlier).items() <= _disk_of(later).items():
        return False
    turns = [(turn.event, turn.changes) for turn in later.turns[: len(earlier.turns)]]
    event, changes = turns[-1]
    end = _or_last(earlier.after)
    turns[-1] = event, tuple(change for change in changes if _or_last(change.after) <= end)
    if turns != [(turn.event, turn.changes) for turn in earlier.turns]:
        return False
    # A file that only the later game had may have been looked for in vain by the earlier one.
    return set(later.turns[len(turns) - 1].opened) <= set(earlier.turns[-1].opened)


def _start_of(game: saves.Save) -> object:
    program = game.program
    if isinstance(program, saves.OwnProgram):
        program = program._replace(disk={})
    return program, game.rules, game.clock, game.seed


def _disk_of(game: saves.Save) -> dict[str, bytes]:
    return game.program.disk if isinstance(game.program, saves.OwnProgram) else {}


def _or_last(count: int | None) -> float:
    return float("inf") if count is None else count
