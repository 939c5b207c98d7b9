"""Python expressions, with what is known of their values.

Every integer carries its least and greatest value, so that a check for overflow is written only
where one can happen. `w` is a Python local that is always read right after it is set.
"""

from enum import Enum, auto
from typing import NamedTuple

from pyadvent.machine.reals import to_float
from pyadvent.machine.words import LARGEST, SMALLEST

# Python compares quickest with numbers of one digit, which is 30 bits. The few results that are
# larger go to a routine that does the exact check.
ONE_DIGIT = 2**30 - 1


class Form(Enum):
    WORD = auto()
    TRUTH = auto()  # a bool
    FLOAT = auto()  # a REAL on its way through arithmetic
    EITHER = auto()  # a REAL in a cell: a float if arithmetic made it, else a word
    PAIR = auto()  # the two words of a DOUBLE or COMPLEX


class Value(NamedTuple):
    """`text` needs no further brackets to be an operand."""

    text: str
    form: Form = Form.WORD
    low: int = SMALLEST
    high: int = LARGEST

    @property
    def is_constant(self) -> bool:
        return self.low == self.high

    @property
    def is_simple(self) -> bool:
        """Whether the text can be repeated at no cost."""
        return self.low == self.high or self.text.isidentifier()

    def named(self, name: str) -> "Value":
        return Value(name, self.form, self.low, self.high)


def constant(number: int) -> Value:
    return Value(str(number) if number >= 0 else f"({number})", Form.WORD, number, number)


def bounded(text: str, low: int, high: int) -> Value:
    return constant(low) if low == high else Value(text, Form.WORD, low, high)


def truth(text: str) -> Value:
    return Value(text, Form.TRUTH)


def as_word(value: Value) -> Value:
    if value.form is Form.WORD:
        return value
    if value.form is Form.TRUTH:
        return bounded(f"(-1 if {value.text} else 0)", -1, 0)
    if value.form is Form.FLOAT:
        return Value(f"to_word({value.text})")
    if value.form is Form.EITHER:
        return Value(_by_form(value, "to_word({})", "{}"))
    return Value(f"{value.text}[0]")


def as_float(value: Value) -> Value:
    if value.form is Form.FLOAT:
        return value
    if value.form is Form.EITHER:
        return Value(_by_form(value, "{}", "floats[{}]"), Form.FLOAT)
    word = as_word(value)
    text = f"({to_float(word.low)!r})" if word.is_constant else f"floats[{word.text}]"
    return Value(text, Form.FLOAT)


def _by_form(value: Value, from_float: str, from_word: str) -> str:
    test, name = (value.text,) * 2 if value.is_simple else (f"w := {value.text}", "w")
    return f"({from_float.format(name)} if type({test}) is float else {from_word.format(name)})"


def as_number(value: Value) -> Value:
    """A word or a float, whichever costs nothing. Both have the value's sign."""
    return value if value.form in (Form.FLOAT, Form.EITHER) else as_word(value)


def as_pair(value: Value) -> Value:
    if value.form is Form.PAIR:
        return value
    return Value(f"({as_word(value).text}, 0)", Form.PAIR)


def as_truth(value: Value) -> Value:
    if value.form is Form.TRUTH:
        return value
    return truth(f"({as_word(value).text} < 0)")


def exact_sum(left: Value, right: Value) -> Value:
    """Not cut to 36 bits: for addresses and trip counts."""
    if left.is_constant and not right.is_constant:
        left, right = right, left
    if right.is_constant and right.low == 0:
        return left
    return bounded(f"({left.text} + {right.text})", left.low + right.low, left.high + right.high)


def exact_difference(left: Value, right: Value) -> Value:
    if right.is_constant and right.low == 0:
        return left
    return bounded(f"({left.text} - {right.text})", left.low - right.high, left.high - right.low)


def exact_product(left: Value, right: Value) -> Value:
    if right.is_constant and right.low == 1:
        return left
    corners = [a * b for a in (left.low, left.high) for b in (right.low, right.high)]
    return bounded(f"({left.text} * {right.text})", min(corners), max(corners))


def add(left: Value, right: Value) -> Value:
    return _checked(exact_sum(left, right), "overflowed(w)", left, right)


def subtract(left: Value, right: Value) -> Value:
    return _checked(exact_difference(left, right), "overflowed(w)", left, right)


