"""Control-C can come at any call or return in a turn. The machine must still match the journal."""

import sys
from itertools import count

import pytest

import pyadvent
from pyadvent.job import runner
from tests.compiler.running import fortran
from tests.job.games import CLOCK

SUM = """
    1 CALL ASK(N)
    K=K+N
    TYPE 2,K
    2 FORMAT(I4)
    GOTO 1
    END
    SUBROUTINE ASK(N)
    ACCEPT 1,N
    1 FORMAT(I)
    END
"""


def is_interrupted(job, line, after):
    events = count()

    def interrupt(frame, event, argument):
        if event in ("call", "c_return") and next(events) == after:
            raise KeyboardInterrupt

    try:
        sys.setprofile(interrupt)
        job.send(line)
        sys.setprofile(None)
    except KeyboardInterrupt:
        return True
    return False


@pytest.mark.parametrize("has_future", [False, True])
def test_an_interrupted_line_is_played_whole_or_not_at_all(monkeypatch, has_future):
    monkeypatch.setattr(runner, "MEMORY_EVERY", 2)
    program = pyadvent.Program("sum", [("sum.for", fortran(SUM))])
    for after in count():
        job = pyadvent.start(program, clock=CLOCK)
        job.send("1")
        if has_future:
            job.send("500")
            job.seek(1)
        if not is_interrupted(job, "20", after):
            break
        total = int(job.send("300"))
        lines = [turn.typed for turn in job.turns][1:]
        assert (lines, total) in ((["1", "300"], 301), (["1", "20", "300"], 321)), after
    assert after > 20


TEXT = "1\tACCEPT *,N\n\tDO 2 I=1,N\n2\tK=K+1\n\tTYPE *,K\n\tGOTO 1\n\tEND\n"


@pytest.mark.parametrize(("place", "line"), [("Progress", "70000"), ("crc32", "7"), ("new", "7")])
def test_an_interrupt_before_a_turn_is_noted_takes_it_back(place, line, monkeypatch):
    job = pyadvent.start(pyadvent.Program("t", [("t.for", TEXT)]))
    job.send("1")

    def interrupted(*arguments):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(runner, place, interrupted)
    with pytest.raises(KeyboardInterrupt):
        job.send(line)
    assert job.send("20").split() == ["21"]
    assert [turn.event.text for turn in job.turns] == ["", "1", "20"]
