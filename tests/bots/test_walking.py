"""Positions within the rooms of a Chisel map, and what Pybot's botlib assumes of them."""

import gc
import math
import random
from pathlib import Path

import pytest

import pyadvent
from pyadvent.bots import Env
from pyadvent.bots.rpc.avatar import SharedGame
from pyadvent.bots.rpc.requests import Requests
from pyadvent.chisel import model, read_pen, write_pen
from pyadvent.chisel.generator import Settings, generate

HOUSE = """\
define 1 room 1 default texture ceiling textures/oak
define 2 room 2
define 3 room 3
define 4 room 4
define 5 room 5
define s worldspawn
define a ammo ammo_shells_large 16
define M monster python_doommarine_mp
define K monster python_demon_hellknight
define l label larder
define c column
define p plinth height 40
define q plinth height 12
define u staircase west spiral clockwise leads up to 4

#######################
#3    M  #4     #5    #
#  l     #  K   #  M  #
#        #      #     #
###=###################
#1  a  #2      #
#      #   u   #
# s    |       #
#      # M     #
# c p q#       #
################
"""
EAST, NORTH, WEST, SOUTH = 180, 270, 0, 90


class Bot:
    """It reckons as botlib does: cells rounded down, whole degrees, and 0.55 ticks to a unit."""

    def __init__(self, shared, name="tester"):
        self.ask = Requests(shared, name).answer
        self.id = int(self.ask("self"))
        self.zeros = [
            float(self.ask(f"tag doommin{axis}")) + 48 * int(self.ask(f"tag penmin{axis}"))
            for axis in "xy"
        ]

    def spot(self, request=None):
        position = self.ask(request or f"getpos {self.id}").split()
        return tuple((zero - int(n)) / 48 for zero, n in zip(self.zeros, position, strict=False))

    def cell(self, request=None):
        return tuple(map(int, self.spot(request)))

    def room(self):
        return int(self.ask("room").split()[0])

    def walk(self, yaw, cells, speed=100):
        self.ask(f"turn {yaw} 1")
        self.ask(f"forward {speed} {int(cells * 48 * 0.55)}")
        assert self.ask("select 1") == "1"
        return self.spot()

    def plan(self):
        return read_pen(Path(self.ask("tag penmap")).read_text())

    def open_cells(self):
        cells = set()
        for room in self.plan().rooms.values():
            posts = {thing.at for thing in room.things if isinstance(thing, model.Light)}
            cells.update(room.floor - posts, *(door.span.cells() for door in room.doors))
        return cells

    def travel(self, goal):
        """By straight legs of the shortest route, each from wherever the last has ended."""
        free, onward, queue = self.open_cells(), {goal: None}, [goal]
        for x, y in queue:
            for i, j in (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1):
                cell = x + i, y + j
                if cell not in onward and {cell, (x + i, y), (x, y + j)} <= free:
                    onward[cell] = -i, -j
                    queue.append(cell)
        for _ in range(100):
            x, y = self.cell()
            if (step := onward[x, y]) is None:
                return
            while onward[x, y] == step:
                x, y = x + step[0], y + step[1]
            east, north = x - self.spot()[0], y - self.spot()[1]
            yaw = 180 + int(math.degrees(math.atan2(north, east)) * 0.9999)
            self.walk(yaw, math.hypot(east, north))


def share(text, name="house.txt"):
    return SharedGame(Env(pyadvent.Program("house", [(name, text)]), 1))


@pytest.fixture(scope="module")
def house():
    return share(HOUSE)


@pytest.mark.parametrize(
    ("name", "id", "cell", "room"),
    [
        ("python_doommarine 0", 2, (7, 10), 3),
        ("python_doommarine -2", 2, (7, 10), 3),
        ("python_doommarine 1", 5, (10, 3), 2),
        ("python_doommarine 2", 2, (7, 10), 3),  # only two can be reached
        ("python_doommarine_mp_3", 5, (10, 3), 2),
        ("python_demon_hellknight 0", 3, (13, 9), 4),
        ("python_doommarine_mp_2", 1, (3, 4), 1),  # it is walled in
        ("explorer", 1, (3, 4), 1),
    ],
)
def test_a_bots_id_is_the_entity_where_it_starts_and_its_pen_agrees(house, name, id, cell, room):
    bot = Bot(house, name)
    assert (bot.id, bot.spot(), bot.room()) == (id, cell, room)
    assert (bot.spot(f"get_entity_pos {id}"), bot.spot("getpos 1")) == (cell, (3, 4))
    assert bot.ask("can_see_entity 1") == str(int(room == 1))
    things = [thing for room in bot.plan().rooms.values() for thing in room.things]
    assert {thing for thing in things if isinstance(thing, model.Monster | model.Spawn)} == {
        model.Spawn((3, 4)),
        model.Monster(cell, "python_doommarine_mp"),
    }
    bot.walk(NORTH, 9)
    bot.ask("restart")
    assert (bot.spot(), bot.room()) == (cell, room)


