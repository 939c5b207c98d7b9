"""What `run` and `play` do to the files in the user's folder, when things go wrong or go back."""

import io
import os
import random
import subprocess
import sys

import pytest

import pyadvent
from pyadvent.cli import console, main
from pyadvent.job.autosave import Autosave
from pyadvent.programs.home import data_folder
from tests.cli.commands import pyadvent_command
from tests.fortran.sources import source
from tests.job.games import ROOT

OLD = "ONE\nTWO\nTHREE\n"
FAULT = "DIMENSION M(1)|K=9999999|M(K)=1"
WRITE_LOG = "OPEN(UNIT=1,FILE='LOG.TXT')|WRITE(1,1)N|CLOSE(UNIT=1)|1 FORMAT(I1)"
EACH_TURN = f"2 ACCEPT *,N|{WRITE_LOG}|GO TO 2"


class Disk:
    def __init__(self, path):
        self.path = path
        self.log = path / "log.txt"
        self.program = path / "main.for"

    def files(self):
        return {file.name: file.read_text() for file in self.path.iterdir() if file != self.program}

    def command(self, name, statements, *options, typed=""):
        self.program.write_text(source(statements))
        return pyadvent_command(name, self.program, *options, typed=typed)

    def play_at_a_terminal(self, statements, lines, monkeypatch):
        """`lines` is a generator, and so can look at the folder, or change it, between lines."""
        self.program.write_text(source(statements))
        stdin = io.StringIO()
        stdin.isatty, stdin.readline = lambda: True, lambda _: next(lines, "")
        monkeypatch.setattr("sys.stdin", stdin)
        assert main(["play", str(self.program), "--new"]) == 0


@pytest.fixture
def disk(tmp_path, empty_home):
    (tmp_path / "disk").mkdir()
    (tmp_path / "disk" / "log.txt").write_text(OLD)
    return Disk(tmp_path / "disk")


@pytest.mark.parametrize(
    "writing",
    [
        "OPEN(UNIT=1,FILE='LOG.TXT')|READ(1,2)W|WRITE(1,1)",
        "OPEN(UNIT=1,FILE='LOG.TXT',STATUS='OLD')|WRITE(1,1)",
        "OPEN(UNIT=1,FILE='LOG.TXT',ACCESS='APPEND')|WRITE(1,1)",
        "OPEN(UNIT=1,FILE='LOG.TXT',ACCESS='RANDOM',RECORDSIZE=3)|WRITE(1#2,1)",
        "OPEN(UNIT=1,FILE='LOG.TXT')|WRITE(1,1)|REWIND 1|WRITE(1,1)",
    ],
)
def test_a_run_that_breaks_off_leaves_the_file_as_it_was(disk, writing):
    status, _, err = disk.command("run", f"{writing}|{FAULT}|1 FORMAT('NEW')|2 FORMAT(A5)")
    assert (status, disk.log.read_text()) == (1, OLD)
    assert "LOG.TXT was never closed, so the new one is in LOG.TXT.1" in err
    assert "NEW" in disk.files()["LOG.TXT.1"]


def test_a_game_that_is_left_half_way_through_a_file_leaves_it_too(disk):
    program = "OPEN(UNIT=1,FILE='LOG.TXT')|READ(1,1)|WRITE(1,1)|ACCEPT *,N|1 FORMAT(1X)"
    disk.command("play", program)
    assert disk.files() == {"log.txt": OLD, "LOG.TXT.1": "ONE\n \n"}


def test_status_new_spares_the_file_and_append_adds_to_it(disk):
    assert disk.command("run", WRITE_LOG.replace("TXT'", "TXT',STATUS='NEW'")).status == 1
    assert disk.files() == {"log.txt": OLD}
    assert disk.command("run", WRITE_LOG.replace("TXT'", "TXT',POSITION='APPEND'")).status == 0
    assert disk.files() == {"log.txt": OLD + "0\n"}


def test_temporary_files_stay_in_and_deleted_ones_stay_out(disk):
    program = "OPEN(1,STATUS='SCRATCH')|OPEN(2,DISPOSE='DELETE')|WRITE(1)N|WRITE(2)N|"
    program += "OPEN(3,FILE='LOG.TXT')|CLOSE(3,STATUS='DELETE')|1 ACCEPT *,N|GO TO 1"
    err = disk.command("play", program, typed="1\n2\n").err
    assert err == "The program deleted or renamed LOG.TXT, but it stays in your folder.\n"
    assert disk.files() == {"log.txt": OLD}


@pytest.mark.parametrize(
    ("writing", "notice"),
    [
        ("WRITE(20,2)I", "FOR20.DAT was never closed, so it may be incomplete."),
        ("OPEN(20,ACCESS='APPEND')|WRITE(20,2)I|CLOSE(20)", "did not finish its files."),
    ],
)
def test_a_run_whose_reader_leaves_says_that_its_file_is_cut_off(disk, writing, notice):
    disk.program.write_text(source(f"DO 1 I=1,500000|TYPE 2,I|{writing}|1 CONTINUE|2 FORMAT(I10)"))
    command = [sys.executable, "-m", "pyadvent", "run", disk.program]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=ROOT, text=True, **pipes) as process:
        assert process.stdout.readline().split() == ["1"]
        process.stdout.close()
        assert notice in process.stderr.read()


