import random

import pytest

from pyadvent.errors import Error
from pyadvent.inspector.readings import Readings, Use, describe, parse_word, read_word
from pyadvent.machine.reals import parse_double, parse_real, to_float, to_word
from pyadvent.machine.variables import Type
from pyadvent.machine.words import LARGEST, SMALLEST, pack_word, wrap

XYZZY = wrap(0o542633255262)


def test_xyzzy_in_every_form():
    assert read_word(XYZZY)._replace(real="") == Readings(
        bits="101100010110011011010101101010110010",
        text="XYZZY",
        octal="542633255262",
        decimal="-21098571086",
        halves="542633,,255262",
        sixbit="L6;5JR",
        real="",
    )


def test_every_reading_can_be_written_back():
    chance = random.Random(36)
    for word in [0, -1, 1, LARGEST, SMALLEST, *(wrap(chance.getrandbits(36)) for _ in range(500))]:
        readings = read_word(word)
        for form in ("bits", "octal", "decimal", "halves", "sixbit"):
            assert parse_word(getattr(readings, form), form) == word
        assert parse_word(readings.text, "text") == word & ~1
        normal = to_word(to_float(word))
        assert parse_word(read_word(normal).real, "real") == normal


@pytest.mark.parametrize(
    ("text", "form", "word"),
    [
        (' "17 ', "octal", 15),
        ("-17", "octal", -15),
        ("777 777 777 777", "octal", -1),
        ("-1,,0", "halves", -(1 << 18)),
        (",,5", "halves", 5),
        ("no", "text", pack_word("no")),
        ("", "text", pack_word("")),
        ("a", "sixbit", wrap(0o41 << 30)),
        ("1", "real", 0o201400000000),
        ("+12", "decimal", 12),
    ],
)
def test_words_as_people_type_them(text, form, word):
    assert parse_word(text, form) == word


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("8", "octal"),
        ("1" * 13, "octal"),
        ("", "decimal"),
        (str(LARGEST + 1), "decimal"),
        ("\u0663", "decimal"),
        ("PLOVER", "text"),
        ("é", "text"),
        ("ß", "sixbit"),
        ("{", "sixbit"),
        ("12", "halves"),
        ("1E39", "real"),
        ("nan", "real"),
        ("2", "bits"),
        ("1", "hex"),
    ],
)
def test_what_is_no_word_is_refused(text, form):
    with pytest.raises(Error):
        parse_word(text, form)


@pytest.mark.parametrize(
    ("value", "kind", "shown"),
    [
        ([19], Type.INTEGER, "19"),
        ([-2], Type.INTEGER, "-2"),
        ([XYZZY], Type.INTEGER, "'XYZZY'"),
        ([XYZZY], Type.REAL, "'XYZZY'"),
        ([wrap(0o774000000000)], Type.INTEGER, '"774000000000'),
        ([-1], Type.LOGICAL, ".TRUE."),
        ([6], Type.LOGICAL, "6"),
        ([parse_real("0.1")], Type.REAL, "0.1"),
        (parse_double("-0.1D0"), Type.DOUBLE, "-0.1D0"),
        ([parse_real("1.5"), parse_real("-2")], Type.COMPLEX, "(1.5, -2.0)"),
    ],
)
def test_the_likeliest_reading(value, kind, shown):
    assert describe(value, kind, Use.ANY if kind.words == 1 else Use.NUMBER) == shown


def test_a_small_integer_read_as_a_real_is_short_enough_to_show_its_exponent():
    assert read_word(1106134).real == "2.421912306E-41"
