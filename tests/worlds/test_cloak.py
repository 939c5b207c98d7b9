"""Cloak of Darkness, as Roger Firth specified it."""

import pytest

import pyadvent
from pyadvent.programs import catalogue
from pyadvent.worlds import read
from tests.worlds.samples import say

HANG = ("w", "hang cloak on hook", "e", "s")


@pytest.fixture
def job():
    return pyadvent.start("cloak", clock="1977-06-04T12:00")


def test_it_is_short_and_has_no_warnings():
    name, text = catalogue.load("cloak").files[0]
    assert len(text.splitlines()) < 80 and read(text, name).diagnostics == []


def test_hanging_up_the_cloak_lights_the_bar_and_the_message_wins(job):
    assert say(job, "n").startswith("Not back into that rain")
    assert "light near it seems to drain" in say(job, "examine cloak")
    assert say(job, "hang up the cloak").startswith("You can't hang that")
    assert "a message in the sawdust" in say(job, *HANG)
    assert "YOU HAVE WON" in say(job, "read message")
    assert job.finished and job.view.alive and job.view.score == 2


def test_the_hook_need_not_be_named(job):
    assert say(job, "w", "hang up cloak") == "You hang it on the hook." and job.view.score == 1


def test_the_message_cannot_be_read_with_the_cloak_on_or_in_hand(job):
    assert "too dark to see" in say(job, "s")
    assert "WON" not in say(job, "read message")
    assert "too dark to see" in say(job, "n", "take off cloak", "s")
    assert "WON" not in say(job, "read message") and not job.finished


def test_the_cloak_can_be_dropped_only_in_the_cloakroom_and_for_less(job):
    assert "too good a cloak" in say(job, "drop cloak")
    assert "YOU HAVE WON" in say(job, "w", "drop cloak", "e", "s", "read message")
    assert job.view.score == 1


@pytest.mark.parametrize(
    ("in_the_dark", "ending"),
    [([], "WON"), (["wait"], "WON"), (["wait", "drop cloak"], "LOST"), (["east"], "LOST")],
)
def test_one_slip_in_the_dark_is_forgiven_but_blundering_is_not(job, in_the_dark, ending):
    assert f"YOU HAVE {ending}" in say(job, "s", *in_the_dark, "n", *HANG, "read message")
    assert job.finished and job.view.alive is (ending == "WON")
