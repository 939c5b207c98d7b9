"""Names for words of memory: what the front end lays out, and all later stages look up."""

from enum import Enum
from typing import NamedTuple


class Type(Enum):
    INTEGER = "I"
    REAL = "R"
    LOGICAL = "L"
    DOUBLE = "D"
    COMPLEX = "C"

    @property
    def words(self) -> int:
        return 2 if self in (Type.DOUBLE, Type.COMPLEX) else 1


Bound = int | str
"""An array bound: a number or, in an adjustable array, the name of the variable that holds it."""


class Variable(NamedTuple):
    """A scalar or an array of one program unit.

    `address` is its first word. A dummy array has one word of its own, which holds the address of
    the array that was passed; a dummy routine's word holds the routine's number.
    """

    name: str
    type: Type
    address: int
    dimensions: tuple[tuple[Bound, Bound], ...] = ()  # (low, high) pairs; none for a scalar
    dummy: bool = False
    common: str | None = None  # the block's name; "" is blank COMMON
    routine: bool = False  # a dummy that is called, or declared EXTERNAL

    @property
    def words(self) -> int:
        """How many words it takes at `address`."""
        if self.routine or (self.dummy and self.dimensions):
            return 1
        size = self.type.words
        for low, high in self.dimensions:
            size *= int(high) - int(low) + 1
        return size
