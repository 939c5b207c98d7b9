"""Ties the stages together, and turns their text into code objects.

The regions that a program is expected to need are compiled at once. The rest come on demand: a
region that starts where a slice happened to end, and the traced form of each node.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from types import CodeType

from pyadvent.compiler.effects import Linkage
from pyadvent.compiler.flow import Flow
from pyadvent.compiler.graph import Builder, Node
from pyadvent.compiler.lowering import UnitLowering
from pyadvent.compiler.places import Memory
from pyadvent.compiler.structure import plan
from pyadvent.compiler.writer import Line, fast_lines, traced_lines
from pyadvent.fortran import tree
from pyadvent.machine.image import CODE_FILE, Contents, Image, Region

_CELL = re.compile(r"\b(?:[A-Z][A-Z0-9]*_\d+|t_\d+|fuel|alternate)\b")
_FUNCTIONS_AT_ONCE = 16  # Python's time for nested functions grows with their number squared


class Generator:
    def __init__(self, program: tree.CheckedProgram) -> None:
        self.program = program
        self._builder = builder = Builder(program.private)
        self._memory = Memory(program.memory, program.private, builder)
        linkage = Linkage(program)
        units = [unit for unit in program.units if unit.entries]
        entries: dict[tree.Entry, Node] = {}
        for unit in units:
            for entry in unit.entries:
                builder.statement = unit.statements[entry.start].index
                entries[entry] = builder.node()
        self._start = entries[program.main.entries[0]]
        self._heads: dict[str, list[Node]] = {}
        for unit in units:
            builder.heads = self._heads[unit.name] = []
            UnitLowering(unit, builder, self._memory, linkage, entries).lower()
        self._locations = [s.location for unit in program.units for s in unit.statements]
        self._flows: dict[str, Flow] = {}
        self._expect_returns(entries)

    def _expect_returns(self, entries: dict[tree.Entry, Node]) -> None:
        """After a routine has waited for the teletype, the run loop is what returns from it."""
        starts = set(entries.values())
        waiting = [
            unit
            for unit, heads in self._heads.items()
            if any(head.slow and not head.begins and head not in starts for head in heads)
        ]
        callers: dict[str, list[Node]] = {}
        for node in self._builder.nodes:
            if node.call:
                callers.setdefault(self._unit(node.call), []).append(node)
        while waiting:
            for node in callers.pop(waiting.pop(), ()):
                self._heads[self._unit(node)].append(node.successors[0])
                waiting.append(self._unit(node))

    def _unit(self, node: Node) -> str:
        return self._locations[node.statement].unit

    def image(self) -> Image[tree.CheckedProgram]:
        program, nodes = self.program, self._builder.nodes
        contents = Contents(
            rules=program.rules,
            main=program.main.name,
            variables={unit.name: unit.variables for unit in program.units},
            statements=self._locations,
            loops=[loop for unit in program.units for loop in _loops(unit)],
            warnings=program.warnings,
            formats=program.formats,
            memory=self._memory.words,
            private=program.private,
            cells=self._builder.cells,
            constants=self._builder.constants,
            start=self._start.number,
            node_statements=[-1, *(node.statement for node in nodes)],
            node_begins=bytes([False, *(node.begins for node in nodes)]),
            called=sorted({node.call.number for node in nodes if node.call}),
            regions=_compile("region", self._expected_regions()),
        )
        return Image(contents, lambda: self)

    def listing(self) -> str:
        return "\n".join(
            line
            for head, lines in self._expected_regions()
            for line in (
                f"# {self._unit(head)}",
                f"def region_{head.number}():",
                *_indent(lines, 1),
            )
        )

    def _expected_regions(self) -> Iterator[tuple[Node, list[Line]]]:
        for unit, heads in self._heads.items():
            regions, self._flows[unit] = plan(heads)
            for head, shapes in regions.items():
                yield head, fast_lines(head, shapes)

    def region(self, number: int) -> Region:
        """Fast code that starts at any node. It leaves at the top of a loop that is round that
        node, so that the loop's next trip can run in its proper form."""
        node = self._builder.nodes[number - 1]
        unit = self._unit(node)
        if unit not in self._flows:
            self._flows[unit] = plan(self._heads[unit]).flow
        flow = self._flows[unit]
        barriers = {*flow.heads, *flow.loops_round(node)}
        shapes = plan([node], barriers).regions[node]
        return _compile("region", [(node, fast_lines(node, shapes))])[number]

    def traced(self, number: int) -> Region:
        node = self._builder.nodes[number - 1]
        return _compile("traced", [(node, traced_lines(node))])[number]

    def stray_subscript(self, statement: int, read: Callable[[int], int]) -> str | None:
        from pyadvent.compiler.blame import stray_subscript

        statements = [each for unit in self.program.units for each in unit.statements]
        memory = range(self.program.private, len(self._memory.words))
        return stray_subscript(statements[statement], memory, read)


def _loops(unit: tree.Unit) -> Iterator[tuple[int, int, int]]:
    labelled = {statement.label: statement.index for statement in unit.statements}
    for statement in unit.statements:
        if isinstance(do := statement.action, tree.Do):
            yield do.loop.index.variable.address, statement.index, labelled[do.label]


def _indent(lines: list[Line], depth: int) -> list[str]:
    return ["\t" * (depth + line.depth) + line.text for line in lines]


def _compile(prefix: str, functions: Iterable[tuple[Node, list[Line]]]) -> dict[int, Region]:
    """Each is nested in a function that never runs, which makes the cells free variables."""
    regions = {}
    functions = iter(functions)
    while batch := dict(islice(functions, _FUNCTIONS_AT_ONCE)):
        cells = {"m"}
        texts = []
        for node, lines in batch.items():
            body = "\n".join(_indent(lines, 2))
            names = sorted({"m", *_CELL.findall(body)})
            cells.update(names)
            texts.append(
                f"\tdef {prefix}_{node.number}():\n\t\tnonlocal {', '.join(names)}\n{body}\n"
            )
        source = f"def cells({', '.join(sorted(cells))}):\n{''.join(texts)}"
        (outer,) = _code_in(compile(source, CODE_FILE, "exec"))
        for (node, lines), code in zip(batch.items(), _code_in(outer), strict=True):
            regions[node.number] = (code, tuple(line.statement for line in lines))
    return regions


def _code_in(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]
