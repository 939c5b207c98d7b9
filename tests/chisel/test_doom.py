import re

import pytest

from pyadvent import Error
from pyadvent.chisel import MapError, read_txt
from pyadvent.chisel.doom import Options, build_level
from pyadvent.chisel.doom.level import Box, Brush
from pyadvent.chisel.doom.options import read_style
from tests.chisel import sealed
from tests.chisel.maps import KEEP, TWO, drawn

SWITCHES = ["comments", "beams", "beam_lights", "pitched_roofs", "visportals", "descending"]


def built(text, **options):
    return sealed.check(build_level(read_txt(text), Options(**options)).text())


def named(entities):
    return {entity["name"]: entity for entity in entities[1:]}


def centre(x, y):
    return 72 - 48 * x, 72 - 48 * y


def ground(world, x, y):
    """The height of the highest solid, short of the ceiling, under a point."""
    extents = (brush.extent() for brush in sealed.solid_brushes(world))
    return max(
        z[1] for xs, ys, z in extents if xs[0] < x < xs[1] and ys[0] < y < ys[1] and z[1] < 300
    )


@pytest.mark.parametrize("switches", [[], *([each] for each in SWITCHES), SWITCHES], ids=str)
def test_sealed_with_every_room_joined_by_air(switches):
    world, *others = built(KEEP, **dict.fromkeys(switches, True))
    reaches = sealed.space_of(world).flood(others[0].origin)
    assert all(reaches(entity.origin) for entity in others)


def test_the_check_finds_every_missing_brush_that_faces_a_room():
    count = len(build_level(read_txt(TWO)).world.brushes)
    leaks = 0
    for index in range(count):
        level = build_level(read_txt(TWO))
        del level.world.brushes[index]
        try:
            sealed.check(level.text())
        except AssertionError as error:
            leaks += "leaks" in str(error)
    assert leaks == count


def test_the_check_finds_a_buried_entity():
    level = build_level(read_txt(TWO))
    level.world.brushes.append(Brush("rubble", Box((-96, -48, 0), (-48, 0, 48)).faces("rubble")))
    with pytest.raises(AssertionError, match="info_player_start_1 is buried"):
        sealed.check(level.text())


def test_entities():
    entities = built(KEEP)
    world, by_name = entities[0], named(entities)
    assert (world["maxx_pen"], world["penmaxx"], world["doommaxy"]) == ("20", "20", "-600.0")
    assert by_name["info_player_start_1"].origin == (*centre(3, 12), 12)
    assert by_name["weapon_machinegun_1"]["classname"] == "weapon_machinegun"
    assert by_name["monster_zombie_fat_1"]["ambush"] == "1"
    assert by_name["label_1"]["label"] == "bench"
    speaker = by_name["speaker_1"]
    assert [speaker[key] for key in ("s_volume", "s_looping", "wait")] == ["-4", "0", "2"]
    lights = [(e["_color"], e.origin[2]) for e in entities if e["classname"] == "light"]
    assert lights == [("0.99609375 0.5 0", 60), ("0 0 0.25", 252), ("0 0.99609375 0", 12)]


def test_things_stand_on_plinths_and_beside_columns():
    by_name = named(built(KEEP))
    assert by_name["ammo_clip_small_1"].origin == (*centre(8, 11), 44)
    assert by_name["ammo_clip_small_2"].origin == (*centre(2, 9), 12)


def test_a_room_full_of_column():
    with pytest.raises(Error, match="columns and tall plinths fill room 1"):
        build_level(drawn("###\n#1#\n###", "define 1 room 1 column"))


