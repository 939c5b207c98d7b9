"""A search with probes finds what one plain trace of the whole past does, and traces far less."""

from contextlib import suppress
from random import Random

import pytest

import pyadvent
from pyadvent.inspector import Inspector, causes, search
from pyadvent.inspector.replay import before_statement, trace
from pyadvent.inspector.stops import StopObserver
from pyadvent.inspector.symbols import Span
from pyadvent.job import checkpoints, runner
from pyadvent.job.journal import Position
from pyadvent.job.tasks import complete
from pyadvent.machine.faults import Fault
from pyadvent.programs import catalogue
from pyadvent.programs.executable import export
from pyadvent.rules import DEFAULT, F40, F77
from tests.compiler.random_programs import random_lines, random_program
from tests.compiler.running import fortran
from tests.job.games import CLOCK, act_at_random, address, play, toy

EVERY = 10**6


@pytest.fixture
def small_steps(monkeypatch):
    """So that a short run has many slices and checkpoints, and little of it is traced anyway."""
    monkeypatch.setattr(search, "SLICE", 7)
    monkeypatch.setattr(search, "FIRST_REACH", 4)
    monkeypatch.setattr(checkpoints, "FIRST_TURNS_APART", 2)
    monkeypatch.setattr(runner, "TRACED", 10)
    monkeypatch.setattr(runner, "TRACED_AT_ONCE", 3)


def traced(inspector, **sought):
    """Every hit up to now, the newest first."""
    job = inspector.job.copy()
    job.seek(0, 0)
    observer = StopObserver(job, inspector.listing, keep=EVERY, **sought)
    complete(trace(job, observer, inspector.job.position))
    return list(reversed(observer.hits))


def check_writes(inspector, spans, copies=False):
    job, listing = inspector.job, inspector.listing
    copy, hits = job.copy(), traced(inspector, spans=spans, copies=copies)
    for span in spans:
        found = complete(causes.writes(copy, listing, span, job.position, EVERY, copies))
        expected = [stop.write for _, stop in hits if stop.write.address == span.address]
        assert [write for write in found if write.statement is not None] == expected, span


def check_breakpoint(inspector, statement, condition=None):
    job, state = inspector.job, inspector.job.get_state()
    conditions = inspector.stops.conditions = {statement: condition}
    inspector.stops.breakpoints = {inspector.listing.locations[statement][1:3]: ""}
    for count, _ in traced(inspector, conditions=conditions)[:3]:
        assert inspector.resume(back=True).reason == "breakpoint"
        assert job.position == before_statement(job, count, job.turn)
    if not traced(inspector, conditions=conditions):
        assert inspector.resume(back=True).reason == "beginning"
    job.set_state(state)


@pytest.mark.parametrize("rules", [DEFAULT, F40, F77], ids=lambda rules: rules.dialect)
@pytest.mark.parametrize("seed", range(4))
def test_a_random_program(small_steps, rules, seed):
    chance = Random(seed)
    program = pyadvent.Program("t", [("t.for", random_program(seed, rules))])
    job = pyadvent.Job(program, clock=CLOCK, rules=rules)
    with suppress(Fault):
        job.finish()
        for line in random_lines(seed):
            if job.finished:
                break
            job.send(line)
    if seed % 2 and not job.running:
        job.seek(job.turn, job.machine.count - chance.randrange(5))
    inspector, contents = Inspector(job), job.program.image.contents
    words = chance.sample(range(contents.private), 8)
    words += chance.sample(range(contents.private, job.machine.size), 20)
    check_writes(inspector, [Span("", word) for word in words], copies=seed == 2)
    for statement in chance.sample(range(len(contents.statements)), 3):
        check_breakpoint(inspector, statement)
        check_breakpoint(inspector, statement, lambda read: -(read(words[0]) % 2))


@pytest.mark.parametrize("seed", range(3))
def test_a_game_with_set_up_and_changes_by_hand(monkeypatch, seed):
    monkeypatch.setattr(checkpoints, "FIRST_TURNS_APART", 3)
    chance, job = Random(seed), play(toy())
    for _ in range(12):
        act_at_random(job, chance)
    job.settle()
    variables = job.program.image.variables[job.program.image.main]
    names = [name for name in variables if not variables[name].dimensions]
    check_writes(Inspector(job), [Span("", address(job, name)) for name in chance.sample(names, 3)])


def test_the_cave(cave):
    inspector = cave(40)
    chance, size = Random(1977), inspector.job.machine.size
    check_writes(inspector, [Span("", word) for word in chance.sample(range(736, size), 4)])


IDLE = """
    DIMENSION L(3),M(3)
    1 ACCEPT 2,N,M(1)
    2 FORMAT(2I)
    CALL MAYBE(K,N)
    CALL MAYBE(L(2),N)
    IF(N.EQ.7)J=J
    IF(N.EQ.7)L(3)=L(3)
    GOTO 1
    END
    SUBROUTINE MAYBE(I,N)
    IF(N.EQ.9)I=I+1
    END
"""


def test_a_store_of_the_same_value_and_one_by_input_are_found(inspect_source):
    inspector = inspect_source(fortran(IDLE), "7", "9", *["0"] * 300)
    turns = {
        word: [write.position.turn for write in inspector.history(word, 2)]
        for word in ("J", "L(3)", "K", "L(2)", "N", "M(1)", "M(2)")
    }
    assert list(turns.values()) == [[1], [1], [2], [2], [302, 301], [302, 301], []]


def test_a_search_that_finds_nothing_traces_nothing(inspect_source, monkeypatch):
    """Even though K and L(2) are copied back in every turn."""
    inspector = inspect_source(fortran(IDLE), *["0"] * 300)
    monkeypatch.delattr(causes, "trace")
    for word in ("J", "K", "L(2)", "L(3)"):
        assert inspector.go_to_writer(word) is None


def test_a_first_search_that_finds_nothing_needs_no_compiler():
    executable = pyadvent.start("cave", clock=CLOCK).program.executable
    cached = export([executable], level=0)
    program = catalogue.load("cave").edited()
    program.executable.__dict__["image"] = image = program.executable._load(cached)
    job, used = pyadvent.start(program, clock=CLOCK), search.Coverage()
    for line in ("NO", "EAST", "TAKE LAMP"):
        job.send(line)
    other = pyadvent.restore(job.save())
    other.seek(0, 0)
    complete(trace(other, used, Position(0, executable.setup.count)))
    words = range(job.machine.size)
    assert {word for word in words if program.executable.setup.stored >> word & 1} == used.words
    complete(trace(other, used))
    unused = [word for word in words if word not in used.words]
    assert unused[0] < image.contents.private < unused[-1]
    assert [Inspector(job).go_to_writer(word) for word in (unused[0], unused[-1])] == [None, None]
    assert not image.has_ir
