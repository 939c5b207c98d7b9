"""The IR's types, and every operation with its signature."""

from dataclasses import dataclass
from enum import Enum
from itertools import permutations

from pyadvent.machine import variables
from pyadvent.machine.image import Link
from pyadvent.machine.library.signatures import FUNCTIONS, SUBROUTINES


class Type(Enum):
    WORD = "word"  # 36 bits, signed, of any FORTRAN type
    NUMBER = "number"  # an exact integer of any size; a word or an address can stand for one
    ADDRESS = "address"  # of a word or a character in memory, or past the end of memory
    REAL = "real"  # the value of a REAL, decoded from its word
    PAIR = "pair"  # the two words of a DOUBLE PRECISION or COMPLEX value
    TRUTH = "truth"
    TEXT = "text"  # a CHARACTER value
    DATA = "data"  # only the run-time system looks inside; as an operand, any type will do


WORD, NUMBER, ADDRESS, REAL, PAIR, TRUTH, TEXT, DATA = Type

# The type in which arithmetic and the library take and give each of FORTRAN's.
TYPES = {
    variables.Type.INTEGER: WORD,
    variables.Type.LOGICAL: WORD,
    variables.Type.REAL: REAL,
    variables.Type.DOUBLE: PAIR,
    variables.Type.COMPLEX: PAIR,
    variables.Type.CHARACTER: TEXT,
}

OUTSIDE = 2**29  # an address far past the end of memory


@dataclass(slots=True, eq=False)
class Opcode:
    name: str
    operands: tuple[Type, ...]
    result: Type | None
    pure: bool = True  # gives no notice and no fault, and uses up none of the slice
    routine: Link | None = None  # the routine of the run-time system that defines it
    variadic: bool = False  # its last operand can be repeated or left out
    slow: bool = False  # takes far longer than a line of arithmetic


def _arithmetic(name: str, operands: tuple[Type, ...], result: Type, pure: bool = False) -> Opcode:
    return Opcode(name, operands, result, pure, (name, "arithmetic", name))


# Exact integers. A result whose range fits in 36 bits is a WORD.

ADD = Opcode("add", (NUMBER, NUMBER), NUMBER)
SUBTRACT = Opcode("subtract", (NUMBER, NUMBER), NUMBER)
MULTIPLY = Opcode("multiply", (NUMBER, NUMBER), NUMBER)
NEGATE = Opcode("negate", (NUMBER,), NUMBER)
ABSOLUTE = Opcode("absolute", (NUMBER,), NUMBER)
MAXIMUM = Opcode("maximum", (NUMBER, NUMBER), NUMBER)
MINIMUM = Opcode("minimum", (NUMBER, NUMBER), NUMBER)
FLOOR_DIVIDE = Opcode("floor_divide", (NUMBER, NUMBER), NUMBER)  # by anything but zero
SELECT = Opcode("select", (TRUTH, NUMBER, NUMBER), NUMBER)  # the second if true, else the third

# Words. Division rounds toward zero.

WRAP = _arithmetic("overflowed", (NUMBER,), WORD)  # the low 36 bits, with a notice on overflow
WRAP_PRODUCT = Opcode("wrap_product", (NUMBER,), WORD, pure=False)  # the sign and the low 35
DIVIDE = _arithmetic("integer_divide", (WORD, WORD), WORD)
REMAINDER = _arithmetic("integer_remainder", (WORD, WORD), WORD)
DIVIDE_BY_CONSTANT = Opcode("divide_by_constant", (WORD, WORD), WORD)  # which is positive
REMAINDER_BY_CONSTANT = Opcode("remainder_by_constant", (WORD, WORD), WORD)
BIT_AND = Opcode("bit_and", (WORD, WORD), WORD)
BIT_OR = Opcode("bit_or", (WORD, WORD), WORD)
BIT_XOR = Opcode("bit_xor", (WORD, WORD), WORD)
BIT_NOT = Opcode("bit_not", (WORD,), WORD)

# Truths. Reals are so encoded that they compare as their words do.

LESS = Opcode("less", (NUMBER, NUMBER), TRUTH)
LESS_EQUAL = Opcode("less_equal", (NUMBER, NUMBER), TRUTH)
EQUAL = Opcode("equal", (NUMBER, NUMBER), TRUTH)
NOT_EQUAL = Opcode("not_equal", (NUMBER, NUMBER), TRUTH)
GREATER_EQUAL = Opcode("greater_equal", (NUMBER, NUMBER), TRUTH)
GREATER = Opcode("greater", (NUMBER, NUMBER), TRUTH)
PAIRS_EQUAL = Opcode("pairs_equal", (PAIR, PAIR), TRUTH)
DOUBLE_COMPARE = _arithmetic("double_compare", (PAIR, PAIR), WORD, pure=True)  # -1, 0 or 1
NOT = Opcode("not", (TRUTH,), TRUTH)
AND = Opcode("and", (TRUTH, TRUTH), TRUTH)
OR = Opcode("or", (TRUTH, TRUTH), TRUTH)
XOR = Opcode("xor", (TRUTH, TRUTH), TRUTH)
EQV = Opcode("eqv", (TRUTH, TRUTH), TRUTH)
# These two, and SELECT, are the only operations that do not evaluate all their operands.
AND_THEN = Opcode("and_then", (TRUTH, TRUTH), TRUTH)
OR_ELSE = Opcode("or_else", (TRUTH, TRUTH), TRUTH)

