"""What each mistake in FORTRAN 77 is told: the text under the caret, and the message."""

import pytest

from pyadvent.fortran import limits
from pyadvent.rules import F77
from tests.fortran.sources import checked, errors, refusal, source

BLOCKS = [
    ("IF(L)THEN", "IF", "this IF has no END IF"),
    ("IF(L)THEN|ELSE|X=1", "IF", "this IF has no END IF"),
    ("DO I=1,2", "DO", "this DO has no END DO"),
    ("ELSE|X=1|END IF", "ELSE", "this ELSE has no IF ... THEN"),
    ("ELSE IF(L)THEN", "ELSE IF", "this ELSE IF has no IF ... THEN"),
    ("END IF", "END IF", "this END IF has no IF ... THEN"),
    ("END DO", "END DO", "this END DO has no DO"),
    (
        "IF(L)THEN|ELSE|ELSE|END IF",
        "ELSE",
        "ELSE cannot follow the ELSE on line 2: is an END IF missing?",
    ),
    (
        "IF(L)THEN|DO I=1,2|END IF|END DO",
        "END IF",
        "expected the END DO of the DO on line 2 before this END IF",
    ),
    (
        "DO WHILE(L)|IF(L)THEN|END DO|END IF",
        "END DO",
        "expected the END IF of the IF on line 2 before this END DO",
    ),
    (
        "IF(L)THEN|DO 1 I=1,2|ELSE|1 CONTINUE|END IF",
        "ELSE",
        "expected label 1 of the DO on line 2 before this ELSE",
    ),
    (
        "DO 1 I=1,2|IF(L)THEN|1 CONTINUE|END IF",
        "IF",
        "this block IF runs past label 1, where the loop round it ends",
    ),
    ("DO 1 I=1,2|END DO|1 CONTINUE", "END DO", "the DO on line 1 ends on label 1, not here"),
    ("DO 1 I=1,2|1 IF(L)THEN|END IF", "1", "a DO loop cannot end on IF ... THEN"),
    ("IF(L)THEN|GOTO 1|1 ELSE|END IF", "1", "label 1 is on an ELSE, which no jump may reach"),
    ("IF(L)END IF", "END IF", "END IF cannot follow a logical IF"),
    ("IF(L)THEN|ELSE IF(L)|END IF", "", "expected THEN, found the end of the statement"),
    ("IF(L)THEN|ELSE X=1|END IF", "ELSE X", "ELSE stands alone: put this on the next line"),
    ("IF(L)THEN X=1|END IF", "THEN X", "THEN ends its statement: put this on the next line"),
    ("IF(L)|X=1|END IF", "", "expected THEN or a statement, found the end of the statement"),
    ("END|SUBROUTINE S|IF(L)THEN|ENTRY E|END IF", "ENTRY", "ENTRY cannot stand inside a block IF"),
    (
        "DO|END DO",
        "DO",
        "DO alone is Fortran 90, but pyadvent runs FORTRAN IV and FORTRAN 77: "
        "write DO WHILE (.TRUE.)",
    ),
]
TEXT = [
    ("CHARACTER S|I=S", "S", "expected a number, but S is CHARACTER"),
    ("CHARACTER S|S=I+1", "I+1", "expected CHARACTER, but I+1 is INTEGER"),
    ("CHARACTER S,SS|X=S+1", "S", "expected a number, but S is CHARACTER"),
    ("CHARACTER S|IF(S.EQ.1.5)STOP", "1.5", "expected CHARACTER, but 1.5 is REAL"),
    ("CHARACTER S|IF(S)STOP", "S", "expected a number, but S is CHARACTER"),
    ("CHARACTER S|S=S//I", "I", "expected CHARACTER, but I is INTEGER"),
    ("CHARACTER S|DO 1 I=1,S|1 CONTINUE", "S", "expected a number, but S is CHARACTER"),
    ("CHARACTER S|ASSIGN 1 TO S|1 STOP", "S", "expected a number, but S is CHARACTER"),
    ("CHARACTER S|X=ABS(S)", "S", "expected a number, but S is CHARACTER"),
    ("I=LEN(J)", "J", "expected CHARACTER, but J is INTEGER"),
    ("X=Y(1:2)", ":", "expected ',' or ')', found ':': only CHARACTER has substrings"),
    ("CHARACTER A(2)*3|A(1:2)='X'", "A", "A is an array, and needs a subscript here"),
    ("CHARACTER*3 S|S(1)='X'", "S", "S is not an array: one character of it is S(I:I)"),
    ("CHARACTER*0 S", "*0", "a length must be from 1 to 1,310,720"),
    ("CHARACTER S*2,S*3", "S", "S already has another length"),
    (
        "CHARACTER*(*) S|S='A'",
        "S",
        "S needs a length: (*) is for an argument, a function or a PARAMETER",
    ),
    ("CHARACTER*(*) F,S*1|S=F(1)", "F", "F is called here, so its length cannot be (*)"),
    ("X=F(1)|END|CHARACTER FUNCTION F(I)", "F", "F is CHARACTER, but REAL here"),
    (
        "END|CHARACTER FUNCTION F(I)|ENTRY G(I)",
        "G",
        "a function's entries must all be CHARACTER, or none of them",
    ),
    ("CHARACTER*2 S|DATA S(2:3)/'A'/", "S(2:3)", "the substring (2:3) is outside S"),
    ("CHARACTER S|DATA S/1.5/", "S", "expected CHARACTER, but 1.5 is REAL"),
    (
        "CHARACTER*9 S|EQUIVALENCE(S,I),(S(2:),J)",
        "J",
        "this would make a number begin in the middle of a word",
    ),
    ("CHARACTER S,T|EQUIVALENCE(S(2:),T)", "S", "S has no such substring"),
    ("I='18'O", "'18'O", "an octal number has only the digits 0 to 7"),
]
DECLARATIONS = [
    ("IMPLICIT NONE|X=1|X=X+1", "X", "X needs a type, as this unit has IMPLICIT NONE"),
    ("END|SUBROUTINE S(A)|IMPLICIT NONE", "A", "A needs a type, as this unit has IMPLICIT NONE"),
    ("IMPLICIT NONE|PARAMETER(N=1)", "N", "N needs a type, as this unit has IMPLICIT NONE"),
    (
        "PARAMETER(N=1)|END|SUBROUTINE S|IMPLICIT NONE|PARAMETER(N=1)",
        "N",
        "N needs a type, as this unit has IMPLICIT NONE",
    ),
    ("DIMENSION A(*)", "A", "A needs a size: only a dummy array can have a bound *"),
    ("END|SUBROUTINE S(A)|REAL A(*,2)", "*", "only an array's last bound can be *"),
    (
        "END|SUBROUTINE S(A)|REAL A(*)|PRINT*,A",
        "A",
        "the size of A is not known here: use an implied DO",
    ),
    ("REAL A(N+1)", "N", "N is not a PARAMETER, and only a dummy array has variable bounds"),
    (
        "END|SUBROUTINE S(A)|REAL A(2*N)",
        "N",
        "N is a bound, so it must be an argument or in COMMON",
    ),
    ("END|SUBROUTINE S(A)|SAVE A", "A", "A is a dummy argument, and cannot be saved"),
    (
        "END|SUBROUTINE S(A,C)|CHARACTER C|REAL A(LEN(C))",
        "C",
        "C is in a bound, so it must be an INTEGER variable",
    ),
    ("1 F(X)=X|GOTO 1", "1", "label 1 is on a statement function, which cannot be executed"),
    ("INTRINSIC F", "F", "F is not an intrinsic function: for your own, use EXTERNAL"),
    (
        "INTRINSIC MAX|CALL S(MAX)",
        "MAX",
        "MAX stands for several functions: pass the one that you mean",
    ),
    ("X=MAX(1.)", "MAX", "MAX takes 2 or more arguments, not 1"),
]
WARNINGS = [
    ("GOTO 1|IF(L)THEN|1 X=1|END IF", "this jumps into the block of the IF on line 2"),
    ("IF(L)THEN|GOTO 1|ELSE|1 X=1|END IF", "this jumps into the block of the IF on line 1"),
    ("GOTO 1|DO I=1,2|1 END DO", "this jumps into the loop of the DO on line 2"),
    ("CHARACTER C|CALL S(C)|END|SUBROUTINE S(I)", "C is CHARACTER, but S's I is INTEGER"),
    ("X=F(1)|END|FUNCTION F(C)|CHARACTER C", "1 is INTEGER, but F's C is CHARACTER"),
    (
        "X=TAN(1.)|END|FUNCTION TAN(X)",
        "this is the library's TAN: for the one at t.for:3, declare it EXTERNAL",
    ),
    ("F()=1|X=F(2)", "F takes 0 arguments, not 1: none is evaluated"),
]
CORRECT = [
    "GOTO 1|IF(L)THEN|GOTO 1|1 END IF",
    "DO 1 I=1,2|GOTO 2|3 CONTINUE|1 CONTINUE|STOP|2 GOTO 3",
    "DO 1 I=1,2|DO 1 J=1,2|IF(L)THEN|1 END IF",
    "DO 1,WHILE(L)|DO WHILEX=1,2|END DO|1 END DO",
    "IF(L)THEN=1|IF(L)X=THEN|ELSEX=1|ENDIF=2|SAVE=3|PARAMETER_1=4",
    "IMPLICIT NONE|END|SUBROUTINE S(P)|IMPLICIT NONE|REAL X|X=SQRT(X)|CALL P",
    "SAVE|COMMON/B/X|SAVE /B/,Y|EXTERNAL D|END|BLOCK DATA D",
    "INTEGER I|INTEGER FUNCTIONS,J|REAL FUNCTIONAL",
    "I=INDEX(1)+ISHFT(1,2)|END|FUNCTION INDEX(I)|END|FUNCTION ISHFT(I,J)",
    "CALL RELEASE(1)|IF(I.NEQ.1)STOP",
    "1 F(X)=X+1|Y=F(2.)",
    "REAL A(1,2,1,2,1,2,-1:0)|CHARACTER*2,S",
    "END|CHARACTER*(*) FUNCTION F(S)|CHARACTER*(*) S,G|F=S|ENTRY G|G='A'",
]


