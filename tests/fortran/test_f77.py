"""FORTRAN 77's tree, its storage, and the values of its expressions."""

import random

import pytest

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import address_of, characters_of, evaluate, prepare_text
from pyadvent.fortran.watch import check_expression
from pyadvent.machine.reals import to_word
from pyadvent.machine.words import pack_word
from pyadvent.rules import F77
from tests.fortran.sources import actions, checked, peek

PROGRAM = checked(
    "CHARACTER S*7,A(0:2)*3,P*(*),Q*4,F*4,X*2,UNSET*2|PARAMETER(P='AB'//'C',Q=P,N=LEN(P)*2)"
    "|DOUBLE PRECISION D|F(X)=X//'<>!'"
    "|DATA S/'IT''S ON'/,A(0),A(1)/'abcd',1Hd/,(A(2)(I:I),I=1,3)/2*'y','z'/,K/'17'O/,M/P/"
    "|DATA LONG_NAME_1,LONG_NAME_2,D/1,'FF'X,2.5D0/|UNSET=UNSET",
    F77,
)
TRUE, FALSE = -1, 0


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("S", "IT'S ON"),
        ("S(3:4)//S(:1)//S(7:)//S(5:4)", "'SIN"),
        ("A(0)//A(1)//A(2)", "abcd  yyz"),
        ("A(0)(3:4)", "cd"),
        ("UNSET", "\0\0"),
        ("P//Q//CHAR(N+59)", "ABCABC A"),
        ("F('1')//F('123')", "1 <>12<>"),
        ("A(1).EQ.'d'", TRUE),
        ("A(1)//'x'.GT.'d'//'  w'", TRUE),
        ("'ABCDEFG'.EQ.'ABCDEXY'", FALSE),
        ("LLT('1','A').NEQV.S.EQ.2HIT", TRUE),
        ("INDEX(S,'S O')+10*LEN(S(2:))+100*ICHAR('A')", 6564),
        ("M.EQ.'ABC'", TRUE),
        ("'B'-'A'", 1 << 29),
        ("K+LONG_NAME_1+LONG_NAME_2", 15 + 1 + 255),
        ("MAX(1,7,3)+MIN(4,-2)+NINT(D)+INT((2.5,1.))+INT(K)", 7 - 2 + 3 + 2 + 15),
        ("MAX(1.5,REAL(K))", to_word(15.0)),
        ("CMPLX(1,D)", (to_word(1.0), to_word(2.5))),
        ("IOR(ISHFT(K,3),1)", 0o171),
    ],
)
def test_an_expression_has_its_value(text, value):
    assert peek(PROGRAM, text) == value


def test_a_long_text_is_read_as_its_first_word_where_a_word_is_wanted():
    expression = check_expression("S", PROGRAM.main.variables, rules=F77)
    assert evaluate(expression, PROGRAM.memory.__getitem__, F77) == pack_word("IT'S ")


@pytest.mark.parametrize("text", ["S(-999999:1)", "S(1:99999999)", "A(999999)"])
def test_characters_outside_memory_are_an_error(text):
    with pytest.raises(Error, match="outside the program's memory"):
        peek(PROGRAM, text)


def test_a_dummy_is_read_through_the_address_that_was_passed():
    program = checked(
        "CHARACTER*12 T|DATA T,K/'ABCDEFGHIJKL',7/|COMMON K|END"
        "|SUBROUTINE S(A,N)|CHARACTER A(2:N)*(*)",
        F77,
    )
    memory, caller, names = program.memory, program.main.variables, program.units[1].variables
    place, number = (check_expression(text, names, rules=F77) for text in ("A(3)(2:)", "N"))
    with pytest.raises(Error, match="N has no value until its routine is called"):
        evaluate(number, memory.__getitem__, F77)
    start = 5 * caller["T"].address
    memory[names["A"].address : names["A"].address + 2] = start + 1, 4
    memory[names["N"].address] = caller["K"].address
    assert evaluate(number, memory.__getitem__, F77) == 7
    assert prepare_text(place, F77)(memory.__getitem__) == "GHI"
    assert characters_of(place, memory.__getitem__) == (start + 6, 3)
    assert address_of(place, memory.__getitem__) == caller["T"].address + 1


