"""The Forty-Third of February: it can be won, it forgives, and it uses the whole language."""

import re

import pytest

import pyadvent
from pyadvent.programs import catalogue
from pyadvent.solver import Limits, solving
from pyadvent.worlds import read
from tests.worlds.samples import say

NAME, TEXT = catalogue.load("thaw").files[0]
READING = read(TEXT, NAME)
SCRIPT = [step.command for step in READING.world.scripts[0].steps]

# A line of the file for each feature, so that the file stays an example of them all.
FEATURES = {
    "rules": ("before ", "instead of ", "after ", "on entering", "on leaving", "at start"),
    "verbs": (r"verb \w+$", r"verb \w+ something$", r"verb tie something to something", "alias:"),
    "standard verbs": (
        "> wait", "> wear ", "> eat ", "> put .* in ", "> put .* on ", "> give ", "> ask ", "talk:",
    ),
    "numbers": ("counter ", r"else if \w+ \+ 5 is above", "add ", "subtract ", "timer "),
    "logic": ("every turn", "if chance ", "if .* or ", "else$", "else if "),
    "things": ("dark:", "dark unless", "light$", "container$", "supporter$", "worn$", "wearable$"),
    "text": (r"text: .*\{pressure\}", r"if it is lit: .*\{charge\}"),
    "characters": ("walks ", "wanders ", "follows ", "about "),
    "ways": (
        "exit up to", "exit down to", "> southwest", "exit chute.* to ", "exit west: ", "door ",
        "key ", "map cellars:", "map upstairs:",
    ),
    "help": ("hint: ", "script: "),
}  # fmt: skip

# Each wastes something, or leaves it behind, just before a command of the script.
MISHAPS = {
    "give sausage to Bishop": ("eat sausage", "east", "take sausage", "west"),
    "take block": ("drop lantern", "put out lantern", "crank lantern"),
    "put coal in firebox": ("put lantern in firebox", "pull lever"),
    "pull lever": ("pull lever", "pull lever", "pull lever"),
    "close bottle": ("wait", "wait", "whistle"),
    "take rope": ("drop skates", "northwest", "wear skates"),
    "give hat to Winter": ("drop coat", "give letter to Winter"),
}


def is_won(job):
    return job.finished and job.view.alive and job.view.score == job.view.max_score == 43


def test_it_is_large_and_has_no_warnings():
    assert READING.diagnostics == [] and len(READING.world.rooms) == 26


def test_it_uses_each_feature_of_the_language():
    lines = [line for group in FEATURES.values() for line in group]
    assert [line for line in lines if not re.search(rf"^ *{line}", TEXT, re.M)] == []


def test_its_script_wins_with_full_marks():
    job = pyadvent.start("thaw")
    assert "one snowflake, signed" in say(job, *SCRIPT) and is_won(job)


def test_mishaps_cost_nothing():
    job, mishaps = pyadvent.start("thaw", seed=5), dict(MISHAPS)
    for command in SCRIPT:
        say(job, *mishaps.pop(command, ()), command)
    assert is_won(job) and not mishaps


def test_the_dog_waits_at_the_ladder():
    job = pyadvent.start("thaw")
    say(job, "w", "n", "ask cook about dog", "w", "feed dog", "e", "s", "e", "u")
    assert "sits down to wait" in say(job, "climb ladder")
    assert "Bishop follows you" in say(job, "d", "d")


@pytest.mark.parametrize("seed", [0, 1])
def test_the_solver_wins_it(seed):
    task = solving(catalogue.load("thaw"), seed, Limits(seconds=120))
    report = next(each for each in task if each.findings)
    task.close()
    job = pyadvent.start("thaw", seed=seed)
    say(job, *report.commands)
    assert job.finished and job.view.alive
