"""The guide in worlds."""

import re
import subprocess
import sys
from random import Random

import pytest

import pyadvent
from pyadvent.guide import Guide
from pyadvent.guide.text import answer
from pyadvent.programs import catalogue
from pyadvent.programs.manifest import Manifest
from pyadvent.programs.program import Program
from tests.solver.generated import program_of
from tests.solver.large import large_world
from tests.worlds.samples import TWO_ROOMS

VAULT = """
map:
  A>b-Z
room A: Hall
room b: Vault
item brass key
  in A
item ruby
  in A
  points 5
item gate
  door b east
  locked
  key brass key
hint: How do I open the gate?
  if in Vault
  if gate is locked
  say: One.
  say: Two.
  say: Three.
  say: Four.
"""


def follow(job, guide=None):
    """Without a guide, each command comes from a new one, as by SMS."""
    for _ in range(200):
        command = (guide or Guide(job)).next_command()
        if command is None:
            return
        job.send(command)
    raise AssertionError("it goes round in circles")


@pytest.mark.parametrize("name", ["garden", "skerry", "cloak"])
def test_the_next_command_leads_to_full_marks(name):
    job = pyadvent.start(name)
    follow(job)
    assert job.finished and job.view.score == job.view.max_score
    assert Guide(job).lost is None and answer(Guide(job), "win") == "You have full marks."


def test_it_plans_for_the_games_own_dice():
    job = pyadvent.start(program_of(large_world(1)), seed=5)
    follow(job, Guide(job))
    assert job.finished and job.view.score == job.view.max_score


def test_hints_name_nothing_unseen():
    job, lots = pyadvent.start("skerry"), Random(1)
    guide, world, paper = Guide(job), job.program.world, job.output
    names = [part.name.lower() for part in (*world.rooms, *world.items)]
    while not job.finished:
        nudge, clue, solution = guide.hints()
        said = f"{nudge} {clue} {solution}".lower()
        shown = " ".join([*paper.split(), *(thing.name for thing in job.view.carried)]).lower()
        assert not [name for name in names if re.search(rf"\b{name}\b", said) and name not in shown]
        paper += job.send(guide.next_command() if lots.random() < 0.9 else "north")


def test_hints_grow_plainer():
    job = pyadvent.start("skerry")
    for line in ["north", "west", "take knife", "east", "north", "south"]:
        job.send(line)
    guide = Guide(job)
    while "scarecrow" not in guide.hints()[2].lower():
        job.send(guide.next_command())
    nudge, clue, solution = guide.hints()
    assert "scarecrow" not in nudge and "scarecrow" in clue and "knife" not in clue
    assert solution.endswith("USE BREAD KNIFE ON SCARECROW.")


def test_the_authors_hints_come_first_with_all_their_rungs():
    job = pyadvent.start(program_of(VAULT))
    guide = Guide(job)
    assert [hint.title for hint in guide.puzzles()] == ["What next?"]
    for line in ["take all", "east"]:
        job.send(line)
    assert guide.hints() == ["One.", "Two.", "Three.", "Four."]
    replies = [answer(guide).splitlines()[0] for _ in range(5)]
    assert [reply.partition("? ")[2] for reply in replies[:4]] == [
        *("Nudge: One.", "Clue: Two.", "Clue: Three.", "Answer: Four.")
    ]
    assert re.match("Next command: (OPEN|UNLOCK) GATE", replies[4])


@pytest.mark.parametrize(
    ("lines", "reason", "turn"),
    [
        ("take all, east, drop key", None, None),
        ("take key, wait, east, look", "Some points can no longer be earned.", 2),
        ("take ruby, east, wait", "The game can no longer be won at all.", 1),
        ("take key, east, open gate, east", "You won without them.", 1),
    ],
)
def test_lost(lines, reason, turn):
    job = pyadvent.start(program_of(VAULT))
    guide = Guide(job)
    for line in lines.split(", "):
        job.send(line)
    assert (guide.lost and guide.lost[: len(reason)], guide.last_winnable()) == (reason, turn)
    assert job.turn == len(lines.split(", "))


def test_points_that_no_game_has_are_not_lost():
    job = pyadvent.start(program_of(VAULT + "item pearl\n  points 1\n"))
    assert Guide(job).lost is None
    job.send("east")
    assert "no longer be won" in Guide(job).lost
    assert Guide(job).hints()[0] == "The game can no longer be won."


@pytest.mark.parametrize("room", [2, 99])
def test_a_word_changed_by_hand_voids_the_proofs(room):
    job = pyadvent.start(program_of(VAULT))
    image = job.machine.image
    job.deposit(image.variables[image.main]["LOC"].address, room)
    guide = Guide(job)
    assert (guide.judges, guide.lost, guide.next_command()) == (False, None, None)


def test_a_chisel_map_is_explored():
    job = pyadvent.start(Program("two", [("two.txt", TWO_ROOMS)]))
    assert not Guide(job).judges
    follow(job)
    assert job.view.room == 2


def test_a_game_of_the_first_engine():
    files = catalogue.entry("skerry").load().files
    job = pyadvent.start(Program("old", files, manifest=Manifest(engine=1)))
    for line in ["grab the rope", "xyzzy", "n"]:
        job.send(line)
    follow(job, Guide(job))
    assert job.finished and job.view.score == 100


def test_playing_does_not_load_the_solver():
    script = """
import sys, pyadvent.guide
job = pyadvent.start("garden")
job.send("north")
list(pyadvent.guide.Guide(job).preparing())
assert "pyadvent.solver" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
