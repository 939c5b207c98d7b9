"""Each stated limit, at its edge; and that damaged source gives nothing but a SourceError."""

import contextlib
import random
from datetime import datetime

import pytest

from pyadvent.compiler import compile_program
from pyadvent.fortran import limits
from pyadvent.fortran.check import Source, SourceError, check
from pyadvent.machine.machine import Machine, Status
from pyadvent.rules import DEFAULT, F77
from tests.fortran.sources import checked, refusal, source


def loops(depth):
    return "DO 1 I=1,1|" * depth + "1 CONTINUE"


def doubling(count):
    return "K0(N)=N|" + "|".join(f"K{n + 1}(N)=K{n}(N)+K{n}(N)" for n in range(count))


EDGES = {  # a program of a given size, the largest size allowed, and the refusal of the next
    "parentheses": (lambda n: "I=" + "(" * n + "J" + ")" * n, 64, "nested over 64 deep"),
    "calls": (lambda n: "I=" + "IABS(" * n + "-J" + ")" * n, 63, "nested over 64 deep"),
    "signs": (lambda n: "I=" + "-" * n + "J", 64, "nested over 64 deep"),
    "powers": (lambda n: "I=J" + "**J" * n, 99, "over 100 operations deep"),
    "fraction": (lambda n: "X=" + "Y+Z/(" * n + "Y" + ")" * n, 32, "nested over 64 deep"),
    "sum": (lambda n: "I=J" + "+J" * n, 99, "over 100 operations deep"),
    "functions": (doubling, 10, "over 10,000 parts"),
    "loops": (loops, 50, "DO loops may nest at most 50 deep"),
    "lists": (lambda n: "TYPE *," + "(" * n + "J" + ",I=1,1)" * n, 10, "at most 10 deep"),
    "dimensions": (lambda n: f"REAL A({','.join('1' * n)})", 15, "at most 15 dimensions"),
    "lines": (lambda n: "I=" + " " * (66 * n - 3) + "1", 100, "at most 100 lines"),
    "memory": (lambda n: f"REAL A({n})", 2**18 - 2048, "needs 262,145 words of memory"),
}


@pytest.mark.parametrize("name", EDGES)
def test_the_edge_of_a_limit(name):
    program, most, message = EDGES[name]
    checked(program(most))
    assert message in str(refusal(source(program(most + 1))))


DEEP = {name: program(most) for name, (program, most, _) in EDGES.items()} | {
    "subscripts": "DIMENSION L(0/1)|I=" + "L(" * 64 + "J" + ")" * 64,
    "own calls": "I=" + "K(" * 64 + "J" + ")" * 64 + "|END|FUNCTION K(N)",
    "real sum": "X=X" + "+X" * 99,
    "double product": "REAL*8 D|D=D" + "*D" * 99,
    "product": "I=J" + "*J" * 99,
    "quotient": "J=1|I=J" + "/J" * 99,
    "conditions": "IF(J.EQ.1" + ".OR.J.EQ.1" * 98 + ")STOP",
    "chain": "K0(N)=N|" + "|".join(f"K{n + 1}(N)=K{n}(N)" for n in range(98)) + "|I=K98(J)",
    "wide function": doubling(10) + "|I=K10(J)",
    "read lists": "DECODE(5,1,B)" + "(" * 10 + "J" + ",I=1,1)" * 10 + "|1 FORMAT(A5)",
}


@pytest.mark.parametrize("name", DEEP)
@pytest.mark.parametrize("way", ["run", "trace"])
def test_later_stages_take_whatever_the_limits_allow(name, way):
    image = compile_program([Source("t", source(DEEP[name]))])
    machine = Machine(image, disk={}, clock=datetime(1977, 6, 4), seed=None)
    assert getattr(machine, way)(1000) is Status.FINISHED


def test_data_cannot_run_for_ever(monkeypatch):
    monkeypatch.setattr(limits, "DATA_WORDS", 100)
    checked("DATA(K,I=1,100)/100*0/")
    assert "at most 100 words" in str(refusal(source("DATA(K,I=1,999999999)/999999999*0/")))