def test_the_pen_file_has_only_what_botlib_reads_and_goes_with_the_server():
    bot = Bot(share(HOUSE))
    path = Path(bot.ask("tag penmap"))
    words = {word for word in path.read_text().split() if word.isupper()}
    known = (
        "ROOM WALL DOOR STATUS OPEN LEADS TO MONSTER AT LIGHT SPAWN PLAYER INSIDE LABEL END END."
    )
    assert path.is_absolute() and words == set(known.split())
    assert not {(3, 2), (5, 2), (12, 5), (11, 5)} & bot.open_cells()
    del bot
    gc.collect()
    assert not path.parent.exists()


@pytest.mark.parametrize(
    ("yaw", "cells", "speed", "spot"),
    [
        (EAST, 2, 100, (5, 4)),
        (EAST, 2, 300, (5, 4)),
        (EAST, 2, 50, (4, 4)),
        (WEST, 2, -100, (5, 4)),
        (EAST, 0.5, 100, (3.5, 4)),
        (WEST, 1e300, 100, (2, 4)),
        (NORTH, 9, 100, (3, 6)),
        (SOUTH, 9, 100, (3, 3)),  # a column
        (315, 9, 100, (2, 6)),  # along a wall, to the corner
    ],
)
def test_a_move_goes_its_distance_unless_something_stops_it(house, yaw, cells, speed, spot):
    bot = Bot(house)
    assert bot.walk(yaw, cells, speed) == spot
    assert pyadvent.restore(bot.ask("link")).turn == 0


def test_sideways_and_very_short_moves(house):
    bot = Bot(house)
    bot.ask("right 100 26")
    assert bot.spot() == (3, 3)
    bot.ask("stepvec 100 -100 75")
    assert bot.spot() == (5, 5)
    for _ in range(25):
        bot.ask("forward 100 1")
    assert bot.spot() == (6, 5)


def test_a_low_plinth_is_climbed_and_a_high_one_is_not(house):
    bot = Bot(house)
    bot.walk(EAST, 4)
    assert bot.walk(SOUTH, 5) == (7, 2) and bot.ask("getpos 1").endswith(" 12")
    assert bot.walk(WEST, 5) == (6, 2) and bot.ask("getpos 1").endswith(" 0")


def test_doors_and_stairs_move_the_game_underneath(house):
    bot = Bot(house)
    assert (bot.walk(EAST, 5), bot.room()) == ((8, 4), 1)  # in the doorway
    assert (bot.walk(EAST, 2), bot.room()) == ((10, 4), 2)
    bot.ask("step_up 100 48")
    assert (bot.walk(NORTH, 1), bot.room()) == ((10, 5), 2)
    for yaw, cells in (EAST, 1), (NORTH, 1), (EAST, 2), (SOUTH, 2), (WEST, 2):
        assert bot.room() == 2
        bot.walk(yaw, cells)
    assert (bot.spot(), bot.room()) == ((13, 9), 4)
    job = pyadvent.restore(bot.ask("link"))
    assert (job.turn, job.view.room, job.view.score) == (2, 4, 3)


def test_whole_rooms_can_still_be_gone_through(house):
    bot = Bot(house)
    assert (bot.ask(f"step {NORTH}"), bot.spot()) == ("true", (5, 9))
    assert (bot.ask("go s"), bot.spot()) == ("true", (4, 4))
    bot.walk(EAST, 1)
    bot.ask("type look")
    assert bot.spot() == (5, 4)
    bot.ask("type quit")
    assert bot.walk(WEST, 1) == (5, 4)


def test_a_bot_looks_up_a_label_and_walks_there_through_a_secret_door(house):
    bot = Bot(house, "python_doommarine 1")
    entity = bot.ask("get_pair_name_entity label larder")
    label = bot.ask(f"map_to_runtime_entity {entity}")
    assert bot.cell(f"get_entity_pos {entity}") == bot.cell(f"getpos {label}") == (4, 9)
    bot.travel((4, 9))
    assert (bot.cell(), bot.ask(f"can_see_entity {label}")) == ((4, 9), "1")
    assert pyadvent.restore(bot.ask("link")).view.room == 3


@pytest.mark.parametrize("seed", [1, 2])
def test_a_route_reaches_every_room_of_a_random_map(seed):
    plan = generate(Settings(seed=seed, width=50, height=40, total_corridor=80))
    bot = Bot(share(write_pen(plan), "random.pen"))
    for number, room in sorted(plan.rooms.items()):
        bot.travel(room.inside)
        assert (bot.cell(), bot.room()) == (room.inside, number)
    view = pyadvent.restore(bot.ask("link")).view
    assert view.score == view.max_score == len(plan.rooms)


def test_a_random_walk_is_never_in_a_wall_nor_out_of_step_with_the_game(house):
    dice, bot, visited = random.Random(1), Bot(house), set()
    rooms = bot.plan().rooms
    doors = {cell for room in rooms.values() for door in room.doors for cell in door.span.cells()}
    for _ in range(3000):
        x, y = bot.walk(dice.randrange(360), dice.choice([0.1, 0.5, 2, 20]), dice.randint(1, 127))
        visited.add(room := bot.room())
        under = {(f(x), g(y)) for f in (math.floor, math.ceil) for g in (math.floor, math.ceil)}
        assert all(cell in rooms[room].floor or cell in doors for cell in under) or under & doors
        assert all(any(cell in r.floor for r in rooms.values()) for cell in under - doors)
        if room == 4:  # there is no way back
            bot.ask("restart")
    assert visited >= {1, 2, 3}