def starts(statements, names):
    """Where each variable begins, in characters from the first of them."""
    variables = checked(statements, F77).main.variables
    found = [5 * variables[name].address + variables[name].offset for name in names]
    return [start - found[0] for start in found]


def test_characters_lie_end_to_end_in_common_and_a_number_starts_a_word():
    statements = "CHARACTER A*3,B(2)*3,C*2|COMMON I,A,J,B,C,K"
    assert starts(statements, "IAJBCK") == [0, 5, 10, 15, 21, 25]


def test_an_equivalence_keeps_its_numbers_on_words():
    assert starts("CHARACTER S*9,T(3)*2|EQUIVALENCE(S(3:),I),(T(2)(2:2),S)", "IST") == [0, -2, -5]


@pytest.mark.parametrize("seed", range(5))
def test_data_sets_each_string_and_nothing_else(seed):
    chance = random.Random(seed)
    texts = {name: name * chance.randint(1, 12) for name in "ABCDEFGH"}
    shared = chance.sample(sorted(texts), 5)
    program = checked(
        "CHARACTER " + ",".join(f"{name}*{len(text)}" for name, text in texts.items())
        + f"|COMMON {','.join(shared[:2])},K,{','.join(shared[2:])}|DATA K/-1/|DATA "
        + ",".join(f"{name}/'{texts[name]}!'/" for name in chance.sample(sorted(texts), 8)),
        F77,
    )  # fmt: skip
    assert {name: peek(program, name) for name in "ABCDEFGHK"} == texts | {"K": -1}


def test_a_dummys_name_may_be_the_index_of_a_loop_in_data():
    program = checked(
        "COMMON K(3)|END|SUBROUTINE S(I)|COMMON K(3)|DATA(K(I),K(I+1),I=2,2)/5,6/", F77
    )
    assert [peek(program, f"K({n})") for n in (1, 2, 3)] == [0, 5, 6]


def test_one_parameter_statement_follows_each_units_types():
    units = ["", "END|SUBROUTINE S|REAL N|", "END|SUBROUTINE T|"]
    program = checked("".join(f"{unit}PARAMETER(N=1,M=-2)|" for unit in units) + "STOP", F77)
    assert [unit.constants["N"].words for unit in program.units] == [(1,), (to_word(1.0),), (1,)]


def test_the_entries_of_a_character_function_share_their_result():
    unit = checked("END|CHARACTER*2 FUNCTION F()|CHARACTER*2 G|ENTRY G", F77).units[1]
    first, second = (entry.result for entry in unit.entries)
    assert first.indirect
    assert first.address == second.address


def test_each_entry_works_out_the_bounds_that_it_can():
    statements = "END|SUBROUTINE S(A,N)|REAL A(0:N/2,*),B(M)|COMMON L|ENTRY E(B,M)"
    unit = checked(statements, F77).units[1]
    assert unit.variables["A"].dimensions == ((0, "(N/2)"), (1, 1))
    assert [list(entry.bounds) for entry in unit.entries] == [["(N/2)"], ["(M)"]]


def test_every_loop_has_the_label_of_its_last_statement():
    statements = checked("DO I=1,2|DO WHILE(L)|7 END DO|END DO", F77).main.statements
    outer, inner, inner_end, outer_end, _ = statements
    assert inner.action.label == inner_end.label == 7
    assert outer.action.label == outer_end.label > tree.LARGEST_LABEL


def test_the_parts_of_a_block_are_statements():
    found = actions("IF(L)THEN|ELSE IF(M)THEN|ELSE|END IF", F77)
    assert list(map(type, found)) == [tree.BlockIf, tree.ElseIf, tree.Else, tree.EndIf]


@pytest.mark.parametrize(("declaration", "is_library"), [("EXTERNAL", False), ("INTRINSIC", True)])
def test_external_chooses_the_programs_own_function(declaration, is_library):
    (assignment,) = actions(f"{declaration} SQRT|X=SQRT(2.)|END|FUNCTION SQRT(X)", F77)
    assert assignment.value.routine.library is is_library
