"""Where a value lives, and how it is loaded and stored."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Expression, Operation, Variable
from pyadvent.compiler.ir.graph import Store
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.expansion import error_at
from pyadvent.compiler.lowering.values import as_pair, as_word, constant
from pyadvent.fortran import tree
from pyadvent.fortran.storage import MARGIN, ArgumentWords
from pyadvent.machine import variables
from pyadvent.machine.words import CHARACTERS, LARGEST, MEMORY_WORDS, SMALLEST

MOST_ARGUMENT_WORDS = MEMORY_WORDS
_MOST_WORDS = MEMORY_WORDS + MOST_ARGUMENT_WORDS + MARGIN


class Place(NamedTuple):
    """A private scalar is held in its `variable`. Any other place is in memory."""

    address: Expression
    variable: Variable | None = None


class Memory:
    """Where scalars pass by address, arguments are given their words as they are lowered."""

    def __init__(
        self,
        program: tree.CheckedProgram,
        callees: Callable[[tree.Routine], list[tree.Routine]],
        builder: Builder,
    ) -> None:
        self.words = list(program.memory)
        self.private = program.private
        self.partly_bound: set[tree.Unit] = set()  # a call of each leaves out some dummy
        self._program = program
        self._arguments = None
        if not program.rules.passes_scalars_by_address:
            self._arguments = ArgumentWords(program, callees)
            self.words += self._arguments.words
        self._checked: dict[int, int] = {}  # by a dummy's slot, the words that its callers check
        self._builder = builder
        self._private_places: dict[int, Place] = {}

    def place(self, variable: variables.Variable) -> Place:
        """A variable's own first word."""
        address = variable.address
        if address >= self.private:
            return Place(values.address(address))
        if address not in self._private_places:
            is_real = variable.type is variables.Type.REAL and not variable.routine
            slot = values.variable(address, op.WORD, variable.name, is_real)
            if variable.indirect and variable.type is variables.Type.CHARACTER:
                slot = values.with_range(slot, CHARACTERS * self.private, op.OUTSIDE)
            elif variable.dimensions or variable.indirect:  # it holds the address that was passed
                slot = values.with_range(slot, self.private, _MOST_WORDS, op.ADDRESS)
                if not variable.dimensions:
                    self._checked[address] = variable.type.words
            self._private_places[address] = Place(values.address(address), slot)
        return self._private_places[address]

    def length_word(self, variable: variables.Variable) -> Place:
        """Where a CHARACTER dummy is told the length of what was passed."""
        address = variable.address + 1
        slot = values.variable(address, op.WORD, f"LEN({variable.name})")
        return Place(values.address(address), values.with_range(slot, 0, op.OUTSIDE))

    def argument_words(self, argument: tree.Expression | int, words: int) -> Place:
        if self._arguments:
            return Place(values.address(self._arguments.take(argument)))
        if isinstance(argument, tree.Constant) and argument.literal:
            return Place(values.address(self.reserve([*argument.words, 0])))
        return Place(values.address(self.reserve([0] * words)))

    def reserve(self, words: Sequence[int]) -> int:
        """Adds argument words with these contents, and gives their address."""
        program, address = self._program, len(self.words)
        if address + len(words) - len(program.memory) > MOST_ARGUMENT_WORDS:
            statements = [each for unit in program.units for each in unit.statements]
            raise error_at(
                statements[self._builder.statement].location,
                f"the program's arguments need more than {MOST_ARGUMENT_WORDS:,} words",
            )
        self.words += words
        return address

    def finish(self) -> None:
        """A dummy that can be used before anything is passed for it lies in a last margin."""
        if self._arguments:
            return
        margin = len(self.words)
        self.words += [0] * MARGIN
        for unit in self.partly_bound:
            for variable in unit.variables.values():
                if variable.indirect and variable.type is variables.Type.CHARACTER:
                    self.words[variable.address] = CHARACTERS * margin
                elif variable.indirect or (variable.dummy and variable.dimensions):
                    self.words[variable.address] = margin

    def element(self, offset: Expression, base: int) -> Expression:
        """The address `offset + base`. No subscript may reach a private scalar."""
        return values.apply(op.ELEMENT, offset, constant(base), constant(self.private))

    def load(self, place: Place, words: int = 1) -> Expression:
        address, variable = place
        if variable:
            return variable if words == 1 else as_pair(variable)
        is_inside = address.high + words <= len(self.words) or self._is_checked(place, words)
        pure = address.pure and is_inside
        if words == 1:
            return Operation(op.WORD, SMALLEST, LARGEST, pure, op.LOAD, (address,))
        return Operation(op.PAIR, SMALLEST, LARGEST, pure, op.LOAD_PAIR, (address,))

    def store(self, place: Place, value: Expression, words: int = 1) -> None:
        if place.variable:
            self._builder.assign(place.variable, as_word(value), observed=True)
        else:
            value = as_word(value) if words == 1 else as_pair(value)
            self._builder.here.append(Store(place.address, value))

    def keep(self, place: Place) -> Place:
        """The same word, whatever happens to the subscripts."""
        if place.variable or self._is_checked(place):
            return place
        return Place(self._builder.keep(place.address))

    def check(self, place: Place, words: int) -> None:
        """Gives the fault now, if a word that is passed by address is outside memory."""
        if not (word := self.load(place, words)).pure:
            self._builder.keep(word)

    def _is_checked(self, place: Place, words: int = 1) -> bool:
        address = place.address
        return isinstance(address, Variable) and self._checked.get(address.slot, 0) >= words


def without_constant(subscript: tree.Expression) -> tuple[tree.Expression, int]:
    """`I+1` as `I` and 1. The constant can then go into an address. So the sum is not checked for
    overflow, but a subscript that large is outside memory in any case."""
    match subscript:
        case tree.Binary(operator="+" | "-" as sign, right=tree.Constant(words=(number,))) if (
            abs(number) < MEMORY_WORDS
        ):
            return subscript.left, number if sign == "+" else -number
    return subscript, 0
