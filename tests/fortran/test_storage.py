"""Where variables lie, and what DATA puts there. Saved games depend on this order."""

import random

import pytest

from pyadvent.machine.reals import parse_double, to_word
from pyadvent.machine.words import BLANKS, pack
from tests.compiler.running import compiled, finish, fortran, machine_for
from tests.fortran.sources import checked


def addresses(unit):
    return {name: variable.address for name, variable in unit.variables.items()}


def loaded(statements, name):
    program = checked(statements)
    variable = program.main.variables[name]
    return program.memory[variable.address : variable.address + variable.words]


def test_the_order_in_memory_never_changes():
    program = checked(
        "DOUBLE PRECISION D|DIMENSION Z(3),A(2)|COMMON/B/P,Q(2)//R|EQUIVALENCE(E,F)|Y=X+D|END"
        "|SUBROUTINE S(V,N)|DIMENSION V(N),W(2)|COMMON/B/T(5)"
    )
    main, routine = map(addresses, program.units)
    assert main == {
        **{"X": 0, "Y": 1, "P": 1028, "Q": 1029, "R": 1033},
        **{"Z": 1034, "A": 1037, "D": 1039, "E": 1041, "F": 1041},
    }
    assert routine == {"N": 2, "V": 3, "T": 1028, "W": 1042}
    assert (program.private, len(program.memory)) == (4, 1044 + 1024)


def test_the_order_of_argument_words_never_changes():
    image = compiled(
        fortran("""
        EXTERNAL SHIFT,A
        DIMENSION L(2)
        MF(J)=KF(J)
        K=1
        L(KF(2)/2)=KF(KF(3)+1)
        L(1)=MF(5)+MF(6)
        CALL A('ABCDEF',L,K)
        CALL B(SHIFT)
        CALL B(A)
        END
        FUNCTION KF(M)
        DIMENSION M(1)
        KF=M(1)
        END
        SUBROUTINE A(I,J,K)
        DIMENSION I(1),J(1),K(1)
        END
        SUBROUTINE B(S)
        CALL S(7,1,N)
        END
        """)
    )
    machine = machine_for(image)
    finish(machine)
    assert machine.words()[len(image.checked().memory) :] == [
        *(3, 0, 4, 0, 2, 0),  # a value before its target, and an inner call before an outer
        *(5, 0, 6, 0),  # a statement function, at each use
        *(*pack("ABCDEF"), 0, 1, 0),  # a literal and a private scalar; the array needs none
        *(7, 0, 1, 0, 14, 0) * 2,  # a dummy's call, as A and as SHIFT
    ]


def test_equivalence_extends_common_and_counts_in_words():
    program = checked("COMPLEX C(3)|DIMENSION M(0/1,2)|COMMON I,J,K/B/L|EQUIVALENCE(K,C(2),M(0,2))")
    at = addresses(program.main)
    assert (at["C"], at["M"], at["L"]) == (at["I"], at["I"], at["I"] + 6)
    assert program.main.variables["C"].common == ""


@pytest.mark.parametrize(
    "statement",
    ["ENCODE(5,*,K)", "TYPE K", "NAMELIST/N/K", "CALL DEFINE FILE(1,5,K)", "OPEN(UNIT=1,FILE=K)"],
)
def test_a_scalar_that_is_reached_by_address_is_not_private(statement):
    program = checked(statement)
    assert program.main.variables["K"].address >= program.private


@pytest.mark.parametrize("seed", range(30))
def test_random_equivalences_hold_and_nothing_else_overlaps(seed):
    chance = random.Random(seed)
    sizes = {f"A{n}": chance.randint(1, 9) for n in range(12)}
    names = list(sizes)
    family = {name: name for name in names}
    links = []
    for n, name in enumerate(names):
        if n and chance.random() < 0.7:
            other = chance.choice(names[:n])
            family[name] = family[other]
            links.append([(each, chance.randint(1, sizes[each])) for each in (name, other)])
    chance.shuffle(links)
    statements = [f"DIMENSION {name}({size})" for name, size in sizes.items()]
    statements += [f"EQUIVALENCE({a}({i}),{b}({j}))" for (a, i), (b, j) in links]
    at = addresses(checked("|".join(statements)).main)
    assert all(at[a] + i == at[b] + j for (a, i), (b, j) in links)
    owners = {}
    for name in names:
        for word in range(at[name], at[name] + sizes[name]):
            assert owners.setdefault(word, family[name]) == family[name]


@pytest.mark.parametrize(
    ("statements", "words"),
    [
        ('INTEGER A(5)|DATA A/2*-1,"17,O20,T/', [-1, -1, 15, 16, -1]),
        ("INTEGER A(2,2)|DATA((A(I,J),J=1,2),I=1,2)/1,2,3,4/", [1, 3, 2, 4]),
        ("INTEGER A(4)|DATA(A(2*I-1),I=2,1,-1)/7,8/,A(2)/1/A(4)/2/", [8, 1, 7, 2]),
        ("INTEGER A(2,2)|DATA((A(I,J),J=1,I),I=1,2)/3*9/", [9, 9, 0, 9]),
        ("PARAMETER N=2,M=N*3|INTEGER A(N+1)|DATA A/N*M,-N/", [6, 6, -2]),
        ("INTEGER A(3)|DATA A/'HELLO, YOU',1HX/", [*pack("HELLO, YOU"), *pack("X")]),
        ("REAL A(2)|DATA A/3,'YES'/", [to_word(3.0), *pack("YES")]),
        ("INTEGER A|DATA A/-2.9/", [-2]),
        ("COMPLEX A|DATA A/(1,-2.5)/", [to_word(1.0), to_word(-2.5)]),
        ("REAL*8 A(2)|DATA A/-1.1D0,'AB'/", [*parse_double("-1.1D0"), *pack("AB"), BLANKS]),
        ("COMMON/B/A|END|BLOCK DATA|COMMON/B/K|DATA K/5/", [5]),
        ("PARAMETER(B=2)|DATA A/B/", [to_word(2.0)]),
    ],
)
def test_data(statements, words):
    assert loaded(statements, "A") == words
