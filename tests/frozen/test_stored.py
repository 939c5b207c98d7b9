"""What is stored beside a game, or round it, must open whole in every later release."""

import json
import pickle
from base64 import b64decode
from pathlib import Path

import pytest

import pyadvent
from pyadvent.guide import Guide
from pyadvent.job import store
from pyadvent.job.backups import Backups
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.notes import notes_on
from tests.cli.commands import pyadvent_command
from tests.frozen.freeze import FOLDER, facts


def test_notes_find_their_rooms_and_hints_their_puzzles():
    job = pyadvent.restore((FOLDER / "guided-f66-3.pyadvent").read_bytes())
    chart = Mapmaker(job).chart()
    notes = notes_on(job, chart.places.values())
    assert chart.here.maze and notes.pop(chart.here) == "Lost <again>"
    assert {place.name: text for place, text in notes.items()} == {
        "Inside building": "Keys were here"
    }
    first = Guide(job).ladders()[0]
    assert (first.hint.key, first.asked) == ("maze", 2)


def test_pickled_states_open():
    """One has every kind of event, and one stands in a turn that hides later ones."""
    states = pickle.loads((FOLDER / "states-1.pickle").read_bytes())
    for state, expected, save in states:
        job = pyadvent.start(state.program)
        job.set_state(state)
        assert facts(job) == expected
        assert job.finish() == pyadvent.restore(save).finish()
    job.set_state(state)
    job.stop()
    assert [turn.typed for turn in job.turns] == [None, "C", "A", "B"]


def terminal_as_left_by(release, home, monkeypatch):
    """Fills the data folder, and goes to the folder in which the games were played."""
    frozen = json.loads((FOLDER / f"terminal-{release}.json").read_text())
    for folder, files in (home, frozen["home"]), (home.parent / "game", frozen["folder"]):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(b64decode(content))
    monkeypatch.chdir(folder)
    return frozen


def replies(paper):
    return [line for line in paper.splitlines() if line and not line.startswith(">")]


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_the_terminal_resumes_its_games(release, empty_home, monkeypatch):
    frozen = terminal_as_left_by(release, empty_home, monkeypatch)
    for program, (typed, paper) in frozen["resumed"].items():
        done = pyadvent_command("play", program, "--resume", typed=typed)
        assert (done.status, replies(done.out)) == (0, replies(paper))
        assert pyadvent_command("play", program, "--resume", typed="/new\n").status == 0
    assert "BERRIES" in Path("LOG.DAT").read_text()
    saved = Path("cave.pyadvent")
    assert store.is_own(saved, saved.read_bytes())


def test_the_terminal_still_has_its_copy_of_a_file_that_a_game_replaced(empty_home, monkeypatch):
    terminal_as_left_by("0.2.0", empty_home, monkeypatch)
    [stored] = store.unfinished_games(pyadvent.Program.from_paths([Path("reader.for")]))
    game = store.AutosaveFile(pyadvent.restore(stored.path.read_bytes()), stored).game
    Backups(game).restore(Path("/tmp/game/LOG.DAT"), Path("LOG.DAT"))  # by where it was then
    assert Path("LOG.DAT").read_text() == "BEFORE THE GAME\n"
