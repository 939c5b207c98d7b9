"""Makes a region's code into a function on one machine's cells, when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from operator import itemgetter
from types import CellType, FunctionType, TracebackType
from typing import Any

from pyadvent.machine.image import CODE_FILE, PREAMBLE_LINES, Image, Region
from pyadvent.machine.memo import Memo
from pyadvent.machine.support import HELPERS, Support

Code = Memo[int, Callable[[], int]]
"""The function for each node."""


class Linker:
    """`calls` are the run loop's functions that generated code calls, by name."""

    def __init__(
        self,
        image: Image[Any],
        cells: Sequence[CellType],
        support: Support,
        calls: Mapping[str, object],
    ) -> None:
        self.globals: dict[str, Any] = {
            # To add a name later would undo Python's specialised look-ups of all the others.
            **dict.fromkeys([*image.linked_names, "wrote", "probe", "watched"]),
            **HELPERS,
            "data": image.contents.data,
            **calls,
        }
        self._cells, self._support = cells, support
        self._nodes = len(image.contents.node_begins)
        self.regions: Code = Memo(lambda node: self.bind(image.region(node)), self._nodes)
        self.traced: Code = Memo(lambda node: self.bind(image.traced(node)), self._nodes)
        self._bound: dict[int, Region] = {}  # by the identity of their code
        self._callees: dict[str, int] = {}  # the routines that bound code calls, with their heads

    def bind(self, region: Region) -> Callable[[], int]:
        names = self.globals
        for name, owner, routine in region.routines:
            if not names.get(name):
                names[name] = self._support.find(owner, routine)
        for name, node in region.callees:
            if not names.get(name):
                self._callees[name] = node
                names[name] = partial(self._call_first_time, name, node)
        self._bound[id(region.code)] = region
        closure = itemgetter(*region.cells)(self._cells)
        return FunctionType(region.code, names, None, region.defaults, closure)

    @contextmanager
    def replacing(self, changed: Callable[[int], Region | None]) -> Iterator[None]:
        """Meanwhile `changed` gives a node's region, or None for the usual one."""
        usual, bound = self.regions, set[int]()

        def code(node: int) -> Callable[[], int]:
            if not (region := changed(node)):
                return usual[node]
            bound.add(id(region.code))
            return self.bind(region)

        try:
            self._use(Memo(code, self._nodes))
            yield
        finally:
            self._use(usual)
            for key in bound:
                self._bound.pop(key, None)

    def statements_in(self, link: TracebackType | None) -> tuple[list[int], bool]:
        """Those that a traceback passes through, and whether it ends in the program's own code."""
        statements, in_program = [], False
        while link:
            code = link.tb_frame.f_code
            if in_program := code.co_filename == CODE_FILE:
                lines = self._bound[id(code)].statements
                statements.append(lines[link.tb_lineno - code.co_firstlineno - PREAMBLE_LINES])
            link = link.tb_next
        return statements, in_program

    def _use(self, regions: Code) -> None:
        self.regions = regions
        for name, node in self._callees.items():
            self.globals[name] = partial(self._call_first_time, name, node)

    def _call_first_time(self, name: str, node: int) -> int:
        region = self.globals[name] = self.regions[node]
        return region()
