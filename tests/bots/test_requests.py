import json
import math
import random

import pytest

import pyadvent
from pyadvent.bots import Env
from pyadvent.bots.rpc.avatar import SharedGame
from pyadvent.bots.rpc.requests import Requests
from pyadvent.chisel.doom import build_level
from pyadvent.mapping import Mapmaker

MAP = """\
define 1 room 1
define 2 room 2
define 3 room 3
define s worldspawn
define m monster monster_demon_imp
define a ammo ammo_shells_large 16
define l label larder

#######
#3    #
#  l  #
#     #
###.#########
#1    #2    #
#  s  . m a #
#     #     #
#############
"""
NOWHERE = "-131072 -131072 -131072"


def bot(program="garden", **options):
    requests = Requests(SharedGame(Env(program, **options or {"seed": 1})), "tester 0")
    return lambda *lines: [requests.answer(line) for line in lines]


@pytest.fixture(scope="module")
def chisel():
    return pyadvent.Program("three", [("three.txt", MAP)])


def test_the_player():
    ask = bot()
    assert ask("self", "health", "angle", "maxobj", "getselfentitynames", "getpos 99") == [
        *("1", "100", "0", "14", "tester 0", NOWHERE)
    ]
    ask("type go north", "TYPE\u00a0w")
    assert ask("health", "getpos 1", "done", "step 90", "room") == [
        "0",
        NOWHERE,
        "1",
        "false",
        "None",
    ]
    assert ask("type look")[0] == "error The game has ended."
    assert ask("restart", "health", "room")[1:] == ["100", "8 Front porch"]


@pytest.mark.parametrize(
    ("yaw", "move", "room"),
    [
        (90, "forward 100 1", "Back porch"),
        (100, "forward -1 50", "Garden"),
        (90, "right 100 1", "Library"),
        (-270, "right -100 1", "Patio"),
        (45, "stepvec 10 10 1", "Library"),
        (0, "step 180", "Patio"),
        (90, "forward 0 1", "Kitchen"),
        (90, "forward 100 0", "Kitchen"),
        (90, "step_up 100 1", "Kitchen"),
    ],
)
def test_moves_go_by_the_yaw(yaw, move, room):
    ask = bot()
    assert ask("go n", "go n", f"turn {yaw} 1", move, "room")[-1].endswith(room)


def test_old_values_and_ended_events():
    ask = bot()
    assert ask("select any", "turn 450 1", "turn 90.0 5", "angle") == ["0", "0", "90", "90"]
    assert ask("forward 100 1", "forward -20 1", "right 5 0") == ["0", "100", "0"]
    assert ask("select 2", "select 1", "select 1", "select any") == ["0", "1", "0", "4"]


def test_a_walker_is_not_held_up_by_questions_and_looking_answers_none():
    ask = bot("cave", clock="1977-06-04T12:00")
    assert ask("getpos 1", "room", "health") == ["0 0 0", "1 End of road", "100"]
    assert "INSTRUCTIONS" in json.loads(ask("paper")[0])
    assert ask("forward 1 1", "room", "getpos 1") == ["0", "3 Inside building", "1 0 0"]
    assert ask("type quit", "go out", "room")[1:] == ["true", "1 End of road"]


def test_positions_in_the_cave_are_those_of_the_map():
    ask = bot("cave", clock="1977-06-04T12:00")
    for line in ("no", "in", "get lamp", "on", "xyzzy", "w", "w", "w", "d"):
        ask(f"type {line}")
    here = Mapmaker(pyadvent.restore(ask("link")[0])).chart().here
    assert here.z == -1
    lamp = ask(f"map_to_runtime_entity {ask('get_class_name_entity lamp')[0]}")[0]
    assert ask("getpos 1", f"getpos {lamp}") == [f"{here.x} {here.y} {here.z}"] * 2
    assert ask(f"objectname {lamp}", f"can_see_entity {lamp}") == ["brass lantern", "1"]


def test_a_chisel_map_keeps_its_own_entities_and_coordinates(chisel):
    ask, entities = bot(chisel), build_level(chisel.world.plan).entity_keys()
    for number, keys in list(enumerate(entities))[1:]:
        assert ask(f"get_pair_name_entity name {keys['name']}") == [str(number)]
        replies = ask(f"get_entity_name {number}", f"get_entity_pos {number}")
        assert replies == [keys["name"], keys["origin"]]
    assert ask("tag penmaxx", "tag doommaxy", "tag nothing", "get_class_name_entity nothing") == [
        *(entities[0]["penmaxx"], entities[0]["doommaxy"], "", "-1")
    ]
    assert ask("tag north", "getpos 1") == ["270", "-120 -72 0"]  # cell 4 3

    entity = ask("get_class_name_entity ammo_shells_large")[0]
    ammo, origin = ask(f"map_to_runtime_entity {entity}", f"get_entity_pos {entity}")
    assert ask(f"getpos {ammo}", f"can_see_entity {ammo}") == [origin, "0"]
    assert ask("angle", "forward 100 130", f"can_see_entity {ammo}") == ["180", "0", "1"]
    ask("type take ammo", "forward -100 50")
    assert ask(f"getpos {ammo}", f"get_entity_pos {entity}") == [*ask("getpos 1"), origin]


