"""What F40 and FORTRAN 77 do in their own ways, beyond the recordings in tests/dialects."""

import re

import pytest

import pyadvent
from pyadvent.compiler import ir_listing, listing
from pyadvent.fortran.diagnostics import SourceError
from pyadvent.fortran.source import Source
from pyadvent.inspector import Inspector
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Status
from pyadvent.rules import DEFAULT, F40, F77, named
from tests.compiler.running import compiled, fortran, machine_for, printed

F77_CASES = {
    "a change through COMMON is seen in the dummy, and is not undone": (
        """
        COMMON K
        CALL S(K)
        TYPE *,K
        END
        SUBROUTINE S(I)
        COMMON K
        I=1
        K=K+6
        TYPE *,I
        END
        """,
        "7 7",
    ),
    "a variable that is passed twice is one word": (
        """
        CALL S(I,I)
        TYPE *,I
        END
        SUBROUTINE S(J,K)
        J=J+1
        K=K+10
        END
        """,
        "11",
    ),
    "a constant that a routine changes is itself again at the next call": (
        """
        DO 1 I=1,2
        1 CALL S(5)
        END
        SUBROUTINE S(K)
        K=K+1
        TYPE *,K
        END
        """,
        "6 6",
    ),
    "a dummy for which nothing was passed is a word of its own": (
        """
        CALL S
        TYPE *,I
        END
        SUBROUTINE S(K)
        K=K+4
        TYPE *,K
        END
        """,
        "4 0",
    ),
    "an ENTRY still has what an earlier call passed": (
        """
        CALL KEEP(3,'ABC')
        CALL SHOW
        END
        SUBROUTINE KEEP(K,S)
        CHARACTER*(*) S
        RETURN
        ENTRY SHOW
        TYPE *,K,LEN(S)
        END
        """,
        "3 3",
    ),
    "a bound is any expression, and is fixed on entry": (
        """
        DIMENSION L(12)
        N=2
        CALL S(L,N)
        TYPE *,L(7)
        END
        SUBROUTINE S(M,N)
        DIMENSION M(-N:2*N-1,*)
        N=50
        M(-2,2)=9
        END
        """,
        "9",
    ),
    "a dummy array divides a string anew": (
        """
        CHARACTER*6 S(2)
        DATA S/'ABCDEF','GHIJKL'/
        CALL T(S(1)(2:),S)
        END
        SUBROUTINE T(A,B)
        CHARACTER A(3)*3,B(*)*(*)
        TYPE *,A(3),' ',B(2)
        END
        """,
        "HIJ GHIJKL",
    ),
    "a function of assumed length has its caller's": (
        """
        CHARACTER F*3
        TYPE *,F('A')//F('WXYZ')//'.'
        CALL S
        END
        SUBROUTINE S
        CHARACTER F*5
        TYPE *,F('WXYZ')//'.'
        END
        CHARACTER*(*) FUNCTION F(S)
        CHARACTER*(*) S
        F=S//'--'
        END
        """,
        "A--WXY. WXYZ-.",
    ),
    "a library function of strings passes as an argument": (
        """
        INTRINSIC LEN,INDEX
        CALL S(LEN,INDEX)
        END
        SUBROUTINE S(L,N)
        TYPE *,L('ABC'),N('ABC','C')
        END
        """,
        "3 3",
    ),
    "a Hollerith passes for a string": (
        """
        CALL S(7HABCDEFG)
        END
        SUBROUTINE S(T)
        CHARACTER*6 T
        TYPE *,T
        END
        """,
        "ABCDEF",
    ),
    "a loop that makes no trip skips an end that it shares": (
        """
        DO 1 I=1,3
        DO 1 X=1.,I-1.
        1 K=K+1
        TYPE *,K
        END
        """,
        "3",
    ),
    "a function can change a substring's bound after it was read": (
        """
        CHARACTER*6 S
        COMMON I
        S='ABCDEF'
        I=2
        TYPE *,S(I:NEXT())
        END
        FUNCTION NEXT()
        COMMON I
        I=I+1
        NEXT=I
        END
        """,
        "BC",
    ),
    "RAN leaves its argument alone": ("K=5\nX=RAN(K)\nTYPE *,K,INT(X*1000)\nEND", "5 194"),
    "the clock as numbers": (
        "CALL IDATE(I,J,K)\nCALL ITIME(L,M,N)\nTYPE *,I,J,K,L,M+1,N,INT(SECNDS(200.))\nEND",
        "6 4 77 12 1 0 43000",
    ),
}

F40_CASES = {
    "an index ends on its last value": (
        """
        DO 1 I=1,10,4
        1 CONTINUE
        DO 2 J=9,1
        2 CONTINUE
        K=-2
        DO 3 L=6,1,K
        3 CONTINUE
        TYPE *,I,J,L
        END
        """,
        "9 9 2",
    ),
    "a routine can change the limit through COMMON": (
        """
        COMMON N
        N=9
        DO 1 I=1,N
        1 CALL S
        TYPE *,I
        END
        SUBROUTINE S
        COMMON N
        N=N-1
        END
        """,
        "5",
    ),
    "a limit that is an expression is worked out once": (
        "N=2\nDO 1 I=1,N+1\n1 N=9\nTYPE *,I\nEND",
        "3",
    ),
    "an index can end on the largest word": (
        "DO 1 I=34359738366,34359738367\n1 K=K+1\nTYPE *,K,I\nEND",
        "2 34359738367",
    ),
}


@pytest.mark.parametrize("name", F77_CASES)
def test_a_rule_of_fortran_77(name):
    source, expected = F77_CASES[name]
    assert printed(source, rules=F77) == expected.split()


@pytest.mark.parametrize("name", F40_CASES)
def test_a_rule_of_f40(name):
    source, expected = F40_CASES[name]
    assert printed(source, rules=F40) == expected.split()


