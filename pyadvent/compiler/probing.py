"""Compiles again, with probes, only those regions that have something to report."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

from pyadvent.compiler.analysis.structure import nodes_in
from pyadvent.compiler.ir.graph import (
    Assign,
    Call,
    Node,
    PassedBack,
    Program,
    ReadVariable,
    RuntimeCall,
    Store,
    Unit,
)
from pyadvent.compiler.python.code import compile_functions
from pyadvent.compiler.python.probes import ProbedFunction
from pyadvent.compiler.python.regions import Group, write_regions
from pyadvent.machine.image import Probes, Region

MOST_KEPT = 4096  # functions; all of Dungeon has about a thousand


class Probing:
    """`group_of` gives the regions that share a function with the one that starts at a node."""

    def __init__(self, program: Program, group_of: Callable[[Node], Group]) -> None:
        self._program = program
        self._group_of = cache(group_of)
        self._compiled = lru_cache(MOST_KEPT)(self._compile)
        self._in_group = cache(self._find_in_group)
        nodes: dict[Unit, list[Node]] = {unit: [] for unit in program.units.values()}
        for node in program.nodes:
            nodes[program.unit_of(node)].append(node)
        self._in_unit = {unit: _reportable(nodes[unit]) for unit in nodes}
        self._copies_back = {
            instruction
            for node in program.nodes
            if isinstance(node.exit, Call)
            for instruction in node.exit.back.instructions
            if isinstance(program.source_map.stores.get(instruction), PassedBack)
        }

    def region(self, number: int, probes: Probes) -> Region | None:
        """None if the usual region will do."""
        node = self._program.node(number)
        if not any(_common(probes, self._in_unit[self._program.unit_of(node)])):
            return None
        first, reportable = self._in_group(node)
        probes = _common(probes, reportable)
        return self._compiled(first, probes)[number] if any(probes) else None

    def _find_in_group(self, node: Node) -> tuple[Node, Probes]:
        group = self._group_of(node)
        nodes = [each for shapes in group.values() for each in nodes_in(shapes)]
        return next(iter(group)), _reportable(nodes)

    def _compile(self, first: Node, probes: Probes) -> dict[int, Region]:
        group, words = self._group_of(first), len(self._program.memory)
        function = ProbedFunction(list(group), words, probes, self._copies_back)
        return compile_functions([write_regions(function, group)])


def _reportable(nodes: Iterable[Node]) -> Probes:
    statements, slots, memory = set(), set(), False
    for node in nodes:
        statements.add(node.statement)
        for instruction in node.instructions:
            match instruction:
                case Assign(variable, observed=True) | ReadVariable(variable=variable):
                    slots.add(variable.slot)
                case Store() | RuntimeCall(writes=[_, *_]):
                    memory = True
    return Probes(frozenset(statements), frozenset(slots), memory)


def _common(one: Probes, other: Probes) -> Probes:
    return Probes(
        one.statements & other.statements, one.slots & other.slots, one.memory and other.memory
    )
