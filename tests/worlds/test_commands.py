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
    assert (
        err == "<stdin>:4:6: error: there is no room x on the map\n    4 |   in x\n      |      ^\n"
    )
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
