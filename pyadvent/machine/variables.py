"""Names for words of memory: what the front end lays out, and all later stages look up."""

from enum import Enum
from typing import NamedTuple

from pyadvent.machine.words import CHARACTERS


class Type(Enum):
    INTEGER = "I"
    REAL = "R"
    LOGICAL = "L"
    DOUBLE = "D"
    COMPLEX = "C"
    CHARACTER = "A"

    @property
    def words(self) -> int:
        return 2 if self in (Type.DOUBLE, Type.COMPLEX) else 1


Bound = int | str
"""An array bound: a number or, in an adjustable array, the name of the variable that holds it."""

ASSUMED = -1
"""The length of a `CHARACTER*(*)`, which is that of what was passed."""


class Variable(NamedTuple):
    """A scalar or an array of one program unit.

    `address` is its first word. A dummy array has one word of its own, which holds the address of
    the array that was passed; a dummy routine's word holds the routine's number.

    An `indirect` variable's own word holds the address of what was passed, as a dummy array's does.
    If it is CHARACTER, that is a character address, and a second word holds the length.
    """

    name: str
    type: Type
    address: int
    dimensions: tuple[tuple[Bound, Bound], ...] = ()  # (low, high) pairs; none for a scalar
    dummy: bool = False
    common: str | None = None  # the block's name; "" is blank COMMON
    routine: bool = False  # a dummy that is called, or declared EXTERNAL
    length: int = 0  # of a CHARACTER variable or each of its elements
    offset: int = 0  # how many characters come before its first, in the word at `address`
    indirect: bool = False

    @property
    def words(self) -> int:
        """How many words it takes at `address`."""
        if self.indirect:
            return 2 if self.type is Type.CHARACTER else 1
        if self.routine or (self.dummy and self.dimensions):
            return 1
        if self.type is Type.CHARACTER:
            return (self.offset + self.length * self.elements + CHARACTERS - 1) // CHARACTERS
        return self.type.words * self.elements

    @property
    def elements(self) -> int:
        """One for a scalar. An array's bounds must be numbers."""
        size = 1
        for low, high in self.dimensions:
            size *= int(high) - int(low) + 1
        return size
