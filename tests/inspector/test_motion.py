import random

import pytest

import pyadvent
from pyadvent.inspector import Inspector
from pyadvent.job.job import SLICE
from pyadvent.job.tasks import complete
from pyadvent.machine.machine import Machine


def moment(inspector):
    job = inspector.job
    return job.position, job.machine.calls, job.machine.words(), job.output


def lines_after(inspector, move, times, **options):
    return [(move(**options), inspector.location.line)[1] for _ in range(times)]


def test_steps_go_through_calls_and_wait_at_the_end_of_each_turn(sums):
    sums.go_to_turn(0)
    assert lines_after(sums, sums.step, 19) == [
        *(5, 6, 15, 22, 23, 16, 17, 17, 18, 19, 7, 22, 23, 10, 3),
        *(3, 5, 6, 15),
    ]
    assert sums.job.turn == 2


def test_every_step_back_retraces_a_step_forward(sums):
    assert sums.resume(back=True).reason == "beginning"
    moments = [moment(sums)]
    while sums.job.in_past:
        sums.step()
        moments.append(moment(sums))
    assert sums.step().reason == "present"
    assert len(moments) == 2 + 3 * 16
    for expected in reversed(moments[:-1]):
        sums.step(back=True)
        assert moment(sums) == expected
    assert sums.step(back=True).reason == "beginning"


def test_two_hundred_steps_each_way_in_the_cave(cave):
    inspector = cave(40)
    inspector.go_to_turn(20)
    before = moment(inspector)
    for back in (False, True):
        for _ in range(200):
            inspector.step(back=back)
        assert (moment(inspector) == before) is back


def test_over_and_out_in_both_directions(sums):
    sums.go_to_turn(0)
    assert lines_after(sums, sums.over, 6) == [5, 6, 7, 10, 3, 5]
    assert lines_after(sums, sums.over, 4, back=True) == [3, 10, 7, 6]
    sums.run_to("t.for", 22)
    assert lines_after(sums, sums.out, 2) == [16, 7]
    sums.run_to("T.FOR", 22, back=True)
    assert lines_after(sums, sums.out, 2, back=True) == [15, 6]


def test_a_breakpoint_stops_both_ways_when_its_condition_holds(sums):
    assert sums.break_at("t.for", 12, "k .gt. 2") == ("t.for", 15)
    assert [(sums.resume(back=True).reason, sums.job.turn) for _ in range(3)] == [
        ("breakpoint", 3),
        ("breakpoint", 2),
        ("beginning", 0),
    ]
    assert [(sums.resume().reason, sums.job.turn) for _ in range(3)] == [
        ("breakpoint", 2),
        ("breakpoint", 3),
        ("present", 3),
    ]
    assert sums.send("1").reason == "present"
    assert sums.send("9").reason == "breakpoint"
    sums.stops.clear_breakpoint("t.for", 15)
    assert sums.resume(back=True).reason == "beginning"


def test_the_first_statement_after_a_line_can_stop(sums):
    sums.break_at("t.for", 5)
    assert sums.send("5").reason == "breakpoint"
    assert sums.value("N").word == 5


@pytest.mark.parametrize(
    ("line", "condition", "message"),
    [
        (15, "Q.EQ.1", "There is no variable Q"),
        (15, "K=1", "to compare, write .EQ."),
        (15, "K", "A condition is true or false"),
        (15, "SQUARE(K).EQ.1", "only intrinsic functions|not an array"),
        (99, "", "Nothing is run at or after line 99"),
    ],
)
def test_a_bad_breakpoint_is_refused(sums, line, condition, message):
    with pytest.raises(pyadvent.Error, match=message):
        sums.break_at("t.for", line, condition)
    assert not sums.stops


def test_a_watchpoint_stops_after_a_store_and_before_it_going_back(sums):
    sums.watch("TOTAL")
    write = sums.send("5").write
    assert (write.old, write.new, sums.location.line, sums.job.peek("TOTAL")) == (29, 54, 16, 54)
    assert sums.resume(back=True).write == write
    assert (sums.location.line, sums.job.peek("TOTAL")) == (15, 29)
    assert sums.resume(back=True).write.new == 29


def test_a_watchpoint_covers_an_array_and_sees_what_is_read(sums):
    sums.watch("SEEN")
    sums.watch("N")
    stops = [sums.send("5"), *(sums.resume() for _ in range(4))]
    names = [stop.write and sums.symbols.name(stop.write.address) for stop in stops]
    assert names == ["N", "SEEN(1)", "SEEN(2)", "SEEN(3)", None]


def test_typing_in_the_past_replaces_the_future(sums):
    sums.go_to_turn(1)
    sums.step_into("10")
    assert (sums.location.line, sums.job.output) == (5, "")
    sums.resume()
    assert (sums.job.output, len(sums.job.turns)) == ("SQUARE 100\nTOTAL  104\n", 3)


