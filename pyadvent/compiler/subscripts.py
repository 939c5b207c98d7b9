"""Finds the subscript that caused a fault. Generated code does not spend time recording it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import address_of, characters_of, evaluate
from pyadvent.machine.variables import Bound, Type
from pyadvent.machine.words import CHARACTERS
from pyadvent.rules import Rules


def describe_bad_subscript(
    statement: tree.Statement, memory: range, read: Callable[[int], int], rules: Rules
) -> str | None:
    """Names the first element that is outside `memory`, if that can be told without running."""

    def values(parts: Iterable[tree.Expression | None], between: str) -> str:
        texts = [str(evaluate(part, read, rules)) if part else "" for part in parts]
        return f"({between.join(texts)})" if texts else ""

    for element in _elements(statement.action):
        name, dimensions = element.variable.name, element.variable.dimensions
        try:
            place = name + values(element.subscripts, ",") + values(element.substring or (), ":")
        except Error:
            continue
        with suppress(Error):
            if all(address in memory for address in _ends(element, read)):
                continue
        outside = f"{place} is outside the program's memory"
        if not dimensions:
            return outside
        bounds = ",".join(
            _bound(high) if low == 1 else f"{_bound(low)}:{_bound(high)}"
            for low, high in dimensions
        )
        return f"{outside}; the array is {name}({bounds})"
    return None


def _ends(element: tree.Reference, read: Callable[[int], int]) -> tuple[int, ...]:
    if element.type is not Type.CHARACTER:
        return (address_of(element, read),)
    at, length = characters_of(element, read)
    return (at // CHARACTERS, (at + length - 1) // CHARACTERS) if length else ()


def _bound(bound: Bound) -> str:
    """The variable that holds a bound such as `N+1` is named `(N+1)`."""
    return bound[1:-1] if isinstance(bound, str) and bound[0] == "(" else str(bound)


def _elements(part: object) -> Iterator[tree.Reference]:
    """Innermost first. A statement function's dummies are never stored, so its body is skipped."""
    if isinstance(part, tuple):
        inner = part
    elif isinstance(part, tree.Action | tree.Expression | tree.ImpliedDo | tree.Loop):
        inner = tuple(getattr(part, name) for name in getattr(part, "__dataclass_fields__", ()))
    else:
        return
    for each in inner:
        yield from _elements(each)
    if isinstance(part, tree.Reference) and (part.subscripts or part.substring):
        yield part
