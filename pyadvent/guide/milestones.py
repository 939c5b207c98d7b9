"""The steps by which a game's progress is measured. Once reached, each stays reached.

Those of a program are in its guide.toml, and those of a world are whatever scores points.
"""

from __future__ import annotations

import re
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
from pyadvent.worlds.model import PlayerIn, Rule, Score, World, flattened
from pyadvent.worlds.verbs import SLOT

WON = "Won the game"
_MOVES = {"entering": "enter", "leaving": "leave"}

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
        effect.award: rule
        for rule in world.rules
        for effect in flattened(rule.effects)
        if isinstance(effect, Score) and effect.points > 0
    }
    for award, rule in awards.items():
        title = _deed(world, rule) or _occasion(world, rule)
        yield title[0].upper() + title[1:], partial(memory.is_paid, award)


def _deed(world: World, rule: Rule) -> str | None:
    """What the player does to set it off, as a command: "pull orange lever"."""
    tests = (guard.condition for guard in rule.guards)
    room = next((world.room(test.room).name for test in tests if isinstance(test, PlayerIn)), "")
    if room and rule.moment in _MOVES:
        return f"{_MOVES[rule.moment]} {room}"
    if not rule.actions or not (action := rule.actions[0]).verb:
        return None
    objects = [action.direction or (world.item(action.item).name if action.item else "something")]
    if action.other and action.verb == "ask":
        objects.append(world.topics[action.other - 1][0])
    elif action.other:
        objects.append(world.item(action.other).name)
    phrases = world.verbs[action.verb].phrases
    phrase = next((each for each in phrases if each.count(SLOT) == len(objects)), phrases[0])
    names = iter(objects)
    command = " ".join(next(names, "something") if word == SLOT else word for word in phrase)
    return f"{command} in {room}" if room and not action.item else command


def _occasion(world: World, rule: Rule) -> str:
    """For a rule that no command sets off: what it is written under, and its condition."""
    top = next((n for n in range(rule.line, 0, -1) if world.source[n - 1][:1].isalpha()), rule.line)
    owners = {item.line: item.name for item in world.items}
    owner = (owners | {room.line: room.name for room in world.rooms}).get(top, "it")
    heading = world.written(rule.line)
    if timer := re.match(r"timer:? +([^:]+)", heading, re.IGNORECASE):
        return f"time is up: {timer[1]}"
    if condition := re.match(r"every turn if +([^:]+)", heading, re.IGNORECASE):
        return re.sub(r"\bit\b", lambda _: owner, condition[1])
    return heading if owner == "it" else f"{owner}, {heading}"


def _distinct(titles: list[str]) -> Iterator[str]:
    counts: Counter[str] = Counter()
    for title in titles:
        counts[title] += 1
        yield title if counts[title] == 1 else f"{title} ({counts[title]})"