def test_source_size_counts_each_inclusion():
    comment = "C" * (limits.SOURCE_CHARACTERS // 2)
    checked("INCLUDE 'A'|INCLUDE 'A'", A=comment)  # but its comments only once
    included = {
        "A": comment + comment[5000:],
        "B": source("STOP '" + "X" * 1000 + "'").removesuffix("\tEND\n"),
    }
    checked("INCLUDE 'A'|INCLUDE 'B'", **included)
    refused = refusal(source("INCLUDE 'A'" + "|INCLUDE 'B'" * 5), included)
    assert "at most 2,000,000 characters" in str(refused)


def test_includes_nest_eight_deep():
    chain = {f"F{n}": f"\tINCLUDE 'F{n + 1}'" for n in range(8)} | {"F8": ""}
    checked("INCLUDE 'F1'", **chain)
    assert "at most 8 deep" in str(refusal(source("INCLUDE 'F0'"), chain))


def test_errors_stop_at_a_hundred():
    diagnostics = refusal("\tX=\n" * 500 + "\tEND\n").diagnostics
    assert (len(diagnostics), diagnostics[-1].message) == (101, "stopped after 100 errors")


WHOLE = source(
    "IMPLICIT INTEGER(A-C)|PARAMETER N=2|COMPLEX Z|COMMON/B/A(N,0/3),Z|EQUIVALENCE(A(2,1),X)"
    "|EXTERNAL G|NAMELIST/L/X|F(Y)=Y**2+1.5E3|DATA(A(I,0),I=1,N)/2*3HA'B/,Z/(1.,2.)/"
    "|DO 2 I=1,N|IF(F(X).GT.\"17)CALL S(A,N,G,$2)|2 READ(1'I,3,END=4)(A(J,1),J=1,2)"
    "|3 FORMAT(2(I5,'A'),1H))|4 GOTO(2,4),I|END|SUBROUTINE S(V,M,H,*)|DIMENSION V(M)"
    "|ENTRY E(M)|V(1)=H(M)|RETURN 1|END|REAL*8 FUNCTION G(K)|ASSIGN 1 TO J|1 GOTO J"
)


WHOLE_77 = source(
    "IMPLICIT CHARACTER*3(Z)|CHARACTER S*7,T(0:2)*2,P*(*),F*4,G*2|PARAMETER(P='A'//'B',N=2*LEN(P))"
    "|COMMON/B/S,K|EQUIVALENCE(T(1)(2:),S(5:6))|INTRINSIC SIN|SAVE/B/|G(Z)=Z//P"
    "|DATA(T(I)(1:1),I=0,2)/3*'X'/,K/'17'O/|ASSIGN 3 TO L|DO I=1,N|IF(S(I:).GT.G(T(I)))THEN"
    "|S(:2)=F(S)//CHAR(MAX(I,K))|ELSE IF(INDEX(S,P).EQ.0)THEN|DO 1,WHILE(K.LT.9)|1 K=NINT(1.5)"
    "|ELSE|CALL A_B(T,N,SIN,*2)|2 END IF|END DO|WRITE(S,L,IOSTAT=K)T(1)|3 FORMAT(A)|END"
    "|SUBROUTINE A_B(V,M,H,*)|IMPLICIT NONE|INTEGER M|CHARACTER*(*)V(-M:M+1,*)|REAL H"
    "|ENTRY E(M)|V(1,M)(2:2)='Q'|IF(H(1.).GT.0)RETURN 1|END|CHARACTER*(*) FUNCTION F(C)"
    "|CHARACTER C*2|F=C"
)


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize(("whole", "rules"), [(WHOLE, DEFAULT), (WHOLE_77, F77)], ids=["66", "77"])
def test_damaged_source_gives_only_source_errors(whole, rules, seed):
    check([Source("t", whole)], rules=rules)
    chance = random.Random(seed)
    for _ in range(100):
        with contextlib.suppress(SourceError):
            check([Source("t", damaged(whole, chance))], rules=rules)


def damaged(text, chance):
    """With a few characters, or a line, copied from elsewhere in it over others."""
    parts = list(text) if chance.random() < 0.8 else text.splitlines(keepends=True)
    start, other = chance.randrange(len(parts)), chance.randrange(len(parts))
    most = 6 if len(parts) == len(text) else 2
    parts[start : start + chance.randrange(min(most, 4))] = parts[other:][: chance.randrange(most)]
    return "".join(parts)
