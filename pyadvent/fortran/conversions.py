"""The rules of types: what an operator makes of its operands, with each conversion written out.

Literal, octal and logical operands are *typeless*: they take the other operand's type with no
change to their bits. Otherwise INTEGER < REAL < DOUBLE PRECISION < COMPLEX. CHARACTER mixes with
none of them, but a CHARACTER constant among numbers is a literal.
"""

from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.tree import Binary, Constant, Convert, Expression, Retype, Text, Unary
from pyadvent.machine.reals import double_bits, double_words, to_word
from pyadvent.machine.variables import Type
from pyadvent.machine.words import BLANKS, pack, wrap

INTEGER, REAL, LOGICAL = Type.INTEGER, Type.REAL, Type.LOGICAL
DOUBLE, COMPLEX, CHARACTER = Type.DOUBLE, Type.COMPLEX, Type.CHARACTER

RELATIONS = frozenset({".LT.", ".LE.", ".EQ.", ".NE.", ".GE.", ".GT."})
BITWISE = frozenset({".AND.", ".OR.", ".XOR.", ".EQV."})
_RANKS = (INTEGER, REAL, DOUBLE, COMPLEX)
_EXACT_AS_REAL = 1 << 27


def type_name(kind: Type) -> str:
    return "DOUBLE PRECISION" if kind is DOUBLE else kind.name


def is_literal(value: Expression) -> bool:
    return type(value) is Constant and value.literal


def is_typeless(value: Expression) -> bool:
    return value.type is LOGICAL or (type(value) is Constant and value.text[0] in "'\"")


def as_literal(value: Expression) -> Expression:
    """A CHARACTER constant as the words that hold it. Anything else stays as it is."""
    if type(value) is not Text:
        return value
    quoted = "'" + value.value.replace("'", "''") + "'"
    return Constant(INTEGER, quoted, tuple(pack(value.value)), literal=True)


def as_number(value: Expression) -> Expression:
    if value.type is CHARACTER and type(value) is not Text:
        raise Mistake(f"expected a number, but {value.text} is CHARACTER", value.text)
    return as_literal(value)


def as_text(value: Expression) -> Expression:
    if value.type is CHARACTER:
        return value
    if is_literal(value):
        return Text(CHARACTER, value.text, value.text[1:-1].replace("''", "'"))
    raise Mistake(f"expected CHARACTER, but {value.text} is {type_name(value.type)}", value.text)


def retype(value: Expression, kind: Type) -> Expression:
    """The same bits as another type. A literal is cut, or filled with blanks, to fit."""
    if value.type is CHARACTER or kind is CHARACTER:
        return as_text(value) if kind is CHARACTER else retype(as_number(value), kind)
    if type(value) is Constant:
        filler = BLANKS if value.literal else 0
        return Constant(kind, value.text, (*value.words, filler)[: kind.words])
    return value if value.type is kind else Retype(kind, value.text, value)


def convert(value: Expression, kind: Type) -> Expression:
    """What assignment to a variable of this type would store."""
    if value.type is kind and not (type(value) is Constant and value.literal):
        return value
    if kind is LOGICAL or kind is CHARACTER or value.type is CHARACTER or is_typeless(value):
        return retype(value, kind)
    if kind is DOUBLE and type(value) is Constant and value.double:
        return Constant(DOUBLE, value.text, value.double)
    if type(value) is Constant and value.type is INTEGER and kind is REAL:
        (number,) = value.words
        if abs(number) <= _EXACT_AS_REAL:
            return Constant(REAL, value.text, (to_word(float(number)),))
    return Convert(kind, value.text, value)


def as_operand(value: Expression) -> Expression:
    """A literal that is not passed whole gives its first word."""
    return retype(value, INTEGER) if value.type is CHARACTER or is_literal(value) else value


def negate(value: Expression, text: str) -> Expression:
    if value.type is CHARACTER or is_typeless(value):
        value = retype(value, INTEGER)
    if type(value) is Constant and value.type is not DOUBLE:
        # A negative real, too, is the two's complement of the whole word.
        words = tuple(wrap(-word) for word in value.words)
        double = double_words(-double_bits(value.double)) if value.double else None
        return Constant(value.type, text, words, double=double)
    return Unary(value.type, text, "-", value)


def combine(operator: str, left: Expression, right: Expression, text: str) -> Binary:
    if operator in BITWISE:
        return Binary(LOGICAL, text, operator, as_operand(left), as_operand(right))
    if left.type is CHARACTER or right.type is CHARACTER:
        is_text = [type(side) is not Text and side.type is CHARACTER for side in (left, right)]
        if operator in RELATIONS and (left.type is right.type or any(is_text)):
            return Binary(LOGICAL, text, operator, as_text(left), as_text(right))
        left, right = as_number(left), as_number(right)
    kind = left.type
    if kind is not right.type or kind is LOGICAL:
        kind = _common_type(left, right)
    left = convert(left, kind)
    whole_power = operator == "**" and (right.type is INTEGER or right.type is LOGICAL)
    right = convert(right, INTEGER if whole_power else kind)
    return Binary(LOGICAL if operator in RELATIONS else kind, text, operator, left, right)


def _common_type(left: Expression, right: Expression) -> Type:
    kinds = [operand.type for operand in (left, right) if not is_typeless(operand)]
    return max(kinds, key=_RANKS.index, default=INTEGER)
