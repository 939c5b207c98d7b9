"""The Python emitter's quick forms, at their edges. `printed` also holds the engines alike."""

import pytest

from pyadvent.machine.faults import Fault
from pyadvent.rules import DEFAULT, F40
from tests.compiler.running import printed


def test_powers_of_two():
    source = """
        DO 1 I=1,5
        ACCEPT *,N
        1 TYPE *,2**N,2**I
        END
    """
    powers = printed(source, ["-1", "0", "30", "34", "35"])
    assert powers[:8] == ["0", "2", "1", "4", str(2**30), "8", str(2**34), "16"]
    assert powers[8] != str(2**35)


def test_counting_on_past_one_digit_and_past_a_word():
    source = """
        DO 1 I=1,3
        ACCEPT *,N
        N=N+1
        1 TYPE *,N
        END
    """
    given, expected = (2**30 - 1, 2**35 - 2, 2**35 - 1), (2**30, 2**35 - 1, -(2**35))
    assert printed(source, list(map(str, given))) == list(map(str, expected))


def test_division_by_an_element_in_a_loop():
    source = """
        DIMENSION L(4)
        DATA L/2,-2,0,9/
        DO 1 N=-7,7,14
        DO 1 I=1,4
        1 TYPE *,N/L(I)
        END
    """
    assert printed(source) == ["-3", "3", "-7", "0", "3", "-3", "7", "0"]


@pytest.mark.parametrize(("rules", "index"), [(DEFAULT, "-1"), (F40, "2")])
def test_an_unrolled_loop_leaves_its_index_as_any_other(rules, index):
    source = """
        DIMENSION L(8)
        DO 1 I=8,1,-3
        IF(I.NE.5)K=K*10+I
        1 L(I)=K
        TYPE 2,I,L(8),L(5),L(2)
        2 FORMAT(4I5)
        END
    """
    assert printed(source, rules=rules) == [index, "8", "8", "82"]


def test_an_output_list_in_a_loop_may_not_pass_the_end_of_memory():
    source = """
        DIMENSION L(3)
        DO 1 N=3,99999,99996
        1 TYPE 2,(L(I),I=1,N)
        2 FORMAT(99I2)
        END
    """
    with pytest.raises(Fault, match="outside"):
        printed(source)


@pytest.mark.filterwarnings("error")
def test_python_has_no_warning_for_a_power_that_unrolling_makes_constant():
    source = """
        ACCEPT *,N
        DO 1 I=1,3
        IF(N.GT.0.AND.2**I.GT.N)K=K+1
        1 IF(N.LT.0.OR.2**I.GT.N)K=K+10
        TYPE *,K
        END
    """
    assert printed(source, ["3"]) == ["22"]
