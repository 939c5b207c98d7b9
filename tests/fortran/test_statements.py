"""What the grammar makes of each statement, above all of those that look like others."""

import pytest

from pyadvent.fortran import tree
from pyadvent.machine.variables import Type
from tests.fortran.sources import actions, checked


@pytest.mark.parametrize(
    ("statements", "kind"),
    [
        ("DO1E1=1,5|1 CONTINUE", tree.Do),
        ("DO 2 H=1,5|2 CONTINUE", tree.Do),
        ("DO1I=1.5", tree.Assignment),
        ("DO1I=MOD(1,5)", tree.Assignment),
        ("GOTO1=1", tree.Assignment),
        ("END=1", tree.Assignment),
        ("DIMENSION IF(2)|IF(1)=2", tree.Assignment),
        ("DIMENSION FORMAT(2)|1 FORMAT(I)=2", tree.Assignment),
        ("REAL FUNCTIONS(9)|FUNCTIONS(1)=2", tree.Assignment),
        ("REAL*8 H,D1|H=D1", tree.Assignment),
        ("IF(I==1)J=2", tree.LogicalIf),
        ("IF(I.EQ.1H))THEN=2", tree.LogicalIf),
        ("IF(I)1,1,1|1 STOP", tree.ArithmeticIf),
        ("GOTO(1,1)I+1|1 STOP", tree.ComputedGoTo),
        ("GOTO I(1)|1 STOP", tree.AssignedGoTo),
        ("END FILE 1", tree.Position),
        ("FIND(1'K)", tree.Position),
        ("DEFINE FILE 1(10,5,U,K)", tree.Call),
    ],
)
def test_the_kind_of_statement(statements, kind):
    assert type(actions(statements)[0]) is kind


def test_a_two_way_if_takes_its_first_label_when_negative():
    branch = actions("IF(L)1,2|1 STOP|2 STOP")[0]
    assert (branch.negative, branch.zero, branch.positive) == (1, 2, 2)


def test_an_assigned_go_to_without_a_list_knows_every_assigned_label():
    jump = actions("GOTO K|2 ASSIGN 2 TO K|1 ASSIGN 1 TO J")[0]
    assert (jump.labels, jump.listed) == ((1, 2), False)


def test_pause_and_stop_texts():
    texts = [action.text for action in actions("PAUSE|PAUSE 12|PAUSE 2Hhi|STOP 7|STOP 'A''B'")]
    assert texts == ["", "PAUSE 000012", "hi", "000007", "A'B"]


def test_arguments_of_every_kind():
    call = actions("EXTERNAL SIN|DIMENSION A(2)|CALL S(A,A(1),(X),'ABCDEF',SIN,$1,&1,*1)|1 STOP")[0]
    whole, element, value, literal, routine, *labels = call.arguments
    assert (whole.subscripts, len(element.subscripts), value.operator) == ((), 1, "()")
    assert (literal.literal, len(literal.words)) == (True, 2)
    assert (routine.name, routine.library, labels) == ("SIN", True, [1, 1, 1])


def test_a_programs_own_routine_replaces_the_librarys():
    own, library = actions("X=RAN(0)|X=SIN(X)|END|FUNCTION RAN(I)")
    assert (own.value.routine.library, library.value.routine.library) == (False, True)


def test_an_intrinsic_keeps_its_type_in_spite_of_implicit():
    (assignment,) = actions("IMPLICIT INTEGER(A-Z)|N=SQRT(2.)")
    assert (type(assignment.value), assignment.value.operand.type) == (tree.Convert, Type.REAL)


def test_a_dummy_that_is_called_is_a_routine():
    unit = checked("END|SUBROUTINE S(F)|CALL F").units[1]
    assert unit.variables["F"].routine
    assert unit.statements[0].action.routine.dummy == unit.variables["F"]


def test_entries_share_the_result_and_know_where_they_start():
    first, second = checked("END|FUNCTION F(X)|F=X|ENTRY K(*,Y)|K=1").units[1].entries
    assert first.result.address == second.result.address
    assert (first.start, second.start, second.result.type) == (0, 1, Type.INTEGER)
    assert [dummy and dummy.name for dummy in second.dummies] == [None, "Y"]


def test_statements_are_counted_through_the_program_and_units_have_distinct_names():
    program = checked("PROGRAM S|X=1|END|BLOCK DATA|END|BLOCK DATA|END|SUBROUTINE S")
    assert [s.index for unit in program.units for s in unit.statements] == [0, 1, 2]
    assert len({unit.name for unit in program.units}) == 4


@pytest.mark.parametrize(
    ("statement", "reads", "unit"),
    [
        ("TYPE 1,X", False, -1),
        ("PUNCH 1,X", False, -2),
        ("PRINT 1,X", False, -3),
        ("ACCEPT 1,X", True, -4),
        ("READ 1,X", True, -5),
        ("REREAD 1,X", True, -6),
        ("WRITE(UNIT=6,FMT=1),X", False, 6),
        ("READ(*,1)X", True, -4),
        ("DECODE(10,1,B)X", True, 10),
    ],
)
def test_the_unit_of_a_transfer(statement, reads, unit):
    (transfer,) = actions(f"{statement}|1 FORMAT(F)")
    assert (transfer.reads, transfer.unit.words, transfer.format) == (reads, (unit,), 0)
    assert [item.text for item in transfer.items] == ["X"]


@pytest.mark.parametrize("mark", "#'")
def test_direct_access(mark):
    transfer = actions(f"READ(N{mark}K+1,END=1,ERR=2)X|1 STOP|2 STOP")[0]
    assert (transfer.unit.text, transfer.record.text) == ("N", "K+1")
    assert (transfer.format, transfer.end, transfer.error) == (None, 1, 2)


def test_parentheses_in_an_output_list():
    (transfer,) = actions("TYPE *,(A+B)*2,(E,E),(1.,2.),((I,J,I=1,2),J=1,3)")
    *plain, outer = transfer.items
    assert [item.text for item in plain] == ["(A+B)*2", "E", "E", "(1.,2.)"]
    assert (outer.loop.index.text, outer.items[0].loop.index.text) == ("J", "I")


def test_open_takes_literals_as_text():
    control = actions("OPEN(UNIT=1,NAME='ADVENT',ACCESS='SEQIN',DEVICE=D,ERR=1)|1 STOP")[0]
    assert (control.options["NAME"], control.options["ACCESS"]) == ("ADVENT", "SEQIN")
    assert (control.options["DEVICE"].text, control.error) == ("D", 1)


def test_a_namelist_is_a_format():
    (transfer,) = actions("NAMELIST/A/X,Y/B/Z|WRITE(6,A)")
    assert [variable.name for variable in transfer.format.variables] == ["X", "Y"]
