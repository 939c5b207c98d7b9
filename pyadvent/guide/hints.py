"""Which puzzles are open, in what order, and the words of their hints."""

from __future__ import annotations

from typing import NamedTuple

from pyadvent.guide.data import BLANK, Puzzle
from pyadvent.guide.situation import Situation

URGENT = 10  # a puzzle of this rank or less comes first, wherever the player is
MOST_LISTED = 3


class Hint(NamedTuple):
    """An open puzzle, with its nudge, clue and answer worded for this moment."""

    key: str
    title: str
    rungs: tuple[str, ...]
    goal: str | None
    pressing: bool  # it is a danger, or the player is facing it

    @property
    def kinds(self) -> tuple[str, ...]:
        """What each rung is. The author of a world may write more than three, or fewer."""
        count = len(self.rungs)
        return ("Nudge", *["Clue"] * (count - 2), "Answer")[-count:]


def open_puzzles(now: Situation) -> list[Hint]:
    """Dangers first, then what the player is facing, then the rest by rank."""
    by_title: dict[str, Puzzle] = {}
    for puzzle in now.data.puzzles:
        if puzzle.title not in by_title and now.holds(puzzle.when):
            by_title[puzzle.title] = puzzle
    puzzles = list(by_title.values())
    if alone := [puzzle.rank for puzzle in puzzles if puzzle.alone]:
        puzzles = [puzzle for puzzle in puzzles if puzzle.rank <= min(alone)]
    hints = [_hint(puzzle, now) for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.rank)]
    return sorted(hints, key=lambda hint: not hint.pressing)


def _hint(puzzle: Puzzle, now: Situation) -> Hint:
    rungs = tuple(
        BLANK.sub(lambda blank: _fill(blank[1], blank[2], now), rung) for rung in puzzle.rungs
    )
    pressing = puzzle.rank <= URGENT or (puzzle.near is not None and now.holds(puzzle.near))
    return Hint(puzzle.key, puzzle.title, rungs, puzzle.goal, pressing)


def _fill(name: str, unseen: str | None, now: Situation) -> str:
    """`{keys}` names a thing and says where it is. `{keys:a tool}` has words for it unseen."""
    if name == "lead":
        return now.leads[0].place.title
    if name == "leads":
        return _some([f"{word} from {place.title}" for place, word in now.leads], "or")
    if name == "strays":
        names = {thing.number: thing.name for thing in now.view.things()}
        return _some([f"the {names[thing]}{_where(thing, now)}" for thing in now.strays], "and")
    thing = now.data.things[name]
    if thing not in now.seen_things:
        return unseen or "something that you have not seen yet"
    return f"the {name}{_where(thing, now)}"


def _where(thing: int, now: Situation) -> str:
    if thing in now.carried:
        return " (with you)"
    if thing in now.visible:
        return " (here)"
    return f" (last seen: {now.last_seen[thing].title})" if thing in now.last_seen else ""


def _some(items: list[str], conjunction: str) -> str:
    *others, last = items[:MOST_LISTED]
    return f"{', '.join(others)} {conjunction} {last}" if others else last
