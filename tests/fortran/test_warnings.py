"""Source that is legal, but is not read as its author meant."""

import pytest

from pyadvent.fortran.check import Source, check
from pyadvent.machine.faults import Fault
from pyadvent.programs import catalogue
from tests.fortran.sources import checked, refusal, run


def warnings_of(*lines):
    program = check([Source("t.for", "\n".join([*lines, "      END"]))])
    return [(d.line, d.column, d.message) for d in program.diagnostics]


STOCK = "   10 FORMAT(56H STOCK LIST"
REST = "     1,5HPAGE ,I2/1H ,22HNUMBER OF BOXES IN ALL,5X,8HIN STORE,I4)"


def test_a_counted_literal_that_lost_the_blanks_of_its_card():
    ((line, column, message),) = warnings_of(STOCK, REST)
    assert (line, column) == (1, 14)
    assert message.startswith("line 1 ends before column 72, so this literal takes more of the")
    assert warnings_of(STOCK.ljust(72), REST) == []


def test_that_warning_explains_the_error_that_follows():
    text = "   10 FORMAT(63H STOCK LIST\n     1PAGE NO,I4)\n      END\n"
    assert "line 1 ends before column 72" in str(refusal(text))


@pytest.mark.parametrize(
    "lines",
    [
        ("      CALL OFILE(1,3HABC", "     1)"),
        ("   10 FORMAT(' ONE", "     1 TWO')"),
        ("      K=5HAB",),
        ("   10 FORMAT(60H".ljust(72, "X"), "     1XXXX)"),
    ],
)
def test_literals_that_end_where_they_would_on_a_card(lines):
    assert warnings_of(*lines) == []


@pytest.mark.parametrize(
    "line",
    [
        "DO 10 I=1,3",
        "do10i = 1, n ! each",
        "CALL INIT",
        "CALL SPEAK(1,'A B')",
        "CONTINUE",
        "COMMON /B/ X,Y",
        "COMMON X",
        "DIMENSION A(5)",
        "DOUBLE PRECISION X",
        "COMPLEX Z,W",
        "DATA K/1/",
        "CLOSE(UNIT=1)",
        "DECODE(5,1,A) K",
        "DEFINE FILE 1(9,5,U,K)",
        "COUNT = COUNT + 1",
        "D(I)=0.",
    ],
)
def test_a_statement_in_column_1_is_a_comment(line):
    ((number, column, message),) = warnings_of("      X=1", line)
    assert (number, column) == (2, 1)
    assert message.startswith(f"{line[0]} in column 1 makes this line a comment")


@pytest.mark.parametrize(
    "line",
    [
        "C     DO 10 I=1,3",
        "C\tX=1",
        "D     TYPE 10,X",
        "CALL THE ROUTINE THAT PRINTS",
        "CONTINUE WITH THE NEXT ONE",
        "COMMON VARIABLES",
        "COMMON BLOCKS",
        "COMMON BLOCKS, IN ORDER OF SIZE",
        "DIMENSION ARRAYS",
        "DOUBLE PRECISION SUMS",
        "CALL SPEAK (SEE BELOW)",
        "CLOSE (BUT KEEP) THE FILE",
        "COMMENT: X=1",
        "DATA FOR THE CAVE AND/OR THE MAZE",
        "C=========",
        "C=*=*=*=",
        "C = SPEED OF LIGHT",
        "DO NOT CHANGE THIS, X=1",
    ],
)
def test_a_comment_in_words_is_not_taken_for_a_statement(line):
    assert warnings_of(line) == []


@pytest.mark.parametrize(
    ("declarations", "kind"),
    [
        ("INTEGER*2 H(2)", "INTEGER*2"),
        ("LOGICAL*1 H(4)", "LOGICAL*1"),
        ("INTEGER H(2)*2", "INTEGER*2"),
        ("IMPLICIT INTEGER*2 (H)|DIMENSION H(2)", "INTEGER*2"),
        ("IMPLICIT INTEGER*2 (H)|INTEGER H(2)", None),
        ("INTEGER*2 H*4(2),J", None),
    ],
)
def test_part_of_a_word_in_an_equivalence(declarations, kind):
    found = checked(f"EQUIVALENCE(W,H(1))|{declarations}").diagnostics
    expected = [f"H is {kind}"] if kind else []
    assert [d.message.partition(", but takes whole words")[0] for d in found] == expected


def test_too_many_arguments_for_the_library_are_ignored():
    program = "CALL IFILE(20,'DATA','TXT')|READ(20,*)K|TYPE *,K"
    (warning,) = checked(program).warnings
    assert (
        "IFILE takes 2 arguments, but is given 3: those that are left over are ignored" in warning
    )
    assert run(program, {"DATA.DAT": b"7"}).devices.teletype.take().split() == ["7"]
    assert "RAN takes 1 argument, but is given 2" in checked("X=RAN(I,J)").warnings[0]
    assert run("TYPE *,RAN(I,J)").devices.teletype.take().split() == ["0.1948187"]


@pytest.mark.parametrize("call", ["IFILE(20)", "DEFINE(1,2)", "DATE"])
def test_too_few_are_an_error_only_when_the_call_is_reached(call):
    (warning,) = checked(f"CALL {call}").warnings
    assert "this call will be an error if it is reached" in warning
    run(f"IF(N.NE.0)CALL {call}")
    with pytest.raises(Fault, match=call.partition("(")[0]):
        run(f"CALL {call}")


@pytest.mark.parametrize("entry", catalogue.entries(), ids=lambda entry: entry.name)
def test_the_catalogue_draws_none_of_these(entry):
    if entry.missing:
        pytest.skip(f"{entry.name} has not been imported")
    signs = ("in column 1", "on a card", "whole words", "does not support", "belongs in OPEN")
    warnings = catalogue.load(entry.name).image.warnings
    assert [warning for warning in warnings if any(sign in warning for sign in signs)] == []
