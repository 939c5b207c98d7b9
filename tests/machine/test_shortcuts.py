"""A format's shortcut prints what obeying the format would."""

from random import Random

import pytest

from pyadvent.errors import Error
from pyadvent.machine.formats import parse_format
from pyadvent.machine.io.shortcuts import shortcut_for
from pyadvent.machine.words import pack
from pyadvent.rules import DEFAULT, TABLE
from tests.machine.rig import TYPE, Rig

LITERALS = ["' '", "'0'", "'1'", "'+'", "'-'", "' AB '", "1X", "3X", "/", "2/", "3H \a*", "''''"]
ENDINGS = ["", "3A5", "14A5", "A", "2A", "4A1", "2A3", "2A7", "I3", "A5,'.'", "A5,$", "$", "T1,A5"]


def some_text(chance):
    return "".join(chance.choices("AB  *+01\0\a\n\f\t", k=chance.randrange(18)))


def some_runs(chance, rules):
    runs = []
    for _ in range(chance.choice((0, 1, 1, 1, 1, 2))):
        kind = chance.choice("IIIRDA" if rules.accepts_fortran_77 else "IIIRD")
        words = [some_text(chance)] if kind == "A" else pack(some_text(chance))
        runs.append((kind, words * (2 if kind == "D" else chance.choice((0, 1, 1, 1, 2)))))
    return runs


def outcome(rig, unit, format, runs):
    charged = []
    rig.io.charge = charged.append
    try:
        rig.io.write(unit, format, runs)
    except Error as error:
        return str(error)
    return rig.teletype.take(), rig.teletype.snapshot(), charged


@pytest.mark.parametrize("rules", TABLE.values(), ids=TABLE)
def test_a_statement_prints_what_the_same_format_in_an_array_does(rules):
    chance = Random(rules.name)
    formats = [
        f"({','.join([*chance.choices(LITERALS, k=chance.randrange(4)), ending])})"
        for ending in ENDINGS * 12
    ]
    formats += [f"({slashes}/,' ',14A5)" for slashes in range(30, 60)]  # these begin to cost effort
    quick, plain = Rig(formats=formats, rules=rules), Rig(rules=rules)
    for _ in range(2000):
        index, unit = chance.randrange(len(formats)), chance.choice((TYPE, 6))
        runs = some_runs(chance, rules)
        expected = outcome(plain, unit, formats[index], runs)
        assert outcome(quick, unit, index, runs) == expected, (formats[index], runs)


def test_the_usual_formats_of_games_have_shortcuts():
    def shortcut(text):
        return shortcut_for(parse_format(text), DEFAULT)

    assert shortcut("(/' YOU CALL: ',14A5)").line([("I", pack("HELLO"))]) == "\nYOU CALL: HELLO\n"
    assert shortcut("(1X,A)").line([("A", ["Taken. "])]) == "Taken.\n"
    assert shortcut("()").without_items == "\n"


def test_a_literal_that_has_been_read_into_is_printed_as_it_now_is():
    rig = Rig(formats=["(4H OLD)"], typed=[" NEW"])
    before = rig.snapshot()
    assert rig.type(0) == "OLD\n"
    rig.read(5, 0, "")
    assert rig.type(0) == "NEW\n"
    rig.restore(before)
    assert rig.type(0) == "OLD\n"
