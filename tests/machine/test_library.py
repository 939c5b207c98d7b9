import itertools
import math
import re
from datetime import datetime
from pathlib import Path

import pytest

from pyadvent.machine.library.signatures import FUNCTIONS, SUBROUTINES
from pyadvent.machine.reals import HUGE, TINY, parse_double, to_float, to_word
from pyadvent.machine.words import LARGEST, SMALLEST, octal, pack, unpack, unpack_all
from tests.machine.rig import Rig, words_of


def test_ran_gives_decs_sequence():
    ran = Rig().library.function("RAN")
    words = " ".join(octal(to_word(ran(0.0))) for _ in range(5))
    assert words == "176616772126 200567012740 200467531412 177512243774 175674160173"


def test_the_seed_can_be_saved_and_set():
    rig = Rig()
    rig.library.ran()
    assert rig.call("SAVRAN", 0)[0][0] == 418369880
    rig.call("SETRAN", 5 - 2**31)
    assert rig.library.seed == 5
    rig.call("SETRAN", 0)
    assert rig.library.seed == 524287


@pytest.mark.parametrize("seed", [0, 2**31 - 1, 2**31, -1, 10**30])
def test_no_starting_seed_makes_ran_stick(seed):
    library = Rig(seed=seed).library
    assert len({library.ran() for _ in range(5)}) == 5


@pytest.mark.parametrize("name", ["DATE", "TIME", "SETRAN", "SAVRAN"])
def test_chance_and_the_clock_count_as_consulted(name):
    rig = Rig()
    before = rig.snapshot()
    rig.call(name, 0)
    assert rig.consulted
    rig.restore(before)
    assert not rig.consulted


def test_date_leaves_the_tenth_character():
    rig = Rig()
    assert unpack_all(rig.call("DATE", "0123456789")[0]) == " 1-MAR-779"
    rig.clock = datetime(2026, 12, 30)
    assert unpack_all(rig.call("DATE", " " * 10)[0]) == "30-DEC-<6 "


def test_time():
    assert [unpack(words[0]) for words in Rig().call("TIME", 0, 0)] == ["14:05", " 37.4"]


def test_shift():
    assert Rig().call("SHIFT", "AB", 7, 0)[2][0] == pack("B   \0")[0]


def test_indicators_go_off_when_tested():
    rig = Rig()
    rig.arithmetic.integer_add(LARGEST, 1)
    assert [rig.call("OVERFL", 0)[0][0] for _ in range(2)] == [1, 2]
    rig.call("SLITE", 3)
    assert [rig.call("SLITET", light, 0)[1][0] for light in (2, 3, 3)] == [2, 1, 2]
    assert rig.call("SSWTCH", 1, 0)[1][0] == 2


def test_errset_changes_how_many_notices_show():
    rig = Rig()
    rig.call("ERRSET", 0)
    rig.arithmetic.integer_divide(1, 0)
    rig.io.stop("")
    assert rig.notices.take() == ["EXIT"]


@pytest.mark.parametrize(
    ("name", "arguments", "result"),
    [
        ("IABS", (-3,), 3),
        ("ISIGN", (3, -1), -3),
        ("ISIGN", (-3, 0), 3),
        ("IDIM", (2, 5), 0),
        ("MAX1", (1.5, 2.5, -3.0), 2),
        ("AMIN0", (4, -2, 3), -2.0),
        ("AINT", (-2.5,), -2.0),
        ("AMOD", (-7.5, 2.0), -1.5),
        ("SIGN", (2.0, -1.0), -2.0),
        ("DIM", (5.0, 2.0), 3.0),
        ("SQRT", (-4.0,), 2.0),
        ("ALOG10", (1000.0,), 3.0),
        ("ALOG", (0.0,), -HUGE),
        ("EXP", (HUGE,), HUGE),
        ("SIND", (540.0,), 0.0),
        ("SIND", (-30.0,), -0.5),
        ("COSD", (270.0,), 0.0),
        ("COSD", (120.0,), -0.5),
        ("ATAN2", (-0.0, -1.0), to_float(to_word(math.pi))),
        ("CABS", (tuple(words_of(3 + 4j)),), 5.0),
        ("CSQRT", (tuple(words_of(-4 + 0j)),), tuple(words_of(2j))),
        ("CONJG", (tuple(words_of(1 + 2j)),), tuple(words_of(1 - 2j))),
    ],
)
def test_functions(name, arguments, result):
    value = Rig().library.function(name)(*arguments)
    assert (value, type(value)) == (result, type(result))


