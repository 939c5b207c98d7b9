"""What each mistake is told: the text under the caret, and the message."""

import pytest

from tests.fortran.sources import checked, errors, refusal, source

SYNTAX = [
    ("X=1+", "", "expected an expression, found the end of the statement"),
    ("X=(1+2", "", "expected ')', found the end of the statement"),
    ("X=1 2)", ")", "expected the end of the statement, found ')'"),
    ("CALL F(1,)", ")", "expected an expression, found ')'"),
    ("X(1=2", "X", "expected a ')' for each '(' in this statement"),
    ("GOTO", "", "expected a label, found the end of the statement"),
    ("CONTINUE X", "X", "expected the end of the statement, found 'X'"),
    ("DIMENSON A(5)", "DIMENSON A", "expected a keyword or an assignment: did you mean DIMENSION?"),
    ("ENDD", "ENDD", "expected a keyword or an assignment: did you mean END?"),
    ("DOUBLE X", "DOUBLE X", "expected a keyword or an assignment"),
    ("X='AB", "'AB", "this literal has no closing quote"),
    ("X=99HAB", "9", "this literal does not have the length that it gives"),
    ("X='é'", "é", "the PDP-10's 7-bit characters do not include 'é' (U+00E9)"),
    ("X=1@2", "@", "expected the end of the statement, found '@'"),
    ('I="18', '"18', "an octal number has only the digits 0 to 7"),
    (
        'I="1234567012345',
        '"1234567012345',
        "an octal number has at most 12 digits, as a word has 36 bits",
    ),
    ("I=34359738368", "34359738368", "too large for a word: the largest INTEGER is 34359738367"),
    ("X=1E39", "1E39", "too large for a word: the largest REAL is 1.7E38"),
    ("IF(I=1)STOP", "=", "expected ')' (to compare, write .EQ.), found '='"),
    ("IF(I.EQ.1)IF(J.EQ.1)STOP", "IF", "another logical IF cannot follow a logical IF"),
    ("IF(L)DO 1 I=1,2|1 CONTINUE", "DO", "DO cannot follow a logical IF"),
    ("IF(L)DATA I/1/", "DATA", "DATA cannot follow a logical IF"),
    ("I=J.ANDD.K", ".ANDD.", "expected the end of the statement, found '.ANDD.'"),
    ("TYPE 1 X|1 FORMAT(F)", "X", "expected ',', found 'X'"),
    ("1 FORMAT(I5,Y)", "Y", "expected a descriptor, such as I5, F8.2, A5 or 'TEXT', but found 'Y'"),
    ("FORMAT(I5)", "FORMAT", "a FORMAT needs a label, or nothing can use it"),
    ("READ(1,1,EOF=2)X|1 FORMAT(F)", "EOF", "expected END= or ERR=, found 'EOF'"),
    ("READ(1,*)X+1", "+", "expected the end of the statement, found '+'"),
    ("OPEN(FILE='A')", "(FILE='A')", "OPEN needs UNIT="),
    ("OPEN(UNIT=1,UNIT=2)", "UNIT", "UNIT= comes twice in this statement"),
    ("ASSIGN 1 I|1 STOP", "I", "expected TO, found 'I'"),
    ("PAUSE X", "X", "expected a number, or a literal in quotes, found 'X'"),
]
NAMES = [
    ("DIMENSION A(2)|X=A+1", "A", "A is an array, and needs a subscript here"),
    ("X=1|A(1)=2", "A", "A is not an array: no DIMENSION statement gives it bounds"),
    ("COMMON A|X=A(1)", "A", "A is not an array: no DIMENSION statement gives it bounds"),
    ("DIMENSION A(2,2)|X=A(1,1,1)", "A(1,1,1)", "A has 2 dimensions, but is given 3 subscripts"),
    ("DIMENSION A(2),A(3)", "A", "A already has bounds, at t.for:1"),
    ("DIMENSION A(0)", "0", "the bounds 1 to 0 leave no elements"),
    ("DIMENSION A(N)", "N", "N is not a PARAMETER, and only a dummy array has variable bounds"),
    ("DIMENSION A(N+1)", "N", "expected a constant, but N is not a PARAMETER"),
    ("INTEGER A|REAL A", "A", "A is already declared INTEGER"),
    ("REAL*16 A", "*16", "the length of REAL must be 4 or 8"),
    ("INTEGER A/1/", "/", "expected ',' (a first value goes in a DATA statement), found '/'"),
    ("IMPLICIT REAL(Z-A)", "Z-A", "a range of letters must run forwards"),
    ("COMMON A,A", "A", "A is already in COMMON"),
    ("PARAMETER N=1|N=2", "N", "N is a PARAMETER, and cannot be used as a variable"),
    ("PARAMETER N=1,N=2", "N", "N is already a PARAMETER"),
    ("PARAMETER N=1|COMMON N", "N", "N is a PARAMETER, and cannot be used as a variable"),
    ("F(X,X)=1", "X", "X comes twice in this statement"),
    ("F(X)=F(X)", "F", "F is not an array, and a statement function cannot call itself"),
    ("F(X)=X|Y=F(1,2)", "F(1,2)", "F takes 1 argument, not 2"),
    ("F(X)=X|CALL F", "F", "F is a statement function, and cannot be called"),
    ("X=SQRT(1.,2.)", "SQRT", "SQRT takes 1 argument, not 2"),
    ("I=MAX0(1)", "MAX0", "MAX0 takes 2 or more arguments, not 1"),
    ("DIMENSION A(2)|X=SQRT(A)", "SQRT", "SQRT takes a value, but A is a whole array"),
    (
        "COMPLEX C|IF(C.LT.1)STOP",
        ".LT.",
        "COMPLEX values have no order: only .EQ. and .NE. compare them",
    ),
    (
        "DOUBLE PRECISION D|I=D.AND.1",
        ".AND.",
        ".AND. works on one word, and a DOUBLE PRECISION has two",
    ),
    ("C=(1.,X)", "(1.,X", "a complex constant is two real numbers: use CMPLX for other parts"),
    ("X=S(1)|END|SUBROUTINE S(I)", "S", "S is a SUBROUTINE, and has no value: use CALL"),
    ("END|SUBROUTINE S|CALL S", "S", "S cannot call itself: FORTRAN has no recursion"),
    ("END|SUBROUTINE S|END|SUBROUTINE S", "S", "S is already defined, at t.for:2"),
    ("END|SUBROUTINE S(A,A)", "A", "A comes twice in this statement"),
    ("END|SUBROUTINE S(A,N)|COMMON A(N)", "A", "A is a dummy argument, and cannot be in COMMON"),
    (
        "END|SUBROUTINE S(A)|COMMON A|EXTERNAL A|CALL A",
        "A",
        "A is a dummy argument, and cannot be in COMMON",
    ),
    ("END|SUBROUTINE S(A)|COMMON A", "A", "A is a dummy argument, and cannot be in COMMON"),
    (
        "END|SUBROUTINE S(A)|DIMENSION A(N)",
        "N",
        "N is a bound, so it must be an argument or in COMMON",
    ),
    (
        "END|SUBROUTINE S(A,X)|DIMENSION A(X)",
        "X",
        "X is a bound, so it must be an INTEGER variable",
    ),
    (
        "END|FUNCTION F(X)|DIMENSION F(2)",
        "F",
        "F holds the function's value, and cannot be an array or an argument",
    ),
    ("END|SUBROUTINE S(A)|NAMELIST/N/A", "A", "the dummy A cannot be in a NAMELIST"),
    ("ENTRY E", "ENTRY", "ENTRY belongs in a SUBROUTINE or a FUNCTION"),
    (
        "X=1|SUBROUTINE S",
        "SUBROUTINE S",
        "expected the END of the main program before another unit begins",
    ),
    ("X=1|END|Y=2", "Y=2", "this begins a second main program; the first is at t.for:1"),
    ("SUBROUTINE S", "", "there is no main program: give the file that has it too"),
    ("END|BLOCK DATA|X=1", "X=1", "BLOCK DATA can hold only declarations and DATA"),
]
LABELS = [
    ("GOTO 10", "10", "no statement in this program unit has the label 10"),
    ("GOTO 123456", "123456", "a label has at most five digits"),
    ("1 X=1|1 X=2", "1", "label 1 is already used, on line 1"),
    ("0 X=1", "0", "a label cannot be 0"),
    ("GOTO 1|1 FORMAT(I)", "1", "label 1 is on a FORMAT, which cannot be executed"),
    ("TYPE 1|1 STOP", "1", "label 1, on line 2, is not on a FORMAT"),
    ("1 X=1|DO 1 I=1,2", "1", "a DO must end on a later statement, but 1 is on line 1"),
    (
        "DO 1 I=1,2|DO 2 J=1,2|1 CONTINUE|2 CONTINUE",
        "2",
        "this loop runs past label 1, where the loop round it ends",
    ),
    ("DO 1 I=1,2|1 DO 2 J=1,2|2 CONTINUE", "1", "a DO loop cannot end on DO"),
    ("DO 1 I=1,2,0|1 CONTINUE", "0", "a loop's step cannot be zero"),
    ("LOGICAL L|DO 1 L=1,2|1 CONTINUE", "L", "a loop's index must be INTEGER or REAL, not LOGICAL"),
    (
        "END|SUBROUTINE S|DO 1 I=1,2|ENTRY E|1 CONTINUE",
        "ENTRY",
        "ENTRY cannot stand inside a DO loop",
    ),
]
STORAGE = [
    ("COMMON/A/X/B/Y|EQUIVALENCE(X,Y)", "Y", "Y and X are in different COMMON blocks"),
    (
        "COMMON X|DIMENSION A(2)|EQUIVALENCE(X,A(2))",
        "A",
        "this would extend a COMMON block backwards, before its first word",
    ),
    ("DIMENSION A(2)|EQUIVALENCE(X,A(1)),(X,A(2))", "A", "A already lies elsewhere beside X"),
    ("EQUIVALENCE(X(1),Y)", "X", "X is not an array: no DIMENSION statement gives it bounds"),
    (
        "END|SUBROUTINE S(A)|EQUIVALENCE(A,B)",
        "A",
        "A is a dummy argument, and cannot be in an EQUIVALENCE",
    ),
    ("DIMENSION A(2)|DATA A(3)/1./", "A(3)", "A(3) is outside its array"),
    ("DIMENSION A(2)|DATA A(N)/1./", "A(N)", "expected a constant, found N"),
    ("REAL A(2)|K(N)=N|DATA A(K(1))/1./", "A(K(1))", "a constant cannot call a statement function"),
    ("DATA X/Y/", "Y", "expected a constant, found 'Y'"),
    ("DATA X/0*1/", "0", "a repeat count must be a whole number above 0"),
    ("END|SUBROUTINE S(A)|DATA A/1./", "A", "A is a dummy argument, and DATA cannot set it"),
]
LATER = [
    ("INTEGER, PARAMETER :: N=1", "::", "'::' is Fortran 90"),
    ('PRINT *,"HI"', '"', "text in double quotes is Fortran 90"),
    ("END PROGRAM|SUBROUTINE S", "END PROGRAM", "END with the unit's kind is Fortran 90"),
    ("REAL(KIND=8) X", "(KIND=8)", "a length or kind in parentheses is Fortran 90"),
    ("IF (I /= 1) STOP", "/=", "/= is Fortran 90"),
    ("BYTE B", "BYTE", "BYTE is VAX FORTRAN"),
    ("X=1+ &", "&", "continuing with & is Fortran 90"),
]
WARNINGS = [
    (
        "I=IACHAR(J)",
        "IACHAR is a function of Fortran 90, and is defined nowhere, "
        "so a call of it will be an error",
    ),
    ("CALL NOSUCH|CALL NOSUCH", "NOSUCH is defined nowhere, so a call of it will be an error"),
    ("X=A(1)", "A is neither an array nor a function, so a call of it will be an error"),
    (
        "CALL S(1)|END|SUBROUTINE S",
        "S takes 0 arguments (t.for:3), but is given 1: those that are left over are ignored",
    ),
    (
        "X=LOG(1.)",
        "a call of the library's LOG needs the dialect f77 (FORTRAN 77)",
    ),
    ("X=SQRT(4)", "SQRT takes REAL, but 4 is INTEGER: it is converted"),
    ("INTEGER RAN|I=RAN(0)", "RAN is REAL, but its bits are taken as INTEGER here: declare it"),
    (
        "X=F(1)|END|INTEGER FUNCTION F(I)",
        "F is INTEGER, but its bits are taken as REAL here: declare it",
    ),
    ("DO 1 I=1.5|1 STOP", "blanks mean nothing, so this assigns to DO1I: a loop needs a comma"),
    ("REAL X=1", "blanks mean nothing, so this assigns to REALX: DATA gives a first value"),
    ("COUNTER1=COUNTER2", "COUNTER2 and COUNTER1 are one name, as only six characters count"),
    ("DATA I,J/1/", "the values run out after 1 element"),
    ("DATA I/1,2/", "values are left over after 1 element"),
    ("DATA I/'ABCDEF'/", "the last literal is cut short, as a word holds five characters"),
]


