"""Where a value lives, and the code that loads and stores it."""

from typing import NamedTuple

from pyadvent.compiler.graph import Builder, Step
from pyadvent.compiler.values import Form, Value, as_number, as_pair, as_word, constant, exact_sum
from pyadvent.machine.variables import Type, Variable


class Place(NamedTuple):
    """A private scalar has the name of its `cell`. Any other place is in the list `m`."""

    address: Value
    cell: str = ""
    holds_real: bool = False  # its cell is spared the packing of each result into a word


class Memory:
    """The words as loaded, and the names of the cells."""

    def __init__(self, words: list[int], private: int, builder: Builder) -> None:
        self.words = list(words)
        self.private = private
        self._builder = builder
        self._cells: dict[int, Place] = {}

    def place(self, variable: Variable) -> Place:
        """A variable's own first word."""
        address = variable.address
        if address >= self.private:
            return Place(constant(address))
        if address not in self._cells:
            name = "".join(filter(str.isalnum, variable.name.encode("ascii", "ignore").decode()))
            holds_real = variable.type is Type.REAL and not (
                variable.dimensions or variable.routine
            )
            self._cells[address] = Place(constant(address), f"{name or 'V'}_{address}", holds_real)
        return self._cells[address]

    def lend(self, words: tuple[int, ...]) -> Place:
        """New words past the end of the program's own, for an argument that needs an address."""
        self.words += words
        return Place(constant(len(self.words) - len(words)))

    def load(self, place: Place, words: int = 1) -> Value:
        if place.cell:
            value = Value(place.cell, Form.EITHER if place.holds_real else Form.WORD)
            return value if words == 1 else as_pair(value)
        if words == 1:
            return Value(f"m[{place.address.text}]")
        return Value(f"(m[w := {place.address.text}], m[w + 1])", Form.PAIR)

    def store(self, place: Place, value: Value, words: int = 1) -> None:
        builder, address = self._builder, place.address.text
        if place.cell:
            value = as_number(value) if place.holds_real else as_word(value)
            builder.step(f"{place.cell} = {value.text}")
            builder.wrote(address)
        elif words == 1:
            word = as_word(value).text
            traced = f"m[w := {address}] = {word}; wrote(w, 1)"
            builder.here.steps.append(Step(f"m[{address}] = {word}", traced))
        else:
            builder.step(f"m[w := {address}], m[w + 1] = {as_pair(value).text}")
            builder.wrote("w", 2)

    def keep(self, place: Place) -> Place:
        """The same word, whatever happens to the subscripts."""
        return place if place.cell else Place(self._builder.keep(place.address))

    def element(self, offset: Value, base: int) -> Place:
        """The word at `offset + base`, or else an address that is too high.

        Python refuses those by itself, but would count a negative one from the end.
        """
        address = exact_sum(offset, constant(base))
        if address.low >= self.private:
            return Place(address)
        if address.high < self.private:
            return Place(constant(OUTSIDE))
        if offset.is_simple:
            text = f"({address.text} if {offset.text} >= {self.private - base} else {OUTSIDE})"
        else:
            text = f"(w if (w := {address.text}) >= {self.private} else {OUTSIDE})"
        return Place(Value(text, Form.WORD, self.private, max(address.high, OUTSIDE)))


OUTSIDE = 2**29