# Changes of type

IS_TRUE = Opcode("is_true", (WORD,), TRUTH)  # whether it is negative
LOGICAL = Opcode("logical", (TRUTH,), WORD)  # -1 or 0
DECODE_REAL = Opcode("decode_real", (WORD,), REAL)
ENCODE_REAL = Opcode("encode_real", (REAL,), WORD)
LIMIT_REAL = Opcode("limit_real", (REAL,), REAL)  # as if it were encoded and decoded
SMALL_TO_REAL = Opcode("small_to_real", (WORD,), REAL)  # under 2**27, so nothing is rounded
TRUNCATE = Opcode("truncate", (REAL,), NUMBER)
MAKE_PAIR = Opcode("pair", (WORD, WORD), PAIR)
FIRST_WORD = Opcode("first_word", (PAIR,), WORD)

# Memory. To load or store past its end is a fault.

# `offset + base`, or OUTSIDE if that is below `floor`. The last two are constants.
ELEMENT = Opcode("element", (NUMBER, NUMBER, NUMBER), ADDRESS)
LOAD = Opcode("load", (ADDRESS,), WORD, pure=False)
LOAD_PAIR = Opcode("load_pair", (ADDRESS,), PAIR, pure=False)

# Text. A place is a character address, which ELEMENT can make too: see `machine.text`.


def _text(name: str, operands: tuple[Type, ...], result: Type | None, pure: bool = False) -> Opcode:
    return Opcode(f"text_{name}", operands, result, pure, (f"text_{name}", "text", name))


LOAD_TEXT = _text("load", (NUMBER, NUMBER), TEXT)  # a place and a length
STORE_TEXT = _text("store", (NUMBER, NUMBER, TEXT), None)  # cut to the length, or filled
FIT_TEXT = _text("fit", (TEXT, WORD), TEXT)  # likewise
COMPARE_TEXTS = _text("compare", (TEXT, TEXT), WORD, pure=True)  # -1, 0 or 1
CONCATENATE = Opcode("concatenate", (TEXT, TEXT), TEXT)
JOIN_TEXTS = _text("join", (TEXT, TEXT), TEXT)  # likewise, with a fault if that is too long
TEXT_LENGTH = Opcode("text_length", (TEXT,), WORD)
# One character is handled by its code, from 0 to 127.
LOAD_CHARACTER = Opcode("load_character", (NUMBER,), WORD, pure=False)
STORE_CHARACTER = _text("store_character", (NUMBER, WORD), None)
CHARACTER = Opcode("character", (WORD,), TEXT)

# The rest of arithmetic, and the library


def _arithmetic_table() -> dict[str, Opcode]:
    numeric = {"integer": WORD, "real": REAL, "double": PAIR, "complex": PAIR}
    signatures: dict[str, tuple[tuple[Type, ...], Type]] = {
        "integer_multiply": ((WORD, WORD), WORD),
        "integer_power": ((WORD, WORD), WORD),
    }
    for source, target in permutations(numeric, 2):
        signatures[f"{source}_to_{target}"] = (numeric[source],), numeric[target]
    for name, type in numeric.items():
        if type is not WORD:
            for verb in ("add", "subtract", "multiply", "divide", "power"):
                signatures[f"{name}_{verb}"] = (type, type), type
            signatures[f"{name}_power_integer"] = (type, WORD), type
            signatures[f"{name}_negate"] = (type,), type
    return {name: _arithmetic(name, *signature) for name, signature in signatures.items()}


ARITHMETIC = _arithmetic_table()  # by the names of the methods of `machine.arithmetic.Arithmetic`

LIBRARY_FUNCTIONS = {
    name: Opcode(
        name,
        tuple(TYPES[type] for type in signature.parameters),
        TYPES[signature.result],
        pure=False,
        routine=(f"function_{name}", "function", name),
        variadic=signature.variadic,
    )
    for name, signature in FUNCTIONS.items()
}

