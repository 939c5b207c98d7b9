"""Every operand is evaluated, wherever it stands. Under the first rules some were skipped."""

from bisect import bisect_left

import pytest

from pyadvent.compiler import compile_program
from pyadvent.fortran.source import Source
from pyadvent.rules import DEFAULT, FIRST
from tests.compiler.running import fortran, outcome

PLACES = {
    "if": "IF({})CONTINUE",
    "assignment": "P={}",
    "loop": "DO 1 I=1,1\n1 IF({})CONTINUE",
    "output": "TYPE 2,0+({})\n2 FORMAT(I3)",
}
NOTICE = ["INTEGER DIVIDE CHECK", "EXIT"]


def effects(statements, rules):
    """The notices, and whether there was a fault. N is 0, K is far outside L, and T is true."""
    source = f"LOGICAL P,T\nDIMENSION L(1)\nZERO(J)=0.\nK=-9999\nT=.TRUE.\n{statements}\nEND"
    image = compile_program([Source("t.for", fortran(source))], rules=rules)
    fast = outcome(image)
    assert outcome(image, advance=lambda machine: machine.trace(100)) == fast
    return fast.notices, bool(fast.fault_lines)


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
@pytest.mark.parametrize("left", ["N.NE.0.AND.", "N.EQ.0.OR.", ".NOT.T.AND.", "T.OR."])
def test_the_right_side_gives_its_notices_and_faults(place, left):
    assert effects(place.format(f"{left}1/N.GT.0"), DEFAULT) == (NOTICE, False)
    assert effects(place.format(f"{left}L(K).GT.0"), DEFAULT) == ([], True)


@pytest.mark.parametrize("place", PLACES.values(), ids=PLACES)
def test_a_subscript_on_the_right_faults_just_where_it_would_alone(place):
    def faults(condition, subscript):
        return effects(f"K={subscript}\n{place.format(condition)}", DEFAULT)[1]

    def alone(subscript):
        return faults("L(K).GT.0", subscript)

    for step in (1, -1):
        outside = step * bisect_left(range(5000), True, 1, key=lambda at, by=step: alone(at * by))
        assert [faults("T.OR.L(K).GT.0", k) for k in (outside - step, outside)] == [False, True]


@pytest.mark.parametrize(
    ("statement", "was_skipped"),
    [
        ("IF(N.NE.0.AND.1/N.GT.0)CONTINUE", True),
        ("P=N.NE.0.AND.1/N.GT.0", True),
        ("IF(T.OR.1/N.GT.0)CONTINUE", True),
        ("P=T.OR.1/N.GT.0", False),
        ("M=0*(1/N)", True),
        ("M=MOD(1/N,1)", True),
        ("M=(1/N).AND.0", True),
        ("X=ZERO(1/N)", True),
        ("CALL S(1/N)\nEND\nSUBROUTINE S", True),
    ],
)
def test_the_first_rules_skip_what_the_first_release_did(statement, was_skipped):
    assert effects(statement, FIRST) == (["EXIT"] if was_skipped else NOTICE, False)
    assert effects(statement, DEFAULT) == (NOTICE, False)
