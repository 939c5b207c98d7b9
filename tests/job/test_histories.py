"""Whatever is done to a job, in whatever order, its save and its autosave open as it stands."""

import random
from contextlib import suppress

import pytest

import pyadvent
from pyadvent.job.autosave import Autosave
from pyadvent.job.job import Budget
from pyadvent.programs.program import Program

# 7 pauses, 8 ends, 9 never returns, and a large K is a fault. It keeps a file and reads the clock.
SOURCE = """\
      COMMON K,SUM(3)
      INTEGER SUM
      K=1
      TYPE 2,K
1     ACCEPT 2,N
2     FORMAT(4I)
      IF(N.EQ.7)PAUSE 'WAIT'
      IF(N.EQ.8)STOP
9     IF(N.EQ.9)GO TO 9
      CALL TIME(NOW)
      DO 3 I=1,N*N*N*20
3     SUM(K)=SUM(K)+I
      WRITE(1,2)N
      J=RAN(0)*100
      TYPE 2,J,SUM(1),NOW
      GO TO 1
      END
"""
PROGRAM = Program("mixed", [("mixed.for", SOURCE)])
ACTS = [*3 * ["send"], "begin", "step", "stop", "undo", "seek", "within", "deposit", "other"]


def start():
    return pyadvent.start(PROGRAM, clock="1977-06-04T12:00", budget=Budget(statements=30_000))


def moment(job):
    devices = job.machine.devices
    story = [(turn.event, turn.changes, turn.output) for turn in job.turns[: job.turn]]
    return (
        (job.position, job.machine.count, job.waiting, job.output, story),
        (job.machine.words(), devices.clock, devices.disk.written, devices.library.snapshot()),
    )


def act(job, chance):
    k = job.program.image.variables["MAIN."]["K"].address
    turn = chance.randrange(len(job.turns))
    ended = job.turns[turn].last_count is not None
    match chance.choice(ACTS):
        case "send":
            job.send("G" if job.waiting == "pause" else chance.choice("1122334566789"))
        case "begin":
            job.begin(chance.choice("1234"))
        case "step":
            job.step(chance.choice([0, 1, 5, 200]))
        case "stop":
            job.stop()
        case "undo":
            job.undo()
        case "seek" if ended:
            job.seek(turn)
        case "within" if ended:
            job.seek(turn, chance.randint(job.turns[turn].first_count, job.turns[turn].last_count))
        case "deposit":
            job.deposit(k, chance.choice([1, 2, 3, 10**6]))
        case "other":
            chance.choice([job.restart, job.finish, lambda: job.set_clock("1980-01-01T01:00")])()


@pytest.mark.parametrize("seed", range(6))
def test_saves_and_autosaves_follow_any_history(seed):
    chance, job = random.Random(seed), start()
    autosave, pieces = Autosave(job), b""
    for _ in range(40):
        with suppress(pyadvent.Error):
            act(job, chance)
        if chance.random() < 0.5:
            continue
        restored = pyadvent.restore(job.save())
        assert restored.restore_notice is None
        assert moment(restored) == moment(job)

        pieces += autosave.take()
        resumed = pyadvent.restore(pieces)
        assert resumed.restore_notice is None
        end = job.copy()
        if end.turns[-1].last_count is not None:
            end.seek(len(end.turns) - 1)
        elif end.turn < len(end.turns) - 1:
            end.seek(len(end.turns) - 2)
        assert moment(resumed) == moment(end)


def test_stopping_a_changed_turn_brings_back_no_turns_of_an_old_branch():
    job = start()
    for line in "1234":
        job.send(line)
    job.seek(2)
    job.send("5")
    job.seek(1, job.turns[1].first_count + 3)
    job.set_clock("1980-01-01T01:00")
    job.stop()
    assert [turn.typed for turn in job.turns] == [None]
