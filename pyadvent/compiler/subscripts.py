"""Finds the subscript that caused a fault. Generated code does not spend time recording it."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import address_of, evaluate


def describe_bad_subscript(
    statement: tree.Statement, memory: range, read: Callable[[int], int]
) -> str | None:
    """Names the first element that is outside `memory`, if that can be told without running."""
    for element in _elements(statement.action):
        try:
            subscripts = ",".join(str(evaluate(part, read)) for part in element.subscripts)
        except Error:
            continue
        with suppress(Error):
            if address_of(element, read) in memory:
                continue
        name, dimensions = element.variable.name, element.variable.dimensions
        bounds = ",".join(str(high) if low == 1 else f"{low}:{high}" for low, high in dimensions)
        outside = f"{name}({subscripts}) is outside the program's memory"
        return f"{outside}; the array is {name}({bounds})"
    return None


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
    if isinstance(part, tree.Reference) and part.subscripts:
        yield part
