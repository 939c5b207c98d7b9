"""What is stored beside a game, or round it, must open whole in every later release."""

import json
import pickle
from base64 import b64decode
from pathlib import Path

import pytest

import pyadvent
from pyadvent.guide import Guide
from pyadvent.inspector import Inspector, exhibits, playground, tours
from pyadvent.job import store
from pyadvent.job.backups import Backups
from pyadvent.mapping import Mapmaker
from pyadvent.mapping.notes import notes_on
from tests.cli.commands import pyadvent_command
from tests.frozen.freeze import FOLDER, facts
from tests.job.games import ROOT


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


def in_browser(name):
    """`tests/web/frozen.test.ts` opens these with the page's code, which knows no save's inside."""
    return json.loads((ROOT / "e2e" / "data" / name).read_text())


def games_in(dump):
    """Each stored game, and what each of the first release's unwritten pieces makes of it."""
    pieces = {}
    for (game, _), piece in dump["stores"]["pieces"]["records"]:
        pieces.setdefault(game, []).append(piece["bytes"])
    yield from pieces.values()
    for key, text in dump["settings"].items():
        if key.startswith("pyadvent.spill."):
            left = json.loads(text)
            yield pieces.get(left["summary"]["id"], [])[: left["first"]] + left["pieces"]


def as_on_paper(job, turn):
    return " ".join(filter(None, [turn.typed, job.translation(turn)]))


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("e2e/data/storage-*")), ids=lambda path: path.stem
)
def test_the_games_in_a_browser_replay(path):
    dump, stories = in_browser(path.name), []
    for pieces in games_in(dump):
        job = pyadvent.restore(b"".join(map(b64decode, pieces)))
        assert job.restore_notice is None
        stories.append([as_on_paper(job, turn) for turn in job.turns[1:]])
    assert [lines for lines in dump["games"].values() if lines not in stories] == []


def test_the_drafts_in_a_browser_find_their_programs():
    items = in_browser("storage-2.json")["settings"]
    drafts = {key: json.loads(text) for key, text in items.items()}
    copies = [
        playground.unpack(draft["original"]) for draft in drafts.values() if "original" in draft
    ]
    assert sorted(program.name for program in copies) == ["cave", "reader"]
    [tour] = (draft for key, draft in drafts.items() if key.startswith("pyadvent.tour."))
    assert "PITCH DARK" in tours.visit(tour, 0).job.output
    assert "BERRIES" in tours.visit(tour, 1).job.output


def test_what_the_page_gave_out_opens():
    dump = in_browser("storage-2.json")
    download = pyadvent.restore(b64decode(dump["download"]))
    assert (download.extra["name"], download.turn) == ("reader (2)", 2)

    tour = tours.read(dump["links"]["tour"])
    assert (tour["title"], tours.visit(tour, 1).job.send("A")[:6]) == ("Two things", "APPLES")

    query, _, fragment = dump["links"]["exhibit"].partition("#")
    inspector = Inspector(pyadvent.restore(fragment))
    assert exhibits.show(inspector, query.removeprefix("/?inspector=")) == "stops"
    assert "BITS =" in inspector.location.text
    assert list(inspector.stops.breakpoints.values()) == ["I.EQ.3"]
    assert [span.name for span in inspector.stops.watchpoints] == ["LOC"]
    assert [watch.value for watch in inspector.watches()] == ["4"]
    assert inspector.symbols.name(inspector.chosen) == "LOC"
