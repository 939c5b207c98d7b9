import os
import select
import subprocess
import sys
from contextlib import contextmanager

import pytest

import pyadvent
from pyadvent.job import shelf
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
    games = shelf.unfinished_games(catalogue.load("cave"))
    assert [[turn.typed for turn in game.save.turns[1:]] for game in games] == [
        ["no", "west"],
        ["no", "in"],
    ]


def test_two_terminals_on_one_game_lose_neither_branch():
    first = play("cave", "no")
    first_file = shelf.AutosaveFile(first)
    first_file.update()
    cave("in\n", "--resume")
    first.send("west")
    first_file.update()
    assert {game.save.turns[-1].typed for game in shelf.unfinished_games(first.program)} == {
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
def terminal():
    """Gives a function that types keys and waits for text."""
    ours, theirs = pytest.importorskip("pty").openpty()
    command = [sys.executable, "-m", "pyadvent", "play"]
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
        converse("", "Resume your game (turn 2")
        assert "WELL HOUSE" in converse("\r", "WATER HERE")


def test_recalled_lines_follow_the_programs_own_prompts():
    source = "1\tTYPE 2\n\tACCEPT 3\n\tGO TO 1\n2\tFORMAT(' N? ',$)\n3\tFORMAT(1X)\n\tEND\n"
    job = play(pyadvent.Program("ask", [("ask.for", source)]), *"ABCD")
    assert pyadvent_command("play", job.link()).out == "N? B\nN? C\nN? D\nN? "


def test_a_games_player_is_spared_the_run_time_systems_notices():
    assert cave("no\nquit\nyes\n").err == ""
    assert "EXIT" in pyadvent_command("play", "overflow").err
