import subprocess
import sys
from unittest import mock

import pytest

import pyadvent
from pyadvent.cli import main
from pyadvent.cli.run import typed_lines
from tests.cli.commands import pyadvent_command

COPY = """\
\tCALL IFILE(1,'IN')
\tREAD(1,1)K
\t{open}
\tWRITE(20,1)K
\t{then}
1\tFORMAT(I2)
\tEND
"""


@pytest.fixture
def source(tmp_path):
    def write(text):
        (tmp_path / "main.for").write_text(text)
        return tmp_path / "main.for"

    (tmp_path / "In.dat").write_text("42\n")
    return write


def test_stdout_has_the_programs_output_alone(source):
    text = "1\tREAD(5,2,END=3)K\n\tN=N+K\n\tGO TO 1\n"
    text += "3\tTYPE 2,N\n\tN=N/J\n\tSTOP 'BYE'\n2\tFORMAT(I)\n\tEND\n"
    status, out, err = pyadvent_command("run", source(text), typed=b"\xef\xbb\xbf1\r\n20\r\n300")
    assert (status, out.split()) == (0, ["321"])
    assert "DIVIDE CHECK" in err
    assert "STOP BYE" in err


def test_ran_starts_as_on_the_pdp_10_unless_seeded(source):
    path = source("\tX=RAN(0)\n\tCALL TIME(K)\n\tTYPE 1,X,K\n1\tFORMAT(F9.6,1X,A5)\n\tEND\n")
    assert pyadvent_command("run", path).out.startswith("0.194819")
    out = pyadvent_command("run", path, "--seed", 1, "--clock", "1977-06-04 09:05").out
    assert out == "0.293534 09:05\n"


def test_faults_and_wrong_usage_have_their_statuses(source, tmp_path):
    for words, status, message in [
        (["run", source("\tX=(1\n\tEND\n")], 1, "main.for:1"),
        (["run", tmp_path / "no\x1bne.for"], 1, "no?ne.for"),
        (["run", tmp_path], 1, "is a folder"),
        (["run", tmp_path / "main.for", "--disk", tmp_path / "none"], 1, "not a folder"),
        (["run", tmp_path / "main.for", "--clock", "noon"], 2, "1977-06-04T12:00"),
        (["run"], 2, "FILE"),
        (["walk"], 2, "play"),
        ([], 2, "play"),
    ]:
        result = pyadvent_command(*words)
        assert (result.status, result.out) == (status, "")
        assert message in result.err


def test_a_file_opened_by_name_is_replaced_even_after_a_fault(source, tmp_path):
    (tmp_path / "out.dat").write_text("old")
    path = source(COPY.format(open="CALL OFILE(20,'OUT')", then="END FILE 20;READ(1,1)K"))
    assert pyadvent_command("run", path).status == 1
    assert (tmp_path / "out.dat").read_text() == "42\n"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["In.dat", "main.for", "out.dat"]


@pytest.mark.parametrize("command", ["run", "play"])
def test_a_file_that_was_never_closed_replaces_nothing(source, tmp_path, command, empty_home):
    (tmp_path / "out.dat").write_text("old")
    path = source(COPY.format(open="CALL OFILE(20,'OUT')", then="ACCEPT 1,J"))
    assert "OUT.DAT was never closed" in pyadvent_command(command, path).err
    assert (tmp_path / "out.dat").read_text() == "old"
    assert (tmp_path / "OUT.DAT.1").read_text() == "42\n"
    assert pyadvent_command(command, path, typed="1\n").status == 0
    assert (tmp_path / "out.dat").read_text() == "42\n"


def test_a_file_not_opened_by_name_is_never_replaced(source, tmp_path):
    (tmp_path / "for20.dat").write_text("old")
    result = pyadvent_command("run", source(COPY.format(open="CONTINUE", then="CONTINUE")))
    assert "FOR20.DAT.1" in result.err
    assert (tmp_path / "for20.dat").read_text() == "old"
    assert (tmp_path / "FOR20.DAT.1").read_text() == "42\n"


