"""A word that is no normalised real gives the same result wherever that result is stored."""

import pytest

from pyadvent.compiler import compile_program
from pyadvent.fortran.source import Source
from pyadvent.machine.library.signatures import library
from pyadvent.machine.variables import Type
from pyadvent.rules import DEFAULT, F77, FIRST
from tests.compiler.running import fortran, outcome

ODD_WORDS = ["5", "-5", '"400000000000', '"200000000005', '"000377777777']
ARGUMENTS = {Type.REAL: "E", Type.COMPLEX: "C", Type.DOUBLE: "D", Type.INTEGER: "K"}
OPERATIONS = ["E", "-E", "E**1", "E**N", "E**1.", "AMOD(E,0.)", "AMIN1(1.,E)", "C", "D", "F(E)"]


def operations(rules):
    return OPERATIONS + [
        f"{name}({','.join(ARGUMENTS[type] for type in signature.parameters)})"
        for name, signature in library(rules).functions.items()
        if signature.result is Type.REAL and signature.pure
    ]


def results(word, expressions, rules):
    """For each expression, what a private scalar and one in COMMON then give."""
    steps = "".join(
        f"X={each}\nY={each}\nTYPE 1,X*1E30,X/2,X.GT.0,X.EQ.Y,Y*1E30,Y/2,Y.GT.0,Y.EQ.Y\n"
        for each in expressions
    )
    head = "COMMON Y\nCOMPLEX C\nDOUBLE PRECISION D\nDIMENSION L(2)\nEQUIVALENCE(K,E,C,D,L)\n"
    source = f"{head}F(Z)=-Z\nN=1\nK={word}\nL(2)=K\n{steps}1 FORMAT(8I14)\nEND"
    image = compile_program([Source("t.for", fortran(source))], rules=rules)
    rows = zip(*[iter(outcome(image).printed)] * 8, strict=True)
    return {each: (row[:4], row[4:]) for each, row in zip(expressions, rows, strict=True)}


@pytest.mark.parametrize("word", ODD_WORDS)
@pytest.mark.parametrize("rules", [DEFAULT, F77], ids=lambda rules: rules.dialect)
def test_a_private_scalar_and_common_agree(word, rules):
    found = results(word, operations(rules), rules)
    assert [each for each, (private, common) in found.items() if private != common] == []


@pytest.mark.parametrize("word", ["0", '"201600000000', '-"201600000000', '"200000000005'])
def test_a_real_that_is_in_range_gives_what_it_did_under_the_first_rules(word):
    expressions = operations(FIRST)
    assert results(word, expressions, DEFAULT) == results(word, expressions, FIRST)


def test_under_the_first_rules_a_private_scalar_keeps_what_memory_loses():
    private, common = results("5", ["ABS(E)"], FIRST)["ABS(E)"]
    assert (private[0] > 0, common[0]) == (True, 0)
