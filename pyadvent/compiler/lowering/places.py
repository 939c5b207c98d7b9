"""Where a value lives, and how it is loaded and stored."""

from typing import NamedTuple

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Expression, Operation, Variable
from pyadvent.compiler.ir.graph import Store
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.values import as_pair, as_word, constant
from pyadvent.fortran import tree
from pyadvent.fortran.storage import ArgumentWords
from pyadvent.machine import variables
from pyadvent.machine.words import LARGEST, MEMORY_WORDS, SMALLEST


class Place(NamedTuple):
    """A private scalar is held in its `variable`. Any other place is in memory."""

    address: Expression
    variable: Variable | None = None


class Memory:
    def __init__(
        self, program: tree.CheckedProgram, arguments: ArgumentWords, builder: Builder
    ) -> None:
        self.words = program.memory + arguments.words
        self.private = program.private
        self._arguments = arguments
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
            if variable.dimensions:  # a dummy array's word holds the address that was passed
                slot = values.with_range(slot, self.private, MEMORY_WORDS, op.ADDRESS)
            self._private_places[address] = Place(values.address(address), slot)
        return self._private_places[address]

    def argument_words(self, argument: tree.Expression | int) -> Place:
        return Place(values.address(self._arguments.take(argument)))

    def element(self, offset: Expression, base: int) -> Expression:
        """The address `offset + base`. No subscript may reach a private scalar."""
        return values.apply(op.ELEMENT, offset, constant(base), constant(self.private))

    def load(self, place: Place, words: int = 1) -> Expression:
        address, variable = place
        if variable:
            return variable if words == 1 else as_pair(variable)
        pure = address.pure and address.high + words <= len(self.words)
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
        return place if place.variable else Place(self._builder.keep(place.address))
