"""Strings in memory, and the functions that FORTRAN 77 adds."""

import math
import random

import pytest

from pyadvent.machine.arithmetic import Arithmetic
from pyadvent.machine.faults import Fault
from pyadvent.machine.library.fortran77 import move_bits
from pyadvent.machine.library.functions import pure_function
from pyadvent.machine.notices import Notices
from pyadvent.machine.reals import double_ratio, parse_double
from pyadvent.machine.text import Texts, load_text, store_text
from pyadvent.machine.words import LARGEST, SMALLEST, unpack_all, wrap


def function(name):
    return pure_function(name, Arithmetic(Notices()))


def test_a_store_changes_its_characters_and_no_other_bit():
    chance = random.Random(1)
    for _ in range(2000):
        memory = [wrap(chance.getrandbits(36)) for _ in range(5)]
        before, low_bits = unpack_all(memory), [word & 1 for word in memory]
        at = chance.randrange(25)
        text = "".join(chr(chance.randrange(128)) for _ in range(chance.randint(0, 25 - at)))
        if len(text) == 1:
            Texts(memory, print).store_character(at, ord(text))
        else:
            store_text(memory, at, text)
        assert unpack_all(memory) == before[:at] + text + before[at + len(text) :]
        assert [word & 1 for word in memory] == low_bits
        assert memory == list(map(wrap, memory))
        assert load_text(memory, at, len(text)) == text


def test_a_string_that_runs_past_memory_is_a_fault_and_stores_nothing():
    memory = [0, 0]
    with pytest.raises(Fault):
        store_text(memory, 8, "ABC")
    with pytest.raises(Fault):
        load_text(memory, 8, 3)
    assert memory == [0, 0]


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("NINT", [0.5 - 2**-28], 0),
        ("NINT", [-0.5], -1),
        ("NINT", [1e20], LARGEST),
        ("IDNINT", [parse_double("2.49999999999999999D0")], 2),
        ("DINT", [parse_double("-1234567890123.9D0")], parse_double("-1234567890123D0")),
        ("DPROD", [2.0**27 - 1, 2.0**27 - 1], parse_double(f"{(2**27 - 1) ** 2}D0")),
        ("INDEX", ["AB", "AB "], 0),
        ("LLT", ["A\t", "A"], -1),
        ("ISHFTC", [SMALLEST, 1, 36], 1),
        ("ISHFTC", [0b10001, -1, 4], 0b11000),
        ("IBITS", [-1, 0, 36], -1),
        ("IBITS", [-1, 30, 9], 63),
        ("IBSET", [0, 35], SMALLEST),
        ("BTEST", [-1, 36], 0),
    ],
)
def test_a_function_at_its_edges(name, arguments, expected):
    assert function(name)(*arguments) == expected


def test_bits_move_into_the_sign():
    assert move_bits(0b110, 1, 2, 5, 34) == wrap(0b11 << 34 | 5)


@pytest.mark.parametrize("name", ["TAN", "ASIN", "ACOS", "SINH", "COSH", "TANH"])
@pytest.mark.parametrize("text", ["-1", "1E-30", "0.3"])
def test_a_double_function_agrees_with_the_hosts(name, text):
    numerator, denominator = double_ratio(function(f"D{name}")(parse_double(text)))
    expected = getattr(math, name.lower())(float(text))
    assert numerator / denominator == pytest.approx(expected, rel=1e-15, abs=0)
