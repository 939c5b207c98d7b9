"""Reals and doubles are checked against exact fractions, rounded by the rule written out here."""

import operator
import random
from fractions import Fraction

import pytest

from pyadvent.errors import Error
from pyadvent.machine.arithmetic import Arithmetic, to_complex
from pyadvent.machine.notices import Notices
from pyadvent.machine.reals import (
    HUGE,
    TINY,
    double_ratio,
    parse_double,
    parse_real,
    to_float,
    to_word,
)
from pyadvent.machine.words import LARGEST, SMALLEST, octal

OPERATIONS = {
    "add": operator.add,
    "subtract": operator.sub,
    "multiply": operator.mul,
    "divide": operator.truediv,
}
TWO = Fraction(2)


@pytest.fixture
def arithmetic():
    return Arithmetic(Notices())


def nearest(exact, bits):
    magnitude = abs(exact)
    if not magnitude:
        return 0
    exponent = magnitude.numerator.bit_length() - magnitude.denominator.bit_length()
    exponent += magnitude >= TWO**exponent
    unit = TWO ** (exponent - bits)
    rounded = min(int(magnitude / unit + Fraction(1, 2)) * unit, 2**127 - 2 ** (127 - bits))
    if rounded < TWO**-129:
        return 0
    return rounded if exact > 0 else -rounded


def awkward(chance, bits, exponent):
    """Long runs of ones and zeros are what put a result next to a tie."""
    top = 1 << bits - 1
    sparse = 1 << chance.randrange(bits - 1) | 1 << chance.randrange(bits - 1)
    fraction = chance.choice([top, top | sparse, 2 * top - sparse, top | chance.getrandbits(bits)])
    return chance.choice([1, -1]) * fraction * TWO ** (max(-128, min(127, exponent)) - bits)


def operands(bits, count):
    chance = random.Random(bits)
    for _ in range(count):
        exponent = chance.choice([0, 0, chance.randint(-128, 127)])
        apart = chance.choice([0, 1, chance.randint(bits - 3, bits + 3), chance.randint(0, 60)])
        pair = [awkward(chance, bits, exponent), awkward(chance, bits, exponent - apart)]
        yield chance.sample(pair, 2)


@pytest.mark.parametrize("name", OPERATIONS)
def test_reals_round_once_with_ties_away_from_zero(arithmetic, name):
    for a, b in operands(27, 3000):
        result = getattr(arithmetic, f"real_{name}")(float(a), float(b))
        assert result == nearest(OPERATIONS[name](a, b), 27), (a, b)


def test_a_product_or_quotient_just_short_of_a_tie_is_not_rounded_twice(arithmetic):
    chance = random.Random(2)
    misleading = {"multiply": 0, "divide": 0}
    for _ in range(400):
        b = chance.getrandbits(27) | 1 << 26 | 1
        a = (2**26 - 1) * pow(b, -1, 2**27) % 2**27  # a * b ends in 0111...1
        tie = pow(b, -1, 2**28)  # tie * b is one more than a multiple of 2**28
        for name, left in [("multiply", a), ("divide", tie * b >> 28)]:
            expected = nearest(OPERATIONS[name](Fraction(left), b), 27)
            assert getattr(arithmetic, f"real_{name}")(float(left), float(b)) == expected
            through_float = Fraction(OPERATIONS[name](float(left), float(b)))
            misleading[name] += nearest(through_float, 27) != expected
    assert min(misleading.values()) > 10


@pytest.mark.parametrize("name", OPERATIONS)
def test_doubles_round_once(arithmetic, name):
    for a, b in operands(62, 500):
        pairs = [arithmetic.double_of_ratio(*value.as_integer_ratio()) for value in (a, b)]
        result = getattr(arithmetic, f"double_{name}")(*pairs)
        assert Fraction(*double_ratio(result)) == nearest(OPERATIONS[name](a, b), 62), (a, b)
        assert arithmetic.double_compare(*pairs) == (a > b) - (a < b)
        assert arithmetic.double_to_real(pairs[0]) == nearest(a, 27)
        assert Fraction(*double_ratio(arithmetic.double_negate(pairs[0]))) == -a


def test_any_float_goes_to_its_nearest_word(arithmetic):
    chance = random.Random(3)
    for _ in range(2000):
        value = awkward(chance, chance.choice([27, 28, 53]), 0) * TWO ** chance.randint(-135, 135)
        word = to_word(float(value))
        assert to_float(word) == arithmetic.rounded(float(value)) == nearest(value, 27)
        assert to_word(-float(value)) == -word


