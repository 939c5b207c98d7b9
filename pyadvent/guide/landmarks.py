"""The turns of a game that are worth going back to."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from pyadvent.guide.asked import asked_in
from pyadvent.guide.data import GuideData
from pyadvent.guide.seen import Seen
from pyadvent.job.job import Job

Kind = Literal["treasure", "death", "theft", "hint"]


class Landmark(NamedTuple):
    turn: int
    kind: Kind
    label: str


def landmarks_of(job: Job, data: GuideData, seen: Seen) -> list[Landmark]:
    """In order, those of the future included."""
    return sorted({*_treasures(job, data, seen), *_mishaps(job, data, seen), *_hints(job, data)})


def _treasures(job: Job, data: GuideData, seen: Seen) -> Iterator[Landmark]:
    for number, name, _ in job.view.things() if job.view else ():
        if number in data.treasures and (turns := seen.turns("thing", [number], future=True)):
            yield Landmark(turns[0], "treasure", f"Found {name}")


def _mishaps(job: Job, data: GuideData, seen: Seen) -> Iterator[Landmark]:
    deaths = seen.turns("message", data.messages.get("death", ()), future=True)
    if job.program.lens and (pauses := job.program.lens.over_pauses):
        deaths += [n for n, turn in enumerate(job.turns) if any(p in turn.output for p in pauses)]
    # The offer of a new life is put again until it is answered.
    yield from (Landmark(turn, "death", "Died") for turn in deaths if turn - 1 not in deaths)
    for turn in seen.turns("message", data.messages.get("theft", ()), future=True):
        yield Landmark(turn, "theft", "Robbed by the pirate")


def _hints(job: Job, data: GuideData) -> Iterator[Landmark]:
    titles = {puzzle.key: puzzle.title for puzzle in data.puzzles}
    for puzzle, rung, turn in asked_in(job):
        if rung == 1 and puzzle in titles:
            yield Landmark(turn, "hint", f"{titles[puzzle]} (hint)")
