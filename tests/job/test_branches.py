"""A job says when a future has been replaced for good, and at which turn."""

from contextlib import suppress

import pytest

import pyadvent
from pyadvent.job import saves
from pyadvent.job.autosave import Autosave
from tests.job.games import moment, play, toy

LINES = ["n", "add", "work", "add"]


@pytest.mark.parametrize(
    ("change", "at"),
    [
        (lambda job: job.send("roll"), 2),
        (lambda job: job.restart(), 2),
        (lambda job: job.deposit(0, 0), 2),
        (lambda job: job.set_clock("1980-01-01T01:00"), 2),
        (lambda job: job.undo(), 1),
        (lambda job: (job.begin("work"), job.undo()), 2),
        (lambda job: (job.begin("work"), job.deposit(0, 0), job.finish()), 3),
        (lambda job: (job.begin_next(), job.step(5), job.deposit(0, 0), job.finish()), 3),
    ],
)
def test_only_a_change_in_the_past_is_a_branch(change, at):
    job = play(toy(), *LINES)
    job.seek(2)
    change(job)
    assert (job.branches, job.in_past) == ([at], False)
    job.send("add")
    job.deposit(0, 0)
    job.undo()
    job.seek(0)
    job.set_state(job.copy().get_state())
    assert job.branches == [at]


@pytest.mark.parametrize("line", ["fault", "spin"])
def test_a_turn_that_is_taken_back_is_no_branch_and_reaches_no_autosave(line):
    job = play(toy(), *LINES)
    autosave, turns = Autosave(job), job.turns
    autosave.take()
    job.seek(2)
    job.begin(line)
    assert (len(job.turns), autosave.take()) == (4, b"")
    with suppress(pyadvent.Error):
        job.advance()
    job.stop()
    assert (job.turns, job.branches, autosave.take()) == (turns, [], b"")


def test_a_pending_turn_is_a_future_too():
    job = play(toy(), "n", "add")
    job.begin("work")
    job.seek(1)
    job.begin("roll")
    job.stop()
    assert [turn.typed for turn in job.turns] == [None, "n", "add", "work"]
    job.seek(2)
    job.send("roll")
    assert job.branches == [2]
    assert [turn.typed for turn in saves.read(job.save()).turns] == [None, "n", "add", "roll"]


def test_an_undo_that_is_closed_early_has_done_nothing():
    job = play(toy(), "n", "spin", "add")
    job.set_state(job.get_state()._replace(checkpoints=play(toy()).get_state().checkpoints))
    before = moment(job), job.turns
    undoing = job.undoing()
    next(undoing)
    assert job.turn < 3
    undoing.close()
    assert (moment(job), job.turns) == before


def test_a_copy_that_follows_stays_in_their_common_past_only():
    job = play(toy(), *LINES)
    copy = job.copy()
    copy.seek(2)
    job.send("add")
    copy.follow(job)
    assert (copy.turn, copy.turns) == (2, job.turns)

    other = play(toy(), *LINES, seed=5)
    assert [turn.output for turn in other.turns] == [turn.output for turn in job.turns[:5]]
    copy.follow(other)
    assert (moment(copy), copy.seed) == (moment(other), 5)


def test_checkpoints_of_another_history_are_not_adopted():
    job = play(toy(), "n", *["add"] * 100)
    other = play(toy(), "y", *["add"] * 100)
    job.adopt_checkpoints(other)
    job.seek(70)
    assert job.peek("TOTAL") == 69
