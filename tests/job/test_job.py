from datetime import datetime
from random import Random

import pytest

import pyadvent
from pyadvent.english.answers import Answer
from pyadvent.job.lines import LineRefused, tidy
from pyadvent.machine.faults import Fault
from tests.job.games import CLOCK, TOY, inputs, moment, play, toy

SMALL = pyadvent.Budget(statements=100_000, characters=1000)


def test_a_game_opens_at_its_first_question_without_the_set_up():
    job = play(toy())
    assert (job.output, job.waiting, job.finished) == ("RICH? ", "line", False)
    assert job.send("y") == job.output == "TOTAL    100\n"


def test_a_program_of_ones_own_stops_at_every_pause():
    job = pyadvent.start(TOY)
    assert job.waiting == "pause"
    assert job.output.startswith("SETTING UP\nSET UP\n")
    assert job.send("g") == "RICH? "


def test_a_pause_can_be_continued_or_left():
    job = play(toy(), "n", "pause")
    assert job.waiting == "pause"
    assert job.send("g") == "TOTAL      0\n"
    job.send("pause")
    job.send("x")
    assert (job.finished, job.waiting) == (True, None)
    with pytest.raises(pyadvent.Error, match="has ended"):
        job.send("add")


def test_peek_reads_the_main_program_and_routines():
    job = play(toy(), "y", "ask", "4")
    assert job.peek("total") == 150
    assert job.peek("NUMBER.K(2)") == 4
    assert job.peek("MAIN.TABLE(1)") == job.peek("TABLE(1)") == 5000
    assert job.peek("TOTAL.EQ.150") == -1
    for wrong in ("NOWHERE", "NOBODY.K", "TABLE(9999999)", "", "1+"):
        with pytest.raises(pyadvent.Error):
            job.peek(wrong)


def test_undo_takes_back_memory_paper_and_chance():
    job = play(toy(), "n")
    before = moment(job)
    rolled = job.send("roll")
    job.undo()
    assert moment(job) == before
    assert job.send("roll") == rolled
    job.undo()
    job.undo()
    with pytest.raises(pyadvent.Error, match="nothing to undo"):
        job.undo()


def test_notices_are_apart_from_the_paper():
    job = play(toy(), "n", "over")
    assert (job.output, job.notices) == ("TOTAL      0\n", ("INTEGER OVERFLOW",))
    job.send("add")
    assert job.notices == ()


def test_end_of_input_reaches_end_equals():
    assert play(toy(), "y", "ask").end_input() == "TOTAL    100\n"


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        ("spin", pyadvent.Runaway, r"has run [\d,]+ statements"),
        ("spew", pyadvent.Runaway, r"has printed [\d,]+ characters"),
        ("fault", Fault, "toy.for:32"),
        ("é", LineRefused, 'no key for "é"'),
        ("\x1b[2J", LineRefused, r"U\+001B"),
        ("add\nadd", LineRefused, "one line at a time"),
        ("a" * 133, LineRefused, "133 characters"),
    ],
)
def test_a_line_that_fails_leaves_the_game_where_it_stood(line, error, message):
    job = play(toy(), "n", "roll", clock=CLOCK, budget=SMALL)
    before, save = moment(job), job.save()
    with pytest.raises(error, match=message):
        job.send(line)
    assert (moment(job), job.save()) == (before, save)
    assert job.send("a" * 132) == job.turns[2].output


def test_what_a_faulted_turn_printed_can_be_shown():
    job = play(toy(), "n")
    with pytest.raises(Fault):
        job.send("fault")
    assert job.stopped.output == "ROUND AND ROUND\n"


def test_keep_running_grants_another_budget():
    job = play(toy(), "n", clock=CLOCK, budget=SMALL)
    job.begin("spin")
    asked = 0
    while not job.advance(10_000):
        if job.over_budget:
            asked += 1
            job.keep_running()
    assert 5 <= asked <= 8
    assert job.output == pyadvent.restore(job.save()).output == "TOTAL 400000\n"


def test_stop_brings_back_the_future_that_the_line_replaced():
    job = play(toy(), "n", "add", "add")
    end = moment(job)
    job.seek(1)
    job.begin("spin")
    job.advance()
    job.stop()
    assert job.position == (1, None)
    job.seek(3)
    assert moment(job) == end


def test_an_endless_opening_is_stopped():
    program = pyadvent.Program("loop", [("loop.for", "1\tGO TO 1\n\tEND\n")])
    with pytest.raises(pyadvent.Runaway):
        pyadvent.start(program, budget=SMALL)


