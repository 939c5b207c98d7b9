"""Gathers and ranks the branches that may explain a line.

They are those that the request for the text hung on, those that chose the values which select the
text, and those that set the flags which were tested on the way.
"""

from collections.abc import Callable, Iterable, Iterator
from enum import IntEnum
from itertools import islice, pairwise

from pyadvent.compiler.ir import graph
from pyadvent.fortran import tree
from pyadvent.inspector.why.dependence import Branch, Dependence, Flow
from pyadvent.inspector.why.dice import DiceFinder
from pyadvent.inspector.why.likelihood import EQUAL, EVEN, likelihood
from pyadvent.inspector.why.operands import Operand, Run
from pyadvent.inspector.why.plumbing import Request
from pyadvent.inspector.why.recording import NONE
from pyadvent.job.tasks import Task

_FEW = 3  # branches
_LONGEST_CHAIN = 60  # branches that are looked at, behind one step
_MOST_STORES = 16  # whose own branches are looked at


class Rank(IntEnum):
    TRIVIAL = 0  # given only if there is nothing else
    AVOIDABLE = 1  # its other way might have led here too
    PASSED = 2  # it would have chosen another value, but that was unlikely
    LIKELY = 3
    TELLING = 4
    CHOOSER = 5
    DICE = 6
    NEAREST = 7


