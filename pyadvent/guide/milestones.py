"""The steps by which a game's progress is measured. Once reached, each stays reached.

Those of a program are in its guide.toml, and those of a world are whatever scores points.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from pyadvent.errors import Error
from pyadvent.guide.data import GuideData, data_for
from pyadvent.guide.seen import Kind, Mark, Seen
from pyadvent.job.job import Job
from pyadvent.job.peeking import prepared
from pyadvent.programs.lens import Evaluator, Read, View
from pyadvent.solver.report import can_end_in_a_win
from pyadvent.worlds import ENGINE
from pyadvent.worlds.engine2.memory import Memory
from pyadvent.worlds.model import Score, World, flattened

WON = "Won the game"

# That one has been reached is shown by any of some marks on the paper, or by a test of memory.
Sign = frozenset[Mark] | Callable[[], bool]
Milestone = tuple[str, Sign]


class Milestones:
    """Follows its job, through undo and `set_state`. `titles` is empty if it knows of none."""

    def __init__(self, job: Job) -> None:
        view, lens, world = job.view, job.program.lens, job.program.world
        milestones: list[Milestone] = []
        if world and job.program.manifest.engine == ENGINE:
            milestones += _of_world(world, Memory(world, job.machine))
        elif view:
            milestones += _of_data(job, view, data_for(job.program))
        if view and (can_end_in_a_win(world) if world else milestones and view.max_score):
            milestones.append((WON, lambda: view.won))
        self.titles = list(_distinct([title for title, _ in milestones]))
        self._signs = [sign for _, sign in milestones]
        self._marks = {mark for sign in self._signs if not callable(sign) for mark in sign}
        self._seen = Seen(job, lens.static) if lens and self._marks else None

    def reached(self) -> list[str]:
        """In the order of `titles`."""
        shown = self._seen.shown(self._marks) if self._seen else set()
        return [
            title
            for title, sign in zip(self.titles, self._signs, strict=True)
            if (sign() if callable(sign) else not sign.isdisjoint(shown))
        ]


def _of_data(job: Job, view: View, data: GuideData) -> Iterator[Milestone]:
    for title, sign in data.milestones.items():
        match sign.split():
            case ["visited", rooms]:
                yield title, _marks("room", data.rooms[rooms])
            case ["heard", messages]:
                yield title, _marks("message", data.messages[messages])
            case ["seen", "treasures"]:
                for number, name, _ in view.things():
                    if number in data.treasures:
                        yield title.format(name), _marks("thing", [number])
            case _:
                with suppress(Error):  # it does not fit a copy of the program that has been edited
                    yield (
                        title,
                        partial(_holds, prepared(job.machine.image, sign), job.machine.read),
                    )


def _marks(kind: Kind, numbers: list[int]) -> frozenset[Mark]:
    return frozenset((kind, number) for number in numbers)


def _holds(evaluator: Evaluator, read: Read) -> bool:
    return bool(evaluator(read) < 0)


def _of_world(world: World, memory: Memory) -> Iterator[Milestone]:
    for room in world.rooms:
        if room.points > 0:
            yield f"Reached {room.name}", partial(memory.room_paid, room.number)
    for item in world.items:
        if item.points > 0:
            yield f"Got {item.name}", partial(memory.item_paid, item.number)
    awards = {
        effect.award: rule.line
        for rule in world.rules
        for effect in flattened(rule.effects)
        if isinstance(effect, Score) and effect.points > 0
    }
    for award, line in awards.items():
        yield _rule_title(world, line), partial(memory.is_paid, award)


def _rule_title(world: World, line: int) -> str:
    """Its first line, after that of the item or room in which it is written."""
    heading = next((n for n in range(line, 0, -1) if world.source[n - 1][:1].isalpha()), line)
    title = ", ".join(map(world.written, sorted({heading, line})))
    return title[0].upper() + title[1:]


def _distinct(titles: list[str]) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for title in titles:
        counts[title] += 1
        yield title if counts[title] == 1 else f"{title} ({counts[title]})"