@pytest.mark.parametrize(("statements", "caret", "message"), BLOCKS + TEXT + DECLARATIONS)
def test_a_mistake_gives_one_error(statements, caret, message):
    assert errors(statements, F77) == [(caret, message)]


@pytest.mark.parametrize(("statements", "message"), WARNINGS)
def test_a_doubtful_statement_gives_one_warning(statements, message):
    assert [each.message for each in checked(statements, F77).diagnostics] == [message]


@pytest.mark.parametrize("statements", CORRECT)
def test_what_is_correct_gives_no_warning(statements):
    assert checked(statements, F77).warnings == []


@pytest.mark.parametrize(
    "statements",
    [
        "IF(X.GT.)THEN|ELSE|END IF",
        "IF(X.GT.1 THEN|ELSE|END IF",
        "IF X.GT.1 THEN|ELSE|END IF",
        "IF X=1 THEN|ELSE|END IF",
        "IF(A).AND.(B)THEN|END IF",
        "IF(L)THN|ELSE|END IF",
        "IF(L)THEN|ELSIF(L)THEN|END IF",
        "IF(L)THEN|END FI",
        "DO I=1,|END DO",
        "DO WHILE I.LT.2|END DO",
        "DO 5 I=1,2|END DO",
        "CHARACTER*X S|S='A'|S(1:1)=S//'B'",
        "CHARACTER A*,B*2|B='A'|B(1:1)=A(1:1)",
        "IMPLICIT NONE|INTEGER I J,,K|K=1",
    ],
)
def test_one_mistake_brings_no_others(statements):
    assert len(errors(statements, F77)) == 1