class Candidates:
    """`floor` is the turn's first step. `is_stated` says whether a world's author wrote a test."""

    def __init__(
        self,
        dependence: Dependence,
        dice: DiceFinder,
        floor: int,
        is_stated: Callable[[tree.Statement], bool],
    ) -> None:
        self.dependence, self._recording = dependence, dependence.recording
        self._dice, self._floor, self._is_stated = dice, floor, is_stated
        self.ranks: dict[Run, Rank] = {}
        self._branches: dict[Run, list[Branch]] = {}
        self._of_flags: set[Run] = set()  # they set a flag that another tested
        self._chained: set[int] = set()  # the steps of the branches met
        self._followed: set[int] = set()  # the times of the stores
        # The step of the latest computed GOTO. What came before it only parsed the command.
        self.dispatch = NONE
        self._before_dispatch: Run | None = None
        self._under_way: set[int] = set()  # the request, and the calls that led to it

    def gathering(self, request: Request) -> Task[None]:
        dependence, turn = self.dependence, self._recording.turn_of(request.step)
        self._under_way = {request.step, *dependence.calls(request.step)}
        for step in request.folded:
            self._add_from_plumbing(step)
        chain = self._add_chain(dependence.branches(request.step, self._floor))
        if chain and _only_checks_message(chain[0], request):
            self.ranks[chain[0]] = Rank.TRIVIAL
        chain = [run for run in chain if self.ranks[run] > Rank.TRIVIAL]
        yield turn
        if request.is_worded:
            for flow in filter(None, map(self._source, filter(_flag, request.selectors))):
                self._add_fillers(flow)
                yield turn
        else:
            for flow in dependence.slice(request.selectors, self._floor, self._is_calculation):
                self._add_choosers(flow, Rank.CHOOSER if flow.direct else Rank.TELLING)
                yield turn
        chosen = [run.steps[-1] for run, rank in self.ranks.items() if rank >= Rank.CHOOSER]
        if chain and (request.is_worded or chain[0].steps[-1] >= max(chosen, default=NONE)):
            self.ranks[chain[0]] = Rank.NEAREST
        elif chain and dependence.is_in_loop(chain[0].steps[0]):  # a search that found nothing
            self._add(chain[0], Rank.TELLING)
        known = set(self.ranks)
        for run in chain:
            if run.steps[0] >= self.dispatch:
                self._add_flags(run)
                yield turn
        self._of_flags = self.ranks.keys() - known

    def only_parsed(self, run: Run) -> bool:
        """Whether it only led up to the dispatch."""
        is_before = run.steps[-1] < self.dispatch and run is not self._before_dispatch
        return is_before and self.ranks[run] < Rank.CHOOSER

    def is_doubtful(self, run: Run, rank: Rank) -> bool:
        """Whether it must be shown to matter, by a flip.

        The nearest, and those that chose the message, decided it even if some distant test would
        have done the same. So did a test that set a flag, if it had set it on an earlier trip too.
        """
        dependence, branches = self.dependence, self._branches.get(run, [])
        if run.action and self._is_stated(run.statement):  # the first that stopped an earlier rule
            return False
        if run in self._of_flags and dependence.stores_again(run):
            return False
        if rank <= Rank.TELLING:
            return True
        return bool(branches) and all(
            dependence.may_lead(each, each.led_to) or dependence.may_lead(each, each.goal)
            for each in branches
        )

    def went_straight(self, run: Run) -> bool:
        """Whether it was taken, and no other branch came between it and the request."""
        nodes, decisions = self._recording.steps, self.dependence.source_map.decisions
        between = range(run.steps[-1] + 1, max(self._under_way))
        return bool(run.action) and not any(nodes[step] in decisions for step in between)

    def tests_own_flag(self, run: Run) -> bool:
        """Whether it only finds the constant that its own routine stored."""
        step = self._flag_setter(run)
        return step != NONE and self.dependence.unit(step) is self.dependence.unit(run.steps[0])

    def is_notable(self, run: Run) -> bool:
        return self._is_stated(run.statement) or bool(self._dice.of_test(run))

    def _add(self, run: Run, rank: Rank) -> None:
        self.ranks[run] = max(rank, self.ranks.get(run, rank))

    # Control

    def _add_chain(self, branches: Iterable[Branch]) -> list[Run]:
        """Adds branches until one that is already known. Gives the runs that it added."""
        dependence = self.dependence
        added: list[Run] = []
        for branch in islice(branches, _LONGEST_CHAIN):
            if branch.step in self._chained:
                break
            if not branch.repeated:
                self._chained.add(branch.step)
            if dependence.source_map.decisions[self._recording.steps[branch.step]] == "loop":
                continue
            if added and branch.step < self.dispatch:
                if len(added) < _FEW and added[-1].steps[0] == self.dispatch:
                    self._add_way_to_dispatch(branch)
                self._chained.update(each.step for each in islice(branches, _LONGEST_CHAIN))
                break
            run = dependence.run(branch.step)
            self._branches.setdefault(run, []).append(branch)
            setter = self._state_setter(run)
            if run not in added and (setter == NONE or not self.ranks):
                self._add(run, self._rank(run, branch))
                added.append(run)
            added += self._add_chain(dependence.branches(setter, self._floor))
        return added

    def _add_way_to_dispatch(self, branch: Branch) -> None:
        """Not every computed GOTO is the parser's. Leave out only a match in a table of words."""
        dependence, run = self.dependence, self.dependence.run(branch.step)
        is_match = dependence.is_in_loop(branch.step) and likelihood(dependence, run).least <= EQUAL
        is_taken = isinstance(run.action, tree.GoTo | tree.Call | tree.BlockIf | tree.ElseIf)
        if is_taken and not is_match and self._rank(run, branch) is Rank.TELLING:
            self._add(run, Rank.TELLING)
            self._before_dispatch = run

    def _rank(self, run: Run, branch: Branch) -> Rank:
        if branch.repeated or isinstance(run.action, tree.DoWhile):  # it only went round
            return Rank.TRIVIAL
        is_unlikely = likelihood(self.dependence, run).least <= EVEN
        if is_unlikely and isinstance(run.action, tree.ComputedGoTo):
            if self._recording.turn_of(branch.step) and self._is_looked_up(run):
                self.dispatch = max(self.dispatch, run.steps[0])
            return Rank.TELLING
        if self._dice.of_test(run) or (run.action and self._is_stated(run.statement)):
            return Rank.TELLING
        if self.dependence.may_lead(branch, branch.led_to):
            return Rank.AVOIDABLE
        return Rank.TELLING if is_unlikely or self._is_stated(run.statement) else Rank.LIKELY

    def _is_looked_up(self, run: Run) -> bool:
        """Whether the number that it went by came out of a loop, as a word's does."""
        flows = self.dependence.slice(run.operands, self._floor)
        return any(map(self.dependence.is_from_loop, flows))

    def _add_from_plumbing(self, step: int) -> None:
        """A routine that prints may still make a comparison of its own that matters."""
        dependence = self.dependence
        for branch in islice(dependence.local_branches(step, self._floor), _LONGEST_CHAIN):
            run = dependence.run(branch.step)
            if run.condition and not dependence.is_in_loop(branch.step):
                tests = [test.expression for test in run.condition.deciding()]
                is_comparison = all(isinstance(test, tree.Binary) for test in tests)
                is_unlikely = likelihood(dependence, run).least <= EVEN
                is_comparison &= not self._examines_text(run.condition)
                if is_comparison and is_unlikely and self._rank(run, branch) is Rank.TELLING:
                    self._add(run, Rank.TELLING)

    def _examines_text(self, condition: Operand) -> bool:
        """Whether it tests a string, or a number that was just taken from one."""
        parts = list(condition.parts())
        values = filter(None, map(self.dependence.assigned, parts))
        parts += [part for value in values for part in value.parts()]
        return any(isinstance(part.words, str) for part in parts)

    def _state_setter(self, run: Run) -> int:
        """In a main loop that calls routines by a state, the step that set the state is the cause.

        Such a test is one of several like it, in a call that has lasted since before the turn, and
        another routine has set its variable to a constant.
        """
        recording, first = self._recording, run.steps[0]
        is_old_call = recording.turn_of(first) > 0 and recording.callers[first] < self._floor
        if not (is_old_call and (state := _state_tested(run.statement))):
            return NONE
        others = self.dependence.unit(first).statements
        if sum(_state_tested(each) == state for each in others) < _FEW or self.tests_own_flag(run):
            return NONE
        return self._flag_setter(run)

    # Data

    def _flag_setter(self, run: Run) -> int:
        flag = _flag(run.condition) if run.condition else None
        if not flag or flag.address is None or flag.returned != NONE:
            return NONE
        return self._setter(self.dependence.writer(flag))

    def _setter(self, stored: int) -> int:
        """The step of a store, if it set a constant or counted, in this turn."""
        if stored == NONE or stored in self._recording.by_hand:
            return NONE
        step = self._recording.stores[stored].step
        if step < self._floor or self.dependence.purpose(stored):
            return NONE
        return step if _sets_flag(self.dependence.run(step)) else NONE

    def _follow(self, flow: Flow) -> int:
        """The step of a statement's store that is worth following, and has not been."""
        stored = flow.stored
        if stored == NONE or stored in self._recording.by_hand or stored in self._followed:
            return NONE
        is_index = isinstance(self.dependence.purpose(stored), graph.Stepped)
        if is_index or len(self._followed) >= _MOST_STORES:
            return NONE
        self._followed.add(stored)
        return self._recording.stores[stored].step

    def _add_choosers(self, flow: Flow, rank: Rank) -> None:
        """The branches that let a value be stored, and those that kept it from being replaced."""
        is_message = rank is Rank.CHOOSER
        self._add_skips(flow, rank)
        added = self._add_chain(self._choices(self._follow(flow)))
        if not (added and is_message and self.ranks[guard := added[0]] > Rank.TRIVIAL):
            return
        if self._dice.of_test(guard):
            self._add(guard, Rank.DICE)
        elif self.dependence.chose(guard) or self.ranks[guard] >= Rank.TELLING:
            self._add(guard, Rank.CHOOSER)

    def _add_skips(self, flow: Flow, rank: Rank) -> None:
        dependence, is_nearest = self.dependence, True
        for step in islice(dependence.skipped_stores(flow, self._floor), _LONGEST_CHAIN):
            run, in_loop = dependence.run(step), dependence.is_in_loop(step)
            chance = likelihood(dependence, run).least
            ends_search = in_loop and _is_jump(run) and dependence.is_from_loop(flow)
            jumps_round = not in_loop and run.action and flow.direct
            if self._dice.of_test(run):
                self._add(run, Rank.DICE if rank is Rank.CHOOSER else rank)
            elif ends_search or jumps_round:
                self._add(run, rank if is_nearest or chance <= EVEN else Rank.LIKELY)
                is_nearest, rank = False, min(rank, Rank.TELLING)
            elif flow.direct and not in_loop and chance <= EQUAL:
                self._add(run, Rank.TELLING)
            elif not in_loop:
                keeps_default = chance <= EVEN and self._setter(flow.stored) != NONE
                self._add(run, Rank.LIKELY if keeps_default else Rank.PASSED)

    def _add_fillers(self, flow: Flow) -> None:
        """For a value that only fills in a FORMAT: the branches that chose it, and no more."""
        self._add_skips(flow, Rank.TELLING)
        for branch in islice(self._choices(self._follow(flow)), 1):
            run = self.dependence.run(branch.step)
            if branch.step in self._chained:
                return
            if self._dice.of_test(run):
                self._add(run, Rank.DICE)
            elif not self.dependence.is_in_loop(branch.step):
                self._add(run, Rank.LIKELY)

    def _choices(self, step: int) -> Iterator[Branch]:
        """The branches behind a step, but for those by which a function searches a table."""
        dependence, recording = self.dependence, self._recording
        while step >= self._floor:
            is_function = dependence.unit(step).kind == "FUNCTION"
            for branch in dependence.local_branches(step, self._floor):
                if not (is_function and dependence.is_in_loop(branch.step)):
                    yield branch
            step = recording.callers[step]

    def _is_calculation(self, step: int) -> bool:
        """Whether it parses or computes in a loop, in a routine that has since returned."""
        if step == len(self._recording.steps):  # a change by hand, after the last step
            return False
        if self._has_read_the_line(step):
            return True
        if self._recording.callers[step] in self._under_way:
            return False
        return self.dependence.is_in_loop(step) and not _sets_flag(self.dependence.run(step))

    def _has_read_the_line(self, step: int) -> bool:
        """Whether it takes the line apart, in a routine that has returned since it read that."""
        dependence, unit = self.dependence, self.dependence.unit(step)
        is_reader = self._recording.turn_of(step) > 0 and unit is dependence.unit(self._floor)
        is_under_way = any(dependence.unit(each) is unit for each in self._under_way - {NONE})
        return is_reader and not is_under_way and not _sets_flag(dependence.run(step))

    def _add_flags(self, run: Run) -> None:
        """What set the flags that a branch tested, or chose the RETURN that it came by."""
        dependence, floor = self.dependence, self._floor
        tests = list(run.condition.needed()) if run.condition else []
        if run.has_labels:
            tests += run.operands
        elif isinstance(run.action, tree.Call):
            for before, step in pairwise(run.steps):
                decision = dependence.source_map.decisions.get(self._recording.steps[step])
                if step > before + 1 and decision == "choice":
                    self._add_chain(dependence.local_branches(step - 1, floor))
        for flag in filter(None, map(_flag, tests)):
            flow = self._source(flag)
            if not flow or (setter := self._setter(flow.stored)) == NONE:
                continue
            if self.ranks[run] is Rank.LIKELY and self._dice.of_test(dependence.run(setter)):
                self._add(run, Rank.TELLING)
            if self.ranks[run] >= Rank.TELLING or flag.returned != NONE:
                self._add_choosers(flow, Rank.TELLING)
                self._add_chain(self._choices(flag.returned))

    def _source(self, operand: Operand) -> Flow | None:
        """The first value behind it that was not just passed as an argument."""
        for flow in self.dependence.slice([operand], self._floor):
            purpose = flow.stored != NONE and self.dependence.purpose(flow.stored)
            if not isinstance(purpose, graph.PassedIn):
                return flow
        return None


