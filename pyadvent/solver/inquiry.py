"""All that `pyadvent world solve` asks about a world, within one limit of time and memory."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Sequence
from time import perf_counter

from pyadvent.errors import Error
from pyadvent.job.tasks import complete
from pyadvent.programs.program import Program
from pyadvent.solver import report
from pyadvent.solver.actions import Action
from pyadvent.solver.dead_ends import DeadEnds
from pyadvent.solver.limits import USUAL, Limits, Work, race, within
from pyadvent.solver.points import Points
from pyadvent.solver.problem import Analysis, Answer, Problem
from pyadvent.solver.program import Referee
from pyadvent.solver.report import Finding, Report, Verdict
from pyadvent.solver.state import ANYWHERE, ENDING, LOSS, SCORE, WIN, Goal

SLICE = 0.03  # seconds between pauses
SHORT_WAY = 30  # commands. For a win of no more, the shortest is looked for,
SHORTENING = 30_000  # with this much work
LONG_WAY = 1_000  # commands


def solving(
    program: Program, seed: int = 0, limits: Limits = USUAL, *, full_marks: bool = False
) -> Generator[Report, None, Report]:
    """Yields what is settled so far. Neither its pauses nor compiling count towards the time."""
    inquiry = _Inquiry(program, seed, limits, full_marks)
    task = within(None, inquiry.running())
    spent, working = 0.0, True
    try:
        while working and spent < limits.seconds:
            yield inquiry.report(final=False)
            began, turn = perf_counter(), min(SLICE, limits.seconds - spent)
            while working and perf_counter() - began < turn:
                working = next(task, None) is not None
            spent += perf_counter() - began
    finally:
        task.close()
    return inquiry.report(final=True, out_of_time=working)


def solve(
    program: Program, seed: int = 0, limits: Limits = USUAL, *, full_marks: bool = False
) -> Report:
    return complete(solving(program, seed, limits, full_marks=full_marks))


class _Inquiry:
    def __init__(self, program: Program, seed: int, limits: Limits, full_marks: bool) -> None:
        if program.world is None:
            raise Error(f"{program.name} is a FORTRAN program, not a world.")
        self._world, self._seed, self._limits = program.world, seed, limits
        self._analysis = Analysis(program.world, limits.megabytes)
        self._referee = Referee(program, seed, self._analysis)
        self._start = self._referee.start
        self._goal = WIN._replace(score=self._world.max_score) if full_marks else WIN
        self._verdict: Verdict = "searching"
        self._win: Finding | None = None
        self._points = Points(self._analysis, self._start, self._referee.playing)
        self._dead_ends: DeadEnds | None = None
        self._loss: list[Action] | None = None
        self._loss_is_settled = False

    def running(self) -> Work[None]:
        way = yield from self._winning(self._goal)
        self._analysis.memory //= 4  # the reports run up to 12 searches beside the sweep
        tasks = [(3, self._points.searching(winnable=way is not None))]
        if way is not None and not self._start[ENDING]:
            tasks += [(4, self._sticking(way)), (1, self._losing())]
        if self._verdict != "searching":
            yield from race(*tasks)

    def _winning(self, goal: Goal) -> Work[list[Action] | None]:
        problem = yield from self._analysis.posing(goal)
        answer = yield from race(
            (2, problem.deciding(self._start)),
            (1, self._by_points(goal)),
            head_start=problem.head_start,
        )
        if answer is None:
            return None
        if answer.way is None:
            proof = "ended" if self._start[ENDING] else answer.proof
            self._verdict, self._win = (
                "none",
                report.no_win(problem, self._start, proof, self._seed),
            )
            return None
        finishing = self._finishing(problem, answer.way, goal)
        # The clock must not lose a win that has been found, unless it takes long to check.
        way = complete(finishing) if len(answer.way) <= LONG_WAY else (yield from finishing)
        yield 1_000
        return way

    def _finishing(self, problem: Problem, way: list[Action], goal: Goal) -> Work[list[Action]]:
        """Shortens a win, and plays it on the compiled program."""
        way = yield from problem.polishing(self._start, way)
        if len(way) <= SHORT_WAY:
            exact = yield from within(SHORTENING, problem.exhausting(self._start))
            way = exact.way if exact and exact.way is not None else way
        last = yield from self._referee.playing(way, goal)
        self._points.witness(last)
        lines = self._analysis.lines(way)
        self._verdict, self._win = "won", report.won(self._world, lines, last[SCORE], self._seed)
        return way

    def _by_points(self, goal: Goal) -> Work[Answer | None]:
        """An author's points mark the way, so a win with all of them can be the easier to find."""
        if goal != WIN or not self._world.max_score:
            return None
        problem = yield from self._analysis.posing(WIN._replace(score=self._world.max_score))
        return (yield from problem.finding(self._start))

    def _sticking(self, win: Sequence[Action]) -> Work[None]:
        problem = yield from self._analysis.posing(WIN)
        if self._goal != WIN:
            win = problem.follow(self._start, win)[1]
        self._dead_ends = DeadEnds(problem, self._start, win)
        yield from self._dead_ends.searching()

    def _losing(self) -> Work[None]:
        problem = yield from self._analysis.posing(LOSS)
        answer = yield from problem.deciding(self._start)
        if answer and answer.way is not None:
            yield from self._referee.playing(answer.way, LOSS)  # it may be long
            self._loss = answer.way
            self._loss = yield from problem.polishing(self._start, answer.way)
            self._loss = (yield from problem.exhausting(self._start)).way
        self._loss_is_settled = answer is not None

    def report(self, *, final: bool, out_of_time: bool = False) -> Report:
        """Until it is `final`, it has only what is settled."""
        if self._win:
            findings = [each for each in self._others(final) if final or each.complete]
            return Report(self._verdict, (self._win, *findings), out_of_time)
        if not final:
            return Report("searching")
        seconds, megabytes = self._limits
        limit = f"{seconds:g} s" if out_of_time else f"{megabytes:g} MB"
        text = (
            f"Gave up at the limit of {limit}, with neither a win nor a proof that there is none."
        )
        return Report("gave up", (Finding("win", text, complete=False, problem=True),), out_of_time)

    def _others(self, final: bool) -> Iterator[Finding]:
        winnable = self._verdict == "won"
        if winnable and not self._start[ENDING]:
            ends = self._dead_ends
            way, at_least, settled = (
                (ends.way, ends.at_least, ends.complete) if ends else (None, 1, False)
            )
            if final or settled:
                yield report.dead_end(self._checked(way, ANYWHERE), at_least, complete=settled)
            if final or self._loss_is_settled:
                yield report.loss(self._checked(self._loss, LOSS), complete=self._loss_is_settled)
        if self._world.max_score:
            yield from report.of_points(self._points, winnable=winnable)

    def _checked(self, way: Sequence[Action] | None, goal: Goal) -> tuple[str, ...] | None:
        if way is None:
            return None
        self._referee.play(way, goal)
        return self._analysis.lines(way)
