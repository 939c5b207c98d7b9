"""Chooses the few branches that explain a line, from all that it depended on.

The candidates are the branches that the request for the text hung on, and those that chose the
values which select the text, or the flags that were tested on the way. Three kinds are always among
the first three: the nearest branch, the one that chose the message, and dice that chose it. The
other places go to branches that went an unlikely way and had to.
"""

from collections.abc import Callable, Iterable
from enum import IntEnum
from itertools import islice

from pyadvent.compiler.ir import graph
from pyadvent.fortran import tree
from pyadvent.inspector.why.dependence import Branch, Dependence, Flow
from pyadvent.inspector.why.dice import DiceFinder
from pyadvent.inspector.why.likelihood import EVEN, likelihood
from pyadvent.inspector.why.operands import Operand, Run
from pyadvent.inspector.why.plumbing import Request
from pyadvent.inspector.why.recording import NONE
from pyadvent.job.tasks import Task

FIRST = 3  # reasons: those that matter most are among so many, and lesser ones fill up to it
MOST = 5
_LONGEST_CHAIN = 60  # branches that are looked at, behind one step
_MOST_STORES = 16  # whose own branches are looked at


class Rank(IntEnum):
    LOOP = 0  # it only went round again
    MINOR = 1
    TELLING = 2
    CHOOSER = 3
    DICE = 4
    NEAREST = 5


