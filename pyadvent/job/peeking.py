"""Read memory by FORTRAN's names."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pyadvent.fortran.evaluate import evaluate, prepare
from pyadvent.fortran.tree import CheckedProgram, Expression
from pyadvent.fortran.watch import check_expression, every_variable
from pyadvent.machine.image import Image
from pyadvent.machine.machine import Machine
from pyadvent.machine.variables import Variable


def peek(machine: Machine, text: str) -> int:
    """The first word of an expression's value."""
    value = evaluate(_checked(machine.image, text), machine.read, machine.image.rules)
    return value if isinstance(value, int) else value[0]


@lru_cache(maxsize=256)
def prepared(image: Image[CheckedProgram], text: str) -> Callable[[Callable[[int], int]], Any]:
    """An expression as a function of `Machine.read`, for one that is read at every turn."""
    return prepare(_checked(image, text), image.rules)


@lru_cache(maxsize=256)
def _checked(image: Image[CheckedProgram], text: str) -> Expression:
    return check_expression(text, _names(image), rules=image.rules)


@lru_cache(maxsize=8)
def _names(image: Image[CheckedProgram]) -> dict[str, Variable]:
    return every_variable(image.variables, image.main)