def test_undo_gives_the_file_back_with_its_mode_and_its_time(disk):
    disk.log.chmod(0o600)
    before = disk.log.stat()
    disk.command("play", EACH_TURN, typed="1\n/undo\n")
    after = disk.log.stat()
    assert disk.files() == {"log.txt": OLD}
    assert (after.st_mode, after.st_mtime_ns) == (before.st_mode, before.st_mtime_ns)


@pytest.mark.parametrize("exists", [True, False])
def test_undo_does_so_on_a_later_visit_too(disk, exists):
    if not exists:
        disk.log.unlink()
    before = disk.files()
    disk.command("play", EACH_TURN, typed="1\n")
    disk.command("play", EACH_TURN, "--resume", typed="2\n3\n/undo\n")
    assert list(disk.files().values()) == ["2\n"]
    disk.command("play", EACH_TURN, "--resume", typed="/undo\n/undo\n")
    assert disk.files() == before


def test_backups_go_when_the_game_ends(disk, empty_home):
    program = f"ACCEPT *,N|{WRITE_LOG}|ACCEPT *,N"
    disk.command("play", program, typed="1\n")
    assert len(list(empty_home.glob("saves/replaced/*/*"))) == 1
    disk.command("play", program, "--resume", typed="2\n")
    assert list(empty_home.glob("saves/replaced/*")) == []


def test_a_file_that_cannot_be_backed_up_is_not_replaced(disk, empty_home):
    empty_home.write_text("not a folder")
    assert "could not be backed up" in disk.command("play", EACH_TURN, typed="1\n/undo\n2\n").err
    assert disk.files() == {"log.txt": OLD, "LOG.TXT.1": "2\n"}


def test_a_turn_that_faults_or_is_stopped_changes_nothing(disk, monkeypatch):
    disk.command("play", f"ACCEPT *,N|{WRITE_LOG}|{FAULT}", typed="1\n")
    assert disk.files() == {"log.txt": OLD}

    def warn(text):
        if "OVERFLOW" in text:  # by now the file has been copied out
            raise KeyboardInterrupt

    monkeypatch.setattr(console, "warn", warn)
    program = f"2 ACCEPT *,N|{WRITE_LOG}|N=N*2**40|GO TO 2"
    disk.play_at_a_terminal(program, iter(["1\n"]), monkeypatch)
    assert disk.files() == {"log.txt": OLD}


@pytest.mark.parametrize(
    ("line", "beside", "notice"),
    [("2\n", "2\n", "the new one is in LOG.TXT.1"), ("/undo\n", OLD, "old one is in LOG.TXT.1")],
)
def test_what_the_user_has_changed_since_is_kept(disk, monkeypatch, capsys, line, beside, notice):
    def lines():
        yield "1\n"
        disk.log.write_text("MINE")
        yield line

    disk.play_at_a_terminal(EACH_TURN, lines(), monkeypatch)
    assert disk.files() == {"log.txt": "MINE", "LOG.TXT.1": beside}
    assert notice in capsys.readouterr().err


def test_so_is_a_file_that_was_changed_after_the_game_read_it(disk, monkeypatch):
    def lines():
        disk.log.write_text("MINE")
        yield "1\n"

    program = f"OPEN(1,FILE='LOG.TXT',ACCESS='SEQIN')|{EACH_TURN}"
    disk.play_at_a_terminal(program, lines(), monkeypatch)
    assert disk.files() == {"log.txt": "MINE", "LOG.TXT.1": "1\n"}


def test_a_file_that_an_undone_turn_opened_is_in_no_link_and_is_read_anew(disk):
    program = "2 ACCEPT *,N|OPEN(1,FILE='LOG.TXT',ACCESS='SEQIN')|READ(1,1)W|TYPE 3,W|GO TO 2"
    program += "|1 FORMAT(A5)|3 FORMAT(1X,A5)"
    assert "It holds main.for.\n" in disk.command("play", program, typed="1\n/undo\n/link\n").err
    disk.log.write_text("MINE")
    assert disk.command("play", program, "--resume", typed="1\n").out == "MINE\n"


ACTIONS = [
    "OPEN(1,FILE='LOG.TXT')",
    "OPEN(1,FILE='LOG.TXT',ACCESS='SEQOUT')",
    "OPEN(1,FILE='LOG.TXT',ACCESS='APPEND')",
    "OPEN(1,FILE='MADE')",
    "OPEN(1,FILE='LOG.TXT',DISPOSE='DELETE')",
    *["WRITE(1,*)K"] * 3,
    "REWIND 1",
    "CLOSE(1)",
    "CLOSE(1,STATUS='DELETE')",
]