class Selection:
    """`floor` is the turn's first step. `is_stated` says whether an author wrote that test."""

    def __init__(
        self,
        dependence: Dependence,
        dice: DiceFinder,
        floor: int,
        is_stated: Callable[[tree.Statement], bool],
    ) -> None:
        self._dependence, self._recording = dependence, dependence.recording
        self._dice, self._floor, self._is_stated = dice, floor, is_stated
        self._ranks: dict[Run, Rank] = {}
        self._chained: set[int] = set()  # the steps of the branches met
        self._followed: set[int] = set()  # the times of the stores
        self._dispatch = NONE  # the step of the latest computed GOTO, which a command went through

    def choosing(self, request: Request) -> Task[list[Run]]:
        dependence, turn = self._dependence, self._recording.turn_of(request.step)
        for step in request.folded:
            self._add_from_plumbing(step)
        chain = self._add_chain(dependence.branches(request.step, self._floor))
        if nearest := [run for run in chain if self._ranks[run] > Rank.LOOP]:
            self._ranks[nearest[0]] = Rank.NEAREST
        yield turn
        for flow in dependence.slice(request.selectors, self._floor):
            if flow.direct or not request.is_worded:
                self._add_choosers(flow, Rank.CHOOSER if flow.direct else Rank.TELLING, request)
                yield turn
        for run in chain:
            if run.steps[0] >= self._dispatch:
                self._add_flags(run)
                yield turn
        return self._best()

    def _best(self) -> list[Run]:
        ranks: dict[Run, Rank] = {}
        statements = set()
        for run in sorted(self._ranks, key=lambda run: (-self._ranks[run], -run.steps[-1])):
            is_parsing = run.steps[-1] < self._dispatch and self._ranks[run] < Rank.CHOOSER
            if not is_parsing and run.statement not in statements:
                statements.add(run.statement)
                ranks[run] = self._ranks[run]
        useful = [run for run in ranks if ranks[run] > Rank.LOOP] or list(ranks)[:1]
        first = sorted(useful[:FIRST], key=lambda run: -run.steps[-1])
        rest = [
            run
            for run in useful[FIRST:]
            if ranks[run] >= Rank.TELLING and run.steps[-1] < first[-1].steps[-1]
        ]
        return (first + sorted(rest, key=lambda run: -run.steps[-1]))[:MOST]

    def _add(self, run: Run, rank: Rank) -> None:
        self._ranks[run] = max(rank, self._ranks.get(run, rank))

    # Control

    def _add_chain(self, branches: Iterable[Branch], most: Rank = Rank.TELLING) -> list[Run]:
        """Adds branches until one that is already known. Gives the runs that it added."""
        dependence, added = self._dependence, []
        for branch in islice(branches, _LONGEST_CHAIN):
            if branch.step in self._chained or branch.step < self._dispatch - _LONGEST_CHAIN:
                break
            self._chained.add(branch.step)
            if dependence.source_map.decisions[self._recording.steps[branch.step]] == "loop":
                continue
            run = dependence.run(branch.step)
            if (setter := self._state_setter(run)) != NONE:
                added += self._add_chain(dependence.branches(setter, self._floor), most)
            elif run not in added:
                self._add(run, min(self._rank(run, branch), most))
                added.append(run)
        return added

    def _rank(self, run: Run, branch: Branch) -> Rank:
        if branch.repeated:
            return Rank.LOOP
        if self._is_stated(run.statement) or self._dice.of_test(run):
            return Rank.TELLING
        if self._likelihood(run) > EVEN:
            return Rank.MINOR
        if isinstance(run.action, tree.ComputedGoTo):
            if self._recording.turn_of(branch.step):
                self._dispatch = max(self._dispatch, run.steps[0])
            return Rank.TELLING
        return Rank.TELLING if self._dependence.is_necessary(branch) else Rank.MINOR

    def _likelihood(self, run: Run) -> float:
        after = self._recording.later(run.steps[-1])
        statements, steps = self._dependence.listing.statements, self._recording.steps
        return likelihood(run, None if after == NONE else statements[steps[after].statement].label)

    def _add_from_plumbing(self, step: int) -> None:
        """A routine that prints may still have a test of its own that matters."""
        dependence = self._dependence
        for branch in islice(dependence.local_branches(step, self._floor), _LONGEST_CHAIN):
            run = dependence.run(branch.step)
            if run.condition and not dependence.is_in_loop(branch.step):
                tests = [test.expression for test in run.condition.deciding()]
                is_comparison = all(isinstance(test, tree.Binary) for test in tests)
                if is_comparison and self._rank(run, branch) is Rank.TELLING:
                    self._add(run, Rank.TELLING)

    def _state_setter(self, run: Run) -> int:
        """In a main loop that calls routines by a state, the step that set the state is the cause.

        Such a test is in a call that has lasted since before the turn, and a routine below that
        has set its variable to a constant.
        """
        recording = self._recording
        if not run.condition or recording.callers[run.steps[0]] >= self._floor:
            return NONE
        flags = [_flag(test) for test in run.condition.deciding()]
        if len(flags) != 1 or not flags[0] or not isinstance(run.action, tree.Call):
            return NONE
        if flags[0].address is None or flags[0].returned != NONE:
            return NONE
        step = self._setter(self._dependence.writer(flags[0].address, flags[0].time)[1])
        if step == NONE or self._dependence.unit(step) is self._dependence.unit(run.steps[0]):
            return NONE
        return step if self._recording.turn_of(step) else NONE

    # Data

    def _setter(self, stored: int) -> int:
        """The step of a store, if it set a constant or counted, in this turn."""
        if stored == NONE or stored in self._recording.by_hand:
            return NONE
        step, _, address, _ = self._recording.stores[stored]
        if step < self._floor or self._dependence.purpose(stored):
            return NONE
        run = self._dependence.run(step)
        if not isinstance(run.action, tree.Assignment):
            return NONE
        is_simple = all(
            part.address in (None, address) and not isinstance(part.expression, tree.FunctionCall)
            for part in run.operands[0].parts()
        )
        return step if is_simple else NONE

    def _add_choosers(self, flow: Flow, rank: Rank, request: Request | None = None) -> None:
        """The branches that let a value be stored, and those that kept it from being replaced."""
        dependence, stores = self._dependence, self._recording.stores
        if len(self._followed) >= _MOST_STORES or flow.stored in self._followed:
            return
        if request and request.is_worded:
            rank = Rank.MINOR
        if flow.direct:
            for step in dependence.skipped_stores(flow, self._floor):
                run = dependence.run(step)
                if self._dice.of_test(run):
                    self._add(run, Rank.DICE if rank is Rank.CHOOSER else rank)
                else:
                    self._add(run, Rank.MINOR)
        if flow.stored == NONE or flow.stored in self._recording.by_hand:
            return
        self._followed.add(flow.stored)
        step = stores[flow.stored].step
        if isinstance(dependence.purpose(flow.stored), graph.Stepped):
            return
        added = self._add_chain(self._choices(step), min(rank, Rank.TELLING))
        if added and rank is Rank.CHOOSER and self._ranks[added[0]] > Rank.LOOP:
            self._add(added[0], Rank.DICE if self._dice.of_test(added[0]) else rank)

    def _choices(self, step: int) -> Iterable[Branch]:
        """The branches behind a step, but for those that only read the line or search a table."""
        dependence, recording = self._dependence, self._recording
        while step >= self._floor and not self._has_read_the_line(step):
            is_function = dependence.unit(step).kind == "FUNCTION"
            for branch in dependence.local_branches(step, self._floor):
                if not (is_function and dependence.is_in_loop(branch.step)):
                    yield branch
            step = recording.callers[step]

    def _has_read_the_line(self, step: int) -> bool:
        """Whether it is in the routine that was waiting when the turn began."""
        recording = self._recording
        return (
            recording.turn_of(step) > 0
            and recording.callers[step] < self._floor
            and self._dependence.unit(step) is self._dependence.unit(self._floor)
            and self._dependence.unit(step).kind != "PROGRAM"
        )

    def _add_flags(self, run: Run) -> None:
        """What set the flags that a branch tested, or chose the RETURN that it came by."""
        dependence, floor = self._dependence, self._floor
        tests = list(run.condition.deciding()) if run.condition else []
        if isinstance(run.action, tree.ComputedGoTo | tree.AssignedGoTo | tree.ArithmeticIf):
            tests += run.operands
        elif isinstance(run.action, tree.Call):
            for before, step in zip(run.steps, run.steps[1:], strict=False):
                is_choice = dependence.source_map.decisions.get(self._recording.steps[step])
                if step > before + 1 and is_choice == "choice":
                    self._add_chain(dependence.local_branches(step - 1, floor))
        for flag in filter(None, map(_flag, tests)):
            for flow in islice(dependence.slice([flag], floor), _MOST_STORES):
                if flow.stored != NONE and isinstance(
                    dependence.purpose(flow.stored), graph.PassedIn
                ):
                    continue
                if self._setter(flow.stored) != NONE:
                    self._add_choosers(flow, Rank.TELLING)
                    if flag.returned != NONE:
                        self._add_chain(self._choices(flag.returned))
                break


def _flag(test: Operand) -> Operand | None:
    """The scalar or function that is tested, alone or against a constant."""
    test = test.inner
    if isinstance(test.expression, tree.Binary):
        if not isinstance(test.operands[1].inner.expression, tree.Constant):
            return None
        test = test.operands[0].inner
    is_scalar = isinstance(test.expression, tree.Reference) and not test.operands
    return test if is_scalar or test.returned != NONE else None