def multiply(left: Value, right: Value) -> Value:
    return _checked(exact_product(left, right), "integer_multiply(w, 1)", left, right)


def negate(value: Value) -> Value:
    return _checked(bounded(f"(-{value.text})", -value.high, -value.low), "overflowed(w)", value)


def _checked(exact: Value, mend: str, *operands: Value) -> Value:
    can_rise, can_fall = exact.high > LARGEST, exact.low < SMALLEST
    if not (can_rise or can_fall):
        return exact
    # A mask or a large constant shows that the program works with whole words here.
    wide = any(ONE_DIGIT < operand.high - operand.low < LARGEST for operand in operands) or any(
        operand.is_constant and abs(operand.low) > ONE_DIGIT for operand in operands
    )
    limit = LARGEST if wide else ONE_DIGIT
    test = f"(w := {exact.text}) " + (f"<= {limit}" if can_rise else f">= -{limit}")
    if can_rise and can_fall:
        test += f" and w >= -{limit}"
    return Value(f"(w if {test} else {mend})")


def divide(left: Value, right: Value) -> Value:
    """Python's `//` rounds down, and FORTRAN's `/` toward zero."""
    if right.is_constant and right.low > 0:
        low, high = (_quotient(bound, right.low) for bound in (left.low, left.high))
        return bounded(_by_sign(left, "//", right), low, high)
    return Value(_when_positive(left, "//", right, "integer_divide"))


def remainder(left: Value, right: Value) -> Value:
    if right.is_constant and right.low > 0:
        most = right.low - 1
        return bounded(_by_sign(left, "%", right), 0 if left.low >= 0 else -most, most)
    return Value(_when_positive(left, "%", right, "integer_remainder"))


def _quotient(dividend: int, divisor: int) -> int:
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)


def _by_sign(left: Value, operator: str, divisor: Value) -> str:
    by = f"{operator} {divisor.text}"
    if left.low >= 0:
        return f"({left.text} {by})"
    return f"(w {by} if (w := {left.text}) >= 0 else -(-w {by}))"


def _when_positive(left: Value, operator: str, right: Value, routine: str) -> str:
    if not right.is_simple:
        return f"{routine}({left.text}, {right.text})"
    usual = f"(w := {left.text}) >= 0 and {right.text} > 0"
    return f"(w {operator} {right.text} if {usual} else {routine}(w, {right.text}))"


def absolute(value: Value) -> Value:
    if value.low >= 0:
        return value
    if value.low > SMALLEST:
        return bounded(f"abs({value.text})", 0, max(-value.low, value.high))
    return Value(
        f"(w if (w := {value.text}) >= 0 else -w if w > -{ONE_DIGIT} else function_IABS(w))"
    )


def rounded(left: Value, operator: str, right: Value, routine: str, a: str, b: str) -> Value:
    """The usual case of `routine`, written out: see `Arithmetic.real_add` for how it rounds.

    It saves an eighth of a matrix product's time but is slow to compile, so it is for inner loops.
    """
    exact = f"(w := ({a} := {left.text}) {operator} ({b} := {right.text}))"
    nearest = f"(r := (c := {exact} * 67108865.0) - (c - w))"
    no_tie = f"({nearest} == w or (c := w * 33554433.0) - (c - w) != w)"
    in_range = "(r > 1e-38 and r < 1e38 or r < -1e-38 and r > -1e38)"
    return Value(f"(r if {no_tie} and {in_range} else {routine}({a}, {b}))", Form.FLOAT)


def bitwise(operator: str, left: Value, right: Value) -> Value:
    """Python's ints act as two's complement of any width, so signed words need no masking."""
    if operator == ".EQV.":
        return invert(bitwise(".XOR.", left, right))
    symbol, fold = _BITWISE[operator]
    if left.is_constant and right.is_constant:
        return constant(fold(left.low, right.low))
    text = f"({left.text} {symbol} {right.text})"
    tops = [operand.high for operand in (left, right) if operand.low >= 0]
    if symbol == "&" and tops:
        return bounded(text, 0, min(tops))
    if len(tops) == 2:
        return bounded(text, 0, (1 << max(tops).bit_length()) - 1)
    return Value(text)


def invert(value: Value) -> Value:
    return bounded(f"(~{value.text})", ~value.high, ~value.low)


_BITWISE = {".AND.": ("&", int.__and__), ".OR.": ("|", int.__or__), ".XOR.": ("^", int.__xor__)}