@pytest.mark.parametrize(("statements", "caret", "message"), SYNTAX + NAMES + LABELS + STORAGE)
def test_a_mistake_gives_one_error(statements, caret, message):
    assert errors(statements) == [(caret, message)]


@pytest.mark.parametrize("statements", ["0 X=1|DO 0 I=1,2", "0 DO 0 I=1,2"])
def test_a_do_cannot_end_on_a_label_that_was_refused(statements):
    assert [message for _, message in errors(statements)] == [
        "a label cannot be 0",
        "no statement in this program unit has the label 0",
    ]


@pytest.mark.parametrize(("statements", "caret", "opening"), LATER)
def test_a_later_fortran_is_told_that_it_is_one(statements, caret, opening):
    ((found, message),) = errors(statements)
    assert found == caret
    assert message.startswith(f"{opening}, but pyadvent runs FORTRAN IV")


@pytest.mark.parametrize(("statements", "message"), WARNINGS)
def test_a_doubtful_statement_gives_one_warning(statements, message):
    (warning,) = checked(statements).warnings
    assert warning.splitlines()[0].partition(": warning: ")[2] == message


def test_an_error_is_drawn_with_its_line_and_a_caret():
    text = "C FIRST\n10\tX = (1 +\n\t1\t2 .ANDD. 3)\n\tEND\n"
    assert str(refusal(text)) == (
        "t.for:3:6: error: expected ')', found '.ANDD.'\n"
        "    3 |         1       2 .ANDD. 3)\n"
        "      |                   ^~~~~~"
    )