def test_a_program_reaches_nothing_outside_its_disk(source, tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    (disk / "IN.DAT").symlink_to(tmp_path / "In.dat")
    path = source(COPY.format(open="CONTINUE", then="CONTINUE"))
    assert pyadvent_command("run", path, "--disk", disk).status == 1
    for name, status in [("IN.DAT", 0), ("../X", 1)]:
        path = source(f"\tOPEN(UNIT=1,FILE='{name}',ACCESS='SEQOUT')\n\tWRITE(1)K\n\tEND\n")
        assert pyadvent_command("run", path, "--disk", disk).status == status
    assert (tmp_path / "In.dat").read_text() == "42\n"
    assert sorted(file.name for file in tmp_path.iterdir()) == ["In.dat", "disk", "main.for"]


def test_only_a_live_command_writes_to_the_host(source, tmp_path, empty_home):
    path = source(COPY.format(open="ACCEPT 1,J", then="ACCEPT 1,J"))
    job = pyadvent.start(path)
    assert pyadvent_command("play", job.link(), typed="1\n").status == 0
    job.send("1")
    assert job.machine.devices.disk.written == {"FOR20.DAT": b"42\n"}
    assert not (tmp_path / "FOR20.DAT").exists()
    assert pyadvent_command("play", path, typed="1\n").status == 0
    assert (tmp_path / "FOR20.DAT").read_text() == "42\n"


def test_an_endless_program_streams_until_its_reader_leaves(source):
    command = [
        sys.executable,
        "-m",
        "pyadvent",
        "run",
        source("1\tTYPE 2\n\tGO TO 1\n2\tFORMAT(' Y')\n\tEND\n"),
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert len(process.stdout.read(300_000)) == 300_000
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_a_write_protected_or_ambiguous_file_is_kept_and_so_is_the_new_one(source, tmp_path):
    path = source(COPY.format(open="CALL OFILE(20,'OUT')", then="CONTINUE"))
    (tmp_path / "out.dat").write_text("old")
    (tmp_path / "out.dat").chmod(0o444)
    assert "OUT.DAT.1" in pyadvent_command("run", path).err
    (tmp_path / "out.dat").chmod(0o644)
    if not (tmp_path / "Out.dat").exists():  # where letter case tells files apart
        (tmp_path / "Out.dat").write_text("old too")
        assert "OUT.DAT.2" in pyadvent_command("run", path).err
    assert (tmp_path / "out.dat").read_text() == "old"
    assert (tmp_path / "OUT.DAT.1").read_text() == "42\n"


def test_a_new_game_reads_what_the_last_one_wrote(source, tmp_path, empty_home):
    path = source(COPY.format(open="K=K+1;CALL OFILE(20,'IN')", then="REWIND 20;ACCEPT 1,J"))
    assert pyadvent_command("play", path, typed="/new\n/new\n").status == 0
    assert (tmp_path / "In.dat").read_text() == "45\n"


def test_a_saved_game_says_once_that_its_file_is_not_kept(source, empty_home):
    job = pyadvent.start(source(COPY.format(open="ACCEPT 1,J", then="ACCEPT 1,J")))
    err = pyadvent_command("play", job.link(), typed="1\n2\n").err
    assert err.count("FOR20.DAT is written within this game only") == 1


ECHO = "1\tTYPE 2\n\tACCEPT 3,K\n\tTYPE 3,K\n\tGO TO 1\n2\tFORMAT(' ?',$)\n3\tFORMAT(I2)\n\tEND\n"


def test_input_from_a_tape_is_read_and_a_fault_starts_its_own_line(source):
    status, out, err = pyadvent_command("run", source(ECHO), typed=b"1\r\n\f2\0\0\r\n\x1a")
    assert (status, out) == (1, "?1\n?2\n?\n")
    assert "end of file on the teletype" in err


def test_a_bad_line_is_named_in_a_pipe_and_typed_again_at_a_terminal(source, monkeypatch):
    assert "Line 2 of the input" in pyadvent_command("run", source(ECHO), typed="1\n\x1b[A\n").err
    monkeypatch.setattr("sys.stdin", mock.Mock(readline=mock.Mock(side_effect=["\x1b[A\n", "2\n"])))
    assert next(typed_lines()) == "2"


@pytest.mark.parametrize("command", ["run", "play"])
def test_input_without_line_ends_is_refused_unread(source, command, empty_home):
    status, _, err = pyadvent_command(command, source(ECHO), typed="1" * 100_000)
    assert (status, err) == (1, "A line of the input has more than 32,767 characters.\n")


def test_wrong_usage_cannot_drive_the_terminal():
    assert "-?[2J" in pyadvent_command("run", "a.for", "-\x1b[2J").err


def test_a_file_copied_out_whole_is_not_replaced_by_half_of_the_next(source, tmp_path, empty_home):
    again = "END FILE 20;ACCEPT 1,J;CALL OFILE(20,'OUT');WRITE(20,1)J;ACCEPT 1,J"
    path = source(COPY.format(open="CALL OFILE(20,'OUT')", then=again))
    assert "OUT.DAT was never closed" in pyadvent_command("play", path, typed=" 7\n").err
    assert (tmp_path / "OUT.DAT").read_text() == "42\n"
    assert (tmp_path / "OUT.DAT.1").read_text() == " 7\n"


def test_a_closed_stdout_is_an_error(monkeypatch, capsys):
    with monkeypatch.context() as patch:
        patch.setattr("sys.stdout", None)
        assert main(["list"]) == 1
    assert "standard output is closed" in capsys.readouterr().err


def test_a_program_that_only_reads_again_at_the_end_of_input_is_stopped(tmp_path):
    source = "1\tREAD(5,2,END=3) K\n2\tFORMAT(I)\n3\tN=N+{}\n\tIF(N.LT.500) GO TO 1\n\tEND\n"
    for step, status in (0, 1), (1, 0):
        (tmp_path / "a.for").write_text(source.format(step))
        result = pyadvent_command("run", tmp_path / "a.for", typed="7\n")
        assert (result.status, "only asks for more" in result.err) == (status, bool(status))


def test_ctrl_c_while_a_command_is_loading_leaves_no_traceback(monkeypatch):
    def interrupted(parser):
        raise KeyboardInterrupt

    monkeypatch.setattr("pyadvent.cli.run.configure", interrupted)
    assert pyadvent_command("run", "main.for") == (130, "", "")