@pytest.mark.parametrize(("rules", "expected"), [(DEFAULT, 2**28), (F40, 2**28 - 2)])
def test_an_integer_is_rounded_or_cut_to_a_real(rules, expected):
    source = "I=268435455\nX=I\nTYPE *,IFIX(X),IFIX(FLOAT(-I))\nEND"
    assert printed(source, rules=rules) == [str(expected), str(-expected)]


def test_older_rules_keep_their_powers_and_their_library():
    assert printed("I=2\nTYPE *,I**40\nEND", rules=named("f66-2")) == ["0"]
    with pytest.raises(Fault, match="NINT is called, but it is defined nowhere"):
        printed("TYPE *,NINT(1.5)\nEND", rules=named("f66-2"))


def test_a_run_waits_for_a_line_with_half_a_string_made():
    source = """
        CHARACTER S*9,ASK*2
        DO WHILE(S(2:2).NE.'Q')
        S='<'//ASK()//ASK()//'>'
        IF(S.LT.'<B')THEN
        TYPE *,S
        END IF
        END DO
        END
        CHARACTER*2 FUNCTION ASK()
        ACCEPT '(A)',ASK
        END
    """
    assert printed(source, ["Ab", "cd", "Q", "x"], F77) == ["<Abcd>"]


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("S(K:K)='A'", r"S\(-99999:-99999\) is outside the program's memory$"),
        ("S=S(1:-K)", r"S\(1:99999\) is outside"),
        ("S(2:K*K)=S", r"S\(2:9999800001\) is outside"),
        ("S=T(-K)(2:)", r"T\(99999\)\(2:\) is outside .* the array is T\(0:3\)"),
        ("CALL U(L(-K))", r"L\(99999\) is outside"),
        ("CALL V(L,2)", r"M\(99999\) is outside .* the array is M\(N\+1\)"),
        ("CALL W(S(1:1500))", "passed here has over 1,001 characters"),
        ("CALL X(F)", "must agree on whether it is CHARACTER"),
    ],
)
def test_a_fault_says_what_went_wrong(statement, reason):
    source = f"""
        CHARACTER*4 S,T(0:3)
        EXTERNAL F
        DIMENSION L(2)
        K=-99999
        {statement}
        END
        SUBROUTINE U(I)
        END
        SUBROUTINE V(M,N)
        DIMENSION M(N+1)
        M(99999)=0
        END
        SUBROUTINE W(S)
        CHARACTER*(*) S
        CALL U(S//'.')
        END
        SUBROUTINE X(G)
        CHARACTER G,S
        S=G()
        END
        FUNCTION F()
        F=0
        END
    """
    with pytest.raises(Fault) as caught:
        printed(source, rules=F77)
    assert re.search(reason, caught.value.reason)


def test_long_strings_use_up_the_slice():
    source = "CHARACTER*99999 S\nDO 1 I=1,9999\n1 S=S(2:)\nEND"
    machine = machine_for(compiled(fortran(source), F77))
    assert machine.run(100_000) is Status.RUNNING
    assert machine.count < 20


def test_a_string_is_no_longer_than_memory():
    with pytest.raises(Fault, match="more than 1,310,720 characters"):
        printed("CHARACTER*700000 S\nK=LEN(S//S)\nEND", rules=F77)


def test_arguments_cannot_fill_the_hosts_memory():
    source = "CHARACTER*400000 S\n" + "CALL T(S//S)\n" * 2 + "END"
    with pytest.raises(SourceError, match="arguments need more than 262,144 words"):
        compiled(fortran(source), F77)


def test_each_test_that_the_author_wrote_is_a_decision():
    source = """
        DO WHILE(I.LT.3)
        IF(I.EQ.0)THEN
        ELSE IF(I.EQ.1)THEN
        ELSE
        DO 1 J=1,I
        1 CONTINUE
        END IF
        END DO
        END
    """
    ir = compiled(fortran(source), F77).compiler().ir
    decisions = [(node.statement, kind) for node, kind in ir.source_map.decisions.items()]
    assert decisions == [*enumerate(["condition"] * 3), (4, "loop"), (5, "loop")]


@pytest.mark.parametrize("rules", [F40, F77], ids=lambda rules: rules.dialect)
def test_a_loop_whose_index_is_passed_on_is_still_a_for(rules):
    source = "DO 1 I=1,N\n1 CALL S(I)\nEND\nSUBROUTINE S(K)\nL=K\nEND"
    assert "for I_0 in range(" in listing([Source("t.for", fortran(source))], rules=rules)


def test_one_character_needs_no_string():
    source = "CHARACTER*9 S\nIF(S(I+1:I+1).NE.' ')S(I:I)=CHAR(ICHAR(S(I:I))-32)\nEND"
    text = ir_listing([Source("t.for", fortran(source))], rules=F77)
    assert (text.count("load_character"), text.count("text_")) == (2, 1)
    assert "text_store_character" in text


def test_the_inspector_finds_what_last_wrote_a_string():
    source = """
        CHARACTER S*12
        1 ACCEPT '(A)',S(:5)
        CALL MARK(S(9:))
        GOTO 1
        END
        SUBROUTINE MARK(T)
        CHARACTER*(*) T
        T(4:4)='!'
        T(:2)='ab'
        END
    """
    job = pyadvent.start(pyadvent.Program("t", [("t.for", fortran(source))]))
    job.send("one")
    job.send("two")
    first, lines = job.program.image.variables["MAIN."]["S"].address, []
    for address in range(first, first + 3):
        inspector = Inspector(job)
        inspector.go_to_turn(2)
        inspector.go_to_writer(address)
        lines.append(inspector.location.line)
    assert lines == [2, 9, 8]
