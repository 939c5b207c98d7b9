"""The part of `evaluate` that is for CHARACTER, which only FORTRAN 77 loads."""

from collections.abc import Callable
from typing import Any, Protocol

from pyadvent.fortran import tree
from pyadvent.machine.text import fit
from pyadvent.machine.variables import ASSUMED, Variable
from pyadvent.machine.words import CHARACTERS, unpack_all

Read = Callable[[int], int]
Frame = tuple[Any, ...]
Code = Callable[[Read, Frame], Any]


class Preparer(Protocol):
    dummies: dict[str, int]

    def value(self, node: tree.Expression) -> Code: ...

    def statement_function_call(self, node: tree.StatementFunctionCall) -> Code: ...

    def passed_address(self, variable: Variable, read: Read) -> int: ...

    def locator(self, place: tree.Reference, origin: Callable[[Read], tuple[int, int]]) -> Code: ...


def text(preparer: Preparer, node: tree.Expression) -> Code | None:
    """None for a node that needs nothing special."""
    match node:
        case tree.Text(value=value):
            return lambda read, frame: value
        case tree.Binary():
            left, right = preparer.value(node.left), preparer.value(node.right)
            return lambda read, frame: left(read, frame) + right(read, frame)
        case tree.StatementFunctionCall(function=function):
            call = preparer.statement_function_call(node)
            return lambda read, frame: fit(call(read, frame), function.length)
        case tree.Reference() if node.variable.name in preparer.dummies:
            return _dummy(preparer, node)
        case tree.Reference():
            where = extent(preparer, node)
            return lambda read, frame: _characters(read, *where(read, frame))
    return None


def extent(preparer: Preparer, place: tree.Reference) -> Code:
    """Gives the place's character address and length."""
    variable = place.variable

    def origin(read: Read) -> tuple[int, int]:
        if not variable.indirect:
            return CHARACTERS * variable.address + variable.offset, variable.length
        length = read(variable.address + 1) if variable.length == ASSUMED else variable.length
        return preparer.passed_address(variable, read), length

    element, part = preparer.locator(place, origin), _part(preparer, place)

    def locate(read: Read, frame: Frame) -> tuple[int, int]:
        skipped, length = part(read, frame, origin(read)[1])
        return element(read, frame) + skipped, length

    return locate


def _part(
    preparer: Preparer, place: tree.Reference
) -> Callable[[Read, Frame, int], tuple[int, int]]:
    """From an element's length, to how many characters the substring skips and how many it has."""
    if not place.substring:
        return lambda read, frame, length: (0, length)
    start, end = place.substring
    first, last = preparer.value(start), preparer.value(end) if end else None

    def part(read: Read, frame: Frame, length: int) -> tuple[int, int]:
        skipped = first(read, frame) - 1
        return skipped, max(0, (last(read, frame) if last else length) - skipped)

    return part


def _dummy(preparer: Preparer, place: tree.Reference) -> Code:
    position, size = preparer.dummies[place.variable.name], place.variable.length
    part = _part(preparer, place)

    def load(read: Read, frame: Frame) -> str:
        skipped, length = part(read, frame, size)
        return fit(frame[position], size)[max(0, skipped) :][:length]

    return load


def _characters(read: Read, address: int, length: int) -> str:
    if address < 0:
        raise IndexError(address)
    first, skipped = divmod(address, CHARACTERS)
    end = -(-(address + length) // CHARACTERS) if length else first
    return unpack_all(read(word) for word in range(first, end))[skipped : skipped + length]
