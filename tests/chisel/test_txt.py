import random

import pytest

from pyadvent.chisel import MapError, is_map, model, read_map, read_pen, read_txt, write_pen
from pyadvent.chisel.drawing import draw
from pyadvent.chisel.lighting import add_lights
from pyadvent.chisel.model import Direction
from tests.chisel.maps import HEADER, KEEP, TWO, drawn

BOX = "#####\n#1 x#\n#####\n"


def test_pen_text():
    assert write_pen(read_txt(TWO)).split("\n\n")[1:] == [
        "ROOM 2\n   WALL\n     6 5  10 5\n     10 5  10 1\n     10 1  6 1\n     6 1  6 5\n"
        "   DOOR 6 2 6 3 STATUS CLOSED LEADS TO 1\n   INSIDE AT 7 4\nEND",
        "END.\n",
    ]


def test_every_kind_of_thing_is_written_where_it_was_drawn():
    lines = {line.strip() for line in write_pen(read_txt(KEEP)).splitlines()}
    assert lines >= {
        "DEFAULT COLOUR MID 255 128 0",
        "DEFAULT COLOUR CEILING 0 0 64",
        "DEFAULT TEXTURE FLOOR textures/keep/tile_{%d,3-7}",
        "MONSTER monster_zombie_fat AT 9 7",
        "AMMO ammo_clip_small AMOUNT 12 AT 8 11",
        "PLINTH 8 11 32",
        "COLUMN 3 9",
        "WEAPON 3 AT 14 10",
        "LIGHT AT 6 13",
        "LIGHT AT 9 6 COLOUR 0 255 0 ON FLOOR",
        "LIGHT AT 16 13 ON CEIL",
        "SOUND AT 17 6 drip.ogg VOLUME -4 WAIT 2",
        "LABEL AT 6 3 bench",
        "STAIRCASE 4 7 WEST ANTICLOCK UP TO 3",
        "STAIRCASE 13 3 NORTH CLOCKWISE DOWN TO 1",
    }


@pytest.mark.parametrize("text", [KEEP, write_pen(read_txt(KEEP))], ids=["txt", "pen"])
def test_doors_have_directions_and_both_rooms_list_them(text):
    assert is_map(text)
    doors = {(d.leads_to, d.direction, d.status) for d in read_map(text).rooms[2].doors}
    assert doors == {
        (1, Direction.WEST, "OPEN"),
        (3, Direction.SOUTH, "SECRET"),
        (4, Direction.WEST, "SECRET"),
    }


def test_other_texts_are_not_maps():
    assert not is_map("      DEFINE FILE 1(10,20,U,I)\nC #####\n      END\n")


def test_a_room_one_cell_high():
    room = drawn("#####\n#1 s#\n#####").rooms[1]
    assert (len(room.walls), room.things) == (4, [model.Spawn((4, 2))])


def test_random_walls_inside_a_room_survive_the_pen():
    chance = random.Random(1)
    for _ in range(150):
        rows = ["".join(chance.choices(" #", (4, 1), k=9)) for _ in range(6)]
        rows[2] = rows[2][:4] + "1" + rows[2][5:]
        plan = drawn("\n".join(["#" * 11, *(f"#{row}#" for row in rows), "#" * 11]))
        again = read_pen(write_pen(plan))
        assert again.rooms[1].floor == plan.rooms[1].floor, "\n".join(rows)


def test_the_drawing_has_every_wall_and_door():
    grid = KEEP[KEEP.index("#") :]
    assert draw(read_pen(write_pen(read_txt(KEEP)))) == "".join(
        each if each in "#.-|=\n" else " " for each in grid
    )


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + TWO,
        TWO.replace("\n", "\r\n"),
        TWO.replace("\n", " \t\n") + "\n\n\f\n",
        TWO.replace("define", "DEFINE").replace("room", "Room"),
        "A title, which is ignored\n" + TWO.replace("define ", "  define\t"),
    ],
)
def test_as_people_save_it(text):
    assert read_txt(text) == read_txt(TWO)


def test_macros_expand_when_used_and_the_last_definition_wins():
    header = "define x label [a]_[unknown]\ndefine a old\ndefine a [b]\ndefine b new"
    assert drawn(BOX, header).rooms[1].things == [model.Label((4, 2), "new_unknown")]


def test_a_long_chain_of_macros_needs_no_recursion():
    header = "".join(f"define m{n} [m{n + 1}]\n" for n in range(2000))
    plan = drawn(BOX, header + "define m2000 column\ndefine x [m0]")
    assert plan.rooms[1].things == [model.Column((4, 2))]