@pytest.mark.parametrize(("label", "world"), [("larder", None), ("flower", "garden")])
def test_a_yaw_worked_out_from_positions_leads_there(label, world, chisel):
    ask = bot(world or chisel)
    target = ask(f"map_to_runtime_entity {ask(f'get_pair_name_entity label {label}')[0]}")[0]
    (x, y, _), (to_x, to_y, _) = (map(int, ask(f"getpos {id}")[0].split()) for id in (1, target))
    ask(f"turn {math.degrees(math.atan2(to_y - y, to_x - x))} 1")
    seen = f"can_see_entity {target}"
    assert ask(seen, "forward 100 99", seen) == [*"001"]


def test_aim_faces_only_what_can_be_seen(chisel):
    ask = bot(chisel)
    imp = ask(f"map_to_runtime_entity {ask('get_class_name_entity monster_demon_imp')[0]}")[0]
    assert ask(f"aim {imp}", "aim 99", "angle") == ["false", "false", "180"]
    ask("forward 100 106", "right 100 26", "turn 0 1")  # a cell west and a cell south of it
    assert ask(f"aim {imp}", "angle") == ["true", "225"]


def numbers(count, kind=int):
    return lambda reply: len([kind(word) for word in reply.split(" ")]) == count


# How Pybot's client reads the reply to each request that it can send.
CLIENTS_READINGS = [
    (numbers(3), ["getpos {n}", "get_entity_pos {n}"]),
    (numbers(4, float), ["visibility 1.0 0.5 0.5 1.0", "visibilityparams 3.0 3.0"]),
    (lambda reply: reply in ("true", "false"), ["aim {n}"]),
    (lambda reply: " " in reply, ["getselfentitynames"]),
    (numbers(1), [
        "self", "health", "angle", "maxobj", "select any", "select {n}", "turn {n} -1",
        "can_see_entity {n} ", "map_to_runtime_entity {n} ", "get_class_name_entity x",
        "get_pair_name_entity label x", "start_firing", "stop_firing", "reload_weapon", "ammo {n}",
        "change_weapon {n}", "inventory_weapon {n}", "drop_weapon", "visibilityflag 1",
        "flipvisibility",
    ]),
]  # fmt: skip


@pytest.mark.parametrize("program", ["cave", "garden", "nim", None])
def test_pybots_client_can_read_every_reply(program, chisel):
    answer = Requests(SharedGame(Env(program or chisel, 1)), "one_word").answer
    for ending in (), ("type quit", "type yes"):
        for line in ending:
            answer(line)
        for move in "forward 100 9", "right -100 9", "stepvec 1 1 9", "step_up -2 48":
            assert numbers(1)(answer(move))
        for n in range(-1, int(answer("maxobj")) + 3):
            for reads, requests in CLIENTS_READINGS:
                assert all(reads(answer(request.format(n=n))) for request in requests)


@pytest.mark.parametrize(
    "request_",
    ["aim", "", "dance", "getpos", "getpos x", "getpos 1 2", "self 1",
     "turn nan 1", "forward inf 1", "select all", "get_entity_name -1", "objectname 0", "type ☃",
     "type " + "x" * 200, "\x1b[2J"],
)  # fmt: skip
def test_errors_are_one_harmless_line(request_):
    reply, health = bot()(request_, "health")
    assert reply.startswith("error ") and reply.isascii() and reply.isprintable()
    assert health == "100"


def test_a_program_without_a_lens_can_be_typed_to():
    source = (
        "      ACCEPT 1, N\n    1 FORMAT(I5)\n      TYPE 2\n    2 FORMAT(' error  1')\n      END"
    )
    ask = bot(pyadvent.Program("n", [("n.for", source)]))
    assert ask("health", "maxobj", "getpos 1", "exits") == ["100", "1", NOWHERE, ""]
    assert all(reply.startswith("error") for reply in ask("go n", "type x"))
    assert ask("type 5", "paper", "health") == [" error 1", '"error  1\\n"', "0"]


@pytest.mark.parametrize("program", ["cave", "garden", "nim", None])
def test_random_requests_are_all_answered(program, chisel):
    dice, ask = random.Random(0), bot(program or chisel)
    names = ask("help")[0].split()
    words = [
        "0",
        "1",
        "2",
        "-1",
        "7",
        "90",
        "270",
        "1e308",
        "9" * 400,
        "any",
        "n",
        "in",
        "name",
        "é",
    ]
    for _ in range(1500):
        (reply,) = ask(" ".join([dice.choice(names), *dice.choices(words, k=dice.randrange(4))]))
        assert reply.isascii() and reply.isprintable()
