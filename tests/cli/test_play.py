import io
import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from unittest import mock

import pytest

import pyadvent
from pyadvent.cli import console, main
from pyadvent.cli.play import open_save
from pyadvent.job import frames, saves, store
from pyadvent.programs import catalogue
from tests.cli.commands import pyadvent_command
from tests.job.games import CLOCK, ROOT, TOY, inputs, play, toy


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, empty_home, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.chdir(tmp_path)


def cave(typed, *options):
    return pyadvent_command("play", *(options or ("--clock", CLOCK)), typed=typed)


def paper(job):
    return "".join(turn.output for turn in job.turns)


def test_words_of_the_shell_keep_off_the_paper():
    typed = "no. in\ntake all but food\nundo\n/hint\nhint\nexits\nmap\nrestart\n"
    status, out, err = cave(typed, "--english", "--clock", CLOCK)
    game = paper(play("cave", "no", "in", "take keys", "take lamp", "take bottle"))
    assert status == 0
    assert out.startswith(game)
    assert out.endswith("INSTRUCTIONS?\n\n")
    told = ["> TAKE KEYS", 'Took back "TAKE BOTTLE"', "Nudge:", "/hint again", "Clue:", "Your map"]
    assert [text for text in told if text not in err] == []


def test_without_plain_english_undo_is_the_programs_and_the_way_is_shown():
    _, out, err = cave("no\nundo\n")
    assert out == paper(play("cave", "no", "undo"))
    assert err == "This game has no word UNDO. Type /undo.\n"


def test_a_pipe_wins_the_game_and_gets_the_paper_alone():
    status, out, _ = cave("\n".join(inputs("woods-win")))
    assert (status, out) == (0, paper(play("cave", *inputs("woods-win"))))
    assert "no game of cave" in cave("", "--resume").err


def test_lines_are_tidied_and_bad_ones_cost_no_turn():
    status, out, err = cave("\ufeff  n\u00f3 \r\n\u6d1e\r\n\r\n" + "x" * 133 + "\r\n/oops\r\nin")
    assert (status, out) == (0, paper(play("cave", "no", "", "in")))
    assert all(text in err for text in ("no key", "133 characters", "no command /oops"))


def test_save_undo_and_link_from_within_the_game(tmp_path):
    (tmp_path / "notes").write_text("mine")
    _, out, err = cave("no\nin\nxyzzy\n/undo\n/save\n/save\n/save notes\n/SAVE my game\n/link\n")
    expected = play("cave", "no", "in")
    assert out.splitlines()[-1] == f"http://127.0.0.1:1977/#{expected.link()}"
    for name in ("cave-2.pyadvent", "cave-2-2.pyadvent", "my game"):
        assert (tmp_path / name).read_bytes() == expected.save()
    assert "notes exists" in err
    assert (tmp_path / "notes").read_text() == "mine"
    (tmp_path / "link.txt").write_text(out.splitlines()[-1] + "\n")
    reply = expected.send("get lamp")
    for word in ("my game", "link.txt", out.splitlines()[-1], out.splitlines()[-1].split("#")[1]):
        assert cave("get lamp\n", word).out.endswith(reply)
    assert pyadvent.restore((tmp_path / "my game").read_bytes()).turn == 2


def test_a_bad_link_or_a_clock_with_a_save_is_refused():
    link = play("cave", "no").link()
    assert cave("", link[:-9])[::2] == (1, str(pyadvent.job.frames.CutOffSave()) + "\n")
    assert cave("", link, "--clock", CLOCK).status == 2


def test_each_game_has_one_autosave_and_the_latest_resumes(empty_home):
    cave("no\nin\n/new\nno\n")
    (empty_home / "saves" / "cave.broken.pyadvent").write_bytes(b"broken")
    assert "BUILDING" in cave("west\nwest\n/undo\n", "--resume").out
    games = store.unfinished_games(catalogue.load("cave"))
    assert [[turn.typed for turn in game.save.turns[1:]] for game in games] == [
        ["no", "west"],
        ["no", "in"],
    ]


