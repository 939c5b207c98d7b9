"""Expressions, by way of watches: the same grammar, and a plain evaluation of its tree."""

import random

import pytest

from pyadvent import Error
from pyadvent.fortran.evaluate import address_of, evaluate, prepare
from pyadvent.fortran.watch import check_expression
from pyadvent.machine.reals import parse_double, to_word
from pyadvent.machine.words import BLANKS, pack, wrap
from tests.fortran.sources import checked, peek

PROGRAM = checked(
    "PARAMETER TOP=2|DIMENSION L(0/2,2)|DOUBLE PRECISION D|COMPLEX C|TWICE(N)=2*N|KSUM(M,N)=M+N+K"
    "|DATA L/1,2,3,4,5,6/,K/7/,X/1.5/,Y/'YES'/,D/'AB'/,C/(0.,1.)/|X=RAN(0)+F(1)"
)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("2**3**2", 512),
        ("-2**2", -4),
        ("7-2-1", 4),
        ("-7/2", -3),
        ("2*-3+1", -5),
        ("2^3", 8),
        ('"377777777777+1', -(2**35)),
        ('"777777777777', -1),
        ('"-17', -15),
        ("1.EQ.1", -1),
        ("1.E1.GT.9", -1),
        ("1<2.AND.2>=3", 0),
        ("1#2", -1),
        (".NOT.1.EQ.2", -1),
        ("1.OR.2.AND.4", 1),
        ("1.XOR.1.OR.2", 2),
        ("5.EQV.3", ~6),
        ("K.AND.-4", 4),
        ("(K.AND.6)/2", 3),
        ("k / 2 * x", to_word(4.5)),
        ("X**2", to_word(2.25)),
        ("-X.LT.-1", -1),
        ("Y.EQ.'YES'", -1),
        ("Y.EQ.3HYES", -1),
        ('X.EQ."201600000000', -1),
        ("D.EQ.'AB'", -1),
        ("D", (*pack("AB"), BLANKS)),
        ("'ABCDEFG'", pack("ABCDE")[0]),
        ("1D0/4+X", parse_double("1.75D0")),
        ("C*C", (to_word(-1.0), 0)),
        ("L(1,2)", 5),
        ("L(5)", 6),
        ("L(TOP,TOP)", 6),
        ("L(3,1)", 4),
        ("L(X,1)", 2),
        ("MAX0(1,K,3)", 7),
        ("ABS(-K)", 7),
        ("MOD(X,1.)", to_word(0.5)),
        ("TWICE(X)", to_word(2.0)),
        ("KSUM(KSUM(1,2),KSUM(3,4))", 31),
        ("KSUM.M", 0),
    ],
)
def test_value(text, words):
    assert peek(PROGRAM, text) == words


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected an expression, found the end"),
        ("NOSUCH", "there is no variable NOSUCH here"),
        ("L", "L is an array, and needs a subscript here"),
        ("K(1)", "K is not an array"),
        ("RAN(0)", "only intrinsic functions can be called"),
        ("K=1", r"to compare, write \.EQ\."),
        ("K;K", "expected one expression"),
        ("L(99999)", r"L\(99999\) reaches outside the program's memory"),
        ("L(-99999)", "reaches outside"),
        ("K+" * 9999, "at most 6,600 characters"),
    ],
)
def test_a_faulty_watch(text, message):
    with pytest.raises(Error, match=message):
        peek(PROGRAM, text)


def test_a_call_that_could_change_the_program_is_refused():
    with pytest.raises(Error, match="RAN cannot be called here"):
        prepare(PROGRAM.main.statements[0].action.value)


def test_an_adjustable_dummy_array_is_found_through_its_words():
    program = checked("END|SUBROUTINE S(M,N)|DIMENSION M(N,N)|M(2,3)=0")
    unit, memory = program.units[1], program.memory
    memory[unit.variables["M"].address], memory[unit.variables["N"].address] = 100, 4
    for place in (unit.statements[0].action.target, check_expression("M(2,3)", unit.variables)):
        assert address_of(place, memory.__getitem__) == 109


OPERATORS = {  # precedence, meaning
    ".XOR.": (1, lambda a, b: a ^ b),
    ".OR.": (2, lambda a, b: a | b),
    ".AND.": (3, lambda a, b: a & b),
    ".LT.": (5, lambda a, b: -(a < b)),
    "+": (6, lambda a, b: wrap(a + b)),
    "-": (6, lambda a, b: wrap(a - b)),
    "*": (7, lambda a, b: a * b),
}


def random_expression(chance, depth):
    """Text with no more parentheses than precedence needs, its precedence and its value."""
    if depth == 0:
        number = chance.randrange(20)
        return chance.choice([str(number), f'"{number:o}']), 9, number
    operator = chance.choice(list(OPERATORS))
    precedence, meaning = OPERATORS[operator]
    (left, left_binds, a), (right, right_binds, b) = (
        random_expression(chance, chance.randrange(depth)) for _ in range(2)
    )
    left = left if left_binds >= precedence else f"({left})"
    right = right if right_binds > precedence else f"({right})"
    return f"{left}{' ' * chance.randrange(2)}{operator}{right}", precedence, meaning(a, b)


def test_random_expressions_keep_their_meaning():
    chance = random.Random(1977)
    for _ in range(1000):
        text, _, value = random_expression(chance, 4)
        assert evaluate(check_expression(text, {}), [].__getitem__) == value, text
