from random import Random

import pytest

import pyadvent
from pyadvent.job import checkpoints
from tests.job.games import CLOCK, act_at_random, address, moment, new_toy, play, toy


def test_seeking_keeps_the_future_until_something_else_is_typed():
    job = play(toy(), "n", "add", "add", "add")
    job.seek(2)
    assert (job.output, job.in_past, len(job.turns)) == ("TOTAL      1\n", True, 5)
    job.seek(4)
    assert (job.peek("TOTAL"), job.in_past) == (3, False)
    job.seek(1)
    job.send("ask")
    assert [turn.typed for turn in job.turns] == [None, "n", "ask"]
    with pytest.raises(pyadvent.Error, match="no turn 3"):
        job.seek(3)


@pytest.mark.parametrize("turn", [0, 2])
def test_seeking_a_count_agrees_with_stepping_to_it(turn):
    stepped = pyadvent.Job(new_toy(), clock=CLOCK)
    if turn:
        stepped.finish()
        stepped.send("n")
        stepped.begin("work")
    stepped.step(0)
    moments = []
    while stepped.running:
        moments.append((stepped.position, moment(stepped)))
        stepped.step(97)
    assert len(moments) > 40
    Random(1).shuffle(moments)
    job = play(toy(), "n", "work", "add")
    for position, expected in moments:
        job.seek(*position)
        assert moment(job) == expected


def test_a_deposit_in_mid_turn_changes_the_rest_and_is_replayed():
    job = play(toy(), "n", "work", "add")
    job.seek(2, job.turns[2].first_count + 3000)
    assert job.output == "TOTAL    999\n"
    total = job.peek("TOTAL")
    job.deposit(address(job, "TOTAL"), total + 50_000)
    assert len(job.turns) == 3
    assert job.finish().splitlines() == [
        "TOTAL    999",
        "TOTAL  51999",
        "TOTAL  52999",
        "TOTAL  53000",
    ]
    end = moment(job)
    job.seek(0, 0)
    job.seek(2)
    assert moment(job) == end == moment(pyadvent.restore(job.save()))


def test_a_deposit_during_set_up_is_not_skipped_and_reaches_no_other_job():
    program = new_toy()
    job = pyadvent.Job(program, clock=CLOCK)
    job.step(10)
    job.deposit(address(job, "TOTAL"), 7)
    assert job.send("n") == "TOTAL      7\n"
    assert play(program, "n").output == "TOTAL      0\n"
    job.seek(0, 0)
    job.seek(1)
    assert job.peek("TOTAL") == 7


@pytest.mark.parametrize(("where", "word"), [(-1, 0), (10**6, 0), (0, 2**36), (0, -(2**35) - 1)])
def test_a_deposit_must_fit(where, word):
    job = play(toy())
    with pytest.raises(pyadvent.Error):
        job.deposit(where, word)
    assert job.turns[0].changes == ()


def test_an_observer_sees_each_statement_once_and_can_stop_the_run():
    class Observer:
        def __init__(self):
            self.seen = 0

        def statement(self, index):
            self.seen += 1
            return self.seen == 501

        def wrote(self, address, count):
            pass

    job = play(toy(), "n")
    job.begin("work")
    assert not job.step(10**6, Observer())
    assert job.machine.count - job.turns[2].first_count == 500


@pytest.mark.parametrize("seed", range(8))
def test_every_moment_of_a_random_game_can_be_found_again(seed):
    random = Random(seed)
    job = play(toy(), seed=seed)
    ends = {0: moment(job)}
    for _ in range(150):
        act_at_random(job, random)
        if not job.running:
            ends[job.turn] = moment(job)
    job.finish()
    ends[job.turn] = moment(job)
    for turn in random.choices(range(job.turn + 1), k=20):
        job.seek(turn)
        assert moment(job) == ends[turn]


def test_large_written_files_mean_fewer_checkpoints():
    text = """\
\tDIMENSION K(1000)
\tDO 1 I=1,1000
1\tWRITE(20)K
2\tACCEPT 3,J
\tWRITE(20)J
\tGO TO 2
3\tFORMAT(I)
\tEND
"""
    job = play(pyadvent.Program("big", [("big.for", text)]), *["1"] * 1000)
    (size,) = map(len, job.machine.devices.disk.written.values())
    assert size > 4_000_000
    assert len(job.get_state().checkpoints) * size <= checkpoints.MAX_WORDS * 8


def test_checkpoints_stay_few_and_near_in_a_long_game():
    job = play(toy(), "n", *["add"] * 5000)
    for turn in range(0, 5000, 173):
        assert turn - job.get_state().checkpoints.latest(turn, checkpoints.END).turn < 128
        job.seek(turn + 1, job.turns[turn + 1].first_count)
    assert len(job.get_state().checkpoints) <= checkpoints.MAX_SPACED + checkpoints.MAX_RECENT