def test_two_terminals_on_one_game_lose_neither_branch():
    first = play("cave", "no")
    first_file = store.AutosaveFile(first)
    first_file.update()
    cave("in\n", "--resume")
    first.send("west")
    first_file.update()
    assert {game.save.turns[-1].typed for game in store.unfinished_games(first.program)} == {
        "in",
        "west",
    }


def test_play_goes_on_without_a_data_folder(empty_home):
    empty_home.write_text("not a folder")
    status, out, err = cave("no\nin\n")
    assert (status, out) == (0, paper(play("cave", "no", "in")))
    assert err.count("without autosave") == 1


def test_play_goes_on_after_a_runaway_or_a_fault():
    status, out, err = cave("g\nn\nspew\nfault\nadd\n", TOY)
    assert (status, out.splitlines()[-2:]) == (1, ["ROUND AND ROUND", "TOTAL      1"])
    assert "endless loop" in err
    assert "toy.for:32" in err


def test_a_suspended_game_resumes_now_or_at_the_next_visit():
    link = play(toy(), "y").link()
    assert cave("quit\n/resume\n", link).out.endswith("AGAIN\nTOTAL    100\n")
    assert cave("", play(toy(), "y", "quit").link()).out.endswith("AGAIN\nTOTAL    100\n")


@contextmanager
def terminal(*words):
    """Gives a function that types keys and waits for text."""
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "pyadvent", "play", *words]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)

    def converse(keys, expected):
        os.write(ours, keys.encode())
        screen = ""
        while expected not in screen:
            assert select.select([ours], [], [], 60)[0], screen
            screen += os.read(ours, 4096).decode()
        return screen

    with subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **streams) as process:
        try:
            yield converse
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)


def test_a_terminal_edits_lines_and_offers_a_killed_game_again():
    with terminal() as converse:
        converse("", "> ")
        converse("no\r", "> ")
        assert "WELL HOUSE" in converse("n\x01i\r", "> ")
    with terminal() as converse:
        converse("", "Resume your game (Turn 2")
        assert "WELL HOUSE" in converse("\r", "WATER HERE")


def test_a_terminal_can_take_back_the_loss_of_a_world():
    with terminal("garden") as converse:
        converse("n\rw\r", "UNDO takes that back")
        assert "Kitchen" in converse("undo\rn\r", "You see a book")


def test_recalled_lines_follow_the_programs_own_prompts():
    source = "1\tTYPE 2\n\tACCEPT 3\n\tGO TO 1\n2\tFORMAT(' N? ',$)\n3\tFORMAT(1X)\n\tEND\n"
    job = play(pyadvent.Program("ask", [("ask.for", source)]), *"ABCD")
    assert pyadvent_command("play", job.link()).out == "N? B\nN? C\nN? D\nN? "


def test_a_games_player_is_spared_the_run_time_systems_notices():
    assert cave("no\nquit\nyes\n").err == ""
    assert "EXIT" in pyadvent_command("play", "overflow").err


LEVELS = """\
\tINCLUDE 'FIRST'
\tOPEN(UNIT=2,FILE='BEST',ACCESS='SEQIN',ERR=2)
\tK=99
2\tACCEPT 1,J
\tACCEPT 1,J
\tCALL IFILE(1,'LEVEL')
\tREAD(1,1)J
\tTYPE 3,K,J
1\tFORMAT(I)
3\tFORMAT(2I3)
\tEND
"""


@pytest.fixture
def levels(tmp_path):
    """A game left before it has opened LEVEL.DAT, and after it has found BEST.DAT missing."""
    for name, text in {"g.for": LEVELS, "FIRST.FOR": "\tK=1\n", "LEVEL.DAT": "42\n"}.items():
        (tmp_path / name).write_text(text)
    assert cave("1\n", "g.for").status == 0


