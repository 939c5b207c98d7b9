"""The rules of types: what an operator makes of its operands, with each conversion written out.

Literal, octal and logical operands are *typeless*: they take the other operand's type with no
change to their bits. Otherwise INTEGER < REAL < DOUBLE PRECISION < COMPLEX.
"""

from pyadvent.fortran.tree import Binary, Constant, Convert, Expression, Retype, Unary
from pyadvent.machine.reals import to_word
from pyadvent.machine.variables import Type
from pyadvent.machine.words import BLANKS, wrap

INTEGER, REAL, LOGICAL = Type.INTEGER, Type.REAL, Type.LOGICAL
DOUBLE, COMPLEX = Type.DOUBLE, Type.COMPLEX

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


def retype(value: Expression, kind: Type) -> Expression:
    """The same bits as another type. A literal is cut, or filled with blanks, to fit."""
    if type(value) is Constant:
        filler = BLANKS if value.literal else 0
        return Constant(kind, value.text, (*value.words, filler)[: kind.words])
    return value if value.type is kind else Retype(kind, value.text, value)


def convert(value: Expression, kind: Type) -> Expression:
    """What assignment to a variable of this type would store."""
    if value.type is kind and not (type(value) is Constant and value.literal):
        return value
    if kind is LOGICAL or is_typeless(value):
        return retype(value, kind)
    if type(value) is Constant and value.type is INTEGER and kind is REAL:
        (number,) = value.words
        if abs(number) <= _EXACT_AS_REAL:
            return Constant(REAL, value.text, (to_word(float(number)),))
    return Convert(kind, value.text, value)


def as_operand(value: Expression) -> Expression:
    """A literal that is not passed whole gives its first word."""
    return retype(value, value.type) if is_literal(value) else value


def negate(value: Expression, text: str) -> Expression:
    if is_typeless(value):
        value = retype(value, INTEGER)
    if type(value) is Constant and value.type is not DOUBLE:
        # A negative real, too, is the two's complement of the whole word.
        return Constant(value.type, text, tuple(wrap(-word) for word in value.words))
    return Unary(value.type, text, "-", value)


def combine(operator: str, left: Expression, right: Expression, text: str) -> Binary:
    if operator in BITWISE:
        return Binary(LOGICAL, text, operator, as_operand(left), as_operand(right))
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
