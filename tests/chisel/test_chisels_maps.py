"""Against Chisel's own maps and what its txt2pen made of them, which are not ours to ship.

PYADVENT_CHISEL_MAPS names a folder of them, each NAME.txt beside its NAME.pen.
"""

import os
import re
from pathlib import Path

import pytest

from pyadvent.chisel import MapError, read_pen, read_txt, write_pen
from pyadvent.chisel.doom import build_level
from tests.chisel import sealed

BESIDE = Path(__file__).parents[3] / "shared" / "chisel"
FOLDER = Path(os.environ.get("PYADVENT_CHISEL_MAPS", BESIDE))

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="PYADVENT_CHISEL_MAPS names no folder")


def files(pattern):
    paths = sorted(path for path in FOLDER.glob(pattern) if path.stem != "narrow")
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def mended(pen, height):
    """Chisel's pen, with the coordinates that it gets wrong put right."""
    pen = re.sub(
        r"INSIDE AT (\d+) (\d+)", lambda m: f"INSIDE AT {int(m[1]) - 1} {int(m[2]) + 1}", pen
    )
    return re.sub(
        r"(PLINTH|COLUMN|STAIRCASE) (\d+) (\d+)",
        lambda m: f"{m[1]} {int(m[2]) + 1} {height - int(m[3])}",
        pen,
    )


@files("*.txt")
def test_the_same_pen_token_for_token(path):
    text = path.read_text()
    height = text[text.index("#") : text.rindex("#")].count("\n") + 1
    theirs = path.with_suffix(".pen").read_text()
    plan = read_txt(text)
    assert write_pen(plan).split() == mended(theirs, height).split()
    for number, room in read_pen(theirs).rooms.items():
        assert room.floor == plan.rooms[number].floor
        assert set(room.things) == set(plan.rooms[number].things)
        assert len(room.doors) == len(plan.rooms[number].doors)


@files("*.pen")
def test_sealed(path):
    sealed.check(build_level(read_pen(path.read_text())).text())


@files("rejected/*.txt")
def test_what_chisel_rejects(path):
    mistake = {
        "defaults": "no line has a wall",
        "simple2": "no room is marked",
        "spiralstairs": "not 'origin'",
    }.get(path.stem)
    arguments = path.read_text(), path.name, lambda name: (path.parent / name).read_text()
    if mistake:
        with pytest.raises(MapError, match=mistake):
            read_txt(*arguments)
    else:
        sealed.check(build_level(read_pen(write_pen(read_txt(*arguments)))).text())


def test_a_quarter_of_the_brushes():
    ours = build_level(read_pen((FOLDER / "left.pen").read_text())).text()
    assert 4 * ours.count("brushDef3") <= (FOLDER / "left.map").read_text().count("brushDef3")
