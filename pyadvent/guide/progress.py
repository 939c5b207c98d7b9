"""How far a game has come. It names only what the player has seen."""

from __future__ import annotations

from itertools import islice
from typing import Literal, NamedTuple

from pyadvent.guide.situation import Situation

Standing = Literal["home", "carried", "seen", "unknown"]


class Points(NamedTuple):
    name: str
    points: int
    of: int  # the most that it gives; 0 for a penalty


class Treasure(NamedTuple):
    name: str
    standing: Standing  # unknown: it was stolen, spent, broken, or dropped out of sight
    place: str | None  # where it was last seen, if that is its standing


class Whereabouts(NamedTuple):
    place: str
    things: list[str]


class Progress(NamedTuple):
    """What the program's lens or the guide's data does not tell is None, or empty."""

    score: int | None = None
    max_score: int | None = None
    items: tuple[Points, ...] = ()  # those that have counted so far; they add up to the score
    treasures: tuple[Treasure, ...] = ()  # those that have been seen
    treasures_in_all: int = 0
    lamp: int | None = None  # turns of light left, once the lamp has been seen
    last_seen: tuple[Whereabouts, ...] = ()  # things other than treasures and scenery


def progress_of(now: Situation) -> Progress:
    view, data = now.view, now.data
    has_lamp = data.lamp and data.things["lamp"] in now.seen_things
    lamp = now.peek(data.lamp) if has_lamp else None
    return Progress(
        view.score,
        view.max_score,
        _items(now),
        _treasures(now),
        len(data.treasures),
        None if lamp is None else max(lamp, 0),
        _last_seen(now),
    )


def _items(now: Situation) -> tuple[Points, ...]:
    """The lens's own terms, summed under the names that the guide's data gives them."""
    lens, tables = now.job.program.lens, now.job.program.manifest.lens.get("score", ())
    if lens is None or len(tables) != len(now.data.score):
        return ()
    read, over, terms = now.job.machine.read, now.view.over, iter(lens.terms)
    sums: dict[str, Points] = {}
    for table, (name, of) in zip(tables, now.data.score, strict=True):
        first, last = table.get("each", (0, 0))
        points = sum(
            worth(read)
            for when, worth, at_end in islice(terms, last - first + 1)
            if (when is None or when(read) < 0) and (over or not at_end)
        )
        before = sums.get(name, Points(name, 0, 0))
        sums[name] = Points(name, before.points + points, before.of + of)
    return tuple(item for item in sums.values() if item.points)


def _treasures(now: Situation) -> tuple[Treasure, ...]:
    def treasure(number: int, name: str) -> Treasure:
        if number in now.carried:
            return Treasure(name, "carried", None)
        if now.is_home(number):
            return Treasure(name, "home", None)
        if number in now.last_seen:
            return Treasure(name, "seen", now.last_seen[number].title)
        return Treasure(name, "unknown", None)

    known = now.seen_things.intersection(now.data.treasures)
    return tuple(treasure(number, name) for number, name, _ in now.view.things() if number in known)


def _last_seen(now: Situation) -> tuple[Whereabouts, ...]:
    left_out = {*now.data.treasures, *now.data.scenery, *now.carried}
    by_place: dict[str, list[str]] = {}
    for number, name, _ in now.view.things():
        if number in now.last_seen and number not in left_out:
            by_place.setdefault(now.last_seen[number].title, []).append(name)
    return tuple(Whereabouts(place, things) for place, things in by_place.items())
