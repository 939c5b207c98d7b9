"""Storage: giving every variable, and every argument that needs one, its address.

    private scalars | margin | COMMON blocks | each unit's arrays, then its other scalars | margin
    | argument words

A subscript past its array reaches the neighbour, and old programs rely on that, so this order is
part of the save format and must never change. docs/fortran.md states all but the argument words.

A dummy array, a library subroutine and a variable in an OPEN or CLOSE take an address. A literal
then gets its text and a zero word. A private scalar, a constant or any other value gets two words,
into which it is copied before each call. These lie in source order, and within a statement in the
order of evaluation: an inner call first, and an assignment's value before its target. A call in a
statement function has words for each use of that function. A call of a dummy has words for each
routine that can be passed for it, in alphabetical order.

Under FORTRAN 77 every scalar dummy takes an address, and a last margin follows the argument words.
A dummy has a private word for its address, and a CHARACTER dummy or result a second for its length.
A private scalar or a number gets one word, or two if it or its dummy has two, and gets them once if
it is passed twice. A CHARACTER expression or result gets room for its length. If that is not known
until it runs, it gets room for its parts as declared, with 1,000 characters for each CHARACTER*(*)
and at least 1,000 in all.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeGuard

from pyadvent.fortran import tree
from pyadvent.fortran.conversions import CHARACTER
from pyadvent.fortran.diagnostics import Diagnostic, Mistake, Report
from pyadvent.fortran.expressions import check_subscript_count
from pyadvent.fortran.symbols import Member, UnitScope
from pyadvent.fortran.walk import element_offset, operands
from pyadvent.machine.library.signatures import library
from pyadvent.machine.variables import Variable
from pyadvent.machine.words import CHARACTERS, MEMORY_WORDS

MARGIN = 1024  # Woods's Adventure reads 511 words past the end of an array


class _Area:
    """Variables that lie at fixed distances from one another, counted in characters."""

    __slots__ = ("block", "low", "offsets", "phase")

    def __init__(self, offsets: dict[str, int], block: str | None = None) -> None:
        self.offsets = offsets  # in a COMMON block, from its start
        self.block = block
        self.low = 0  # the least of the offsets
        self.phase: int | None = 0  # words begin at offsets with this remainder; None if free


class _UnitAreas:
    """One unit's variables that subscripts can reach, grouped by COMMON and EQUIVALENCE."""

    def __init__(self, scope: UnitScope, report: Report) -> None:
        self.variables = variables = scope.variables
        self.area_of: dict[str, _Area] = {}
        self.blocks: list[_Area] = []
        for block, names in scope.blocks.items():
            area = _Area({}, block)
            offset = 0
            for name in names:
                if variables[name].type is not CHARACTER:
                    offset += -offset % CHARACTERS
                area.offsets[name] = offset
                self.area_of[name] = area
                offset += _size(variables[name])
            self.blocks.append(area)
        for name, variable in variables.items():
            if name not in self.area_of and _is_reachable(variable, scope):
                self._area(name)
        results = sorted(name for name in scope.results if not variables[name].indirect)
        for name, other in pairwise(results):
            self._join(name, 0, other, 0)
        for first, *others in scope.equivalences:
            for member in (first, *others):
                try:
                    self._join(first.name, self._depth(first), member.name, self._depth(member))
                except Mistake as mistake:
                    report.add(member.mention.diagnose(mistake.message))
                    break
        arrays = [name for name in scope.bounds if name in self.area_of]
        scalars = sorted(name for name in self.area_of if name not in scope.bounds)
        in_order = dict.fromkeys(self.area_of[name] for name in arrays + scalars)
        self.locals = [area for area in in_order if area.block is None]

    def extent(self, area: _Area) -> tuple[int, int]:
        """The offset at which the area's first word begins, and its count of words."""
        low = area.low if area.phase is None else area.low - (area.low - area.phase) % CHARACTERS
        end = max(offset + _size(self.variables[name]) for name, offset in area.offsets.items())
        return low, -((low - end) // CHARACTERS)

    def _area(self, name: str) -> _Area:
        if name not in self.area_of:
            area = self.area_of[name] = _Area({name: 0})
            area.phase = None if self.variables[name].type is CHARACTER else 0
        return self.area_of[name]

    def _depth(self, member: Member) -> int:
        """How far into its variable the member is."""
        variable = self.variables[member.name]
        if variable.dummy:
            raise Mistake(f"{member.name} is a dummy argument, and cannot be in an EQUIVALENCE")
        if variable.indirect:
            raise Mistake(f"{member.name} is a CHARACTER function, and cannot be in an EQUIVALENCE")
        if member.first is not None and not 1 <= member.first <= variable.length:
            problem = "has no such substring" if variable.length else "is not CHARACTER"
            raise Mistake(f"{member.name} {problem}")
        skipped = (member.first or 1) - 1
        if not member.subscripts:
            return skipped
        if not variable.dimensions:
            raise Mistake(f"{member.name} is not an array: no DIMENSION statement gives it bounds")
        check_subscript_count(
            member.name, len(variable.dimensions), len(member.subscripts), member.mention.span
        )
        offset = element_offset(variable, member.subscripts)
        return offset * (variable.length or CHARACTERS) + skipped

    def _join(self, name: str, depth: int, other: str, other_depth: int) -> None:
        """Makes a place in one variable the same as a place in another."""
        kept, moved = self._area(name), self._area(other)
        shift = kept.offsets[name] + depth - moved.offsets[other] - other_depth
        if kept is moved:
            if shift:
                raise Mistake(f"{other} already lies elsewhere beside {name}")
            return
        if kept.block is not None and moved.block is not None:
            raise Mistake(f"{other} and {name} are in different COMMON blocks")
        if kept.block is None and (
            moved.block is not None or len(moved.offsets) > len(kept.offsets)
        ):
            kept, moved, shift = moved, kept, -shift
        if kept.block is not None and moved.low + shift < 0:
            raise Mistake("this would extend a COMMON block backwards, before its first word")
        if moved.phase is not None:
            phase = (moved.phase + shift) % CHARACTERS
            if kept.phase not in (None, phase):
                raise Mistake("this would make a number begin in the middle of a word")
            kept.phase = phase
        for member, offset in moved.offsets.items():
            kept.offsets[member] = offset + shift
            self.area_of[member] = kept
        kept.low = min(kept.low, moved.low + shift)


def _size(variable: Variable) -> int:
    """In characters."""
    if variable.type is CHARACTER and not variable.dummy:
        return variable.length * variable.elements
    return CHARACTERS * variable.words


def _is_reachable(variable: Variable, scope: UnitScope) -> bool:
    if variable.indirect:
        return False
    if variable.type is CHARACTER:
        return not variable.routine
    if variable.dimensions:
        return not variable.dummy
    return variable.words > 1 or variable.name in scope.addressed


def lay_out(scopes: Sequence[UnitScope], report: Report) -> tuple[int, int]:
    """Binds every scope's variables. Returns the count of private words, and that of all words."""
    units = [_UnitAreas(scope, report) for scope in scopes]
    addresses: list[dict[str, int]] = []  # in characters
    private = 0
    for scope, unit in zip(scopes, units, strict=True):
        address_of = {}
        for name in sorted(unit.variables.keys() - unit.area_of.keys()):
            address_of[name] = CHARACTERS * private
            private += unit.variables[name].words
        results = sorted(name for name in scope.results if unit.variables[name].indirect)
        for name, other in pairwise(results):
            address_of[other] = address_of[name]
        addresses.append(address_of)

    block_sizes: dict[str | None, int] = {}
    for unit in units:
        for area in unit.blocks:
            block_sizes[area.block] = max(block_sizes.get(area.block, 0), unit.extent(area)[1])
    block_starts = {}
    free = private + MARGIN
    for block, size in block_sizes.items():
        block_starts[block] = free
        free += size

    for scope, unit, address_of in zip(scopes, units, addresses, strict=True):
        for area in unit.blocks + unit.locals:
            if area.block is None:
                low, words = unit.extent(area)
                origin = CHARACTERS * free - low
                free += words
            else:
                origin = CHARACTERS * block_starts[area.block]
            address_of |= {name: origin + offset for name, offset in area.offsets.items()}
        scope.bind({name: _placed(unit, name, address_of[name]) for name in unit.variables})

    if free + MARGIN > MEMORY_WORDS:
        report.add(_too_large(scopes, free + MARGIN))
    return private, free + MARGIN


def _placed(unit: _UnitAreas, name: str, character_address: int) -> Variable:
    address, offset = divmod(character_address, CHARACTERS)
    block = unit.area_of[name].block if name in unit.area_of else None
    return unit.variables[name]._replace(address=address, common=block, offset=offset)


def _too_large(scopes: Sequence[UnitScope], words: int) -> Diagnostic:
    message = f"the program needs {words:,} words of memory, and a PDP-10 has {MEMORY_WORDS:,}"
    arrays = [
        (scope.variables[name].words, mention)
        for scope in scopes
        for name, mention in scope.declared_at.items()
    ]
    if not arrays:
        return Diagnostic(scopes[0].tokens.card.file, 0, 0, 0, "error", message)
    size, mention = max(arrays, key=lambda array: array[0])
    return mention.diagnose(f"{message}; this, its largest array, takes {size:,}")


def is_place(argument: tree.Expression | int) -> TypeGuard[tree.Reference]:
    """Whether it is a variable or an element. A statement function's dummy is only a value."""
    return isinstance(argument, tree.Reference) and "." not in argument.variable.name


class ArgumentWords:
    """The words after the last margin, for arguments that need an address and have none.

    They are laid out for the whole program, in the order in which each statement is evaluated.
    `callees` gives the routines that a call can reach, which for a dummy can be several.
    """

    def __init__(
        self, program: tree.CheckedProgram, callees: Callable[[tree.Routine], list[tree.Routine]]
    ) -> None:
        self.words: list[int] = []  # as loaded
        self._program = program
        self._callees = callees
        self._subroutines = library(program.rules).subroutines
        self._entries = {
            entry.name: entry
            for unit in program.units
            if unit is not program.main
            for entry in unit.entries
        }
        self._addresses: dict[tree.Expression | int, deque[int]] = defaultdict(deque)
        for unit in program.units:
            for statement in unit.statements:
                self._scan_action(statement.action, unit)

    def take(self, argument: tree.Expression | int) -> int:
        """The address of the argument's words. One that is compiled several times, as in a
        statement function, has words for each time, and they are taken in order."""
        return self._addresses[argument].popleft()

    def _reserve(self, argument: tree.Expression | int) -> None:
        program = self._program
        if is_place(argument):
            variable = argument.variable
            if variable.dimensions or variable.address >= program.private:
                return
        self._addresses[argument].append(len(program.memory) + len(self.words))
        if isinstance(argument, tree.Constant) and argument.literal:
            self.words += (*argument.words, 0)
        else:
            self.words += (0, 0)

    def _scan_action(self, action: tree.Action, unit: tree.Unit) -> None:
        match action:
            case tree.Assignment(target, value):
                self._scan((value, target))
            case tree.LogicalIf(condition, inner):
                self._scan((condition,))
                self._scan_action(inner, unit)
            case tree.Call(routine, arguments):
                self._scan_call(routine, arguments, is_function=False)
            case tree.Do(loop=loop):
                self._scan_loop(loop)
            case tree.ComputedGoTo(selector=value) | tree.AssignedGoTo(selector=value):
                self._scan((value,))
            case tree.ArithmeticIf(value=value) | tree.Position(unit=value):
                self._scan((value,))
            case tree.Return(alternate) if unit is not self._program.main:
                self._scan((alternate,))
            case tree.Transfer():
                self._scan_transfer(action)
            case tree.FileControl(options=options):
                for option in options.values():
                    self._scan((option,))
                    self._reserve_variable(option)

    def _scan_transfer(self, action: tree.Transfer) -> None:
        self._scan((action.unit, action.record, action.format))
        self._reserve_variable(action.format)
        self._scan((action.buffer, *(() if action.reads else action.items)))
        self._reserve_variable(action.buffer)
        self._scan(action.items if action.reads else ())

    def _reserve_variable(self, part: object) -> None:
        if isinstance(part, tree.Reference):
            self._reserve(part)

    def _scan_loop(self, loop: tree.Loop) -> None:
        self._scan((loop.first, loop.last, loop.step, loop.index))

    def _scan(self, parts: Iterable[object]) -> None:
        """Finds the calls in them."""
        for part in parts:
            if isinstance(part, tree.FunctionCall):
                self._scan_call(part.routine, part.arguments, is_function=True)
            elif isinstance(part, tree.StatementFunctionCall):
                self._scan((*part.arguments, part.function.body))
            elif isinstance(part, tree.ImpliedDo):
                self._scan_loop(part.loop)
                self._scan(part.items)
            elif isinstance(part, tree.Expression):
                self._scan(operands(part))

    def _scan_call(
        self, routine: tree.Routine, arguments: Sequence[tree.Expression | int], is_function: bool
    ) -> None:
        self._scan(arguments)
        for callee in self._callees(routine):
            if not callee.library and callee.name in self._entries:
                dummies = self._entries[callee.name].dummies
                for dummy, argument in zip(dummies, arguments, strict=False):
                    if dummy and dummy.dimensions:
                        self._reserve(argument)
            elif callee.name in self._subroutines and not is_function:
                writes, required = self._subroutines[callee.name]
                for argument in arguments[: len(writes)] if len(arguments) >= required else ():
                    self._reserve(argument)
