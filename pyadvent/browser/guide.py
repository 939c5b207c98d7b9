"""The guide to the open game, for `web/guide/` and Rewind's slider."""

from contextlib import suppress
from typing import TypedDict

from pyadvent.browser.map import mapmaker_of
from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.guide import Guide
from pyadvent.guide import progress as model
from pyadvent.guide.landmarks import Kind
from pyadvent.guide.text import standing_of


class Ladder(TypedDict):
    """An open puzzle, with only the rungs that were asked for. The last is not a text."""

    puzzle: str
    title: str
    kinds: tuple[str, ...]  # of all its rungs: Nudge, Clue or Answer
    shown: tuple[str, ...]
    wantsCommand: bool


class Suggestion(TypedDict):
    """`remark` says why the command may not be what the player expects, or is empty."""

    command: str
    remark: str


class Points(TypedDict):
    name: str
    points: int
    of: int


class Treasure(TypedDict):
    name: str
    standing: model.Standing
    where: str


class Whereabouts(TypedDict):
    place: str
    things: list[str]


class Progress(TypedDict):
    score: int | None
    maxScore: int | None
    items: list[Points]
    treasures: list[Treasure]
    treasuresInAll: int
    lamp: int | None
    lastSeen: list[Whereabouts]


class Advice(TypedDict):
    """The first ladder is for what is most in the way. The flags say what this program gets."""

    hasHints: bool
    plans: bool
    judges: bool
    ladders: list[Ladder]
    progress: Progress


class Loss(TypedDict):
    """`turn` is the last at which full marks were within reach."""

    reason: str
    turn: int | None
    isMinor: bool  # only points are lost, and the game goes on
    isTotal: bool  # a world has no win left, even with fewer points


class Landmark(TypedDict):
    turn: int
    kind: Kind
    label: str


class _GuideState:
    guide: Guide | None = None


def _guide_of(session: Session) -> Guide:
    state, job = session.state(_GuideState), session.job
    if state.guide is None or state.guide.job is not job:
        mapmaker = None
        with suppress(Error):  # it has no map
            mapmaker = mapmaker_of(session)
        state.guide = Guide(job, mapmaker)
    return state.guide


@task
def prepare(session: Session) -> Task[None, None]:
    """Does ahead of time what the first answer would have to do."""
    yield None
    for _ in _guide_of(session).preparing():
        yield None


@task
def advice(session: Session) -> Task[float, Advice]:
    """Yields the fraction of the game that it has gone through."""
    guide = _guide_of(session)
    yield from guide.catching_up()
    return _advice(guide)


@task
def ask(session: Session, puzzle: str) -> Task[float, Advice]:
    """Goes a rung up, which is kept with the game."""
    guide = _guide_of(session)
    yield from guide.catching_up()
    guide.ask(puzzle)
    return _advice(guide)


@task
def suggestion(session: Session, puzzle: str) -> Task[int, Suggestion | None]:
    """The next command towards solving a puzzle."""
    guide = _guide_of(session)
    goal = next((hint.goal for hint in guide.puzzles() if hint.key == puzzle), None)
    found = yield from guide.suggesting(goal)
    return Suggestion(command=found.command, remark=found.remark) if found else None


@task
def why_lost(session: Session) -> Task[int, str | None]:
    found = yield from _guide_of(session).judging()
    return found.reason if found else None


@task
def loss(session: Session) -> Task[int, Loss | None]:
    guide = _guide_of(session)
    found = yield from guide.judging()
    if found is None:
        return None
    turn = yield from guide.finding_last_winnable()
    return Loss(reason=found.reason, turn=turn, isMinor=found.minor, isTotal=found.name == "win")


@request
def landmarks(session: Session) -> list[Landmark]:
    return [
        Landmark(turn=turn, kind=kind, label=label)
        for turn, kind, label in _guide_of(session).landmarks()
    ]


def _advice(guide: Guide) -> Advice:
    return Advice(
        hasHints=guide.has_hints,
        plans=guide.plans,
        judges=guide.judges,
        ladders=[
            Ladder(
                puzzle=ladder.hint.key,
                title=ladder.hint.title,
                kinds=ladder.hint.kinds,
                shown=ladder.shown,
                wantsCommand=ladder.wants_command,
            )
            for ladder in guide.ladders()
        ],
        progress=_progress(guide.progress()),
    )


def _progress(progress: model.Progress) -> Progress:
    return Progress(
        score=progress.score,
        maxScore=progress.max_score,
        items=[Points(name=name, points=points, of=of) for name, points, of in progress.items],
        treasures=[
            Treasure(name=each.name, standing=each.standing, where=standing_of(each))
            for each in progress.treasures
        ],
        treasuresInAll=progress.treasures_in_all,
        lamp=progress.lamp,
        lastSeen=[Whereabouts(place=place, things=things) for place, things in progress.last_seen],
    )
