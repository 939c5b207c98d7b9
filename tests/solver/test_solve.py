"""Each kind of answer, on worlds where it is known."""

import pytest

from pyadvent.errors import Error
from pyadvent.job.job import Job
from pyadvent.job.tasks import complete
from pyadvent.programs import catalogue
from pyadvent.solver import Limits, solve, solving
from pyadvent.solver.game import Game
from pyadvent.solver.program import started
from tests.solver.generated import program_of
from tests.solver.large import large_world

AMPLE = Limits(seconds=120)
WORLDS = [entry.name for entry in catalogue.entries() if entry.manifest.engine]

# The one coin is needed twice, which no relaxed plan can see.
TOLLS = """
map:
  A-b-Z
room A: Bank
  shut east
room b: Bridge
  shut east
item coin
  in A
use coin
  remove coin
  if in A
    open A east
  else
    open b east
"""


def first_report(program, seed=0, **options):
    """The win, without waiting for the rest."""
    task = solving(program, seed, AMPLE, **options)
    report = next((each for each in task if each.findings), None)
    task.close()
    return report


def texts(text):
    return [finding.text for finding in solve(program_of(text), 0, AMPLE).findings]


def wins(program, commands, seed=0):
    job = started(program, seed)
    for command in commands:
        job.send(command)
    return job.finished and "You have won" in job.output and job


@pytest.mark.parametrize("name", WORLDS)
def test_the_catalogue_is_won_with_full_marks(name):
    program = catalogue.entry(name).load()
    job = wins(program, first_report(program, full_marks=True).commands)
    assert job.view.score == job.view.max_score


def test_an_answer_is_for_its_seed():
    program = program_of(large_world(3))
    answers = {seed: first_report(program, seed).commands for seed in (0, 1, 2)}
    assert all(wins(program, commands, seed) for seed, commands in answers.items())
    assert len(set(answers.values())) > 1


def test_cloak():
    report = solve(catalogue.entry("cloak").load(), 0, AMPLE)
    lengths = [(finding.kind, len(finding.commands)) for finding in report.findings]
    assert lengths[:2] == [("win", 5), ("dead end", 2)]
    assert all(finding.complete for finding in report.findings)


def test_a_relaxed_proof_names_the_line():
    [text] = texts("map:\n  A\nitem bell\n  in A\nitem hat\nuse bell\n  if hat is here\n  win")
    assert text.endswith("Line 7 can never hold: if hat is here.")


def test_a_proof_by_trying_every_state():
    assert texts(TOLLS)[0].startswith("There is no way to win: every state")


def test_a_proof_forgets_where_things_are_dropped_and_how_long_the_lamp_has_burnt():
    tools = [f"tool{letter}" for letter in "abcdefghijkl"]
    more = "".join(f"item {tool}\n  in A\nuse {tool}\n  shut b east\n" for tool in tools)
    more += "counter power: 9000\nevery turn\n  subtract 1 from power\n  if power is 0\n    lose\n"
    assert "each thing where it is needed" in texts(TOLLS + more)[0]


def test_a_dead_end_too_deep_to_be_sure_of_is_still_found():
    """There is memory for few states, and the ways to leave six things about are many."""
    things = [f"thing{letter}" for letter in "abcdef"]
    text = "map:\n  A-b-c-d-e>f\n" + "".join(f"item {name}\n  carried\n" for name in things)
    text += "on entering f\n" + "".join(f"  if {name} is here\n" for name in things) + "  win"
    _, dead_end, _ = solve(program_of(text), 0, Limits(120, 2)).findings
    assert dead_end.text.endswith("incomplete.") and len(dead_end.commands) == 6


def test_points():
    choice = "map:\n  c<A>b\n  .   .\n  d>Z<e\nroom b\n  points 1\nroom c\n  points 2\n"
    assert texts(choice)[-1] == "Every point can be earned, but no win has them all."
    assert texts(choice + "item gem\n  points 7")[-1] == "The 7 points for gem can't be earned."
    assert solve(program_of(choice), 0, AMPLE, full_marks=True).verdict == "none"


def test_a_world_with_no_win_still_has_its_points_checked():
    assert texts("map:\n  A-b\nroom b\n  points 1") == [
        "There is no way to win: no room or rule wins the game.",
        "Every point can be earned.",
    ]


@pytest.mark.parametrize(("limits", "named"), [(Limits(0.05), "0.05 s"), (Limits(120, 1), "1 MB")])
def test_it_gives_up_at_a_limit(limits, named):
    lock = "map:\n  A\ncounter x: 0 to 999999\nafter waiting\n  set x to (x * 21 + 2) mod 999998\n"
    report = solve(program_of(lock + "  if x mod 2 is 1\n    win"), 0, limits)
    assert report.verdict == "gave up" and named in report.findings[0].text


def test_an_answer_that_does_not_play_is_never_given(monkeypatch):
    monkeypatch.setattr(Game, "is_at_hand", lambda *_: True)
    world = program_of("map:\n  A-b\nitem bell\n  in b\n  fixed\nuse bell\n  win")
    monkeypatch.setattr("pyadvent.solver.relaxed.Relaxation.is_hopeless", lambda *_: False)
    with pytest.raises(Error, match="disagree about use bell"):
        complete(solving(world, 0, AMPLE))


def test_a_long_win_is_checked_between_pauses(monkeypatch):
    """So that the limit of time can stop it."""
    world = program_of("map:\n  A\ncounter x\nevery turn\n  add 1 to x\n  if x is 1200\n    win")
    monkeypatch.setattr("pyadvent.solver.inquiry.SLICE", 1e-4)
    sent, send = [], Job.send
    monkeypatch.setattr(Job, "send", lambda job, line: sent.append(line) or send(job, line))
    assert any(0 < len(sent) < 1200 for _ in solving(world, limits=Limits(seconds=60)))
