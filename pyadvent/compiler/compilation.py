"""Runs the stages on one program, and makes its image.

The regions that a program is expected to need are compiled at once. The rest come on demand: a
region that starts where a slice happened to end, and the traced form of each node.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pyadvent.compiler.analysis.flow import Flow
from pyadvent.compiler.analysis.heads import expected_heads
from pyadvent.compiler.analysis.structure import plan
from pyadvent.compiler.ir.graph import Node, Unit
from pyadvent.compiler.lowering.program import lower
from pyadvent.compiler.python.code import compile_functions, source
from pyadvent.compiler.python.nodes import Function, traced_function
from pyadvent.compiler.python.regions import LIMITS, REGION_STATEMENTS, Group, fast_function, groups
from pyadvent.fortran import tree
from pyadvent.machine.image import Contents, Image, Probes, Region
from pyadvent.rules import Rules

if TYPE_CHECKING:
    from pyadvent.compiler.probing import Probing
    from pyadvent.machine.wasm.module import Module


class Compilation:
    def __init__(self, program: tree.CheckedProgram) -> None:
        self.program = program
        self.ir = lower(program)
        self._heads = expected_heads(self.ir, REGION_STATEMENTS)
        self._flows: dict[Unit, Flow] = {}
        self._groups: dict[Unit, dict[Node, Group]] = {}  # kept only for probes

    def image(self) -> Image[tree.CheckedProgram]:
        program, ir = self.program, self.ir
        contents = Contents(
            rules=program.rules,
            main=program.main.name,
            variables={unit.name: unit.variables for unit in program.units},
            statements=ir.statements,
            loops=[loop for unit in program.units for loop in _loops(unit)],
            warnings=program.warnings,
            formats=program.formats,
            memory=ir.memory,
            private=ir.private,
            slots=ir.slots,
            data=ir.data,
            start=ir.start.number,
            node_statements=[-1, *(node.statement for node in ir.nodes)],
            node_begins=bytes([False, *(node.begins for node in ir.nodes)]),
            regions=compile_functions(self._expected_regions()),
        )
        image = Image(contents, lambda: self)
        image.has_ir = True
        return image

    def listing(self) -> str:
        return "\n".join(
            f"# {self.ir.unit_of(function.heads[0]).name}\n{source(function)}"
            for function in self._expected_regions()
        )

    def _expected_regions(self) -> Iterator[Function]:
        for unit, heads in self._heads.items():
            regions, self._flows[unit] = plan(heads, LIMITS)
            for group in groups(regions):
                yield fast_function(group, len(self.ir.memory))

    def region(self, number: int) -> Region:
        """Fast code that starts at any node."""
        node = self.ir.node(number)
        return compile_functions([fast_function(self._alone(node), len(self.ir.memory))])[number]

    def _alone(self, node: Node) -> Group:
        """A region that is not expected. It leaves at the top of a loop that encloses its head, so
        that the loop's next trip can run in its proper form."""
        unit = self.ir.unit_of(node)
        if unit not in self._flows:
            self._flows[unit] = plan(self._heads[unit], LIMITS).flow
        flow = self._flows[unit]
        barriers = {*flow.heads, *flow.enclosing_loops(node)}
        return {node: plan([node], LIMITS, barriers).regions[node]}

    def probed(self, number: int, probes: Probes) -> Region | None:
        return self._probing.region(number, probes)

    @cached_property
    def _probing(self) -> Probing:
        from pyadvent.compiler.probing import Probing

        return Probing(self.ir, self._group_of)

    def _group_of(self, node: Node) -> Group:
        unit = self.ir.unit_of(node)
        if unit not in self._groups:
            regions, self._flows[unit] = plan(self._heads[unit], LIMITS)
            self._groups[unit] = {head: group for group in groups(regions) for head in group}
        return self._groups[unit].get(node) or self._alone(node)

    def traced(self, number: int, done: int) -> Region:
        whole = self.ir.node(number)
        rest = Node(number, whole.statement, whole.begins, whole.loop_depth)
        rest.instructions, rest.exit = whole.instructions[done:], whole.exit
        return compile_functions([traced_function(rest, len(self.ir.memory))])[number]

    def wasm(self, units: Iterable[str], rules: Rules) -> Module:
        """It does some of the run-time system's work, so it needs the rules of the run."""
        from pyadvent.compiler.wasm.module import compile_module

        return compile_module(self.ir, rules, units)

    def wasm_needs(self, nodes: Iterable[int]) -> tuple[set[str], int]:
        from pyadvent.compiler.wasm.module import needs

        return needs(self.ir, nodes)

    def describe_bad_subscript(self, statement: int, read: Callable[[int], int]) -> str | None:
        from pyadvent.compiler.subscripts import describe_bad_subscript

        statements = [each for unit in self.program.units for each in unit.statements]
        memory = range(self.ir.private, len(self.ir.memory))
        return describe_bad_subscript(statements[statement], memory, read, self.program.rules)


def _loops(unit: tree.Unit) -> Iterator[tuple[int, int, int]]:
    labelled = {statement.label: statement.index for statement in unit.statements}
    for statement in unit.statements:
        if isinstance(do := statement.action, tree.Do):
            yield do.loop.index.variable.address, statement.index, labelled[do.label]