def test_every_stage_reports_in_one_run_and_in_source_order():
    text = source("DATA K(9)/1/|X=+|EQUIVALENCE(A(1),B)|GOTO 5|DIMENSION K(2)|WHAT|1 FORMAT(")
    assert [d.line for d in refusal(text).diagnostics] == [1, 2, 3, 4, 6, 7]


@pytest.mark.parametrize(
    "statements",
    [
        "DIMENSION A(2,-)|DATA A/4*1./|A(2,2)=A(1,1)",
        "F(X)=X+|Y=F(1.)",
        "CHARACTER A*5,LINE(3)*7|X=1|LINE(1)='A'|1 TYPE *,LINE(2)|GOTO 1",
        "DIMENSION A(2) B(3)|X=1|B(1)=A(1)",
        "GOTO 1|1 X=+",
        "DO 1 I=1,2|1 WHAT",
        "END|SUBROUTNE S|X=1",
    ],
)
def test_one_mistake_brings_no_others(statements):
    assert len(refusal(source(statements)).diagnostics) == 1


def test_a_missing_end_is_an_error():
    assert "t.for:1:5: error: expected the END of the main program" in str(refusal("\tX=1\n"))


def test_a_file_without_statements_is_an_error():
    assert str(refusal("C NOTHING\n")) == "t.for: error: there are no FORTRAN statements"


def test_a_curly_quote_is_named():
    assert errors("X=\u2018A\u2019") == [
        ("\u2018", "expected an expression, found '\u2018' (U+2018)")
    ]


def test_source_text_cannot_drive_a_terminal():
    assert "\x1b" not in str(refusal("\tX=\x1b[2J\n\tEND\n"))
    statement = checked("PAUSE '\x1b[2J'").main.statements[0]
    assert statement.action.text == "?[2J"
    assert statement.location.text == "\tPAUSE '?[2J'"
