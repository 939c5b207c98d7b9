"""The status line, the map, the inspector, taps and bots, in a world that has everything."""

import random

import pytest

from pyadvent.bots import Env
from pyadvent.inspector import Inspector
from pyadvent.inspector.relocation import Mover
from pyadvent.mapping import Mapmaker, whereabouts
from pyadvent.shell import reading
from pyadvent.shell.menus import menu
from pyadvent.worlds.engine2.memory import Memory
from tests.worlds.samples import say, start
from tests.worlds.test_fortran import FEATURES
from tests.worlds.test_replies import GATEHOUSE


@pytest.fixture(scope="module")
def program():
    return start(FEATURES).program


@pytest.fixture
def env(program):
    return Env(program, seed=0)


def names(things):
    return [thing.name for thing in things]


def test_things_that_are_worn_inside_others_or_doors(env):
    job = env.job
    assert names(job.view.carried) == ["brass lamp", "hat"]
    job.send("n")
    assert {"iron key", "table", "oak door"} <= {*names(job.view.visible)}
    job.send("in")
    assert "oak door" in names(job.view.visible)
    assert "asp" not in names(job.view.visible)


def test_the_view_agrees_with_the_program_in_random_play(env):
    dice, darks = random.Random(3), set()
    lines = [
        "n",
        "s",
        "e",
        "w",
        "u",
        "d",
        "ne",
        "sw",
        "plugh",
        "take all",
        "drop all",
        "open chest",
    ]
    lines += [
        "light lamp",
        "turn off lamp",
        "put lamp in chest",
        "close chest",
        "put lamp on table",
    ]
    for _ in range(200):
        env.step(dice.choice(lines))
        if env.done:
            env.reset()
        view, memory = env.job.view, Memory(env.program.world, env.job.machine)
        present = {
            item.number for item in env.program.world.items if memory.is_present(item.number)
        }
        assert view.dark == memory.is_dark
        assert view.dark or {thing.number for thing in view.visible + view.carried} == present
        darks.add(view.dark)
    assert darks == {False, True}


def test_light_gets_out_of_two_open_containers():
    job = start("""
        map:
          A
        room A: Cave
          dark
        item sack
          carried
          container
          open
        item jar
          in sack
          container
        item firefly
          in jar
          lit
    """)
    assert job.view.here == "Cave"
    job.send("close sack")
    assert (job.view.dark, names(job.view.carried)) == (True, ["sack"])


def test_bots_are_offered_the_new_verbs():
    actions = Env(start(GATEHOUSE).program).get_valid_actions()
    wanted = {
        "east",
        "take iron key",
        "take off hat",
        "eat apple",
        "light lamp",
        "put coin on table",
    }
    assert wanted <= {*actions}
    assert not {"north", "wait", "rub lamp", "take ruby"} & {*actions}


def test_the_map_follows_diagonals_levels_and_named_ways(env):
    job = env.job
    say(job, "light lamp", "ne", "down", "east", "w", "up", "sw", "plugh")
    chart = Mapmaker(job).chart()
    assert {place.title for place in chart.places.values()} == {
        "Porch",
        "Kitchen",
        "Cellar",
        "Vault",
    }
    assert {"up", "down", "xyzzy"} <= {way.move.word.lower() for way in chart.ways if way.move}


def test_things_can_be_found_and_moved_by_hand(env):
    job, mover = env.job, Mover(env.job)
    rooms = {placed.thing.name: placed.rooms for placed in whereabouts(job).things}
    assert [job.view.room_name(room) for room in rooms["oak door"]] == ["Hall", "Kitchen"]
    assert "oak door" not in mover.things.values()
    for what, where in (("asp", "carried"), ("hat", "Cellar"), ("player", "Cellar")):
        mover.move(mover.find(what, where))
    assert job.view.dark
    assert say(job, "i").startswith("You have a brass lamp and an asp.")
    assert "a hat" in say(job, "light lamp")


def test_numbers_have_the_worlds_names(env):
    say(env.job, "rub lamp")
    inspector = Inspector(env.job)
    assert list(inspector.meanings.misfits()) == []
    assert inspector.meaning("VERB") == "RUB SOMETHING"
    assert inspector.meaning("PLACE(8)") == "worn"
    assert inspector.meaning("ROOM_TEXT(4)").startswith(env.program.world.room(4).name)


def lines(job, topic, subject=""):
    return [choice.line or choice.opens[1] for choice in menu(job, topic, subject).choices]


def test_taps_offer_this_worlds_verbs_ways_and_topics():
    job = start(GATEHOUSE)
    offered = lines(job, "thing", "guard")
    assert {"TALK TO GUARD", "RUB GUARD", "tie guard to", "ask guard about"} <= {*offered}
    assert "USE GUARD" not in offered
    assert "TAKE BRASS KEY" in lines(job, "take")
    assert lines(job, "go") == ["GO ROPE LADDER", "EXITS"]
    assert "JUMP" in lines(job, "more")
    assert "XYZZY" not in lines(job, "more")
    assert [line.replace("RUBY", "WXYZ") for line in lines(job, "word", "ruby")] == lines(
        job, "word", "wxyz"
    )
    assert "ASK GUARD ABOUT STORM" not in lines(job, "target", "ask guard about")
    say(job, "xyzzy", "ask guard about storm")
    assert "ASK GUARD ABOUT STORM" in lines(job, "target", "ask guard about")
    assert "XYZZY" in lines(job, "more")


@pytest.mark.parametrize(
    ("line", "kind", "rest"),
    [
        ("map", "map", ()),
        ("give map", "command", ()),
        ("undo", "answer", ()),
        ("hint", "hint", ()),
        ("g", "command", ()),
        ("rub lamp and hat", "command", ("rub hat",)),
        ("talk to guard, then z", "command", ("z",)),
        ("nw. n", "command", ("n",)),
        ("take lamp and jump", "command", ("jump",)),
        ("rungs, look", "command", ("look",)),
        ("ask guard about wind and rain", "command", ()),
    ],
)
def test_the_shell_and_the_world_agree(line, kind, rest):
    step = reading.read(start(GATEHOUSE), line, english=True)
    assert (step.kind, step.rest) == (kind, rest)