def _flag(test: Operand) -> Operand | None:
    """The scalar or function that is tested, alone or against a constant."""
    test = test.inner
    if isinstance(test.expression, tree.Binary):
        if not test.operands[1].is_constant:
            return None
        test = test.operands[0].inner
    is_scalar = isinstance(test.expression, tree.Reference) and not test.operands
    return test if is_scalar or test.returned != NONE else None


def _state_tested(statement: tree.Statement) -> str | None:
    """The STATE of `IF (STATE.EQ.2) CALL ...`."""
    match statement.action:
        case tree.LogicalIf(
            tree.Binary(operator=".EQ.", right=tree.Constant() | tree.Text()) as test, tree.Call()
        ):
            return test.left.text
    return None


def _is_jump(run: Run) -> bool:
    action = run.statement.action
    if isinstance(action, tree.BlockIf | tree.ElseIf):
        return False
    return not isinstance(action, tree.LogicalIf) or isinstance(action.action, tree.GoTo)


def _sets_flag(run: Run) -> bool:
    """Whether it assigns a constant, or counts."""
    return run.target is not None and all(
        part.address in (None, run.target.address)
        and not isinstance(part.expression, tree.FunctionCall)
        for part in run.operands[0].parts()
    )


def _only_checks_message(run: Run, request: Request) -> bool:
    """Whether it is `IF (N.NE.0) CALL SAY(N)`, which only sees that there is something to say."""
    if request.is_worded or request.step not in run.steps or not run.condition:
        return False
    match run.condition.expression:
        case tree.Binary(
            operator=".NE." | ".GT." | ".GE.", left=tested, right=tree.Constant(words=(0,))
        ):
            return any(each.text == tested.text for each in request.selectors)
    return False