# These can give an operand's magnitude as it is. That of a word which is not a normalised real
# can be out of range. All other operations that give a real bring it into range themselves.
KEEP_MAGNITUDE = {
    *(ARITHMETIC[name] for name in ("real_negate", "real_power_integer", "complex_to_real")),
    *(LIBRARY_FUNCTIONS[name] for name in ("ABS", "SIGN", "AINT", "AMOD", "AMAX1", "AMIN1")),
    *(LIBRARY_FUNCTIONS[name] for name in ("REAL", "AIMAG", "ANINT")),
}

LIBRARY_SUBROUTINES = {
    name: Opcode(
        name,
        (ADDRESS,),
        None,
        pure=False,
        routine=(f"subroutine_{name}", "subroutine", name),
        variadic=True,
        slow=True,
    )
    for name in SUBROUTINES
}

# Input and output. `machine.io.statements` and `machine.support` say what the operands mean.

EMPTY_LIST = Opcode("empty_list", (), DATA)  # an output list, for PUT to add to
WORDS = Opcode("words", (WORD,), DATA, variadic=True)
WORDS_AT = Opcode("words_at", (ADDRESS, NUMBER), DATA, False, ("words_at", "support", "words_at"))
SPAN = Opcode("span", (NUMBER, NUMBER), DATA)  # an address and a count, of words or of characters
OPTIONS = Opcode("options", (DATA,), DATA, variadic=True)  # keyword, value, keyword, value, ...
IS_NONE = Opcode("is_none", (DATA,), TRUTH)


def _io(owner: str, name: str, operands: tuple[Type, ...], result: Type | None = None) -> Opcode:
    return Opcode(name, operands, result, False, (f"{owner}_{name}", owner, name), slow=True)


FORMAT_AT = _io("io", "format_at", (ADDRESS,), DATA)
PUT = _io("support", "put", (DATA, NUMBER, DATA, DATA), WORD)
WRITE = _io("io", "write", (WORD, DATA, DATA, DATA))
ENCODE = _io("io", "encode", (WORD, DATA, ADDRESS, DATA))
WRITE_NAMELIST = _io("io", "write_namelist", (WORD, DATA, DATA))
BEGIN_READ = _io("io", "begin_read", (WORD, DATA, DATA, DATA, DATA))
BEGIN_DECODE = _io("io", "begin_decode", (WORD, DATA, ADDRESS, DATA))
READ = _io("support", "read", (DATA, ADDRESS, NUMBER), WORD)
READ_INTO = _io("io", "read", (DATA, DATA, NUMBER, NUMBER), WORD)  # for `graph.ReadVariable`
END_READ = _io("io", "end_read", (), WORD)
READ_NAMELIST = _io("io", "read_namelist", (WORD, DATA, DATA, DATA, DATA), WORD)
POSITION = _io("io", "position", (DATA, WORD))
OPEN = _io("support", "open", (DATA, DATA), TRUTH)
CLOSE = _io("support", "close", (DATA, DATA), TRUTH)
ASK_FOR_FILE = _io("io", "ask_for_file", (DATA,))
WITH_TYPED_FILE = _io("io", "with_typed_file", (DATA,), DATA)
PAUSE = _io("io", "pause", (DATA,), WORD)

# FORTRAN 77's. `machine.io.f77.statements` says what the operands mean.

_TEXTS = (NUMBER, NUMBER, NUMBER)  # a character address, a length, and how many
FORMAT_TEXT = _io("io", "format_text", (DATA,), DATA)
ASSIGNED_FORMAT = _io("io", "assigned_format", (WORD, DATA), DATA)
TEXTS_AT = Opcode("texts_at", _TEXTS, DATA, False, ("io_texts_at", "io", "texts_at"))
PUT_TEXTS = _io("io", "put_texts", (DATA, NUMBER, DATA), WORD)
WRITE_INTERNAL = _io("io", "write_internal", (*_TEXTS, DATA, DATA, DATA), WORD)
BEGIN_INTERNAL = _io("io", "begin_internal", (*_TEXTS, DATA, DATA, DATA))
READ_TEXT = _io("io", "read_text", _TEXTS, WORD)
INQUIRE = _io("io", "inquire", (DATA, DATA), TRUTH)


def _caught(opcode: Opcode) -> Opcode:
    assert opcode.routine
    name, (_, owner, routine) = f"caught_{opcode.name}", opcode.routine
    link = name, "caught", f"{owner}.{routine}"
    return Opcode(name, opcode.operands, WORD, False, link, slow=True)


# The same routines for a statement with ERR= or IOSTAT=. They give a status in place of a fault.
CAUGHT = {
    opcode: _caught(opcode)
    for opcode in (
        WRITE,
        ENCODE,
        WRITE_NAMELIST,
        POSITION,
        BEGIN_READ,
        BEGIN_DECODE,
        BEGIN_INTERNAL,
    )
}