@pytest.mark.parametrize(
    ("name", "arguments", "result"),
    [
        ("DSQRT", "2", "1.41421356237309504880168872"),
        ("DEXP", "1", "2.71828182845904523536028747"),
        ("DLOG", "2", "0.69314718055994530941723212"),
        ("DLOG10", "1000", "3"),
        ("DSIN", "1", "0.84147098480789650665250232"),
        ("DSIN", "1D22", "-0.85220084976718880177270589"),
        ("DCOS", "1", "0.54030230586813971740093661"),
        ("DATAN", "1", "0.78539816339744830961566085"),
        ("DATAN2", "-1 -1", "-2.35619449019234492884698254"),
        ("DATAN2", "1 0", "1.57079632679489661923132169"),
        ("DMOD", "-7.5 2", "-1.5"),
        ("DSIGN", "0.1 -1", "-0.1"),
        ("DABS", "-0.1", "0.1"),
        ("DMAX1", "-1 1.000000000000000001 1", "1.000000000000000001"),
    ],
)
def test_double_functions_are_right_to_the_last_bit(name, arguments, result):
    function = Rig().library.function(name)
    assert function(*map(parse_double, arguments.split())) == parse_double(result)


EXTREME_PAIRS = [(0, 0), (SMALLEST, 0), (LARGEST, LARGEST), (1, -1), (-1, 1), (to_word(-1.0), 0)]
EXTREMES = {
    "I": [0, 1, -1, LARGEST, SMALLEST],
    "R": [0.0, 1.0, -1.0, 0.5, HUGE, -HUGE, TINY, to_float(1), to_float(SMALLEST)],
    "D": EXTREME_PAIRS,
    "C": EXTREME_PAIRS,
    "A": ["", " ", "\0", "\x7fAB"],
}


def is_value(value, kind):
    if kind == "R":
        return type(value) is float and abs(value) <= 2.0**127
    if kind == "A":
        return type(value) is str and value.isascii()
    words = [value] if kind in "IL" else value
    return all(type(word) is int and SMALLEST <= word <= LARGEST for word in words)


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if FUNCTIONS[name].pure])
def test_no_argument_makes_a_function_fail(name):
    signature, function = FUNCTIONS[name], Rig().library.function(name)
    for arguments in itertools.product(*(EXTREMES[kind.value] for kind in signature.parameters)):
        assert is_value(function(*arguments), signature.result.value), arguments


@pytest.mark.parametrize("type", ["integer", "real", "double", "complex"])
def test_no_operand_makes_arithmetic_fail(type):
    arithmetic, kind = Rig().arithmetic, type[0].upper()
    for a, b in itertools.product(EXTREMES[kind], repeat=2):
        for name in ("add", "subtract", "multiply", "divide", "power"):
            assert is_value(getattr(arithmetic, f"{type}_{name}")(a, b), kind), (name, a, b)
    for a in EXTREMES[kind]:
        for other in {"integer", "real", "double", "complex"} - {type}:
            assert is_value(getattr(arithmetic, f"{type}_to_{other}")(a), other[0].upper())
        for n in EXTREMES["I"] if kind != "I" else []:
            assert is_value(getattr(arithmetic, f"{type}_power_integer")(a, n), kind)


@pytest.mark.parametrize("name", SUBROUTINES)
def test_a_subroutine_sets_only_what_its_signature_says(name):
    writes = SUBROUTINES[name].writes
    values = [20, "NAME"] if name.endswith("FILE") else [20, 20, 20, "NAME", 0, 0][: len(writes)]
    for value, words, count in zip(values, Rig().call(name, *values), writes, strict=True):
        assert words[count:] == [*words_of(value), 0][count:]


def test_the_manual_names_every_routine():
    manual = (Path(__file__).parents[2] / "docs" / "fortran-io.md").read_text()
    section = manual.partition("## Library")[2].partition("\n## ")[0]
    assert {*FUNCTIONS, *SUBROUTINES} <= set(re.findall(r"\w+", section))
