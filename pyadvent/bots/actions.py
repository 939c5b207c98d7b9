"""Finds the commands that would change something, by trying each on a machine of its own.

A change counts only if it is the command's own. So chance is calmed first, as the notes say, and
what an idle turn would bring about is discounted. If no command does anything, the list holds one
that lets a turn pass. The notes add those whose effect the lens cannot see, such as THROW AXE at a
dwarf and the giant's chant. A request for a missing word, such as "Take what?", is no question.
"""

from collections.abc import Hashable, Iterator
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from pyadvent.bots.action_notes import action_notes
from pyadvent.bots.candidates import ANSWERS, Candidates
from pyadvent.job.job import Job
from pyadvent.job.trials import Trials
from pyadvent.machine.machine import Status
from pyadvent.programs.lens import Read
from pyadvent.programs.program import Program
from pyadvent.shell.questions import asks_yes_or_no

NONSENSE = "zzzz zzzz"  # two words, as a cave takes no time over one after a bare SAY

# A finder is slow to make, so all jobs of a program share one. Each thread takes its own.
_spare: WeakKeyDictionary[Program, list["_Finder"]] = WeakKeyDictionary()


def valid_actions(job: Job) -> list[str]:
    """One command for each different outcome. The job is only read."""
    if job.waiting == "pause":
        return ["g", "x"]
    if job.waiting is None or job.program.lens is None:
        return []
    spare = _spare.setdefault(job.program, [])
    try:
        finder = spare.pop()
    except IndexError:
        finder = _Finder(job.program)
    found = finder.find(job)
    spare.append(finder)
    return found


class _Result(NamedTuple):
    outcome: Hashable
    dice: int = 0  # as a world's are left


class _Finder:
    def __init__(self, program: Program) -> None:
        assert program.lens is not None
        self._trials = Trials(program)
        self._machine = machine = self._trials.machine
        self._view = program.lens.view(machine)
        self._notes = action_notes(program)
        self._candidates = Candidates(self._view, self._notes, program.is_world)
        self._world = None
        if program.world and program.manifest.engine > 1:
            from pyadvent.bots.world_actions import WorldActions

            self._world = WorldActions(program.world, program.image)
        self._idle = (self._world or self._notes).idle

    def find(self, job: Job) -> list[str]:
        trials, world = self._trials, self._world
        trials.start_from(job, lambda each: self._notes.calm_down(each.read, each.write))
        present = self._result()
        result_of = cache(lambda sent: self._try(sent) or present)
        idle = trials.translate(job, self._idle) if self._idle else None
        nonsense = trials.translate(job, NONSENSE)
        dull = {result_of(sent).outcome for sent in (None, idle, nonsense)}
        memories: list[Read] = [self._machine.read]
        if nonsense and self._notes.verbs and result_of(nonsense).outcome != present.outcome:
            memories.append(self._memory_after(nonsense))
        dull_by_luck = set(self._after_rolls(idle))
        by_outcome: dict[Hashable, list[str]] = {}
        settled: set[str] = set()  # verbs that have been seen to ignore their noun
        scene = world.scene(self._machine) if world else None
        for command in self._candidates.here(*memories, sieve=scene.sieve if scene else None):
            verb, _, noun = command.partition(" ")
            sent = None if noun and verb in settled else trials.translate(job, command)
            if sent is None or (scene and scene.goes_nowhere(sent)):
                continue
            outcome, _ = result = result_of(sent)
            answers = command in ANSWERS and outcome != present.outcome and _asks(job)
            if answers or not (outcome in dull or result in dull_by_luck):
                alike = by_outcome.setdefault(outcome, [])
                alike.append(command)
                if verb in self._candidates.ignore_nouns and _ignores_noun(verb, alike):
                    settled.add(verb)
        found = [command for alike in by_outcome.values() for command in _representatives(alike)]
        if (unseen := self._notes.acting_unseen(self._machine.read)) and not _asks(job):
            found = list(dict.fromkeys(found + unseen))
        return found or [self._idle] * bool(self._idle)  # a bot can always let a turn pass

    def _memory_after(self, nonsense: str) -> Read:
        """Time may pass before a command is obeyed: a dim lamp puts its batteries on the floor."""
        self._trials.play(nonsense)
        words = self._machine.words()
        self._machine.rewind()
        return words.__getitem__

    def _after_rolls(self, idle: str | None) -> Iterator[_Result | None]:
        """A world's chance cannot be calmed. A command that only rolls the dice, to choose its
        reply, ends as an idle turn would that came after those rolls."""
        if self._world:
            for dice in self._world.next_dice(self._machine.read):
                self._machine.write(self._world.dice, dice)
                yield self._try(idle)

    def _try(self, sent: str | None) -> _Result | None:
        result = self._result() if sent is not None and self._trials.play(sent) else None
        self._machine.rewind()
        return result

    def _result(self) -> _Result:
        machine, view = self._machine, self._view
        outcome = machine.status is Status.FINISHED, view.situation(), view.score
        return _Result(outcome, machine.read(self._world.dice) if self._world else 0)


def _asks(job: Job) -> bool:
    view = job.view
    asking = view.asking if view else None
    return asks_yes_or_no(job) if asking is None else asking


def _representatives(alike: list[str]) -> list[str]:
    """Which of these equivalent commands to list. YES and NO both are, since their outcomes may
    differ only in what is printed."""
    if answers := [command for command in alike if command in ANSWERS]:
        return answers
    verb = alike[0].split()[0]
    return [verb if verb in alike and _ignores_noun(verb, alike) else alike[0]]


def _ignores_noun(verb: str, alike: list[str]) -> bool:
    """As LIGHT does, if LIGHT KEYS is among these."""
    return sum(command.startswith(f"{verb} ") for command in alike) > 1
