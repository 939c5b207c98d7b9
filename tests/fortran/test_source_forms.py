"""A program means the same however it was punched, typed or saved."""

import pytest

from pyadvent.fortran.check import Source, check
from pyadvent.machine.words import pack
from pyadvent.programs.folder import decode
from tests.fortran.sources import checked, peek, refusal, source

CARDS = [
    "C A COMMENT",
    "      DIMENSION L(3)",
    "      DATA L/1,",
    "     1 2HAB,'X;Y!'/",
    "",
    "   10 IF(L(1).EQ.1)GOTO 20",
    "   20 END",
]
TABS = ["C A COMMENT", "\tDIMENSION L(3)", *CARDS[2:3], "\t1\t2HAB,'X;Y!'/", *CARDS[4:6], "20\tEND"]
CLEAN = "\n".join(CARDS) + "\n"
FORMS = {
    "tabs": "\n".join(TABS),
    "lower case": CLEAN.lower().replace("hab", "hAB").replace("x;y", "X;Y"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "BOM": "\ufeff" + CLEAN,
    "NULs": CLEAN.replace("\n", "\n\0\0"),
    "form feeds": CLEAN.replace("\n", "\n\f"),
    "control-Z": CLEAN + "\x1a",
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "card numbers": "".join(f"{line:72}ADV{n:05}\n" for n, line in enumerate(CARDS)),
    "sequence numbers": "".join(f"{n + 1:03}00\t{line}\n" for n, line in enumerate(TABS)),
    "remarks": CLEAN.replace("1,\n", "1, ! DON'T\n").replace("\n\n", "\n   ! NOTE\n"),
    "zero in column 6": CLEAN.replace("   10 ", "1 0  0"),
    "blanks": CLEAN.replace("GOTO 20", "G O T O 2 0").replace("DIMENSION L", "DIMENSIONL"),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_form_changes_nothing(form):
    program = check([Source("t", FORMS[form])])
    assert [peek(program, f"L({n})") for n in (1, 2, 3)] == [1, *pack("AB"), *pack("X;Y!")]
    assert [(s.label, s.location.line) for s in program.main.statements] == [(10, 6), (20, 7)]
    assert program.warnings == []


@pytest.mark.parametrize("mark", "CcDd$*/!")
def test_comment_marks(mark):
    assert len(check([Source("t", f"{mark}\tX=\n\tEND\n")]).main.statements) == 1


def test_a_continued_literal_is_not_padded():
    program = check([Source("t", "\tDATA I/'AB\n\t1cd'/\n\tEND\n")])
    assert peek(program, "I") == pack("ABcd")[0]


def test_a_hollerith_keeps_the_blanks_that_an_editor_trimmed():
    (statement, _) = check([Source("t", "\tI=3HA\n\tEND\n")]).main.statements
    assert statement.action.value.words == tuple(pack("A"))


def test_semicolons_part_statements_and_the_label_goes_to_the_first():
    assert [s.label for s in checked("5 I=1;J=2;").main.statements] == [5, None, None]


def test_a_format_is_kept_as_written_but_for_remarks():
    text = "1\tFORMAT(3H;!', ! NOTE\n\t1'a''b',1X2H)')\n\tEND\n"
    assert check([Source("t", text)]).formats == ["(3H;!',       'a''b',1X2H)')"]


def test_text_past_column_72_is_dropped_with_a_warning():
    program = check([Source("t", "      I=" + " " * 62 + "1234\n      END\n")])
    assert program.main.statements[0].action.value.words == (12,)
    assert program.warnings[0].startswith("t:1:73: warning: text past column 72 is ignored")


@pytest.mark.parametrize("margin", ["     1\t", "\t1\t", "     1 \t"])
def test_a_tab_after_a_continuation_mark_goes_to_column_9(margin):
    program = check([Source("t", f"\tI=\n{margin}{'1234':>66}\n\tEND\n")])
    assert program.main.statements[0].action.value.words == (12,)


@pytest.mark.parametrize(
    "text",
    [
        'program hello\n  print *, "Hello"\nend program hello\n',
        "program p\n" + "      x = 1\n" * 9 + "      real :: y\n      end\n",
    ],
)
def test_free_form_gets_one_error(text):
    (error,) = refusal(text).diagnostics
    assert error.message.startswith("free-form source is Fortran 90, but pyadvent runs FORTRAN IV")


def test_a_file_that_is_not_text_is_not_called_free_form():
    (error,) = refusal("\x1b[1m\tX=1\n" * 5).diagnostics
    assert error.message == "expected a label, found the character U+001B"


def test_one_line_out_of_place_gets_one_error():
    (error,) = refusal("\tGOTO 10\n\tX=1\n10 END\n").diagnostics
    assert (error.line, error.column) == (3, 4)
    assert error.message.startswith("columns 1-5 are for a label")


@pytest.mark.parametrize(
    ("text", "problem"),
    [("     1X=1\n\tEND\n", "has no statement to continue"), ("\tEND\n1    1X\n", "cannot have a")],
)
def test_a_stray_continuation_mark(text, problem):
    assert problem in refusal(text).diagnostics[0].message


def test_include_serves_each_unit_and_keeps_its_own_lines():
    shared = "\tPARAMETER N=2\n\tCOMMON L(N)\n\tL(1)=N\n"
    program = checked(
        "INCLUDE 'Defs/NOLIST'|END|SUBROUTINE S|INCLUDE 'DEFS.FOR'", **{"defs.for": shared}
    )
    first, second = program.units
    assert first.variables["L"] == second.variables["L"]
    assert second.statements[0].action.value.words == (2,)
    assert second.statements[0].location[:3] == ("S", "defs.for", 3)


def test_an_error_in_an_include_is_reported_once():
    text = source("INCLUDE 'A'|END|SUBROUTINE S|INCLUDE 'A'")
    assert [d.file for d in refusal(text, {"A": "\tX=\n"}).diagnostics] == ["A"]


@pytest.mark.parametrize(
    ("includes", "message"),
    [({}, "there is no file A to include"), ({"A": "\tINCLUDE 'A'"}, "A includes itself")],
)
def test_an_include_that_cannot_be_read(includes, message):
    assert [d.message for d in refusal(source("INCLUDE 'A'"), includes).diagnostics] == [message]


@pytest.mark.parametrize("fifth", [b"0 ", b"\xb0\xa0"])
def test_an_editors_pages_are_read_with_or_without_their_marking_bit(fifth):
    number, mark = b"0010" + fifth[:1] + b"\t", b"    " + fifth[1:] + b"\r\r\f\0\0"
    data = number + b"\tI=1\r\n" + mark + number + b"1\tEND\r\n\x1a\r\n"
    statements = check([Source("t.for", decode(data))]).main.statements
    assert [(each.label, each.location.line) for each in statements] == [(None, 1), (1, 2)]


def test_a_mark_far_from_the_statement_is_no_lost_text():
    assert not check([Source("t.for", f"{'      I=1':72}***\n      END\n")]).warnings


def test_include_passes_over_a_device_and_a_directory():
    assert "K" in checked("INCLUDE 'DSK:COM[10,7]/NOLIST'", **{"com.for": "\tK=1"}).main.variables


def test_a_file_that_is_not_text_is_called_so():
    (error,) = refusal(decode("\tEND\n".encode("utf-16"))).diagnostics
    assert "not ASCII or UTF-8 text" in error.message


def test_a_line_that_is_added_to_a_numbered_file_is_the_one_error():
    lines = [f"{n:05}\t{n}\tK=K+1\n" for n in range(1, 20)]
    lines.insert(4, "\tK=0\n")
    (error,) = refusal("".join(lines) + "00020\t\tEND\n").diagnostics
    assert error.line == 5
    assert "needs a sequence number" in error.message
