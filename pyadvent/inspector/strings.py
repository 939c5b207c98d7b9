"""Where CHARACTER values lie. They are packed five to a word, so neighbours can share one.

A trace reports whole words. Which characters a store was meant for is told from its statement.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import Read, Words, characters_of, evaluate, prepare_text
from pyadvent.machine.text import fit
from pyadvent.machine.variables import Type
from pyadvent.machine.words import CHARACTERS, pack_word, unpack, unpack_all
from pyadvent.rules import Rules

Datum = Words | str  # a value of any type


class Characters(NamedTuple):
    """So many, from a character address: five times a word's, plus a position in that word."""

    at: int
    length: int

    @classmethod
    def of_word(cls, address: int, words: int = 1) -> "Characters":
        return cls(CHARACTERS * address, CHARACTERS * words)

    @property
    def end(self) -> int:
        return self.at + self.length

    @property
    def address(self) -> int:
        return self.at // CHARACTERS

    @property
    def addresses(self) -> range:
        return range(self.address, -(-self.end // CHARACTERS) if self.length else 0)

    def common(self, other: "Characters") -> "Characters":
        """Those that are in both. There may be none."""
        at = max(self.at, other.at)
        return Characters(at, max(0, min(self.end, other.end) - at))

    def text(self, read: Read) -> str:
        return unpack_all(map(read, self.addresses))[self.at % CHARACTERS :][: self.length]

    def holding(self, text: str, read: Read) -> Read:
        """The memory once they have been assigned that text."""
        text = fit(text, self.length)

        def after(address: int) -> int:
            word, part = read(address), self.common(Characters.of_word(address))
            if not part.length:
                return word
            old, start = unpack(word), part.at % CHARACTERS
            new = text[part.at - self.at : part.end - self.at]
            return pack_word(old[:start] + new + old[start + part.length :]) | word & 1

        return after


def place_of(expression: tree.Expression, read: Read) -> Characters | None:
    """None unless it is a CHARACTER variable, element or substring."""
    if isinstance(expression, tree.Reference) and expression.type is Type.CHARACTER:
        return Characters(*characters_of(expression, read))
    return None


def datum_of(expression: tree.Expression, read: Read, rules: Rules) -> Datum:
    if expression.type is Type.CHARACTER:
        return prepare_text(expression, rules)(read)
    return evaluate(expression, read, rules)


def first_word(datum: Datum) -> int:
    if isinstance(datum, str):
        return pack_word(datum[:CHARACTERS])
    return datum if isinstance(datum, int) else datum[0]


def is_written(characters: Characters, action: tree.Action, read: Read) -> bool:
    """Whether a store into their words was for them too, and not just for a neighbour."""
    words = Characters.of_word(characters.address, len(characters.addresses))
    targets = [each for each in _targets(action, read) if each.common(words).length]
    return not targets or any(each.common(characters).length for each in targets)


def _targets(action: tree.Action, read: Read) -> Iterator[Characters]:
    places: Iterable[object] = ()
    match action:
        case tree.Assignment(target):
            places = [target]
        case tree.Transfer():
            places = _items(action.items) if action.reads else [action.internal]
        case tree.FileControl():
            places = [action.options[name] for name in action.stores]
    for place in places:
        with suppress(Error):  # a subscript calls a function
            if isinstance(place, tree.Reference) and (found := place_of(place, read)):
                variable = place.variable
                is_whole = variable.dimensions and not (place.subscripts or variable.dummy)
                yield found._replace(length=found.length * (variable.elements if is_whole else 1))


def _items(items: Iterable[tree.Expression | tree.ImpliedDo]) -> Iterator[tree.Expression]:
    for item in items:
        yield from _items(item.items) if isinstance(item, tree.ImpliedDo) else [item]
