"""The reasons that a world's author stated: the headings and conditions behind a line."""

from collections.abc import Iterator
from itertools import pairwise

from pyadvent.inspector.authored import Authored
from pyadvent.inspector.why.dependence import Dependence
from pyadvent.inspector.why.operands import Run
from pyadvent.inspector.why.plumbing import Request

MOST = 8  # more than of a program's branches, since an author wrote each
MOST_OTHERS = 2  # of the engine's, for a text that the author wrote
TEXTS = "TELL"  # the routine that prints a text by its number


class Stated:
    """`floor` is the turn's first step."""

    def __init__(self, authored: Authored, dependence: Dependence, floor: int) -> None:
        self._origins, self._dependence, self._floor = authored.origins, dependence, floor
        self._recording = dependence.recording
        self._units = {dependence.listing.locations[index].unit for index in authored.origins}

    def outside_texts(self, request: Request) -> Request:
        """That a text's number led to that text explains nothing. What asked for it does."""
        if self._dependence.unit(request.step).name != TEXTS:
            return request
        return Request(self._recording.callers[request.step], [], is_worded=True, folded=[])

    def source(self, printer: int) -> Run | None:
        """The author's statement that asked for a line. The last of its words may have waited in
        a buffer, for a statement of the engine's to end the line."""
        for step in (printer, *self._dependence.calls(printer)):
            while step >= self._floor and self._dependence.unit(step).name in self._units:
                origin = self._origins.get(self._recording.steps[step].statement)
                if origin and origin.test is None:
                    return self._dependence.run(step)
                step = self._recording.earlier[step]
        return None

    def reasons(self, source: Run, others: list[Run]) -> list[Run]:
        """The nearest first, with as many of the engine's own branches as are of use."""
        if origin := self._origins.get(source.statement.index):
            others = others[:MOST_OTHERS] if origin.kind == "text" else []
        others = [run for run in others if run.statement.index not in self._origins]
        return sorted(self._tests(source.steps[0]) + others, key=lambda run: -run.steps[-1])

    def _tests(self, step: int) -> list[Run]:
        """Those that a step hung on. Of a rule that did not run, only the condition that failed."""
        frames = [each for each in (step, *self._dependence.calls(step)) if each >= self._floor]
        origins = (self._origins.get(self._recording.steps[each].statement) for each in frames)
        running = {origin.heading for origin in origins if origin}

        def tells(run: Run) -> bool:
            origin = self._origins[run.statement.index]
            if bool(run.action) == origin.test:
                return origin.heading in running
            return origin.kind != "heading"

        by_line: dict[int, Run] = {}  # a heading may have a condition too
        for run in filter(tells, self._each_test(step)):
            by_line.setdefault(self._origins[run.statement.index].line, run)
        return list(by_line.values())[:MOST]

    def _each_test(self, step: int) -> Iterator[Run]:
        under_way = set(self._dependence.calls(step))
        for branch in self._dependence.branches(step, self._floor):
            run = self._dependence.run(branch.step)
            if self._is_test(branch.step):
                yield run
            elif under_way.isdisjoint(run.steps):
                yield from self._tried_within(run)

    def _tried_within(self, run: Run) -> Iterator[Run]:
        """The engine's own test may be of a function that tries rules, and found none to fit."""
        for call, back in pairwise(run.steps):
            yield from map(self._dependence.run, filter(self._is_test, range(back - 1, call, -1)))

    def _is_test(self, step: int) -> bool:
        origin = self._origins.get(self._recording.steps[step].statement)
        return origin is not None and origin.test is not None
