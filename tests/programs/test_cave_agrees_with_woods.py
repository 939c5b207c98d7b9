"""The same clock and commands give the same game in the cave as in Woods's program."""

import random

import pytest

from tests.job.games import inputs
from tests.programs.detours import DETOURS, deposit, message, route
from tests.programs.twins import SideBySide, random_games

WOODS_NAMES = {"LOC": "LOC", "POWER": "LIMIT", "UNSEEN": "TALLY"}
EVENTS = {
    "a dwarf's knife": 5,
    "a dwarf killed": 47,
    "a robbery": 128,
    "a fall in the dark": 23,
    "a new life": 82,
    "a hint": 175,
    "a failing lamp": 183,
    "closing time": 129,
    "the repository": 132,
    "an unknown word": 60,
    "a suspension": 200,
}


@pytest.fixture(autouse=True)
def woods(historic):
    historic("woods")


@pytest.mark.parametrize("game", ["win", "deaths", "hints", "random-bedquilt"])
def test_recorded_game(game):
    both = SideBySide()
    for line in inputs(f"woods-{game}"):
        both.send(line)


def test_200_random_games_from_points_along_the_winning_one():
    printed = "".join(random_games(range(200), turns=60))
    assert [event for event, number in EVENTS.items() if message(number) not in printed] == []


@pytest.mark.parametrize("name", DETOURS)
def test_detour(name):
    both = SideBySide()
    script, steps = route(name)
    for line in script:
        both.cave.send(line)
        both.woods.send(line)
    for step in steps:
        variable, setting, word = step.partition("=")
        if setting:
            deposit(both.cave, variable, word)
            deposit(both.woods, WOODS_NAMES[variable], word)
        else:
            both.send(step)


def test_the_clock_sows_the_same_dice():
    chance = random.Random(0)
    for year in (1976, 1977, 1980, 2000, 2026):
        for month in range(1, 13):
            both = SideBySide(
                f"{year}-{month:02}-{chance.randint(1, 28):02}T19:{chance.randrange(60):02}"
            )
            assert both.cave.peek("ROLL.SEED") == both.woods.peek("RAN.R")
