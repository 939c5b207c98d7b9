"""List-directed and NAMELIST transfers."""

import pytest

from pyadvent.machine.faults import Fault
from pyadvent.machine.io.statements import DONE, END, ERROR, WAIT
from pyadvent.machine.words import pack
from pyadvent.rules import DEFAULT, F40, named
from tests.machine.rig import ACCEPT, TYPE, Rig, double, words_of

MEMBERS = (
    ("N", "I", 0, ()),
    ("A", "R", 1, ((0, 1), (1, 2))),
    ("OK", "L", 5, ()),
    ("Z", "C", 6, ()),
    ("D", "D", 8, ()),
    ("NAME", "I", 10, ((1, 2),)),
)


def test_list_directed_output():
    text = Rig().type("*", ("A", ["SUM="]), 12, 12, ("R", words_of(1.5, 1.5, 1e-5)), True, 1 + 2j)
    assert text == "SUM=12, 12, 2*1.500000, 1.0000000E-05, T,\n(1.000000,2.000000)\n"


def test_a_list_keeps_to_the_width_of_its_records():
    rig = Rig()
    rig.open(unit=1, recordsize=20)
    rig.write(1, "*", 1, 2, 3, ("A", ["X" * 30]))
    assert rig.disk.written["FOR01.DAT"].decode().split("\n") == [
        " 1, 2,".ljust(20),
        " 3" + "X" * 18,
        (" " + "X" * 12).ljust(20),
        "",
    ]


def test_earlier_rules_list_in_fixed_fields():
    rig = Rig(rules=named("f66-2"))
    rig.memory[:2] = words_of(3, 1.5)
    rig.io.write_namelist(TYPE, "IN", MEMBERS[:2])
    assert rig.teletype.take() == "$IN\nN=3, A=1.500000, 3*0.0000000E+00,\n$END\n"
    text = rig.type("*", ("T", pack("SUM =")), 12, 1.5, True, 1e-5, 1 + 2j, double("-1D-9"))
    assert text.splitlines() == [
        "SUM =             12   1.500000     T  1.0000000E-05 (1.000000,2.000000)",
        "  -1.00000000000000000E-09",
    ]


@pytest.mark.parametrize(
    ("typed", "kinds", "values"),
    [
        (["1 2 , 3"], "III", [1, 2, 3]),
        (["1,", "", "2", ",3"], "III", [1, 2, 3]),
        ([",1,,2*,3"], "IIIIII", [0, 1, 0, 0, 0, 3]),
        (["2*7 / 8"], "IRI", [7, 7.0, 0]),
        (['-2.9 1E2 "17'], "III", [-2, 100, 15]),
        ([".true. F (1, -2) 0.1"], "LLCD", [True, False, 1 - 2j, double("0.1")]),
        (["'IT''S, OK/' 5"], "III", ["IT'S, OK/", 5]),
    ],
)
def test_list_directed_input(typed, kinds, values):
    assert Rig(typed=typed).read(ACCEPT, "*", kinds) == words_of(*values)


@pytest.mark.parametrize("line", ["X", "-", "'OPEN", "0*1", "1E20", "(1,2)"])
def test_bad_list_directed_input(line):
    assert Rig(typed=[line]).read(ACCEPT, "*", "I", catches=True) == ERROR


def test_a_list_directed_read_waits_for_more():
    rig = Rig(typed=["1 2"])
    rig.io.begin_read(ACCEPT, "*", False, False)
    assert rig.io.read("I", rig.memory, 0, 3) == WAIT
    rig = rig.moved()
    rig.teletype.type_line("3 4")
    assert (rig.io.read("I", rig.memory, 0, 3), rig.io.end_read()) == (DONE, DONE)
    assert rig.memory[:4] == [1, 2, 3, 0]


def test_a_namelist_is_read_across_lines_and_waits():
    rig = Rig(typed=[" $OTHER N=9 $", " $in n=3, a(1,1)=2*1.5,"])
    assert rig.io.read_namelist(ACCEPT, "IN", MEMBERS, False, False) == WAIT
    rig = rig.moved()
    rig.teletype.type_line(" 4 OK = T NAME='A $ B=1' $END")
    assert rig.io.read_namelist(ACCEPT, "IN", MEMBERS, False, False) == DONE
    assert rig.memory[:12] == words_of(3, 0.0, 1.5, 1.5, 4.0, True, 0j, 0j, "A $ B=1")


@pytest.mark.parametrize(
    ("rules", "start"),
    [
        (DEFAULT, "N= 3, A= 3*1.500000, 1.0000000E+20, OK= T, Z="),
        (F40, "N=              3,A=3*   1.500000    ,  1.0000000E+20,OK= T,\n"),
    ],
)
def test_a_namelist_reads_what_it_wrote(rules, start):
    rig = Rig(rules=rules)
    rig.memory[:12] = words = words_of(3, 1.5, 1.5, 1.5, 1e20, True, 1 - 2j, double(".1"), 4, 5)
    rig.io.write_namelist(TYPE, "IN", MEMBERS)
    assert rig.teletype.take().startswith("$IN\n" + start)
    rig.io.write_namelist(1, "IN", MEMBERS)
    rig = Rig(rig.disk.written, rules=rules)
    assert rig.io.read_namelist(1, "IN", MEMBERS, True, False) == DONE
    assert rig.memory[:12] == words
    assert rig.io.read_namelist(1, "IN", MEMBERS, True, False) == END


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Q=1", "a variable of IN"),
        ("1", "NAME="),
        ("N=1,2", "no more values"),
        ("A=999999999*1", "no more values"),
        ("A(2,1)=1", "a subscript from 0 to 1"),
        ("N(1)=1", "0 subscripts"),
    ],
)
def test_bad_namelist_input(text, reason):
    with pytest.raises(Fault, match=reason):
        Rig(typed=[f" $IN {text} $"]).io.read_namelist(ACCEPT, "IN", MEMBERS, False, False)


def test_a_namelist_cannot_fill_an_array_over_and_over():
    rig = Rig(typed=[" $IN " + "A=999*1 " * 1100 + "$"])
    with pytest.raises(Fault, match="at most 1,048,576 words"):
        rig.io.read_namelist(ACCEPT, "IN", [("A", "I", 0, [(1, 999)])], False, False)