def test_a_resumed_game_finds_the_files_that_it_had_yet_to_open(levels, tmp_path):
    (tmp_path / "BEST.DAT").write_text("5\n")
    assert cave("2\n", "g.for", "--resume").out == "> 1\n 1 42\n"
    (ended,) = (store.data_folder() / "saves" / "ended").iterdir()
    assert pyadvent.restore(ended.read_bytes()).output == " 1 42\n"


LEDGER = """\
1\tACCEPT 2,J
\tIF(J.EQ.0)GO TO 1
\tCALL IFILE(1,'SUM')
\tREAD(1,2)K
\tK=K+J
\tCALL OFILE(1,'SUM')
\tWRITE(1,3)K
\tEND FILE 1
\tWRITE(20,3)J
\tGO TO 1
2\tFORMAT(I)
3\tFORMAT(I2)
\tEND
"""


@pytest.fixture
def ledger(tmp_path):
    """Gives the data files as they are now. A game has added 1 to SUM.DAT, and logged that."""
    (tmp_path / "g.for").write_text(LEDGER)
    (tmp_path / "SUM.DAT").write_text("10\n")
    assert cave("1\n/save s\n", "g.for").status == 0
    return lambda: {file.name: file.read_text().split() for file in tmp_path.glob("*.DAT*")}


def test_a_resumed_game_goes_on_writing_its_files(ledger):
    assert cave("2\n", "g.for", "--resume").err == ""
    assert ledger() == {"SUM.DAT": ["13"], "FOR20.DAT": ["1", "2"]}


def test_resuming_alone_writes_no_closed_file_again(ledger, tmp_path):
    (tmp_path / "SUM.DAT").unlink()
    cave("0\n", "g.for", "--resume")
    assert ledger() == {"FOR20.DAT": ["1"]}


def test_a_resumed_game_replaces_no_file_that_has_changed_since(ledger, tmp_path):
    (tmp_path / "SUM.DAT").write_text("50\n")
    assert "the new one is in SUM.DAT.1" in cave("2\n3\n", "g.for", "--resume").err
    assert ledger() == {"SUM.DAT": ["50"], "SUM.DAT.1": ["16"], "FOR20.DAT": ["1", "2", "3"]}


def test_resuming_goes_on_with_the_copy_that_was_put_beside_a_file(ledger, tmp_path):
    assert "the new one is in FOR20.DAT.1" in cave("5\n", "g.for", "--new").err
    for lines in ("", "", "2\n"):
        cave(lines, "g.for", "--resume")
    assert ledger() == {"SUM.DAT": ["18"], "FOR20.DAT": ["1"], "FOR20.DAT.1": ["5", "2"]}


def test_a_save_file_writes_only_to_a_disk_that_it_is_given(ledger, tmp_path):
    before = ledger()
    assert cave("2\n/new\n2\n", "s").err.count("SUM.DAT is written within this game only") == 2
    (tmp_path / "out").mkdir()
    assert cave("", "s", "--disk", "out")[::2] == (0, "")
    assert (tmp_path / "out" / "SUM.DAT").read_text() == "11\n"
    assert ledger() == before
    assert cave("", play("cave", "no").link(), "--disk", "out").status == 2


def test_an_edited_include_makes_another_program(levels, tmp_path):
    (tmp_path / "FIRST.FOR").write_text("\tK=2\n")
    assert "no game of g" in cave("", "g.for", "--resume").err


