"""What the player has been shown, read from the paper.

A room, a thing or a message counts as shown once the first line of its text in the data file has
been printed. So this needs no replay, and cannot know more than the player does. Rooms that read
alike, as in a maze, are shown together.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Literal

from pyadvent.job.job import Job
from pyadvent.job.journal import Journal, Turn
from pyadvent.programs.lens_data import LONG, SHORT, THINGS, WORD_LENGTH
from pyadvent.programs.lens_static import StaticData
from pyadvent.programs.notes import MESSAGES

Kind = Literal["room", "thing", "message", "word"]
Mark = tuple[Kind, int | str]


class Seen:
    """Follows a job. Its answers are for the turns up to where the job stands."""

    def __init__(self, job: Job, texts: StaticData | None) -> None:
        """Without `texts`, nothing on the paper is recognised."""
        self._job = job
        self._marks_by_line = _first_lines(texts) if texts else {}
        self._journal = Journal()  # the turns that have been read, those of the future included
        self._turns: dict[Mark, list[int]] = defaultdict(list)

    @property
    def rooms(self) -> set[int]:
        return self._numbers("room")

    @property
    def things(self) -> set[int]:
        """What is carried counts too, as the status line shows it."""
        view = self._job.view
        return self._numbers("thing") | {thing.number for thing in (view.carried if view else ())}

    def turns(self, kind: Kind, among: Iterable[int | str], *, future: bool = False) -> list[int]:
        """The turns that showed any of these, or in which the player typed any of these words."""
        self._update()
        end = len(self._journal) if future else self._end
        lists = (self._turns.get((kind, each), ()) for each in among)
        return sorted({turn for turns in lists for turn in turns if turn < end})

    def shown(self, among: Iterable[Mark]) -> set[Mark]:
        self._update()
        end = self._end
        return {mark for mark in among if (turns := self._turns.get(mark)) and turns[0] < end}

    @property
    def _end(self) -> int:
        return self._job.turn + (not self._job.running)

    def _numbers(self, wanted: Kind) -> set[int]:
        self._update()
        end = self._end
        return {
            int(number)
            for (kind, number), turns in self._turns.items()
            if kind == wanted and turns and turns[0] < end
        }

    def _update(self) -> None:
        journal = self._job.turns
        if journal is self._journal:
            return
        shared = journal.shared(self._journal)
        if shared < len(self._journal):
            for turns in self._turns.values():
                del turns[bisect_left(turns, shared) :]
        printed = self._with_paper(shared)
        for number in range(shared, len(journal)):
            for mark in self._marks(printed[number]):
                self._turns[mark].append(number)
        self._journal = journal

    def _with_paper(self, first: int) -> Journal:
        """A job that was restored from a checkpoint has no paper for its earlier turns."""
        journal = self._job.turns
        if all(journal[turn].last_count is not None for turn in range(first, len(journal) - 1)):
            return journal
        copy = self._job.copy()
        for turn in range(len(journal) - 1):
            copy.seek(turn)
        return copy.turns

    def _marks(self, turn: Turn) -> Iterator[Mark]:
        for word in turn.event.text.upper().split():
            yield "word", word[:WORD_LENGTH]
        for line in turn.output.upper().splitlines():
            if line:
                yield from self._marks_by_line.get(" ".join(line.split()), ())


@lru_cache(maxsize=4)
def _first_lines(static: StaticData) -> dict[str, list[Mark]]:
    marks: dict[str, list[Mark]] = defaultdict(list)
    sections: list[tuple[int, Kind]] = [(LONG, "room"), (SHORT, "room"), (MESSAGES, "message")]
    for section, kind in sections:
        for number, line in dict(reversed(static.lines(section))).items():
            marks[line].append((kind, number))
    for number, line in _thing_lines(static.lines(THINGS)):
        marks[line].append(("thing", number))
    return marks


def _thing_lines(lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Woods gives a thing's name, and then lines numbered 000, 100 and so on for its states.
    Crowther has no names, and adds those hundreds to the thing's own number."""
    named = any(number % 100 == 0 for number, _ in lines)
    thing, last = 0, None
    for number, line in lines:
        thing = number % 100 or thing
        if number != last and not (named and number % 100):
            yield thing, line
        last = number
