"""Finds the commands that would change something, by trying each on a machine of its own.

A change counts only if it is the command's own. So chance is calmed first, as the notes say, and
what an idle turn would bring about is discounted.
"""

from collections.abc import Callable, Hashable
from weakref import WeakKeyDictionary

from pyadvent.bots.action_notes import action_notes
from pyadvent.bots.candidates import ANSWERS, Candidates
from pyadvent.job.job import Job
from pyadvent.job.trials import Trials
from pyadvent.machine.machine import Status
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


class _Finder:
    def __init__(self, program: Program) -> None:
        assert program.lens is not None
        self._trials = Trials(program)
        machine = self._trials.machine
        self._view = program.lens.view(machine)
        self._notes = action_notes(program)
        self._idle = self._notes.idle
        self._can_act: Callable[[str], bool] = lambda sent: True
        if program.world and program.manifest.engine > 1:
            from pyadvent.bots.world_actions import WorldActions

            actions = WorldActions(program.world)
            self._idle, self._can_act = actions.idle, actions.can_act
        self._candidates = Candidates(self._view, machine.read, self._notes, program.is_world)

    def find(self, job: Job) -> list[str]:
        trials, machine = self._trials, self._trials.machine
        trials.start_from(job, lambda each: self._notes.calm_down(each.read, each.write))
        present = self._outcome()
        outcomes: dict[str | None, Hashable] = {None: present}  # by the line that is sent

        def outcome_of(sent: str | None) -> Hashable:
            if sent not in outcomes:
                assert sent is not None
                outcomes[sent] = self._outcome() if trials.play(sent) else present
                machine.rewind()
            return outcomes[sent]

        idle = outcome_of(trials.translate(job, self._idle)) if self._idle else present
        dull = {present, idle, outcome_of(trials.translate(job, NONSENSE))}
        by_outcome: dict[Hashable, list[str]] = {}
        settled: set[str] = set()  # verbs that have been seen to ignore their noun
        for command in self._candidates:
            verb, _, noun = command.partition(" ")
            if noun and verb in settled:
                continue
            sent = trials.translate(job, command)
            if sent is None or not self._can_act(sent):
                continue
            outcome = outcome_of(sent)
            if outcome not in dull or (command in ANSWERS and outcome != present and _asks(job)):
                alike = by_outcome.setdefault(outcome, [])
                alike.append(command)
                if verb in self._candidates.ignore_nouns and _ignores_noun(verb, alike):
                    settled.add(verb)
        found = [command for alike in by_outcome.values() for command in _representatives(alike)]
        return found or [self._idle] * bool(self._idle)  # a bot can always let a turn pass

    def _outcome(self) -> Hashable:
        view = self._view
        return self._trials.machine.status is Status.FINISHED, view.situation(), view.score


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