def test_restart_keeps_memory_and_moves_the_clock():
    job = play(toy(), "y", "quit")
    assert job.resumable
    assert job.restart() == "AGAIN\nTOTAL    100\n"
    assert job.send("time").startswith("13:30")
    job.undo()
    job.undo()
    assert job.finished
    job.restart(minutes=0)
    assert job.send("time").startswith("12:00")


def test_each_line_moves_the_clock_of_a_program_that_asks_for_it():
    program = toy().edited()
    program.manifest = program.manifest._replace(line_seconds=90)
    job = play(program, "n", "time", "pause", "g")
    assert job.turns[2].output.startswith("12:03")
    job.undo()
    job.send("g")
    for each in (pyadvent.restore(job.save()), job):
        assert each.send("time").startswith("12:07")


def test_an_interpreter_rewrites_a_line_or_answers_it():
    job = play(toy(), "n")
    job.interpreter = lambda line, _: "ADD" if line == "one more" else Answer("EH?\n")
    assert job.send("what") == job.output == "EH?\n"
    assert job.turn == 1
    assert job.send("one more") == job.output == "TOTAL      1\n"
    turn = pyadvent.restore(job.save()).turns[2]
    assert (turn.typed, turn.event.text) == ("one more", "ADD")


def test_copies_and_states_are_independent():
    job = play(toy(), "n", "roll", seed=5)
    clone, state, before = job.copy(), job.get_state(), moment(job)
    rolled = job.send("roll")
    assert moment(clone) == before
    assert clone.send("roll") == rolled
    other = play(toy(), "y", "add", "add", seed=6)
    other.set_state(state)
    assert (moment(other), other.seed) == (before, 5)
    other.undo()
    other.send("roll")
    assert other.send("roll") == rolled
    with pytest.raises(pyadvent.Error, match="another program"):
        play(TOY).set_state(state)


def test_a_clock_alone_starts_ran_as_on_the_pdp_10():
    assert play(toy(), "n", "roll").peek("TOTAL") == 194


@pytest.mark.parametrize("name", ["toy", "cave"])
def test_unseeded_games_differ_and_their_seed_gives_them_again(name):
    program = toy() if name == "toy" else name
    jobs = [pyadvent.start(program) for _ in range(5)]
    assert len({job.clock for job in jobs}) > 1
    for job in jobs:
        assert (job.clock.year, job.clock.strftime("%a")) == (1977, "Sat")
        assert moment(pyadvent.start(program, seed=job.seed)) == moment(job)


def test_a_seed_chooses_the_clock_of_a_program_that_seeds_itself():
    assert pyadvent.start("cave", seed=61).clock == datetime(1977, 6, 4, 1, 1)
    assert pyadvent.start("cave", seed=1440).clock == datetime(1977, 6, 11)
    with pytest.raises(pyadvent.Error, match="a clock or a seed"):
        pyadvent.start("cave", seed=1, clock=CLOCK)


@pytest.mark.parametrize(
    "options",
    [{"seed": -1}, {"seed": 2**31 - 1}, {"seed": "1"}, {"clock": "noon"}, {"clock": "1066-10-14"}],
)
def test_a_bad_seed_or_clock_is_refused(options):
    with pytest.raises(pyadvent.Error):
        pyadvent.start(toy(), **options)


def test_tidy_folds_what_keyboards_add():
    assert tidy("\u00a0 say \u201ccaf\u00e9\u2019s\u201d\u2026 \r") == 'say "cafe\'s"...'
    assert play(toy()).tidy(" n ") == " n "
    assert play("cave").tidy(" n ") == "n"


def test_crowthers_endless_loop_is_stopped(historic):
    route = "NO,IN,GET LAMP,XYZZY,LIGHT LAMP,W,W,W,D,S,GET GOLD,N,Y2,D,PLUGH,XYZZY,W,W,W"
    job = play(historic("crowther"), *route.split(","))
    before = moment(job)
    with pytest.raises(pyadvent.Runaway):
        job.send("D")
    assert moment(job) == before


def test_woods_resumes_after_every_suspend(historic):
    job = play(historic("woods"), *inputs("woods-win")[:3])
    for _ in range(40):
        job.send("suspend")
        job.send("yes")
        assert job.resumable
        assert "BUILDING" in job.restart()
    job.send("quit")
    job.send("yes")
    assert job.finished
    assert not job.resumable


def test_a_whole_turn_leaves_the_history_that_a_turn_in_slices_does():
    chance, whole, sliced = Random(19), play(toy()), play(toy())
    for _ in range(200):
        line = chance.choice(["add", "roll", "ask", "7", "7", "over", "pause", "g", "work"])
        whole.send(line)
        sliced.begin(line)
        sliced.finish()
        if chance.random() < 0.01:
            assert whole.history == sliced.history
    assert whole.history == sliced.history and whole.save() == sliced.save()
