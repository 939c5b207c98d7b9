import pytest

from tests.cli.commands import pyadvent_command
from tests.fortran.sources import source


@pytest.fixture
def check(tmp_path):
    def run(statements, *options):
        (tmp_path / "t.for").write_text(source(statements))
        status, out, err = pyadvent_command("check", tmp_path / "t.for", *options)
        assert err == ""
        return status, out.splitlines()

    return run


def test_a_program_is_compiled_and_not_run(check):
    assert check("TYPE *,1|CALL S|END|SUBROUTINE S") == (
        0,
        ["Dialect: f66.", "It compiles, as a main program and 1 routine."],
    )


def test_a_library_is_told_its_dialect_and_what_it_lacks(check):
    status, lines = check("SUBROUTINE S(C)|CHARACTER C|CALL PLOT(C)|CALL AXIS")
    assert status == 0
    assert lines[-3:] == [
        "Dialect: f77, since t.for:2 has CHARACTER.",
        "Missing routines: AXIS, PLOT.",
        "It compiles, as a library of 1 routine, with 2 warnings.",
    ]


def test_errors_are_summed_up_by_cause(check):
    statements = "X=1|" + "".join(f"A{n}({n})=1|" for n in range(150)) + "GOTO 7"
    status, lines = check(statements)
    assert status == 1
    assert [line for line in lines if " |" not in line] == [
        "t.for:2:2: error: A0 is not an array: no DIMENSION statement gives it bounds",
        "      and 149 more like it, at t.for:3, 4, 5, 6, 7, 8, 9, 10, ...",
        "t.for:152:7: error: no statement in this program unit has the label 7",
        "",
        "Dialect: f66.",
        "It does not compile, with 151 errors.",
    ]
    assert sum(": error: " in line for line in check(statements, "--all")[1]) == 151


def test_a_dialect_that_is_asked_for_is_kept(check):
    status, lines = check("IF(L)THEN|ELSE|END IF", "--dialect", "F40")
    assert status == 1
    assert lines[0].endswith("IF ... THEN needs the dialect f77 (FORTRAN 77)")
    assert lines[3:] == [
        "      and 2 more like it, at t.for:2, 3",
        "",
        "Dialect: f40.",
        "It does not compile, with 3 errors.",
    ]


def test_a_file_that_is_not_there_is_named(tmp_path):
    status, out, err = pyadvent_command("check", tmp_path / "absent.for")
    assert (status, out) == (1, "")
    assert "absent.for" in err