def test_control_c_while_a_turn_is_printed_takes_it_back(monkeypatch):
    job = pyadvent.start("cave", clock=CLOCK)

    def show(paper):
        if "WELL HOUSE" in paper:
            raise KeyboardInterrupt

    typed = io.StringIO("no\nin\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    monkeypatch.setattr(console, "show", show)
    console.Console(job, lambda: job.program).play()
    assert [turn.typed for turn in job.turns] == [None, "no"]
    assert [len(game.save.turns) for game in store.unfinished_games(job.program)] == [2]


@pytest.mark.parametrize("step", ["take", "write_whole", "unlink"])
def test_control_c_while_a_game_is_autosaved_leaves_one_autosave(monkeypatch, step):
    cave("no\n")
    owner = {"take": store.Autosave, "write_whole": store, "unlink": Path}[step]
    real, presses = getattr(owner, step), cycle([True, False, False])

    def interrupted(*arguments, **keywords):
        result = real(*arguments, **keywords)
        if next(presses):
            signal.raise_signal(signal.SIGINT)
        return result

    typed = io.StringIO("y\n" + "look\n" * 12)
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    with monkeypatch.context() as patch:
        patch.setattr(owner, step, interrupted)
        main(["play"])
    assert len(list(store.data_folder().glob("saves/**/*.pyadvent"))) == 1
    assert cave("", "--resume").status == 0


def test_an_autosave_that_failed_once_is_written_again_in_the_same_file(monkeypatch):
    job = play("cave", "no")
    autosave = store.AutosaveFile(job)
    autosave.update()
    job.send("in")
    with monkeypatch.context() as patch, pytest.raises(pyadvent.Error, match="No space"):
        patch.setattr(Path, "open", mock.Mock(side_effect=OSError(28, "No space")))
        autosave.update()
    autosave.update()
    assert [len(game.save.turns) for game in store.unfinished_games(job.program)] == [3]


@pytest.fixture
def past_the_cap(monkeypatch):
    """Any replay now takes too long."""
    monkeypatch.setattr("pyadvent.job.restoring.CAP_SECONDS", -1)


def test_ones_own_autosave_and_save_open_in_a_pipe_past_the_cap(past_the_cap, empty_home):
    _, out, err = cave("no\nin\n/link\n/save mine\n")
    assert "#pyadvent" not in out and "too long for a link" in err
    assert "whoever opens it is asked first" in err
    (autosave,) = (empty_home / "saves").glob("*.pyadvent")
    for word in (autosave, "mine"):
        assert cave("get lamp\n", word).out.endswith("OK\n\n")


@pytest.mark.parametrize(
    ("module", "limit", "value"), [(saves, "MAX_EVENTS", 8), (frames, "MAX_BYTES", 300)]
)
def test_an_autosave_never_outgrows_what_can_be_read(monkeypatch, module, limit, value):
    monkeypatch.setattr(module, limit, value)
    monkeypatch.setattr("pyadvent.job.saves.writing.MAX_EVENTS", saves.MAX_EVENTS)
    assert "autosave" not in cave("no\n" + "west\n/undo\n" * 20 + "in\n").err
    (game,) = store.unfinished_games(catalogue.load("cave"))
    assert [turn.typed for turn in game.save.turns] == [None, "no", "in"]

    assert cave("look\n" * 60, "--resume").err.count("without autosave") == 1
    (game,) = store.unfinished_games(catalogue.load("cave"))
    assert len(game.save.turns) > 8


def test_a_terminal_may_open_a_strangers_save_that_is_past_the_cap(past_the_cap, monkeypatch):
    job = play("cave", "no", "in")
    assert "replaying it takes more than" in cave("y\n", job.link()).err
    typed = io.StringIO("\ny\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    with pytest.raises(pyadvent.Error, match="unchanged"):
        open_save(job.save())
    assert open_save(job.save()).output == job.output


def test_the_programs_prompt_comes_back_after_a_command(tmp_path):
    source = "1\tTYPE 2\n\tACCEPT 3\n\tGO TO 1\n2\tFORMAT(' N? ',$)\n3\tFORMAT(1X)\n\tEND\n"
    (tmp_path / "ask.for").write_text(source)
    with terminal("ask.for") as converse:
        converse("", "N? ")
        assert "It holds ask.for." in converse("/link\r", "N? ")
