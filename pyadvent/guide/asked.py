"""The rungs that the player has asked for. They are annotations, so they travel with the game."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.job.job import Job

TOPIC = "hint"
MOST_RUNGS = 99  # most ladders have four: a nudge, a clue, the answer and the next command

_RUNGS = {str(rung): rung for rung in range(1, MOST_RUNGS + 1)}


class Asked(NamedTuple):
    puzzle: str
    rung: int  # from 1, the nudge
    turn: int


def asked_in(job: Job) -> list[Asked]:
    """Oldest first. A save may be a stranger's, so what is not of this form is passed over."""
    parts = ((key.rpartition("/"), each.turn) for key, each in job.annotations.of(TOPIC).items())
    return [
        Asked(puzzle, _RUNGS[rung], turn) for (puzzle, _, rung), turn in parts if rung in _RUNGS
    ]


def record(job: Job, puzzle: str, rung: int) -> None:
    """It becomes the newest, even if it was asked for before."""
    key = f"{puzzle}/{rung}"
    with suppress(Error):  # a game that can carry no more notes still gets its hint
        job.annotate(TOPIC, key, "")
        job.annotate(TOPIC, key, "asked")
