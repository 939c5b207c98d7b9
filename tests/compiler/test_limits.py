"""Programs that are larger or deeper than Python's own compiler and stack would take."""

from datetime import datetime

import pytest

from pyadvent.compiler import listing
from pyadvent.fortran.check import Source, SourceError
from pyadvent.machine.machine import Machine
from tests.compiler.running import compiled, finish, fortran, listed, machine_for, printed


def test_loops_nest_fifty_deep():
    loops = "".join(f"DO {n} I{n}=1,{1 + (n % 20 == 0)}\n" for n in range(1, 51))
    ends = "".join(f"{n} CONTINUE\n" for n in range(50, 0, -1))
    assert printed(f"{loops}K=K+1\n{ends}TYPE *,K\nEND") == ["4"]


def test_hundreds_of_tests_share_one_exit():
    tests = "".join(f"K=K+1\nIF(K.EQ.{n}+{int(n != 250)})GOTO 1\n" for n in range(1, 301))
    assert printed(f"{tests}1 TYPE *,K\nEND") == ["250"]


def test_a_loop_has_many_ways_out():
    exits = "".join(f"IF(I.EQ.{130 - n})GOTO {n}\n" for n in range(2, 40))
    landings = "".join(f"{n} K=K+1\n" for n in range(39, 1, -1))
    assert printed(f"DO 1 I=1,200\n{exits}1 CONTINUE\n{landings}TYPE *,I,K\nEND") == ["91", "38"]


def test_an_expression_has_ninety_operators_in_a_chain():
    source = "\tI=3\n\tX=2\n\tDO 1 L=1,1\n\tDO 1 M=1,1\n\tK=I\n"
    source += "\t1 +I+I+I+I+I+I+I+I+I\n" * 10 + "\tY=X\n" + "\t1 +X*X+X*X+X*X\n" * 30
    source += "1\tTYPE *,K,IFIX(Y)\n\tEND\n"
    assert listed(finish(machine_for(compiled(source)))) == ["273", "362"]


def test_calls_nest_deeper_than_pythons_stack():
    chain = "".join(f"SUBROUTINE S{n}(K)\nK=K+1\nCALL S{n + 1}(K)\nEND\n" for n in range(600))
    source = f"CALL S0(K)\nTYPE *,K\nEND\n{chain}SUBROUTINE S600(K)\nACCEPT *,J\nK=K+J\nEND"
    assert printed(source, ["7"]) == ["607"]


def repeated(text, times):
    return "".join(text.format(n=n, before=n - 1) for n in range(1, times + 1))


def test_a_dummy_is_compiled_only_for_the_routines_that_reach_it():
    def size(times):
        main = repeated("EXTERNAL F{n}\nCALL S{n}(F{n})\n", times)
        routines = "SUBROUTINE S{n}(G)\nCALL G(X)\nEND\nSUBROUTINE F{n}(X)\nX=1\nEND\n"
        source = fortran(f"{main}END\n{repeated(routines, times)}")
        return listing([Source("t.for", source)]).count("\n")

    assert size(40) <= 10 * size(4)


def test_a_routine_is_followed_through_dummies_that_pass_it_on():
    source = """
        EXTERNAL APPLY,TWICE,IABS
        K=-3
        CALL RELAY(APPLY,TWICE,K)
        TYPE *,K
        CALL RELAY(APPLY,IABS,K)
        TYPE *,K
        END
        SUBROUTINE RELAY(S,UNTOLD,K)
        CALL S(UNTOLD,K)
        END
        SUBROUTINE APPLY(NEXT,K)
        K=NEXT(K)
        END
        INTEGER FUNCTION TWICE(K)
        TWICE=2*K
        END
    """
    assert printed(source) == ["-6", "6"]


MULTIPLIED = {
    "its statement functions": "F0(X)=X+1\n"
    + repeated("F{n}(X)=F{before}(X)+F{before}(X)\n", 9)
    + repeated("Y=F9(Y)\n", 100),
    "each routine that a dummy can stand for": repeated("EXTERNAL F{n}\nCALL S(F{n})\n", 200)
    + "END\nSUBROUTINE S(G)\n"
    + repeated("CALL G\n", 200),
    "each GOTO's labels": repeated("ASSIGN {n} TO K\n{n} GOTO K\n", 400),
    "each NAMELIST": repeated("NAMELIST/L/A{n}\n", 400) + repeated("READ(5,L)\n", 400),
    "the adjustable bounds at each ENTRY": "END\nSUBROUTINE S\n"
    + repeated("ENTRY E{n}(A{n},N{n})\nDIMENSION A{n}(N{n})\n", 400),
}


@pytest.mark.parametrize("what", MULTIPLIED)
def test_a_short_source_that_would_make_vast_code_is_refused(what):
    with pytest.raises(SourceError, match=f"error: with {what} written out, the program grows"):
        compiled(fortran(f"{MULTIPLIED[what]}END"))


@pytest.mark.parametrize(
    "loop",
    [
        "1 CALL IFILE(1,'EMPTY')\nREAD(1,*,END=1)K",
        "CALL IFILE(1,'EMPTY')\n1 SKIP FILE 1\nBACKSPACE 1\nBACKSPACE 1",
        "1 OPEN(UNIT=1,FILE='LONG')\nREAD(1,*,ERR=1)K",
        "1 CALL OFILE(1,'B')\nCALL DEFINE(1,10,K,'B')\nWRITE(1#20000)K",
        "DIMENSION A(20000)\nWRITE(1)A\n1 REWIND 1\nREAD(1)",
    ],
)
def test_work_on_a_large_file_uses_up_the_slice(loop):
    disk = {"EMPTY.DAT": b"\n" * 10_000, "LONG.DAT": b"A" * 1_000_000}
    image = compiled(fortran(f"{loop}\nGOTO 1\nEND"))
    machine = Machine(image, disk=disk, clock=datetime(1977, 6, 4))
    machine.run(30_000)
    assert machine.count < 100
