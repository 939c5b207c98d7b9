"""What the library's routines take and give: all that the front end needs to know of them."""

from typing import NamedTuple

from pyadvent.machine.variables import Type
from pyadvent.rules import Rules


class Signature(NamedTuple):
    parameters: tuple[Type, ...]
    result: Type
    variadic: bool = False  # takes any number of further arguments of the same type
    intrinsic: bool = True  # typed by the compiler, in spite of IMPLICIT
    pure: bool = True


class SubroutineSignature(NamedTuple):
    writes: tuple[int, ...]  # for each argument that it can take, how many words it may set
    required: int  # how many of the arguments must be given


def _functions(names: str, parameters: str, result: str, **traits: bool) -> dict[str, Signature]:
    signature = Signature(tuple(map(Type, parameters)), Type(result), **traits)
    return dict.fromkeys(names.split(), signature)


_FUNCTIONS_66 = {
    **_functions("IABS", "I", "I"),
    **_functions("MOD ISIGN IDIM", "II", "I"),
    **_functions("MAX0 MIN0", "II", "I", variadic=True),
    **_functions("AMAX0 AMIN0", "II", "R", variadic=True),
    **_functions("FLOAT", "I", "R"),
    **_functions("DFLOAT", "I", "D"),
    **_functions("INT IFIX", "R", "I"),
    **_functions("ABS AINT SQRT EXP ALOG ALOG10", "R", "R"),
    **_functions("SIN COS SIND COSD ASIN ACOS ATAN SINH COSH TANH", "R", "R"),
    **_functions("AMOD SIGN DIM ATAN2", "RR", "R"),
    **_functions("AMAX1 AMIN1", "RR", "R", variadic=True),
    **_functions("MAX1 MIN1", "RR", "I", variadic=True),
    **_functions("DBLE", "R", "D"),
    **_functions("CMPLX", "RR", "C"),
    **_functions("IDINT", "D", "I"),
    **_functions("SNGL", "D", "R"),
    **_functions("DABS DSQRT DEXP DLOG DLOG10 DSIN DCOS DATAN", "D", "D"),
    **_functions("DMOD DSIGN DATAN2", "DD", "D"),
    **_functions("DMAX1 DMIN1", "DD", "D", variadic=True),
    **_functions("CABS REAL AIMAG", "C", "R"),
    **_functions("CONJG CSQRT CEXP CLOG CSIN CCOS", "C", "C"),
    **_functions("RAN", "R", "R", intrinsic=False, pure=False),
    **_functions("EOF1 EOFC", "I", "L", intrinsic=False, pure=False),
}

FUNCTIONS_77 = {
    **_functions("NINT", "R", "I"),
    **_functions("ANINT TAN COTAN", "R", "R"),
    **_functions("IDNINT", "D", "I"),
    **_functions("DINT DNINT DTAN DCOTAN DASIN DACOS DSINH DCOSH DTANH", "D", "D"),
    **_functions("DDIM", "DD", "D"),
    **_functions("DPROD", "RR", "D"),
    **_functions("CHAR", "I", "A"),
    **_functions("ICHAR LEN", "A", "I"),
    **_functions("INDEX", "AA", "I"),
    **_functions("LGE LGT LLE LLT", "AA", "L"),
    **_functions("NOT", "I", "I"),
    **_functions("IAND IOR IEOR ISHFT IBSET IBCLR", "II", "I"),
    **_functions("ISHFTC IBITS", "III", "I"),
    **_functions("BTEST", "II", "L"),
    **_functions("SECNDS", "R", "R", intrinsic=False, pure=False),
}

_SUBROUTINES_66 = {
    "BUFFER": SubroutineSignature((0, 0, 0), 0),
    "DATE": SubroutineSignature((2,), 1),
    "DEFINE": SubroutineSignature((0, 0, 0, 0, 0, 0), 3),
    "ERRSET": SubroutineSignature((0,), 1),
    "EXIT": SubroutineSignature((), 0),
    "IFILE": SubroutineSignature((0, 0), 2),
    "ILL": SubroutineSignature((), 0),
    "LEGAL": SubroutineSignature((), 0),
    "MAGDEN": SubroutineSignature((0, 0, 0), 0),
    "OFILE": SubroutineSignature((0, 0), 2),
    "OVERFL": SubroutineSignature((1,), 1),
    "RELEAS": SubroutineSignature((0,), 1),
    "SAVRAN": SubroutineSignature((1,), 1),
    "SETRAN": SubroutineSignature((0,), 1),
    "SHIFT": SubroutineSignature((0, 0, 1), 3),
    "SLITE": SubroutineSignature((0,), 1),
    "SLITET": SubroutineSignature((0, 1), 2),
    "SSWTCH": SubroutineSignature((0, 1), 2),
    "TIME": SubroutineSignature((1, 1), 1),
}

_SUBROUTINES_77 = {
    "IDATE": SubroutineSignature((1, 1, 1), 3),
    "ITIME": SubroutineSignature((1, 1, 1), 3),
    "MVBITS": SubroutineSignature((0, 0, 0, 1, 0), 5),
}

# Those of every dialect. To ask whether a name is the library's, use `library`.
FUNCTIONS = _FUNCTIONS_66 | FUNCTIONS_77
SUBROUTINES = _SUBROUTINES_66 | _SUBROUTINES_77


class Library(NamedTuple):
    functions: dict[str, Signature]
    subroutines: dict[str, SubroutineSignature]


def library(rules: Rules) -> Library:
    """The routines that a program can call under these rules."""
    if rules.accepts_fortran_77:
        return Library(FUNCTIONS, SUBROUTINES)
    return Library(_FUNCTIONS_66, _SUBROUTINES_66)
