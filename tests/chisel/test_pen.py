import itertools
import random

import pytest

from pyadvent import Error
from pyadvent.chisel import MapError, model, read_map, read_pen, read_txt, write_pen
from pyadvent.chisel.doom import Options, build_level
from pyadvent.chisel.geometry import join, room_around
from pyadvent.chisel.model import Direction, Map, Segment
from tests.chisel import sealed
from tests.chisel.maps import KEEP, TWO

WEST = "ROOM 1 WALL 1 1 1 7  7 7 7 1  1 1 7 1  1 7 7 7"
EAST = "ROOM 2 WALL 7 1 7 7  7 7 9 7  9 7 9 1  9 1 7 1"


def test_a_pen_reads_back_the_same():
    text = write_pen(read_txt(KEEP))
    assert write_pen(read_pen(text)) == text
    assert write_pen(read_pen("\ufeff" + text.lower().replace("\n", "\r\n"))) == text


def test_treasure():
    plan = read_pen(f"{WEST} TREASURE AT 2 2 IS 4 END RANDOMIZE TREASURE 1 2 END.")
    assert (plan.rooms[1].things, plan.random_treasures) == ([model.Treasure((2, 2), 4)], [1, 2])
    assert read_pen(write_pen(plan)) == plan


def test_a_door_that_one_room_lists_leads_both_ways():
    plan = read_pen(f"{WEST} DOOR 7 3 7 4 STATUS SECRET LEADS TO 2 END {EAST} END END.")
    assert plan.rooms[2].doors == [model.Door(Segment((7, 3), (7, 4)), "SECRET", 1, Direction.WEST)]


def test_walls_may_pinch_a_floor_in_two():
    walls = "1 5 4 5  4 5 4 3  4 3 6 3  6 3 6 1  6 1 3 1  3 1 3 3  3 3 1 3  1 3 1 5"
    assert read_pen(f"ROOM 1 WALL {walls} END END.").rooms[1].floor == {
        *((2, 4), (3, 4)),
        *((4, 2), (5, 2)),
    }


CLOCKWISE = "ROOM 1 WALL 1 7 7 7  7 7 7 1  7 1 1 1  1 1 1 7"


@pytest.mark.parametrize(
    ("room", "at", "warnings"),
    [
        (f"{WEST} PLINTH 2 2 16", (2, 2), 0),
        (f"{WEST} PLINTH 1 2 16", (2, 5), 1),
        (f"{WEST} INSIDE AT 3 4 PLINTH 2 2 16", (2, 2), 0),
        (f"{CLOCKWISE} PLINTH 2 2 16", (2, 2), 0),
        (f"{CLOCKWISE} INSIDE AT 2 6 PLINTH 2 2 16", (2, 2), 0),
        (f"{CLOCKWISE} INSIDE AT 3 5 PLINTH 2 2 16", (3, 5), 1),
        (f"{CLOCKWISE} INSIDE AT 7 1 COLUMN 2 2", (3, 5), 1),
        (f"{CLOCKWISE} INSIDE AT 3 5 STAIRCASE 3 3 EAST CLOCKWISE UP TO 1", (4, 4), 1),
    ],
)
def test_fixtures_in_chisels_coordinates(room, at, warnings):
    plan = read_pen(f"{room} END END.")
    assert (plan.rooms[1].things[0].at, len(plan.warnings)) == (at, warnings)


def test_our_own_pen_is_never_taken_for_chisels():
    header = "define 1 room 1\ndefine P plinth height 16\ndefine w weapon 1\n"
    for cells in set(itertools.permutations("1Pw      ")):
        rows = ("#" + "".join(cells[at : at + 3]) + "#" for at in (0, 3, 6))
        plan = read_txt(header + "\n".join(["#####", *rows, "#####"]))
        again = read_pen(write_pen(plan))
        assert (set(again.rooms[1].things), again.warnings) == (set(plan.rooms[1].things), [])


def test_a_map_built_from_cells():
    rooms = room_around(1, [(2, 2)]), room_around(2, [(2, 4), (3, 4)])
    join(*rooms, Segment((2, 3), (2, 3)), "CLOSED")
    plan = Map({room.number: room for room in rooms})
    assert rooms[0].doors[0].direction is Direction.NORTH
    assert read_pen(write_pen(plan)) == plan
    with pytest.raises(ValueError, match="not between rooms 1 and 2"):
        join(*rooms, Segment((3, 3), (3, 3)), "OPEN")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "1:1: expected ROOM, but the file ends here"),
        (f"{WEST}\nEND", "2:4: expected ROOM, RANDOMIZE or END., but the file ends here"),
        (f"{WEST} END END.\nROOM", "2:1: expected nothing after END., not 'ROOM'"),
        ("ROOM 1 WALL\n 1 1 2 2", "2:2: a wall must be horizontal or vertical"),
        ("ROOM 1 WALL 1 1 1 99999", "1:19: a coordinate is from 0 to 2700, not 99999"),
        ("ROOM 1 END END.", "1:1: room 1 has no walls"),
        (f"{WEST[:-9]} END END.", "1:1: the walls of room 1 enclose no floor: one stops at 1 7"),
        (f"{WEST} END\n{WEST} END END.", "2:1: there is already a room 1"),
        (f"{WEST} END\n{WEST.replace('M 1', 'M 2')} END END.", "2:1: room 2 overlaps room 1"),
        (
            f"{WEST} END {EAST.replace('7 1', '6 1').replace('7 7', '6 7')} END END.",
            "1:1: room 1 o",
        ),
        (f"{WEST}\nSPAWN PLAYER AT 1 1 END END.", "2:1: 1 1 is not on the floor of room 1"),
        (f"{WEST}\nDOOR 7 3 7 3 STATUS OPEN LEADS TO 5 END END.", "2:6: this door leads to room 5"),
        (
            f"{WEST}\nDOOR 1 3 1 3 STATUS OPEN LEADS TO 2 END {EAST} END END.",
            "2:6: this door is not in a wall between rooms 1 and 2",
        ),
        (
            f"{WEST} DOOR 7 3 7 3 STATUS OPEN LEADS TO 2 END {EAST}\n"
            "DOOR 7 3 7 3 STATUS CLOSED LEADS TO 1 END END.",
            "2:6: this door is CLOSED here, but OPEN in room 1",
        ),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(MapError) as raised:
        read_pen(text)
    assert str(raised.value).startswith("map:" + message)


@pytest.mark.parametrize("text", [TWO, KEEP, write_pen(read_txt(KEEP))], ids=["two", "keep", "pen"])
def test_a_damaged_map_is_refused_or_sealed(text):
    chance = random.Random(2)
    built = 0
    for _ in range(120):
        at = chance.randrange(len(text))
        damaged = text[:at] + chance.choice("#.=  1259SCP[\n") + text[at + 1 :]
        try:
            level = build_level(read_map(damaged), Options(descending=True))
        except Error:
            continue
        sealed.check(level.text())
        built += 1
    assert 10 < built < 120
