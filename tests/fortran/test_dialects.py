"""How a dialect is chosen, and what the dialects make of the same constants."""

import subprocess
import sys
from unittest import mock

import pytest

from pyadvent.fortran import check as checking
from pyadvent.fortran.choice import choose
from pyadvent.fortran.source import Source
from pyadvent.rules import DEFAULT, F40, F77, named
from tests.fortran.sources import checked, errors, peek, source

ONLY_77 = [
    ("CHARACTER*5 A", "CHARACTER", "CHARACTER"),
    ("IMPLICIT CHARACTER(C)", "CHARACTER", "CHARACTER"),
    ("IF(X.GT.1)THEN", "THEN", "IF ... THEN"),
    ("ELSE", "ELSE", "ELSE"),
    ("END IF", "END IF", "END IF"),
    ("DO I=1,2", "DO", "DO without a label"),
    ("DO WHILE(I.LT.2)", "DO WHILE", "DO WHILE"),
    ("DO 1 WHILE(I.LT.2)|1 STOP", "DO 1 WHILE", "DO WHILE"),
    ("END DO", "END DO", "END DO"),
    ("IMPLICIT NONE", "IMPLICIT NONE", "IMPLICIT NONE"),
    ("SAVE", "SAVE", "SAVE"),
    ("INTRINSIC SIN", "INTRINSIC", "INTRINSIC"),
    ("MY_VAR=1", "_", "'_' in a name"),
    ("X=A1$B", "$", "'$' in a name"),
    ("X='A'//'B'", "//", "joining text with //"),
    ("X=A(1:2)", ":", "a substring"),
    ("DATA I/'17'O/", "'17'O", "a constant in the form '17'O"),
    ("ASSIGN 1 TO I|1 FORMAT(I)", "1", "an ASSIGN of a FORMAT's label"),
    ("READ(1,*,IOSTAT=I)X", "IOSTAT", "IOSTAT="),
    ("END|SUBROUTINE S(A)|DIMENSION A(*)", "*", "* as a bound"),
]


def choice(statements, **includes):
    return choose([Source("t.for", source(statements))], includes)


@pytest.mark.parametrize(("statements", "caret", "feature"), ONLY_77)
def test_what_only_f77_has_chooses_it_or_names_it(statements, caret, feature):
    for rules in (DEFAULT, F40):
        assert errors(statements, rules) == [
            (caret, f"{feature} needs the dialect f77 (FORTRAN 77)")
        ]
    chosen = choice(statements)
    assert chosen.rules is F77
    assert chosen.reason.endswith(f" has {feature}")


def test_the_reason_has_the_line_even_in_an_included_file():
    assert choice("X=+|INCLUDE 'A'", A="C\n\tSAVE\n").reason == "A:2 has SAVE"


def test_a_feature_is_found_after_any_number_of_mistakes():
    assert choice("WHAT|" * 150 + "X=A(1:2)").rules is F77


@pytest.mark.parametrize(
    ("statements", "name"),
    [
        ("X=MAX(1,2)", "MAX"),
        ("CALL IDATE(I,J,K)|X=+", "IDATE"),
        ("EXTERNAL TAN|CALL S(TAN)", "TAN"),
    ],
)
def test_a_routine_that_only_its_library_has_chooses_f77(statements, name):
    chosen = choice(statements)
    assert chosen.rules is F77
    assert chosen.reason.endswith(f" has a call of the library's {name}")


@pytest.mark.parametrize("mistake", ["", "|X=+"])
@pytest.mark.parametrize(
    "statements",
    ["REAL COUNTER1(2),COUNTER2(2)", "X=CMPLX(1)", "END|SUBROUTINE S(A,N)|REAL A(N+1)"],
)
def test_f77_is_chosen_when_it_takes_an_error_away(statements, mistake):
    chosen = choice(statements + mistake)
    assert chosen.rules is F77
    assert chosen.reason.endswith(" does not compile as f66")


@pytest.mark.parametrize(
    "statements",
    [
        "CHARACTERS=1|ELSE=2|IF(L)THEN=3|TYPE 1|1 FORMAT('CHARACTER //')",
        "PARAMETER(N=2)|X=MAX0(1,2)|WRITE(*,'(I5)')N",
        "X=+",
        "X=LEN(3)",
        "X=1+:17",
        "CALL MAX",
        "X=TAN(1.)|END|FUNCTION TAN(X)",
        "X=TAN(1.)|REAL A(0/9)",
        "REAL A(0/9)|X=+",
        "INCLUDE 'ABSENT'",
    ],
)
def test_any_other_program_stays_f66(statements):
    assert choice(statements) == (DEFAULT, None)


def test_choosing_does_not_make_an_f66_program_be_read_twice():
    sources, includes = [Source("t.for", source("X=1"))], {}
    choose(sources, includes)
    with mock.patch.object(checking, "read", side_effect=checking.read) as read:
        first = checking.check(sources, includes)
        assert read.call_count == 0
        assert checking.check(sources, includes) is not first
        choose(sources, includes)
        checking.check(sources, {})
        assert read.call_count == 2


def test_an_f66_program_loads_nothing_of_f77():
    script = (
        "import sys; from pyadvent.fortran.choice import Source, choose;"
        "choose([Source('t', '\\tPARAMETER N=2*3\\n\\tEND')]); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert b"fortran.evaluate" in loaded
    assert b"fortran.f77" not in loaded


OLD = named("f66-2")
TENTH = (0o175631463146, 0o146314631463)


@pytest.mark.parametrize(
    ("statements", "text", "values"),
    [
        ("DATA X/9.0398534E4/", "X", {DEFAULT: 0o221541075043, F40: 0o221541075042}),
        ("DATA X/-9.0398534E4/", "X", {DEFAULT: -0o221541075043, F40: -0o221541075042}),
        ("PARAMETER(X=134217731)", "X", {DEFAULT: 0o234400000002, F40: 0o234400000001}),
        ("PARAMETER N=2**3**2", "N", {DEFAULT: 512, F40: 64}),
        ("PARAMETER N=2**40", "N", {OLD: 0, DEFAULT: 2**35 - 1}),
        ("DATA X/1/", "X", {DEFAULT: 0o201400000000, F40: 1}),
        ("DATA I/2.5/", "I", {DEFAULT: 2, F40: 0o202500000000}),
        ("REAL*8 D|DATA D/.1/", "D", {OLD: (TENTH[0], 0), DEFAULT: TENTH}),
        ("X=1", "-.1.EQ.-.1D0", {OLD: 0, DEFAULT: -1, F40: -1}),
        ("X=1", "DBLE(.1)", {DEFAULT: (TENTH[0], 0), F77: (TENTH[0], 0)}),
    ],
)
def test_constants_follow_the_rules(statements, text, values):
    assert {rules: peek(checked(statements, rules), text) for rules in values} == values
