"""An episode as an address of the page, and the agent's notes as a tour of it."""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from pyadvent.bots import Env
from pyadvent.inspector import tours
from pyadvent.inspector.exhibits import MAX_CAPTION
from pyadvent.inspector.tours.model import MAX_MOMENTS, MAX_TITLE
from pyadvent.job.address import page_address
from pyadvent.job.frames import OversizeSave

T = TypeVar("T")


class Moment(NamedTuple):
    turn: int
    heading: str
    note: str
    is_notable: bool


def addresses(env: Env, title: str, moments: list[Moment]) -> tuple[str | None, str | None]:
    """Of the episode and of its tour. An episode too long for a link has neither."""
    try:
        return env.link(), _tour(env, title, moments) if moments else None
    except OversizeSave:
        return None, None


def _tour(env: Env, title: str, moments: list[Moment]) -> str:
    """Where there are more notes than a tour holds, those of notable turns come first."""
    if moments[-1].turn < env.job.turn:  # or the tour's game would stop at the last note
        moments = [*moments, Moment(env.job.turn, "The end of the episode", "", True)]
    last = len(moments) - 1
    notable = [i for i in range(last) if moments[i].is_notable]
    others = [i for i in range(last) if not moments[i].is_notable]
    chosen = [*spread(notable, MAX_MOMENTS - 1), last]
    chosen += spread(others, MAX_MOMENTS - len(chosen))
    tour = tours.new(shortened(title, MAX_TITLE))
    tour["games"].append(env.job.link())
    for turn, heading, note, _ in (moments[index] for index in sorted(chosen)):
        heading, note = shortened(heading, MAX_TITLE), shortened(note, MAX_CAPTION)
        tour["moments"].append(tours.Moment(game=0, turn=turn, heading=heading, caption=note))
    return f"{page_address()}#{tours.link(tour)}"


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many, evenly spaced from the first."""
    count = min(most, len(items))
    return [items[index * len(items) // count] for index in range(count)]


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most - 1]}…"
