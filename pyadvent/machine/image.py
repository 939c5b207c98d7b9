"""A compiled program: code objects and plain data, shared by every machine that runs it."""

from __future__ import annotations

import marshal
from collections.abc import Callable, Iterable
from functools import cached_property
from importlib.util import MAGIC_NUMBER
from types import CodeType
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from pyadvent.errors import Error
from pyadvent.machine.faults import Location
from pyadvent.machine.variables import Type, Variable
from pyadvent.rules import Rules

CODE_FILE = "<fortran>"
PREAMBLE_LINES = 2  # `def` and `nonlocal`

# Besides a cell for each slot, generated code can use these three, which come after them.
STORE_CELL = -3  # memory again, for the stores of fast code: see `traps`
FUEL_CELL = -2
MEMORY_CELL = -1

Link = tuple[str, str, str]
"""A routine of the run-time system: the name that the code calls it by, then its owner and its own
name as `Support.find` takes them."""


class Region(NamedTuple):
    """A function of the generated code, and all that must be bound for it to run."""

    code: CodeType
    statements: tuple[int, ...]  # that each line of its body comes from
    cells: tuple[int, ...]  # for each of its free variables
    routines: tuple[Link, ...]
    callees: tuple[tuple[str, int], ...]  # the regions that it calls: a name, and their head
    defaults: tuple[int, ...] = ()  # its head, if its code serves several regions


class Probes(NamedTuple):
    """What fast code is to report."""

    statements: frozenset[int]  # as they begin
    slots: frozenset[int]  # the stores into these private scalars
    memory: bool  # the stores into whichever other words are watched


Checked = TypeVar("Checked", covariant=True)


class Compiler(Protocol[Checked]):
    """What an image asks of the compiler, if a run needs code that it does not hold."""

    @property
    def program(self) -> Checked: ...
    def region(self, number: int) -> Region: ...
    def traced(self, number: int, done: int) -> Region: ...
    def probed(self, number: int, probes: Probes) -> Region | None: ...
    def wasm(self, units: Iterable[str], rules: Rules) -> Any: ...  # a `wasm.module.Module`
    def wasm_needs(self, nodes: Iterable[int]) -> tuple[set[str], int]: ...
    def describe_bad_subscript(self, statement: int, read: Callable[[int], int]) -> str | None: ...


class Contents(NamedTuple):
    rules: Rules
    main: str
    variables: dict[str, dict[str, Variable]]
    statements: list[Location]
    loops: list[tuple[int, int, int]]  # each DO's index by address, its statement and its last
    warnings: list[str]
    formats: list[str]
    memory: list[int]
    private: int
    slots: int  # private scalars, then temporaries
    data: list[object]  # text and tables from the source
    start: int
    node_statements: list[int]
    node_begins: bytes
    regions: dict[int, Region]


class Image(Generic[Checked]):
    def __init__(self, contents: Contents, compiler: Callable[[], Compiler[Checked]]) -> None:
        self.contents = contents
        self.rules = contents.rules
        self.main = contents.main
        self.variables = contents.variables
        self.statements = contents.statements
        self.warnings = contents.warnings
        self.has_ir = False  # the compiler has run
        self._compiler = compiler
        self._traced: dict[tuple[int, int], Region] = {}

    def compiler(self) -> Compiler[Checked]:
        compiler = self._compiler()
        self.has_ir = True
        return compiler

    def checked(self) -> Checked:
        """The program as the front end left it."""
        return self.compiler().program

    @property
    def shortest_slice(self) -> int:
        """In statements. A slice that ends within a turn needs a region that no cache holds, and so
        the compiler. To load that takes far longer than to run a slice of this length."""
        return 0 if self.has_ir else 100 * len(self.statements)

    def region(self, node: int) -> Region:
        regions = self.contents.regions
        if node not in regions:
            regions[node] = self.compiler().region(node)
        return regions[node]

    @cached_property
    def linked_names(self) -> list[str]:
        """All that the expected regions call."""
        regions = self.contents.regions.values()
        routines = {name for each in regions for name, _, _ in each.routines}
        return sorted(routines | {name for each in regions for name, _ in each.callees})

    def traced(self, node: int, done: int = 0) -> Region:
        """One node, less its first `done` instructions."""
        if (node, done) not in self._traced:
            self._traced[node, done] = self.compiler().traced(node, done)
        return self._traced[node, done]

    def to_bytes(self) -> bytes:
        """For a cache of this build of pyadvent, on this version of Python."""
        plain = self.contents._asdict() | {
            "rules": tuple(self.rules),
            "regions": {node: tuple(region) for node, region in self.contents.regions.items()},
            "statements": [tuple(location) for location in self.statements],
            "variables": {
                unit: [(key, v.name, v.type.value, *v[2:]) for key, v in variables.items()]
                for unit, variables in self.variables.items()
            },
        }
        return MAGIC_NUMBER + marshal.dumps(plain)

    @staticmethod
    def from_bytes(data: bytes, compiler: Callable[[], Compiler[Checked]]) -> Image[Checked]:
        if not data.startswith(MAGIC_NUMBER):
            raise Error("this compiled program is for another version of Python")
        types = {type.value: type for type in Type}
        try:
            plain = marshal.loads(data[len(MAGIC_NUMBER) :])
            plain["rules"] = Rules(*plain["rules"])
            plain["regions"] = {node: Region(*parts) for node, parts in plain["regions"].items()}
            plain["statements"] = list(map(Location._make, plain["statements"]))
            plain["variables"] = {
                unit: {key: Variable(name, types[type], *rest) for key, name, type, *rest in rows}
                for unit, rows in plain["variables"].items()
            }
            return Image(Contents(**plain), compiler)
        except (EOFError, ValueError, TypeError, KeyError) as error:
            raise Error("this compiled program is damaged") from error
