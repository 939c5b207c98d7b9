"""Calls of the library's functions: their types, and those of their arguments."""

from collections.abc import Callable

from pyadvent.fortran import tree
from pyadvent.fortran.conversions import (
    CHARACTER,
    COMPLEX,
    DOUBLE,
    INTEGER,
    REAL,
    convert,
    is_typeless,
    retype,
    type_name,
)
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.machine.library.signatures import FUNCTIONS
from pyadvent.machine.variables import Type

# As in FORTRAN-10, these names also stand for the same function of other types.
GENERIC = {
    "ABS": {INTEGER: "IABS", DOUBLE: "DABS", COMPLEX: "CABS"},
    "INT": {DOUBLE: "IDINT"},
    "MOD": {REAL: "AMOD", DOUBLE: "DMOD"},
    "SIGN": {INTEGER: "ISIGN", DOUBLE: "DSIGN"},
    "DIM": {INTEGER: "IDIM"},
    "SQRT": {DOUBLE: "DSQRT", COMPLEX: "CSQRT"},
    "EXP": {DOUBLE: "DEXP", COMPLEX: "CEXP"},
    "ALOG": {DOUBLE: "DLOG", COMPLEX: "CLOG"},
    "ALOG10": {DOUBLE: "DLOG10"},
    "SIN": {DOUBLE: "DSIN", COMPLEX: "CSIN"},
    "COS": {DOUBLE: "DCOS", COMPLEX: "CCOS"},
    "ATAN": {DOUBLE: "DATAN"},
    "ATAN2": {DOUBLE: "DATAN2"},
    "DBLE": {INTEGER: "DFLOAT"},
    "REAL": {INTEGER: "FLOAT", DOUBLE: "SNGL"},
}
GENERIC_ONLY = {"LOG": "ALOG", "LOG10": "ALOG10", "MAX": "AMAX1", "MIN": "AMIN1"}  # FORTRAN 77's


def library_call(
    routine: tree.Routine,
    arguments: tuple[tree.Expression, ...],
    text: str,
    warn: Callable[[str], None],
) -> tree.Expression:
    """`routine.type` is the type that the calling unit gives the name."""
    written = routine.text
    if (
        routine.name == written
        and written in GENERIC
        and arguments
        and not is_typeless(arguments[0])
    ):
        routine.name = GENERIC[written].get(arguments[0].type, written)
    signature = FUNCTIONS[routine.name]
    parameters = signature.parameters
    if signature.variadic and len(arguments) > len(parameters):
        parameters = parameters[:1] * len(arguments)
    if len(arguments) != len(parameters) and (arguments or signature.intrinsic):
        count = len(signature.parameters)
        wanted = f"{count}{' or more' * signature.variadic} argument{'s' * (count > 1)}"
        if signature.intrinsic:
            raise Mistake(f"{written} takes {wanted}, not {len(arguments)}")
        # DEC's compilers knew only the intrinsics, so programs call RAN in other machines' ways.
        warn(f"{written} takes {wanted}, but is given {len(arguments)}: the rest are not evaluated")
        arguments = arguments[:count]
    if signature.intrinsic:
        values = [
            _argument(written, *pair, warn) for pair in zip(arguments, parameters, strict=True)
        ]
    else:
        zero = tree.Constant(INTEGER, "0", (0,))
        values = [
            retype(argument_value(written, value), parameters[0]) for value in arguments or (zero,)
        ]
    declared, routine.type = routine.type, signature.result
    call = tree.FunctionCall(signature.result, text, routine, tuple(values))
    if signature.intrinsic or declared is signature.result:
        return call
    warn_of_type(warn, written, signature.result, declared)
    return retype(call, declared)


def warn_of_type(warn: Callable[[str], None], function: str, actual: Type, assumed: Type) -> None:
    kind = type_name(actual)
    warn(f"{function} is {kind}, but its bits are taken as {type_name(assumed)} here: declare it")


def argument_value(function: str, argument: tree.Expression) -> tree.Expression:
    if isinstance(argument, tree.Routine):
        raise Mistake(f"{function} takes a value, but {argument.name} is a routine")
    if isinstance(argument, tree.Reference) and not argument.subscripts:
        if argument.variable.dimensions:
            raise Mistake(f"{function} takes a value, but {argument.text} is a whole array")
    elif isinstance(argument, tree.Unary) and argument.operator == "()":
        return argument.operand
    return argument


def _argument(
    function: str, argument: tree.Expression, kind: Type, warn: Callable[[str], None]
) -> tree.Expression:
    argument = argument_value(function, argument)
    if argument.type is not kind and not is_typeless(argument):
        if CHARACTER in (kind, argument.type):
            return convert(argument, kind)
        given = type_name(argument.type)
        warn(f"{function} takes {type_name(kind)}, but {argument.text} is {given}: it is converted")
    return convert(argument, kind)
