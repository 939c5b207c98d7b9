"""Chisel maps play, and worlds become Chisel maps."""

import pytest

import pyadvent
from pyadvent import Program
from pyadvent.chisel import read_map, write_pen
from pyadvent.chisel.doom import build_level
from pyadvent.programs import catalogue
from pyadvent.worlds import from_chisel, read
from pyadvent.worlds.plan import plan_of
from tests.chisel import sealed
from tests.worlds.explorer import explore, play_seed
from tests.worlds.samples import TWO_ROOMS, say, start

FORK = """\
define 1 room 10 worldspawn
define 2 room 20
define 3 room 30
define 4 room 40
define S staircase north spiral clockwise leads up to 40

###############
#2   #3  #4   #
#    #   #    #
##==###.#######
#        #
#1    S  #
#        #
#        #
##########
"""


@pytest.mark.parametrize("name", ["two.txt", "two.pen"])
def test_a_map_plays(name):
    job = start(TWO_ROOMS if name == "two.txt" else write_pen(read_map(TWO_ROOMS)), name)
    assert "Room 1\nYou are in a small room, 5 by 3 paces." in job.output
    assert say(job, "take shells") == "You take the large box of shells."
    arrival = say(job, "e")
    assert arrival.startswith("The door slides up. Room 2")
    assert all(name in arrival for name in ("an imp", "a shotgun", "a large box of shells"))
    assert say(job, "take imp") == "It would rather you didn't."
    say(job, "take ammo", "pick up the shotgun")
    assert job.view.score == job.view.max_score == 5


def test_secret_doors_twin_doors_and_stairs():
    job = start(FORK, "fork.txt")
    assert say(job, "doors") == "There are doors leading north and up."
    assert say(job.copy(), "north 2").startswith("The wall gives way: a secret door! Room 20")
    assert say(job, "search") == "You find a secret door, which leads north 2."
    assert say(job, "n2", "s", "n").startswith("Room 30")
    assert say(job, "s", "up").startswith("Room 40")
    ways = [(way.words, way.directions) for way in job.view.passages() if way.start == 1]
    assert ways == [(("N",), ("north",)), (("N2",), ("north",)), (("U",), ("up",))]


def test_an_include_travels_in_the_save(tmp_path):
    header, _, grid = TWO_ROOMS.partition("\n\n")
    (tmp_path / "common.def").write_text(header)
    (tmp_path / "two.txt").write_text(f"include common.def\n\n{grid}")
    job = pyadvent.start(tmp_path / "two.txt")
    job.send("e")
    assert pyadvent.restore(job.link()).view.here == "Room 2"


@pytest.mark.parametrize("seed", range(1, 4))
def test_random_maps_play(seed):
    play_seed(seed)


def test_mistakes_and_limits(monkeypatch):
    with pytest.raises(pyadvent.Error, match=r"two\.txt:2:15: error"):
        start(TWO_ROOMS.replace("room 2", "room two"), "two.txt")
    (warning,) = read(TWO_ROOMS.replace("|", "#"), "two.txt").diagnostics
    assert str(warning) == "two.txt: warning: room 2 can't be reached"
    stray = TWO_ROOMS.replace("define s", "\fdefine s").rstrip() + " g"
    assert str(read(stray, "odd\tname.txt").diagnostics[0]).splitlines()[:2] == [
        "odd\tname.txt:12:15: warning: g is in no room, and is left out",
        "   12 | ############# g",
    ]
    monkeypatch.setitem(from_chisel.LIMITS, "items", 3)
    with pytest.raises(pyadvent.Error, match="up to 3 items, and this has 4"):
        start(TWO_ROOMS, "too many.txt")


def test_fortran_in_a_txt_file_is_still_fortran():
    assert not Program("a", [("a.txt", "      TYPE 1\n1     FORMAT(' ###')\n      END")]).is_world


@pytest.mark.parametrize("name", ["garden", "skerry"])
def test_a_world_becomes_a_pen_map_with_the_same_ways(name):
    world = catalogue.load(name).world
    pen = write_pen(plan_of(world))
    plan = read_map(pen)
    doors = {
        (room.number, door.direction.name.lower(), door.leads_to)
        for room in plan.rooms.values()
        for door in room.doors
    }
    assert doors >= {(way.start, way.direction, way.end) for way in world.exits}
    assert len(doors) == len(world.exits) + sum(way.back is None for way in world.exits)
    assert plan.start.number == world.start
    level = build_level(plan)
    assert level.warnings == []
    sealed.check(level.text())
    assert len(explore(start(pen, "again.pen"))) == len(world.rooms)
