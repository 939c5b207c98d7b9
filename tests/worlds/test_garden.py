"""McGuire's demonstration, command by command."""

import subprocess
import sys

import pytest

import pyadvent
from tests.worlds.samples import say


@pytest.fixture
def job():
    return pyadvent.start("garden")


def test_the_shovel_finds_the_coin_in_the_garden_alone(job):
    assert say(job, "take shovel", "use shovel") == "You can't use that here."
    assert say(job, "n").endswith("You see a flower.")
    assert say(job, "take coin") == "There is no coin here."
    assert say(job, "use shovel", "l").endswith("You see a flower and a coin.")
    assert say(job, "take coin", "i") == "You have a sword, a shovel, and a coin."
    assert job.view.score == 10


def test_an_unknown_item_is_named_and_costs_no_turn(job):
    assert say(job, "use fhovel") == "There is no fhovel here. Did you mean the shovel?"
    assert say(job, "take the rubber duck") == "There is no rubber duck here."
    assert say(job, "take coim") == "There is no coim here.", "what is hidden is not given away"
    assert job.turn == 0


def test_doors_and_nonsense(job):
    assert say(job, "doors") == "There is a door leading north."
    assert say(job, "nonsense").startswith("Sorry, I don't understand 'nonsense'.")
    assert say(job, "e") == say(job, "ne") == say(job, "n 2") == "Can't go that way."
    assert job.view.here == "Front porch"
    assert say(job, "n", "doors") == "There are doors leading north, south, and west."


@pytest.mark.parametrize("route", ["n w", "n n w s"])
def test_the_quicksand_lists_what_was_carried(job, route):
    ending = say(job, "take shovel", *route.split())
    assert "quicksand" in ending
    assert "Game over! You ended the game with: a sword and a shovel." in ending
    assert job.finished and job.view.over and not job.view.alive


def test_the_library(job):
    say(job, "n", "n", "e")
    assert say(job, "take telescope") == "It is bolted to the floor."
    assert "<Crash!>" in say(job, "take mirror", "drop mirror")
    assert "a broken mirror" in say(job, "look")
    assert say(job, "take broken mirror", "drop mirror") == "You drop the broken mirror."
    assert say(job, "drop apple") == "You don't have an apple."
    assert say(job, "x book") == "There is no book here."
    assert "Game over! You ended the game with: a sword." in say(job, "take apple")
    assert not job.view.alive


def test_the_chest(job):
    say(job, "n", "n", "w")
    assert say(job, "take gold bar") == "There is no gold bar here."
    assert say(job, "open chest").endswith("You find a gold bar.")
    assert say(job, "l").endswith("You see an open treasure chest and a gold bar.")
    assert say(job, "open the treasure chest") == "It is already open."
    assert say(job, "cl open chest", "l").endswith("You see a treasure chest and a gold bar.")
    assert say(job, "open sword") == "You can't open that."


def test_it_can_be_won_and_saved(job):
    say(job, "get all", "n", "use spade", "take coin", "n", "w", "o chest", "take gold", "e", "n")
    job = pyadvent.restore(job.link())
    assert job.restore_notice is None
    assert "You have won!" in say(job, "take diamond", "e")
    assert job.view.alive and job.view.score == job.view.max_score == 50


def test_help_and_quit(job):
    assert say(job, "?").startswith("The Garden After Paul McGuire's pyparsing adventure Say what")
    assert "You ended the game with: nothing." in say(job, "leave sword", "q")
    assert job.finished and job.view.alive


def test_pyparsing_waits_for_the_first_line():
    script = """
import sys, pyadvent
pyadvent.start("cave").send("no")
assert not any(name.startswith(("pyadvent.worlds", "pyparsing")) for name in sys.modules)
job = pyadvent.start("garden")
assert "pyparsing" not in sys.modules and "pyadvent.chisel" not in sys.modules
job.send("look")
assert "pyparsing" in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
