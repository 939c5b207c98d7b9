"""The score item by item, the treasures, the lamp, and Rewind's landmarks."""

import re

import pytest

from pyadvent.guide import Guide
from tests.browser.client import Client
from tests.job.games import inputs, play

WIN = inputs("woods-win")


def own_score(job):
    """What the program itself says."""
    said = job.output if job.finished else job.copy().send("score")
    found = re.search(r"(\d+) OUT OF", said, re.IGNORECASE)
    return found and int(found[1])


@pytest.mark.parametrize("name", ["cave", "woods"])
@pytest.mark.parametrize("script", ["woods-win", "woods-hints", "woods-deaths"])
def test_the_items_add_up_to_the_programs_own_score(historic, name, script):
    job = play(historic(name))
    guide, compared = Guide(job), 0
    for turn, line in enumerate(inputs(script)):
        if job.finished:
            break
        job.send(line)
        if (turn % 12 == 5 or job.finished) and (score := own_score(job)):
            progress = guide.progress()
            assert sum(item.points for item in progress.items) == progress.score == score
            compared += 1
    assert compared >= 3


def test_treasures_the_lamp_and_things_last_seen():
    guide = Guide(job := play("cave", *WIN[:246]))
    job.seek(1)
    assert guide.progress()[3:] == ((), 15, None, ())
    job.seek(36)
    progress = guide.progress()
    assert ("bars of silver", "seen", "Low N/S passage") in progress.treasures
    assert ("rare coins", "carried", None) in progress.treasures
    assert ("East bank of fissure", ["black rod"]) in progress.last_seen
    assert progress.lamp == job.peek("POWER") < 330
    job.seek(246)  # the pirate has just taken the eggs
    standings = {name: standing for name, standing, _ in guide.progress().treasures}
    assert standings.pop("golden eggs") == "unknown"
    assert list(standings.values()) == ["home"] * 13


def test_landmarks_include_the_turns_ahead():
    guide = Guide(job := play("cave", *WIN[:250]))
    job.seek(27)
    guide.ask()
    guide.ask()
    job.seek(5)
    marks = guide.landmarks()
    assert marks[:3] == [
        (20, "treasure", "Found several diamonds"),
        (24, "treasure", "Found large gold nugget"),
        (27, "hint", "The snake (hint)"),
    ]
    assert [mark.kind for mark in marks].count("treasure") == 15
    assert [mark.turn for mark in marks if mark.kind == "theft"] == [246]

    job.seek(17)
    for line in ["forward", "what", "yes"]:  # into the fissure; the question is put twice
        job.send(line)
    assert [mark[:2] for mark in guide.landmarks()] == [(17, "hint"), (18, "death")]


def test_a_death_in_crowthers_game_is_a_landmark(historic):
    lines = ["no", "in", "take lamp", "xyzzy", "on", "pit", "d", "w", "forward"]
    assert Guide(play(historic("crowther"), *lines)).landmarks() == [(9, "death", "Died")]


def test_the_page_is_sent_only_the_rungs_that_were_asked_for():
    client = Client(job := play("cave", *WIN[:27]))
    nudge, clue, _ = Guide(job).hints()
    assert all(ladder["shown"] == [] for ladder in client.call("guide.advice")["ladders"])
    client.call("guide.ask", puzzle="snake")
    advice = client.call("guide.ask", puzzle="snake")
    assert [ladder["shown"] for ladder in advice["ladders"][:2]] == [[nudge, clue], []]
    assert client.call("guide.ask", puzzle="dragon") == advice
    assert client.call("guide.suggestion", puzzle="snake")["command"].upper() == "DROP BIRD"
    assert client.call("guide.loss") is None
    job.send("feed snake")
    assert client.call("guide.loss")["turn"] == 27


@pytest.mark.parametrize("name", ["garden", "nim"])
def test_the_page_can_ask_about_any_program(name):
    client = Client(play(name))
    client.call("guide.prepare")
    advice = client.call("guide.advice")
    assert advice["hasHints"] == advice["judges"] == bool(advice["ladders"]) == (name == "garden")
    assert client.call("guide.landmarks") == []
