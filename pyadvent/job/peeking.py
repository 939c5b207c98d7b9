"""Read memory by FORTRAN's names."""

from functools import lru_cache

from pyadvent.fortran.evaluate import evaluate
from pyadvent.fortran.tree import CheckedProgram, Expression
from pyadvent.fortran.watch import check_expression
from pyadvent.machine.image import Image
from pyadvent.machine.machine import Machine


def peek(machine: Machine, text: str) -> int:
    """The first word of an expression's value."""
    value = evaluate(_checked(machine.image, text), machine.read)
    return value if isinstance(value, int) else value[0]


@lru_cache(maxsize=256)
def _checked(image: Image[CheckedProgram], text: str) -> Expression:
    """`GETIN.A` is A in the routine GETIN, but `A.AND.B` is the main program's, routine A or no."""
    unit, dot, rest = text.strip().partition(".")
    unit = unit.upper()
    if dot and rest.partition(".")[0].upper() not in _OPERATORS:
        for name in (unit, f"{unit}."):  # an unnamed main program is "MAIN."
            if name in image.variables:
                return check_expression(rest.lstrip("."), image.variables[name])
    return check_expression(text, image.variables[image.main])


_OPERATORS = {"LT", "LE", "EQ", "NE", "GE", "GT", "AND", "OR", "XOR", "EQV"}
