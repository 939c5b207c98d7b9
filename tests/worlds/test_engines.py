"""A world that engine 1 could play means the same under engine 2."""

import random
import re

import pytest

import pyadvent
from pyadvent import Program, worlds
from pyadvent.programs.manifest import Manifest
from pyadvent.worlds.engine1.names import item_words
from pyadvent.worlds.engine2.vocabulary import Vocabulary, motion_word
from tests.worlds.old_worlds import old_world
from tests.worlds.test_frozen import source_of

ALONE = ("LOOK", "DOORS", "INVENTORY", "SCORE", "SEARCH", "TAKE ALL", "DROP ALL")
NEW_ADVICE = " Try something else on it."  # for `light lantern`, where that takes a match
VERBS = ("TAKE", "TAKE", "DROP", "OPEN", "CLOSE", "EXAMINE", "USE")


def pair(name, text):
    programs = (Program(name, [(name, text)], manifest=Manifest(engine=n)) for n in (1, 2))
    return [pyadvent.start(program) for program in programs]


def play_both(name, text, seed, turns):
    """Random commands in each program's own words. The replies must be the same to the letter."""
    old, new = jobs = pair(name, text)
    world, dice = new.program.world, random.Random(seed)
    words = item_words(world), Vocabulary(world).item_words
    assert old.output == new.output
    starts = [job.get_state() for job in jobs]
    for job in jobs:
        job.interpreter = None
    for _ in range(turns):
        near = [thing.number for thing in (*old.view.visible, *old.view.carried)]
        rules = [rule.actions[0] for rule in world.rules]
        choices = [(dice.choice(ALONE),), (dice.choice("NSEW"),)]
        choices += [(motion_word(way.name),) for way in world.room(old.view.room).exits]
        choices += [(dice.choice(VERBS), dice.choice(near)) for _ in near[:4]]
        choices += [("USE", dice.choice(near), dice.choice(near)) for _ in near[:1]]
        choices += [("USE", rule.item, rule.other) for rule in rules if rule.item in near]
        verb, *items = dice.choice(choices)
        lines = [" ".join([verb, *(own[n - 1] for n in items if n)]) for own in words]
        assert old.send(lines[0]) == new.send(lines[1]).replace(NEW_ADVICE, ""), lines
        assert seen(old) == seen(new), lines
        if old.finished:
            for job, state in zip(jobs, starts, strict=True):
                job.set_state(state)


def seen(job):
    view = job.view
    things = [[thing.number for thing in some] for some in (view.visible, view.carried)]
    return view.here, view.score, view.turns, things, job.finished, view.won, view.alive


@pytest.mark.parametrize(
    "name", ["garden.world", "skerry.world", "house.world", "fork.txt", "furnished.txt"]
)
def test_the_same_replies_in_known_worlds(name):
    play_both(name, source_of(name), 1, 150)


@pytest.mark.parametrize("seed", range(4))
def test_the_same_replies_in_generated_worlds(seed):
    sound = (text for n in range(100) if worlds.read(text := old_world(100 * seed + n)).sound)
    play_both("old.world", next(sound), seed, 150)


VERBS_OF_PLAYERS = (
    "use, put, give, insert, light, turn on, turn off, unlock, open, close, drop, take, get, x, "
    "read, search, cut, pour, throw, eat, wear, lock, hang, remove, show, tie"
)


def test_english_that_changed_a_game_still_changes_it_so():
    old, new = jobs = pair("skerry.world", source_of("skerry.world"))
    world, dice = new.program.world, random.Random(1)
    changes, starts = 0, [job.get_state() for job in jobs]
    for rule in world.rules:
        _, item, other, _ = rule.actions[0]
        names = [world.item(n).name for n in (item, other) if n]
        names += [] if other else [dice.choice(re.findall("[a-z]{5,}", str(world.rooms[0].text)))]
        for job, start, hidden in zip(jobs, starts, ("STATE", "HIDDEN"), strict=True):
            job.set_state(start)
            variables = job.program.image.variables["WORLD"]
            for number in filter(None, (item, other)):
                for array, word in (("PLACE", -1), ("INSIDE", 0), (hidden, 0)):
                    job.deposit(variables[array].address + number - 1, word)
        states = [job.get_state() for job in jobs]
        for verb in dice.sample(VERBS_OF_PLAYERS.split(", "), 9):
            joint = dice.choice(["on", "in", "to"])
            for form in ("{0}", f"the {{0}} {joint} the {{1}}", "{1} with {0}"):
                line = f"{verb} {form.format(*names)}"
                for job, state in zip(jobs, states, strict=True):
                    job.set_state(state)
                count, reply = old.turn, old.send(line)
                if old.turn > count and not reply.startswith(("You can't", "There is no")):
                    assert new.send(line) == reply, line
                    changes += 1
    assert changes > 20