@pytest.mark.parametrize(
    ("opening", "closing", "most"),
    [("IF(L)THEN|", "END IF|", limits.IF_DEPTH), ("DO WHILE(L)|", "END DO|", limits.DO_DEPTH)],
)
def test_blocks_nest_to_their_limit(opening, closing, most):
    checked(opening * most + closing * most + "STOP", F77)
    ((_, message),) = errors(opening * 2 * most + closing * 2 * most + "STOP", F77)
    assert message.endswith(f"may nest at most {most} deep")


def test_constants_cannot_double_without_end():
    doubling = "|".join(f"PARAMETER S{n + 1}=S{n}//S{n}" for n in range(13))
    refused = refusal(source(f"PARAMETER S0='A'|{doubling}"), rules=F77)
    assert "at most 6,600 characters" in str(refused)
    many = "|".join(f"PARAMETER(S{n}='A')" for n in range(304))
    refused = refusal(source(f"IMPLICIT CHARACTER*6600(S)|{many}"), rules=F77)
    assert "at most 2,000,000 characters in all" in str(refused)


def test_empty_loops_in_data_count_toward_its_limit(monkeypatch):
    monkeypatch.setattr(limits, "DATA_WORDS", 100)
    assert "at most 100 words" in errors("DATA(((K,I=1,0),J=1,99),L=1,99)/0/", F77)[0][1]
