"""The three programs from ITS play unmodified. The tests skip unless they have been imported."""

import pytest

import pyadvent
from tests.job.games import inputs


def play(program, clock, lines):
    job = pyadvent.start(program, clock=clock)
    for line in lines:
        job.send(line)
    return job


def notices(job):
    return {notice for turn in job.turns for notice in turn.notices}


def test_the_f40_adventure_is_won_by_woodss_winning_game(historic):
    # From this date it gets the seed that Woods's program gets from 1977-06-04.
    job = play(historic("woods-f40"), "2013-01-06T12:00", inputs("woods-win"))
    assert "350 OUT OF A POSSIBLE 350" in job.output
    assert (job.view.score, job.view.over, notices(job)) == (350, True, {"EXIT"})


def test_adventure_448_brings_home_eight_treasures(historic):
    job = play(historic("brown"), "1978-04-01T12:03", inputs("brown-tour"))
    assert "177 OUT OF A POSSIBLE 448" in job.output
    assert (job.view.here, job.view.score, notices(job)) == ("Inside building", 177, set())
    assert job.peek("SAVED") == -1  # it has not taken the player for a cheat
    assert max(job.view.rooms()) == 169


@pytest.mark.parametrize(("name", "answers"), [("woods-f40", 1), ("brown", 3)])
def test_the_cave_is_open_by_default_and_after_suspend(historic, name, answers):
    for seed in range(3):
        job = pyadvent.start(historic(name), seed=seed)
        for line in ["NO"] * answers + ["IN", "SUSPEND", "YES"]:
            job.send(line)
        assert job.resumable
        job.restart()
        job.send("OUT")
        assert job.view.room == 1


def test_star_trek_fights_battles_and_reads_back_its_record(historic):
    job = play(historic("trek"), "1979-04-21T12:00:07.8", inputs("trek-battles"))
    assert job.turn > 100
    assert (job.finished, notices(job)) == (True, {"EXIT"})
    rating, wins = job.peek("RATING"), job.peek("WINS")
    assert wins > 0
    job.restart()
    assert job.peek("WINS") == 0
    job.send("Y")
    job.send("KIRK")
    assert (job.peek("RATING"), job.peek("WINS")) == (rating, wins)


def test_star_treks_galaxy_map_has_a_line_for_each_row(historic):
    job = play(historic("trek"), "1979-04-21T12:00:07.8", ["N", "3", "12"])
    assert [len(line.split()) for line in job.output.splitlines()[-4:-1]] == [3, 3, 3]
