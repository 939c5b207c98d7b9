"""FORTRAN 77's generic names, each resolved to a function of the library or to a conversion."""

from collections.abc import Callable

from pyadvent.fortran import tree
from pyadvent.fortran.conversions import (
    COMPLEX,
    DOUBLE,
    INTEGER,
    REAL,
    as_number,
    convert,
    is_typeless,
)
from pyadvent.fortran.intrinsics import GENERIC, GENERIC_ONLY, argument_value, library_call
from pyadvent.machine.library.signatures import FUNCTIONS
from pyadvent.machine.variables import Type

INTRINSICS = frozenset(GENERIC_ONLY) | {name for name in FUNCTIONS if FUNCTIONS[name].intrinsic}
# DEC's own. A program that defines one of these means its own, with or without EXTERNAL.
EXTENSIONS = frozenset(
    {"IAND", "IOR", "IEOR", "NOT", "ISHFT", "ISHFTC", "IBSET", "IBCLR", "IBITS", "BTEST"}
    | {"SIND", "COSD", "COTAN", "DCOTAN", "DFLOAT"}
)

_WITH_DOUBLE = ("TAN", "COTAN", "ASIN", "ACOS", "SINH", "COSH", "TANH")
_GENERIC: dict[str, dict[Type, str]] = {
    **GENERIC,
    **{name: {DOUBLE: f"D{name}"} for name in _WITH_DOUBLE},
    "AINT": {DOUBLE: "DINT"},
    "ANINT": {DOUBLE: "DNINT"},
    "NINT": {DOUBLE: "IDNINT"},
    "DIM": {INTEGER: "IDIM", DOUBLE: "DDIM"},
    "LOG": GENERIC["ALOG"],
    "LOG10": GENERIC["ALOG10"],
    "MAX": {INTEGER: "MAX0", DOUBLE: "DMAX1"},
    "MIN": {INTEGER: "MIN0", DOUBLE: "DMIN1"},
}
_CONVERSIONS = {"INT": INTEGER, "REAL": REAL, "DBLE": DOUBLE, "CMPLX": COMPLEX}
_RANKS = (INTEGER, REAL, DOUBLE, COMPLEX)


def intrinsic_call(
    name: str, arguments: tuple[tree.Expression, ...], text: str, warn: Callable[[str], None]
) -> tree.Expression:
    specific = GENERIC_ONLY.get(name, name)
    if name in _GENERIC or name in _CONVERSIONS:
        arguments = tuple(as_number(argument_value(name, argument)) for argument in arguments)
        kinds = [argument.type for argument in arguments if not is_typeless(argument)]
        if name in _CONVERSIONS and len(arguments) == 1:
            return _conversion(arguments[0], _CONVERSIONS[name], text)
        if name == "CMPLX":
            arguments = tuple(_conversion(part, REAL, part.text) for part in arguments)
        elif kinds:
            specific = _GENERIC[name].get(max(kinds, key=_RANKS.index), specific)
    routine = tree.Routine(FUNCTIONS[specific].result, name, specific, library=True)
    call = library_call(routine, arguments, text, warn)
    if name == "CHAR" and isinstance(call, tree.FunctionCall):
        call.length = 1
    return call


def _conversion(value: tree.Expression, kind: Type, text: str) -> tree.Expression:
    if is_typeless(value):  # its bits are an integer's, but to INT a real's, as in FORTRAN IV
        value = convert(value, REAL if kind is INTEGER else INTEGER)
    if value.type is not kind:
        return tree.Convert(kind, text, value)
    return tree.Unary(kind, text, "()", value) if isinstance(value, tree.Reference) else value