def test_an_include_gives_only_its_definitions():
    files = {"a": "include b\ndefine x column\n" + BOX * 2, "b": "define 1 room 7"}
    assert list(read_txt("include a\ninclude b\n" + BOX, "map", files.get).rooms) == [7]


def test_an_include_loop():
    with pytest.raises(MapError, match=r"^b:1:9: a includes itself: a -> b -> a$"):
        read_txt("include a\n" + BOX, "map", {"a": "include b", "b": "include a"}.get)


def test_includes_that_multiply_are_refused():
    with pytest.raises(MapError, match="the limit is 1,000 includes"):
        read_txt(
            "include x\n" + BOX, "map", lambda name: f"include {name}x\n" * 2 * (len(name) < 40)
        )


DOUBLING = "".join(f"define m{n} [m{n + 1}] [m{n + 1}]\n" for n in range(60))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("define x light [x]\n" + BOX, "5:16: the macro x refers to itself: x -> x"),
        ("define y [z]\ndefine z [y]\n" + BOX, "5:10: the macro y refers to itself: y -> z -> y"),
        ("define x [m0]\n" + DOUBLING + BOX, "5:8: x expands to over 5,000 pieces"),
        ("include gone\n" + BOX, "5:9: cannot find the included file gone"),
        ("define x light colour 1 2 256\n" + BOX, "5:27: a colour value is from 0 to 255, not 256"),
        ("define x ammo shells\n" + BOX, "5:21: expected an amount, but the definition ends here"),
        ("define x lamp\n" + BOX, "5:10: expected room, worldspawn"),
        ('define x label a"b\n' + BOX, "5:16: a label has at most 255 characters, and no quot"),
        ("include \x1b[2J\n" + BOX, "5:9: cannot find the included file ?[2J"),
        ("", "1:1: there is no map here"),
        ("###\n# #\n###", "5:1: no room is marked"),
        ("# notes\ndefine x column\n" + BOX, "5:1: the grid starts at this #, so line 6"),
        ("####\n#1\t#\n####", "6:3: a tab has no fixed width"),
        ("####\n#1 \n####", "6:2: room 1 is not enclosed: it leaks at line 6, column 3"),
        ("####\n#12#\n####", "6:3: no wall parts room 2 from room 1"),
        ("#####\n#1#1#\n#####", "6:4: room 1 is already marked, at line 6, column 2"),
        ("#####\n#1. #\n#####", "6:3: this door of room 1 leads to no room"),
        ("#####\n#1. #\n#   #\n#####", "6:3: this door"),
        (".####\n#1#2#\n#####", "5:1: a door must be in a straight wall between two rooms"),
        ("####\n#1##\n##2#\n####", "7:3: rooms 1 and 2 need a wall (#) at this corner"),
        ("#" * 2701, "5:1: a map is at most 2,700 cells each way"),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(MapError) as raised:
        read_txt(HEADER + text)
    assert str(raised.value).startswith("map:" + message)


def test_a_thing_outside_every_room_is_reported():
    (warning,) = drawn("### s\n#1#\n###").warnings
    assert str(warning) == "map:6:5: warning: s is in no room, and is left out"


def test_automatic_lights_go_only_to_dark_rooms():
    plan = read_txt(KEEP)
    lit = list(plan.rooms[1].things)
    add_lights(plan, 5)
    assert plan.rooms[1].things == lit
    lights = {t.at: t.kind for t in plan.rooms[3].things if isinstance(t, model.Light)}
    beside_doors = {at for at, kind in lights.items() if kind == "FLOOR"}
    assert beside_doors == {(3, 4), (6, 4), (14, 4), (17, 4)}
    assert list(lights.values()).count("MID") == 7
    assert any(isinstance(thing, model.Light) for thing in plan.rooms[4].things)


def test_a_small_text_cannot_expand_to_a_huge_one():
    long_words = f"define w {'a' * 100_000}\ndefine x label {'x[w]' * 1000}\n"
    with pytest.raises(MapError, match="x expands to over 5,000 pieces"):
        read_txt(long_words + BOX)

    names = [chr(0x4E00 + n) for n in range(60)]
    many = "".join(f"define {name} [big]\n" for name in names)
    with pytest.raises(MapError, match="over 200,000 pieces in all"):
        read_txt(f"define big {'light ' * 2000}\n{many}#{''.join(names)}#\n")

    with pytest.raises(MapError, match=r"map:3:9: .* over 8,000,000 characters in all"):
        read_txt("include big\n" * 1000 + BOX, includes={"big": "x" * 3_000_000}.get)
