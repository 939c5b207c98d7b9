"""Small programs, each run as fast code and as traced code."""

from pathlib import Path

import pytest

from tests.compiler.running import compiled, finish, machine_for, printed

HERE = Path(__file__).parent
SAMPLES = [*HERE.glob("programs/*.for"), *HERE.parent.parent.glob("bench/kernels/*.for")]


@pytest.mark.parametrize("source", sorted(SAMPLES), ids=lambda path: path.stem)
def test_a_sample_prints_its_output(source):
    typed = source.with_suffix(".in")
    lines = typed.read_text().splitlines() if typed.exists() else []
    paper = finish(machine_for(compiled(source.read_text())), lines)
    expected = source.with_suffix(".out").read_text()
    assert paper.splitlines() == [line.rstrip() for line in expected.splitlines()]


CASES = {
    "both sides of AND and OR are called": (
        """
        LOGICAL F
        COMMON N
        IF(F(1).OR.F(10))CONTINUE
        IF(.NOT.F(100).AND.F(1000))CONTINUE
        TYPE *,N
        END
        LOGICAL FUNCTION F(K)
        COMMON N
        N=N+K
        F=.TRUE.
        END
        """,
        "1111",
    ),
    "an operand is read before the call to its right": (
        """
        COMMON N
        N=1
        TYPE *,N+NEXT(0)*10+N*100
        END
        FUNCTION NEXT(I)
        COMMON N
        N=N+1
        NEXT=N
        END
        """,
        "221",
    ),
    "the trip count is fixed on entry": (
        """
        N=3
        DO 1 I=1,N
        N=N+1
        1 K=K+1
        DO 2 J=1,4
        J=J+10
        2 L=L+1
        TYPE *,K,I,L,J
        END
        """,
        "3 4 4 45",
    ),
    "a loop can be left and entered again": (
        """
        DO 2 I=1,4
        IF(I.EQ.2)GOTO 3
        1 K=K*10+I
        2 CONTINUE
        TYPE *,K
        STOP
        3 K=K*10+9
        GOTO 1
        END
        """,
        "19234",
    ),
    "an index wraps one step past the largest word": (
        """
        DO 1 I=34359738366,34359738367
        1 K=K+1
        TYPE *,K,I
        END
        """,
        "2 -34359738368",
    ),
    "a real index": (
        """
        DO 1 X=1.0,2.0,0.25
        1 K=K+IFIX(X*4)
        TYPE *,K
        END
        """,
        "30",
    ),
    "a subscript reaches its neighbour": (
        """
        COMMON I,L(2),J
        L(0)=7
        K=3
        L(K)=8
        TYPE *,I,J
        END
        """,
        "7 8",
    ),
    "a dummy that is only passed on is still copied back": (
        """
        COMMON N
        N=1
        CALL A(N)
        TYPE *,N
        END
        SUBROUTINE A(K)
        COMMON N
        N=2
        CALL B(K)
        END
        SUBROUTINE B(K)
        END
        """,
        "1",
    ),
    "a scalar and a literal can be passed as arrays": (
        """
        CALL FILL(K,'ABCDEFG')
        TYPE 1,K
        1 FORMAT(1X,A5)
        END
        SUBROUTINE FILL(L,M)
        DIMENSION L(1),M(3)
        IF(M(3).EQ.0)L(1)=M(2)
        END
        """,
        "FG",
    ),
    "adjustable bounds are fixed on entry": (
        """
        DIMENSION L(6)
        DATA L/1,2,3,4,5,6/
        N=2
        CALL SHOW(L,N,3)
        END
        SUBROUTINE SHOW(M,I,J)
        DIMENSION M(I,J)
        I=1
        TYPE *,M(1,3),M
        END
        """,
        "5 1 2 3 4 5 6",
    ),
    "entries share their dummies and results": (
        """
        TYPE *,IADD(2,3),ITWICE(10)
        END
        FUNCTION IADD(I,J)
        IADD=I+J
        RETURN
        ENTRY ITWICE(I)
        ITWICE=2*I+J
        END
        """,
        "5 23",
    ),
    "an alternate return is not inherited from an inner call": (
        """
        CALL OUTER($1)
        TYPE *,1
        1 TYPE *,2
        END
        SUBROUTINE OUTER(*)
        CALL INNER($5)
        TYPE *,0
        5 RETURN
        END
        SUBROUTINE INNER(*)
        RETURN 1
        END
        """,
        "1 2",
    ),
    "library and user routines pass as arguments": (
        """
        EXTERNAL SQRT,HALF
        TYPE *,IFIX(TWICE(SQRT,81.)),IFIX(TWICE(HALF,80.))
        END
        FUNCTION TWICE(F,X)
        TWICE=F(F(X))
        END
        FUNCTION HALF(X)
        HALF=X/2
        END
        """,
        "3 20",
    ),
    "doubles and complex numbers pass and return as two words": (
        """
        DOUBLE PRECISION D,THIRD
        COMPLEX C
        D=THIRD(1D0)
        C=(0.,2.)
        CALL SQUARE(C)
        TYPE 1,D,C
        1 FORMAT(F19.16,2F5.1)
        END
        DOUBLE PRECISION FUNCTION THIRD(D)
        DOUBLE PRECISION D
        THIRD=D/3
        END
        SUBROUTINE SQUARE(C)
        COMPLEX C
        C=C*C
        END
        """,
        "0.3333333333333333 -4.0 0.0",
    ),
    "text in a real compares by its bits": (
        """
        X=' !'
        Y=X+0.0
        IF(X.EQ.' !')TYPE *,1
        IF(X.NE.Y)TYPE *,2
        TYPE 1,X
        1 FORMAT(1X,A2)
        END
        """,
        "1 2 !",
    ),
    "a function in an output list can write": (
        """
        TYPE *,1,LOUD(2),3
        END
        FUNCTION LOUD(K)
        TYPE *,9
        LOUD=K
        END
        """,
        "9 1 2 3",
    ),
    "a statement function can call, and be its own argument": (
        """
        COMMON N
        MF(K)=K+NEXT(K)*K
        MG(K)=K*K+1
        TYPE *,MF(MF(2)),MG(MG(N+1))
        END
        FUNCTION NEXT(I)
        COMMON N
        N=N+1
        NEXT=N
        END
        """,
        "12 101",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_rule_of_the_language(name):
    source, expected = CASES[name]
    assert printed(source) == expected.split()


def test_a_read_waits_for_each_line_and_sees_earlier_items():
    source = """
        DIMENSION L(9)
        ACCEPT 1,N,(L(I),I=1,N),L(L(1))
        1 FORMAT(2I)
        TYPE *,(L(I),I=1,5)
        END
    """
    assert printed(source, ["3 5", "6 7", "8"]) == ["5", "6", "7", "0", "8"]


def test_after_bad_data_the_index_says_how_far_the_read_got():
    source = """
        DIMENSION L(9)
        READ(5,1,ERR=2)(L(I),I=1,9)
        1 FORMAT(9I1)
        2 TYPE *,I
        END
    """
    assert printed(source, ["12X"]) == ["3"]


def test_text_from_the_source_never_becomes_python():
    hostile = '");import os#\\'
    assert printed(f"PAUSE '{hostile}'\nTYPE *,7\nEND", ["G"])[-1] == "7"


@pytest.mark.parametrize(
    ("dialog", "typed", "expected"),
    [
        ("DIALOG='DSK:B'", [], "2"),
        ("DIALOG", ["b.dat"], "FILE FOR UNIT 20? 2"),
        ("DIALOG", [""], "FILE FOR UNIT 20? 1"),
        ("DIALOG", ["tty:", "3"], "FILE FOR UNIT 20? 3"),
        ("DIALOG,ERR=9", ["none"], "FILE FOR UNIT 20? 0"),
    ],
)
def test_dialog_names_the_file(dialog, typed, expected):
    source = f"""
        N=20
        CALL OFILE(N,'A'); WRITE(N,*)1
        CALL OFILE(N,'B'); WRITE(N,*)2
        OPEN(UNIT=N,FILE='A',{dialog},ACCESS='SEQIN')
        READ(N,*)K
        9 TYPE *,K
        END"""
    assert printed(source, typed) == expected.split()
