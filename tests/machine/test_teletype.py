import pytest

from pyadvent.errors import Error
from pyadvent.machine.carriage import Overprinter, has_carriage_control, printed, without_marks
from pyadvent.machine.io.statements import DONE, END, WAIT
from pyadvent.machine.words import pack
from pyadvent.rules import F40, named
from tests.machine.rig import ACCEPT, TYPE, Rig

PROMPT = "TYPE G TO CONTINUE,X TO EXIT.\n\n"


@pytest.mark.parametrize(
    ("formats", "paper"),
    [
        (["(' A  ')", "('XB')"], "A\nB\n"),
        (["('0A')", "('-B')", "('1C')"], "\nA\n\n\nB\n\f\nC\n"),
        (["(/)"], "\n\n"),
        (["(' A ',$)"], "A "),
        (["(' A',$)", "('+B',$)", "('+C')"], "ABC\n"),
        (["(' A',$)", "(' B',$)", "('0C')", "('0D')"], "ABC\n\nD\n"),
        (["(' A')", "('+')", "('+B')", "('+C')"], "A\n\rB\n\rC\n"),
        (["('+A')"], "A\n"),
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
    rig = Rig(rules=named("f66-2"))
    assert "".join(rig.type(format) for format in formats) == without_marks(paper)


def test_nothing_is_printed_over_a_typed_line():
    rig = Rig(typed=["1"])
    rig.type("(' A')")
    assert rig.moved().type("('+B')") == "\rB\n"
    rig.read(ACCEPT, "(I1)", "I")
    assert rig.moved().type("('+B')") == "B\n"


@pytest.mark.parametrize(
    ("record", "paper"), [("+C", "C\n"), (" C", "\n   C\n"), ("0C", "\n\n   C\n"), (" ", "\n\n")]
)
def test_f40_feeds_a_line_after_a_prompt_without_returning_the_carriage(record, paper):
    rig = Rig(rules=F40)
    assert rig.type("(' A?',$)") + rig.type("('+B',$)") == "A?B"
    assert rig.moved().type(f"('{record}')") == paper


def test_a_pipe_gets_a_bare_carriage_return_however_the_text_is_cut():
    text = "A\n\r_\n\f\nB\n"
    for cut in range(len(text)):
        pipe = Overprinter()
        assert pipe.feed(text[:cut]) + pipe.feed(text[cut:]) + pipe.flush() == "A\r_\n\f\nB\n"


def test_a_file_as_printed():
    data = b"\xef\xbb\xbf1TITLE\r\n+_____\r\n\r\n0A\x1b\r\n B"
    assert printed(data) == "\f\nTITLE\n\r_____\n\n\nA\nB\n"
    assert has_carriage_control(data)
    assert printed(b"") == ""
    assert printed(b" A\r0B\r") == "A\n\nB\n"
    assert not has_carriage_control(b"") and not has_carriage_control(b" A\nB\n")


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