@pytest.mark.parametrize("watching", [False, True])
def test_a_fault_leaves_it_before_the_statement_that_fails(inspect_source, watching):
    inspector = inspect_source(
        """\
      DIMENSION L(2)
      ACCEPT 1, N
    1 FORMAT (I)
      K = 7
      L(N) = 1
      END
"""
    )
    if watching:
        inspector.watch("L")
    for stop in inspector.send("999999"), inspector.step():
        assert stop.reason == "trouble"
        assert "memory" in stop.message
        assert (inspector.location.line, inspector.job.peek("K")) == (5, 7)
    inspector.change("N", "2")
    inspector.forget()
    inspector.resume()
    assert inspector.job.finished


@pytest.mark.parametrize("watching", [False, True])
def test_an_endless_loop_stops_inside_it(inspect_source, watching):
    inspector = inspect_source(
        "      J = 0\n    1 I = I + 1\n      GOTO 1\n      END\n", opened=False
    )
    inspector.job.budget = pyadvent.Budget(statements=1000)
    if watching:
        inspector.break_at("t.for", 4)
    assert "endless loop" in inspector.resume().message
    first = inspector.job.peek("I")
    assert inspector.resume().reason == "trouble"
    assert inspector.job.peek("I") > first


def test_a_search_that_is_dropped_moves_nothing(cave):
    inspector = cave(30)
    before = moment(inspector)
    inspector.break_at(*inspector.listing.find("CAVE", "CALL LOAD"))
    task = inspector.moving("resume", back=True)
    assert [next(task) for _ in range(50)][-1] < 30
    assert moment(inspector) == before


def test_walking_meets_the_breakpoints_that_stepping_meets(cave):
    inspector, chance = cave(12), random.Random(5)
    inspector.break_at(*inspector.listing.find("UNPACK", "BITS ="), "I.EQ.3")

    def stops_met(move):
        inspector.go_to_turn(9)
        met = []
        while (stop := move()).reason != "present":
            met += [inspector.job.position] * (stop.reason == "breakpoint")
        return met

    expected = stops_met(inspector.step)
    assert len(expected) >= 3
    assert stops_met(inspector.resume) == expected
    assert (
        stops_met(lambda: complete(inspector.motion.forward((), chance.randint(1, 9)))) == expected
    )


def test_checkpoints_from_counting_never_outlive_a_branch(cave):
    inspector, chance = cave(20), random.Random(3)
    job = inspector.job
    for _ in range(8):
        inspector.go_to_turn(chance.randrange(2, len(job.turns)))
        inspector.heat()
        inspector.step(back=True)
        inspector.change("LOC", str(chance.randrange(1, 8)))
        inspector.resume()
        inspector.send("look")
        inspector.heat()
        inspector.go_to_turn(job.turn - 1)
        inspector.step(back=True)
        assert job.machine.words() == pyadvent.restore(job.link()).machine.words()


LONG_TURNS = """\
    1 ACCEPT 2, N
    2 FORMAT (I)
      DO 3 I = 1, 1500
      DO 3 J = 1, 1000
    3 K = K + J
      TYPE 2, K
      GOTO 1
      END
"""
LONG_MOVES = {
    "step": lambda inspector: inspector.moving("step", back=True),
    "over": lambda inspector: inspector.moving("over", back=True),
    "line": lambda inspector: inspector.running_to("t.for", 5, back=True),
    "writer": lambda inspector: inspector.finding_writer("K"),
    "printer": lambda inspector: inspector.finding_printer(1, 0),
    "history": lambda inspector: inspector.recalling("K", 3),
    "turn": lambda inspector: inspector.going_to_turn(1),
    "heat": lambda inspector: inspector.counting(),
}


@pytest.mark.parametrize("move", LONG_MOVES.values(), ids=LONG_MOVES)
def test_in_a_long_turn_going_back_is_in_slices_and_moves_only_at_the_end(
    inspect_source, monkeypatch, move
):
    monkeypatch.setattr("pyadvent.job.checkpoints.FIRST_STATEMENTS_APART", 10**9)
    inspector = inspect_source(LONG_TURNS, "1", "2")
    before, slices, run = moment(inspector), [0], Machine.run

    def counted(machine, statements):
        count, status = machine.count, run(machine, statements)
        slices[-1] += machine.count - count
        return status

    monkeypatch.setattr(Machine, "run", counted)
    for _ in move(inspector):
        slices.append(0)
        assert moment(inspector) == before
    assert sum(slices) > 1_000_000
    assert max(slices) < 3 * SLICE


def test_a_turn_that_is_taken_back_restores_the_future_even_after_a_step_back():
    job = pyadvent.start("cave")
    for line in ("no", "in", "out"):
        job.send(line)
    inspector = Inspector(job)
    inspector.go_to_turn(1)
    inspector.step_into("s")
    inspector.step()
    inspector.step(back=True)
    job.stop()
    assert [turn.typed for turn in job.turns[1:]] == ["no", "in", "out"]
