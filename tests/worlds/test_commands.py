"""`pyadvent world`, and worlds under `pyadvent play`."""

import io
from xml.etree import ElementTree

import pytest

from pyadvent.cli import main
from tests.worlds.samples import TWO_ROOMS


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(command, typed=""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode())))
        return main(command.split()), *capsys.readouterr()

    return run


def test_copy_check_build_and_play(run, tmp_path):
    assert run("world copy garden -o my.world") == (0, "", "")
    assert run("world copy skerry -o my.world")[0] == run("world pen my.world -o my.world")[0] == 1
    assert run("world draw cloak -o my.world")[0] == 1
    assert run("world check my.world") == (
        0,
        "my.world: 8 rooms, 12 items, 2 rules, 50 points\n",
        "",
    )
    assert run("world build my.world -o my.for")[0] == 0
    lines = "take shovel\nn\nuse shovel\nlook\nw\n"
    paper = run("play my.world", lines)[1]
    assert "a flower and a coin" in paper
    assert paper == run("play garden", lines)[1] == run("run my.for", lines)[1]


def test_check_shows_the_place(run):
    status, out, err = run("world check -", "map:\n  A-b\nitem hat\n  in x\n")
    assert (status, out) == (1, "")
    assert err.startswith("<stdin>:4:6: error: there is no room x on the map: ")
    assert err.endswith("\n    4 |   in x\n      |      ^\n")
    status, _, err = run("world check -", "map:\n  A-b k\n")
    assert status == 0 and "2:7: warning: room k (Room k) can't be reached" in err


def test_draw_keeps_text_as_text(run):
    svg = ElementTree.fromstring(run("world draw -", "map:\n A>b\nroom b: <script>&\n fatal")[1])
    rooms = {room.get("class"): "".join(room.itertext()) for room in svg.findall("*[@data-mark]")}
    assert "<script>&" in rooms["room lose"] and "Room A" in rooms["room start"]


def test_a_strangers_remark_cannot_drive_the_terminal(run, monkeypatch):
    world = "# \x1b[2J\nmap:\n A\n"
    assert run("world copy -", world)[1] == world
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert run("world copy -", world)[1] == world.replace("\x1b", "?")


def test_a_chisel_map(run, tmp_path):
    (tmp_path / "two.txt").write_text(TWO_ROOMS)
    assert "Room 2" in run("play two.txt", "go east\n")[1]
    assert run("world pen two.txt")[1].startswith("ROOM 1")
    assert len(ElementTree.fromstring(run("world draw two.txt")[1]).findall("*[@data-mark]")) == 2


@pytest.mark.parametrize(
    "command", ["check cave", "check missing.world", "draw .", "pen no/a.world"]
)
def test_what_is_no_world(run, command):
    status, out, err = run(f"world {command}")
    assert (status, out) == (1, "") and err.count("\n") == 1


def test_plain_english_in_the_terminal(run):
    lines = "no\nin\npick up the lamp\n/english\npick up the keys\n"
    _, out, err = run("play --english --clock 1977-06-04T12:00", lines)
    assert err == "(TAKE LAMP)\nPlain English is off.\n"
    assert out.count("\nOK\n") == 1


def test_solve_prints_only_the_commands_on_stdout(run):
    world = "map:\n  b-A-Z\n    .\n    c\nroom b\n  points 5\n"
    status, out, err = run("world solve - --seconds 600", world)
    assert (status, out) == (0, "east\n")
    assert err.startswith("Won in 1 command, with 0 of 5 points.\n") and "\n  south\n" in err
    assert run("world solve - --seconds 600 --full-marks", world)[1] == "west\neast\neast\n"


def test_solve_says_when_there_is_no_win_and_when_it_gave_up(run):
    status, out, err = run("world solve - --seconds 600", "map:\n  A<Z\n")
    assert (status, out) == (1, "") and "The player can never enter Room Z." in err
    assert run("world solve - --seconds 600", TWO_ROOMS)[:2] == (1, "")
    status, out, err = run("world solve garden --seconds 1e-9")
    assert (status, out) == (3, "") and err.startswith("Gave up at the limit of 1e-09 s")
    assert err.endswith("To search for longer, add --seconds 1e-08.\n")


@pytest.mark.parametrize(
    ("script", "error"),
    [
        ("> look\n    ROOM   a\n  > east\n  win\n  score 0", None),
        (
            "> wait\n  > look\n    Room b\n  > x\n    y",
            '5:3: error: expected "Room b", but the rep',
        ),
        ("> east\n  > west", "5:3: error: the game has ended before this command"),
        ("> look\n  win", '4:3: error: the script says "win", but the game goes on'),
        ("> east\n  score 3", "4:3: error: the script says score 3, but the score is 0"),
    ],
)
def test_check_plays_scripts(run, script, error):
    status, out, err = run("world check -", f"map:\n  A-Z\nscript: A walk\n  {script}\n")
    assert out.endswith(f"; {0 if error else 1} of 1 script passed\n")
    assert (status, err.count("error:")) == (bool(error), bool(error)) and (error or "") in err
