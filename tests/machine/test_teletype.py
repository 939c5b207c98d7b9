import pytest

from pyadvent.errors import Error
from pyadvent.machine.io.statements import DONE, END, WAIT
from pyadvent.machine.words import pack
from tests.machine.rig import ACCEPT, TYPE, Rig

PROMPT = "TYPE G TO CONTINUE,X TO EXIT.\n\n"


@pytest.mark.parametrize(
    ("formats", "paper"),
    [
        (["(' A  ')", "('XB')"], "A\nB\n"),
        (["('0A')", "('-B')", "('1C')"], "\nA\n\n\nB\n\nC\n"),
        (["(/)"], "\n\n"),
        (["(' A ',$)"], "A "),
        (["(' A',$)", "('+B',$)", "('+C')"], "ABC\n"),
        (["(' A',$)", "(' B',$)", "('0C')", "('0D')"], "ABC\n\nD\n"),
        (["(' A')", "('+')", "('+B')"], "A\nB\n"),
    ],
)
def test_carriage_control(formats, paper):
    rig = Rig()
    assert "".join(rig.type(format) for format in formats) == paper
    rig = Rig()
    for format in formats:
        rig.write(TYPE, format)
    assert rig.teletype.pending == len(paper)
    assert rig.teletype.take() == paper


@pytest.mark.parametrize("unit", [-1, -3, 3, 4, 5, 6])
def test_units_that_are_the_teletype(unit):
    rig = Rig()
    rig.write(unit, "(' A')")
    assert rig.teletype.take() == "A\n"


def test_control_characters_do_not_reach_the_paper():
    controls = "".join(map(chr, [*range(32), 127]))
    assert Rig().type("(1X,7A5)", controls + "A") == " \t\n\n\nA\n"


def test_a_typed_line_is_folded_and_ends_a_prompt():
    rig = Rig(typed=["xyzzy"])
    assert rig.type("(' ? ',$)") == "? "
    assert rig.read(ACCEPT, "(A5)", "I") == pack("XYZZY")
    assert rig.type("(' OK')") == "OK\n"


@pytest.mark.parametrize("line", ["caf\xe9", "A" * 32768], ids=["accent", "long"])
def test_lines_that_cannot_be_typed(line):
    with pytest.raises(Error):
        Rig(typed=[line])


def test_paper_that_nobody_takes_is_bounded():
    rig = Rig()
    with pytest.raises(Error, match="in one burst"):
        for _ in range(600):
            rig.write(TYPE, "(I32767)", 1)


def test_pause_prompts_once_for_each_reply():
    rig = Rig()
    assert [rig.io.pause("HI"), rig.io.pause("HI")] == [WAIT, WAIT]
    assert rig.teletype.take() == "HI\n" + PROMPT
    rig = rig.moved()
    rig.teletype.type_line("what")
    assert (rig.io.pause("HI"), rig.teletype.take()) == (WAIT, PROMPT)
    rig.teletype.type_line("go")
    assert (rig.io.pause("HI"), rig.teletype.take()) == (DONE, "")
    rig.teletype.type_line("x")
    assert (rig.io.pause(""), rig.teletype.take()) == (END, "PAUSE\n" + PROMPT)


def test_stop_ends_the_line_and_speaks_in_notices():
    rig = Rig()
    rig.write(TYPE, "(' A',$)")
    rig.io.stop("DONE\x1b")
    assert (rig.teletype.take(), rig.notices.take()) == ("A\n", ["STOP DONE", "EXIT"])
