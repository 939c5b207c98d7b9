"""`--file`, and `pyadvent print`."""

import os

import pytest

from tests.cli.commands import pyadvent_command

COPY = """\
\t{}
\tREAD({},1) K
\tK=K+1
\tWRITE({},2) K
\tCLOSE(UNIT={})
1\tFORMAT(I)
2\tFORMAT(I4)
\tEND
"""


@pytest.fixture
def copy(tmp_path, empty_home, monkeypatch):
    """Runs a program that copies a number from one unit to another, and adds 1."""
    (tmp_path / "program").mkdir()
    (tmp_path / "A long name.data").write_bytes(b"\xef\xbb\xbf41\r\n")
    monkeypatch.chdir(tmp_path)

    def run(*files, units=(20, 21), first="CONTINUE", command="run", typed=""):
        source = tmp_path / "program" / "copy.for"
        source.write_text(COPY.format(first, *units, units[1]))
        options = [word for file in files for word in ("--file", file)]
        return pyadvent_command(command, source, *options, typed=typed)

    return run


def test_a_fault_says_which_file_a_name_stands_for(copy, tmp_path):
    assert copy("20=absent").err.endswith(f"FOR20.DAT is {tmp_path.resolve() / 'absent'}.\n")


@pytest.mark.parametrize(
    ("command", "units"), [("run", (20, 21)), ("run", (5, 6)), ("play", (20, 21))]
)
def test_a_unit_is_read_from_and_written_to_any_file(copy, tmp_path, command, units):
    (tmp_path / "out.txt").write_text("replaced")
    files = f"{units[0]}=A long name.data", f"{units[1]}=out.txt"
    assert copy(*files, units=units, command=command) == (0, "", "EXIT\n")
    assert (tmp_path / "out.txt").read_text().split() == ["42"]
    assert [path.name for path in (tmp_path / "program").iterdir()] == ["copy.for"]


@pytest.mark.parametrize("name", ["TEXT", "text.dat", " Text "])
def test_a_name_hides_the_folders_file(copy, tmp_path, name):
    (tmp_path / "program" / "TEXT.DAT").write_text("1\n")
    opens = "CALL IFILE(20,'TEXT'); CALL OFILE(21,'OUT')"
    assert copy(f"{name}=A long name.data", "OUT=new=1.lst", first=opens).status == 0
    assert (tmp_path / "new=1.lst").read_text().split() == ["42"]


@pytest.mark.skipif(os.name != "posix", reason="no pipes by name")
def test_a_pipe_is_read_or_written_and_never_replaced(copy):
    (given, to_give), (taken, to_take) = os.pipe(), os.pipe()
    os.write(to_give, b"8\n")
    os.close(to_give)
    assert copy(f"20=/dev/fd/{given}", f"21=/dev/fd/{to_take}") == (0, "", "EXIT\n")
    assert os.read(taken, 99).split() == [b"9"]
    for end in (given, taken, to_take):
        os.close(end)


def test_a_run_that_breaks_off_leaves_the_old_file(copy, tmp_path):
    (tmp_path / "out.txt").write_text("old")
    result = copy("21=out.txt", "20=absent", first="WRITE(21,2) K")
    assert result.status == 1
    assert "out.txt was never closed, so the new one is in out.txt.1." in result.err
    assert (tmp_path / "out.txt").read_text() == "old"


@pytest.mark.parametrize(
    ("files", "status", "message"),
    [
        (["TEXT"], 2, "NAME=PATH"),
        (["20=a", "20=b"], 2, "has 20 twice"),
        (["20=a", "FOR20=b"], 1, "FOR20.DAT cannot be both"),
        (["100=a"], 1, "no unit 100"),
        (["../x=a"], 1, "not a file name"),
        (["20=program"], 1, "is a folder"),
        (["20=no/such/file"], 1, "There is no no/such"),
    ],
)
def test_a_bad_assignment_is_refused_before_the_program_runs(copy, files, status, message):
    result = copy(*files, first="PAUSE")
    assert (result.status, result.out) == (status, "")
    assert message in result.err


def test_a_game_keeps_its_teletype_and_the_catalogue_its_disk(copy):
    assert "unit 5 is the teletype" in copy("5=a", command="play").err
    for command in ("run", "play"):
        assert "its own disk" in pyadvent_command(command, "cave", "--file", "20=a").err


def test_print_obeys_carriage_control(tmp_path):
    (tmp_path / "a.lst").write_bytes(b"1TITLE\r\n+_____\r\n0TEXT \x1b[2J\r\n")
    assert pyadvent_command("print", tmp_path / "a.lst") == (
        0,
        "\f\nTITLE\r_____\n\nTEXT [2J\n",
        "",
    )
    (tmp_path / "a.txt").write_text("TEXT\n")
    assert "lost their first character" in pyadvent_command("print", tmp_path / "a.txt").err


def test_run_overprints_and_echoes(tmp_path):
    source = "\tTYPE 1\n1\tFORMAT(' AB'/'+__'/' ?',$)\n\tACCEPT 2,K\n2\tFORMAT(A1)\n\tEND\n"
    (tmp_path / "a.for").write_text(source)
    assert pyadvent_command("run", tmp_path / "a.for", "--echo", typed="y\n").out == "AB\r__\n?y\n"
