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


def test_a_folder_or_a_file_that_is_not_fortran_gets_one_message(tmp_path):
    (tmp_path / "MAIN").write_text("\tEND\n")
    (tmp_path / "DATA").write_text("1\t2\t3\n" * 200)
    (tmp_path / "shed").write_text("title: Shed\nmap:\n  Shed\n")
    for names in (["MAIN", "DATA"], ["shed"]):
        status, _, err = pyadvent_command("run", *(tmp_path / name for name in names))
        assert (status, err.count("\n")) == (1, 1)
        assert err.startswith(f"{names[-1]}: error: this does not look like FORTRAN")
    for command in ("check", "run", "play"):
        assert "is a folder. Name the source files" in pyadvent_command(command, tmp_path)[2]


def test_a_wildcard_may_name_an_included_file_too(tmp_path):
    (tmp_path / "BLOCKS.FOR").write_text("\tPARAMETER N=7\n")
    (tmp_path / "MAIN.FOR").write_text("\tINCLUDE 'BLOCKS'\n\tTYPE *,N\n\tEND\n")
    assert pyadvent_command("run", *sorted(tmp_path.iterdir())) == (0, "7\n", "EXIT\n")


@pytest.mark.parametrize(("first", "second"), [("A", "B"), ("B", "A")])
def test_files_that_include_themselves_are_not_passed_over(tmp_path, first, second):
    (tmp_path / "A.FOR").write_text(f"\tINCLUDE '{first}'\n\tEND\n")
    (tmp_path / "B.FOR").write_text(f"\tINCLUDE '{second}'\n")
    (tmp_path / "S.FOR").write_text("\tSUBROUTINE S\n\tEND\n")
    status, output, _ = pyadvent_command("check", *sorted(tmp_path.iterdir()))
    assert status == 1 and "includes itself" in output


@pytest.mark.parametrize("command", ["run", "play"])
def test_a_missing_data_file_brings_advice_that_works(tmp_path, command):
    (tmp_path / "t.for").write_text(source("CALL IFILE(1,'TEXT')|READ(1,*)N|TYPE *,N"))
    (tmp_path / "other").write_text("7\n")
    assert "add --file TEXT.DAT=PATH." in pyadvent_command(command, tmp_path / "t.for")[2]
    option = f"--file=TEXT.DAT={tmp_path / 'other'}"
    assert pyadvent_command(command, tmp_path / "t.for", option)[:2] == (0, "7\n")
