"""Programs that are larger or deeper than Python's own compiler and stack would take."""

from tests.compiler.running import compiled, finish, machine_for, printed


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
    assert finish(machine_for(compiled(source))).split() == ["273", "362"]


def test_calls_nest_deeper_than_pythons_stack():
    chain = "".join(f"SUBROUTINE S{n}(K)\nK=K+1\nCALL S{n + 1}(K)\nEND\n" for n in range(600))
    source = f"CALL S0(K)\nTYPE *,K\nEND\n{chain}SUBROUTINE S600(K)\nACCEPT *,J\nK=K+J\nEND"
    assert printed(source, ["7"]) == ["607"]