@pytest.mark.parametrize("character", "|=")
def test_a_door_fills_its_doorway_and_slides_up(character):
    entities = built(TWO.replace("|", character))
    [door] = (entity for entity in entities if entity["classname"] == "func_door")
    assert (door["model"], door["movedir"]) == (door["name"], "-1")
    assert ("triggersize" in door.keys) == (character == "=")
    start, beyond = (*centre(3, 2), 12), (*centre(8, 2), 12)
    assert sealed.space_of(entities[0]).flood(start)(beyond)
    leaf = zip(door.brushes[0].extent(), door.origin, strict=True)
    boxes = [brush.extent() for brush in entities[0].brushes]
    shut = sealed.Space([*boxes, [(low + at, high + at) for (low, high), at in leaf]])
    assert not shut.flood(start)(beyond)


def test_stairs_wind_and_lead_to_their_room():
    entities = built(KEEP)
    by_name = named(entities)
    up = [(3, 7), (3, 6), (4, 6)]
    assert [ground(entities[0], *centre(*cell)) for cell in up] == [12, 24, 0]
    down = [(13, 4), (14, 4), (14, 3), (14, 2), (13, 2), (12, 2), (12, 3), (12, 4)]
    assert [ground(entities[0], *centre(*cell)) for cell in down] == list(range(-12, -97, -12))
    trigger = by_name["trigger_multiple_2"]
    assert trigger.origin[:2] == centre(12, 4)
    assert by_name[trigger["target"]].origin == (*centre(2, 13), 12)


@pytest.mark.parametrize(
    ("text", "heights"),
    [
        (TWO, [0, -12, -24, -36, -48]),
        (TWO.replace("# s  |   #", "#    | s #"), [-48, -36, -24, -12, 0]),
    ],
    ids=["east", "west"],
)
def test_floors_drop_by_steps(text, heights):
    world = built(text, descending=True)[0]
    x, y = centre(6, 2)
    assert [ground(world, x - offset, y) for offset in (-32, -16, 0, 16, 32)] == heights


def test_a_pitched_roof_is_highest_in_the_middle():
    world = built(TWO, pitched_roofs=True)[0]
    air = [not any(b.holds((*centre(8.0 + i, 3), 350)) for b in world.brushes) for i in (-1, 0, 1)]
    assert air == [False, True, False]


def test_each_side_of_a_wall_has_its_rooms_texture():
    world = built(KEEP, style={"wall": "textures/sheet/stone"})[0]
    [wall] = (brush for brush in world.brushes if brush.holds((*centre(10, 13), 100)))
    faces = {plane[:3]: texture for plane, texture in zip(wall.planes, wall.textures, strict=True)}
    assert (faces[1, 0, 0], faces[-1, 0, 0]) == ("textures/keep/oak", "textures/sheet/stone")


def test_every_key_of_a_style_sheet_takes_effect():
    keys = ["wall", "floor", "ceiling", "beam", "closed", "open", "portal", "secret", "plinth"]
    style = read_style("# A sheet\n" + "".join(f"define {k} sheet/{k} # note\n" for k in keys))
    text = build_level(read_txt(KEEP), Options(style, beams=True, visportals=True)).text()
    assert set(re.findall(r'"sheet/(\w+)"', text)) == set(keys)
    assert re.search(r'"textures/keep/tile_[3-7]"', text)
    with pytest.raises(MapError, match="style:2:8: expected wall, floor"):
        read_style("\ndefine roof slate")


def test_a_map_with_no_start_gets_one_and_no_room_has_two():
    assert list(named(built(TWO.replace("# s", "#  ").replace("|", ".")))) == [
        "info_player_start_1"
    ]
    crowded = built(TWO.replace("# s  |   #", "# ss . s #").replace("|", "."), deathmatch=True)
    assert [entity["classname"] for entity in crowded[1:]] == ["info_player_deathmatch"] * 2


def test_a_wide_hall_takes_six_brushes():
    level = build_level(drawn("\n".join(["#" * 300, "#1" + " " * 297 + "#", "#" * 300])))
    sealed.check(level.text())
    assert level.statistics() == (
        "rooms: 1\nboxes: 1198\nmerges: 1192\nbrushes: 6\nentities: 2 (limit 4096)\n"
    )