def test_constants_round_once():
    chance = random.Random(4)
    for _ in range(500):
        text = f"{chance.randint(-999, 999)}.{chance.getrandbits(70)}E{chance.randint(-45, 34)}"
        assert to_float(parse_real(text)) == nearest(Fraction(text), 27)
        assert Fraction(*double_ratio(parse_double(text))) == nearest(Fraction(text), 62)


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("1.0", "201400000000"),
        ("-1.", "576400000000"),
        (".1", "175631463146"),
        ("134217729.", "234400000001"),
        ("134217728." + "9" * 5000, "234400000000"),
        ("1E-" + "9" * 5000, "000000000000"),
    ],
    ids=lambda text: text[:14],
)
def test_bit_patterns(text, word):
    assert octal(parse_real(text)) == word


def test_a_constant_can_be_too_large():
    with pytest.raises(Error, match="too large"):
        parse_real("1.8E38")


@pytest.mark.parametrize(
    ("method", "arguments", "result", "notice"),
    [
        ("integer_add", (LARGEST, 1), SMALLEST, "INTEGER OVERFLOW"),
        ("integer_subtract", (SMALLEST, 1), LARGEST, "INTEGER OVERFLOW"),
        ("integer_negate", (SMALLEST,), SMALLEST, "INTEGER OVERFLOW"),
        ("integer_multiply", (2**34 + 3, 2), 6, "INTEGER OVERFLOW"),
        ("integer_multiply", (2**34 + 3, -2), -6, "INTEGER OVERFLOW"),
        ("integer_multiply", (2**34, -2), SMALLEST, None),
        ("integer_divide", (-7, 2), -3, None),
        ("integer_divide", (7, -2), -3, None),
        ("integer_divide", (-7, -2), 3, None),
        ("integer_divide", (7, 0), 7, "INTEGER DIVIDE CHECK"),
        ("integer_divide", (SMALLEST, -1), SMALLEST, "INTEGER OVERFLOW"),
        ("integer_remainder", (-7, 2), -1, None),
        ("integer_remainder", (7, -2), 1, None),
        ("integer_power", (2, 34), 2**34, None),
        ("integer_power", (2, -1), 0, None),
        ("integer_power", (-1, -3), -1, None),
        ("integer_power", (-1, LARGEST), -1, None),
        ("integer_power", (0, 0), 1, None),
        ("integer_to_real", (2**27 + 1,), 2.0**27 + 2, None),
        ("real_to_integer", (-2.75,), -2, None),
        ("real_to_integer", (2.0**40,), LARGEST, "INTEGER OVERFLOW"),
        ("real_multiply", (HUGE, -2.0), -HUGE, "FLOATING OVERFLOW"),
        ("real_multiply", (TINY, 0.5), 0.0, "FLOATING UNDERFLOW"),
        ("real_divide", (-1.0, 0.0), -HUGE, "FLOATING DIVIDE CHECK"),
        ("real_power", (4.0, 0.5), 2.0, None),
        ("real_power", (-2.0, 3.0), -8.0, None),
        ("real_power", (-4.0, 0.5), 2.0, "NEGATIVE NUMBER TO A FRACTIONAL POWER"),
        ("real_power", (10.0, HUGE), HUGE, "FLOATING OVERFLOW"),
        ("real_power", (0.0, 2.0), 0.0, None),
        ("real_power_integer", (2.0, -128), 2.0**-128, None),
        ("real_power_integer", (2.0, 126), 2.0**126, None),
        ("real_power_integer", (-2.0, -3), -0.125, None),
        ("double_power_integer", (parse_double("3"), 39), parse_double(str(3**39)), None),
        ("double_power", (parse_double("-2"), parse_double("3")), parse_double("-8"), None),
        ("double_to_integer", (parse_double("-34359738366.9"),), -34359738366, None),
        ("integer_to_double", (LARGEST,), parse_double("34359738367"), None),
    ],
)
def test_edges(arithmetic, method, arguments, result, notice):
    assert getattr(arithmetic, method)(*arguments) == result
    assert arithmetic.notices.take() == ([notice] if notice else [])


@pytest.mark.parametrize("name", OPERATIONS)
def test_complex_arithmetic(arithmetic, name):
    a, b = 3 + 4j, 1 - 1j
    result = getattr(arithmetic, f"complex_{name}")(*map(arithmetic.complex_of, (a, b)))
    assert to_complex(result) == OPERATIONS[name](a, b)


def test_complex_powers(arithmetic):
    pair = arithmetic.complex_of
    assert to_complex(arithmetic.complex_power_integer(pair(1 + 1j), -2)) == -0.5j
    assert to_complex(arithmetic.complex_power(pair(1j), pair(1j))) == pytest.approx(0.20787958)


def test_only_two_notices_of_a_kind_are_shown(arithmetic):
    for _ in range(5):
        arithmetic.integer_divide(1, 0)
    arithmetic.notices.sum_up()
    kind = "INTEGER DIVIDE CHECK"
    assert arithmetic.notices.take() == [kind, kind, f"{kind}: 5 TIMES IN ALL"]
