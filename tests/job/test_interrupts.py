"""Ctrl-C can come at any point of `send`, even after the machine has run."""

import pytest

import pyadvent
from pyadvent.job import runner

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