@pytest.mark.parametrize("seed", range(4))
def test_undo_always_gives_the_folder_of_the_turn_before(disk, monkeypatch, seed):
    chance = random.Random(seed)

    def lines():
        folders = [disk.files()]
        for _ in range(120):
            if len(folders) > 1 and chance.random() < 0.45:
                yield "/undo\n"
                folders.pop()
                assert disk.files() == folders[-1]
            else:
                yield f"{chance.randrange(len(ACTIONS))}\n"
                folders.append(disk.files())

    cases = "|".join(f"IF(N.EQ.{number}){action}" for number, action in enumerate(ACTIONS))
    disk.play_at_a_terminal(f"1 ACCEPT *,N|K=K+1|{cases}|GO TO 1", lines(), monkeypatch)


@pytest.mark.parametrize(
    "test",
    [
        "OPEN(1,FILE='LOG.TXT',STATUS='NEW',ERR=9)",
        "OPEN(1,FILE='LOG.TXT',STATUS='OLD',ERR=9)|CLOSE(1)",
        "OPEN(1,FILE='LOG.TXT',ACCESS='SEQIN',ERR=9)|CLOSE(1,STATUS='DELETE')",
        "OPEN(1,FILE='LOG.TXT',STATUS='OLD',ERR=9)|WRITE(1,*)1",
        "OPEN(1,FILE='LOG.TXT',STATUS='OLD',ACCESS='SEQOUT',ERR=9)",
        "OPEN(1,FILE='LOG.TXT',STATUS='OLD',ACTION='WRITE',ERR=9)",
        "WRITE(1,*)1|CLOSE(1,FILE='LOG.TXT',ERR=9)",
    ],
)
def test_a_file_that_is_only_tested_for_travels_without_its_contents(test):
    job = start_with_log(f"{test}|TYPE *,1|9 ACCEPT *,N|ACCEPT *,N")
    job.send("1")
    assert job.journal().program.disk == {"LOG.TXT (NAME ONLY)": b""}
    restored = pyadvent.restore(job.link())
    assert restored.restore_notice is None
    assert restored.turns[0].output == job.turns[0].output
    assert restored.save() == job.save()


def start_with_log(statements):
    files = [("main.for", source(statements))]
    return pyadvent.start(pyadvent.Program("main", files, {"LOG.TXT": OLD.encode()}))


OPEN_LOG = "OPEN(1,FILE='LOG.TXT',STATUS='OLD')"
SHOW_LOG = "READ(1,1)W|TYPE 3,W|1 FORMAT(A5)|3 FORMAT(1X,A5)"


def test_a_file_that_is_open_to_be_read_travels_whole():
    job = start_with_log(f"{OPEN_LOG}|CLOSE(1)|{OPEN_LOG}|ACCEPT *,N|{SHOW_LOG}")
    assert job.journal().file_names == ["main.for", "LOG.TXT"]
    assert pyadvent.restore(job.link()).send("1") == "ONE\n"


def test_a_resumed_game_reads_a_file_that_it_had_only_tested_for(disk):
    program = f"{OPEN_LOG}|CLOSE(1)|ACCEPT *,N|ACCEPT *,N|{OPEN_LOG}|{SHOW_LOG}|ACCEPT *,N"
    assert "LOG.TXT (NAME ONLY).\n" in disk.command("play", program, typed="1\n/link\n").err
    assert disk.command("play", program, "--resume", typed="1\n").out.endswith("ONE\n")
    assert disk.command("play", program, "--resume").out.endswith("ONE\n")


def test_backups_go_once_their_game_has_no_autosave(disk):
    for _ in range(3):
        disk.command("play", EACH_TURN, "--new", typed="1\n")
    saves = data_folder() / "saves"
    kept, deleted, just_begun = sorted((saves / "replaced").iterdir())
    for game in deleted, just_begun:
        (saves / f"{game.name}.pyadvent").unlink()
    for game in kept, deleted:
        os.utime(game, (0, 0))
    disk.command("play", "ACCEPT *,N")
    assert sorted((saves / "replaced").iterdir()) == [kept, just_begun]


@pytest.mark.parametrize("seed", range(3))
def test_any_game_with_files_replays_from_its_link_and_from_its_autosave(seed):
    """Each turn takes two actions, so that a file may be opened and closed within one."""
    actions = [
        *ACTIONS[:2],
        *(f"OPEN(1,FILE='LOG.TXT',STATUS='{status}',ERR=1)" for status in ("OLD", "NEW") * 2),
        "READ(1,3,END=1,ERR=1)W",
        *ACTIONS[-4:],
    ]
    cases = "|".join(f"IF(N.EQ.{number}){action}" for number, action in enumerate(actions))
    program = f"1 ACCEPT *,N,M|DO 2 I=1,2|{cases}|2 N=M|TYPE *,W|GO TO 1|3 FORMAT(A5)"
    chance, first = random.Random(seed), start_with_log(program)
    for _ in range(25):
        job = first.copy()
        autosave, pieces = Autosave(job), b""
        for _ in range(5):
            if job.turn and chance.random() < 0.2:
                job.undo()
            job.send(f"{chance.randrange(len(actions))},{chance.randrange(len(actions))}")
            pieces += autosave.take()
        for restored in pyadvent.restore(job.link()), pyadvent.restore(pieces):
            assert restored.restore_notice is None
            assert restored.save() == job.save()
