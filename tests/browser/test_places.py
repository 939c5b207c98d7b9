"""Coming back from a tour to the very place in a game that has been replayed from its autosave."""

import random

import pytest

import pyadvent
from tests.browser.client import Client
from tests.job.games import play

LINES = ["no", "in", "take lamp", "xyzzy", "light lamp"]


def reopened(job):
    return Client(play("cave", *(turn.typed for turn in job.history.ended[1:])))


@pytest.mark.parametrize("seed", range(12))
def test_the_past_and_a_half_played_line_come_back(seed):
    dice, job = random.Random(seed), play("cave", *LINES)
    job.seek(dice.choice([2, 3, 5, 5]))
    if dice.random() < 0.7:
        job.begin("out")
        job.step(dice.randrange(1, 40))
    if dice.random() < 0.4:
        job.seek(1, job.turns[1].first_count + dice.randrange(1, 40))
    place = Client(job).call("places.here")

    back = reopened(job)
    back.call("game.update")
    back.call("places.return_to", place=place)
    returned = back.session.job
    assert returned.link() == job.link()
    assert [turn.event for turn in returned.turns] == [turn.event for turn in job.turns]
    assert len(returned.history.ended) == len(LINES) + 1
    assert back.call("game.update")["piece"] == b""


def test_a_link_that_ends_in_the_middle_of_a_turn_keeps_its_deposit():
    job = play("cave", *LINES)
    job.begin("out")
    job.step(5)
    job.deposit(0, 7)
    back = Client(pyadvent.restore(job.link()))
    job.step(5)
    back.call("places.return_to", place=Client(job).call("places.here"))
    assert back.session.job.link() == job.link()


def test_a_game_that_another_tab_has_played_on_stays_at_its_present():
    job = play("cave", *LINES)
    job.seek(2)
    back = Client(play("cave", *LINES, "west"))
    back.call("places.return_to", place=Client(job).call("places.here"))
    assert back.session.job.turn == 6
