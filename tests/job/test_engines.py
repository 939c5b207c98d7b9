"""Whole games and programs come out alike on both engines, and when switched between them."""

import random

import pytest

import pyadvent
from pyadvent.job.job import Job
from tests.dialects.test_cases import OPTIONS, RECORDINGS
from tests.frozen.freeze import data_of, released
from tests.job.games import CLOCK, ROOT, inputs

RECORDED = [(path.stem.split("-")[0], path.stem) for path in sorted(ROOT.glob("tests/data/*.txt"))]
RECORDED = [("cave" if program == "touch" else program, name) for program, name in RECORDED]
RECORDED += [("cave", name) for program, name in RECORDED if program == "woods"]
CLOCKS = {"brown-tour": "1978-04-01T12:03", "trek-battles": "1979-04-21T12:00:07.8"}
RELEASED = released()


def on(engine):
    def finish(job):
        job.machine.engine = engine
        job.finish()

    return finish


def switching(seed):
    """Stops anywhere, and goes on with either engine or as the inspector does."""
    chance = random.Random(seed)

    def finish(job):
        longest = 300
        while job.running:
            job.machine.engine = chance.choice(["python", "wasm", "wasm"])
            if chance.random() < 0.1:
                job.step(chance.randrange(5))
            else:
                job.advance(chance.randrange(longest))
            longest += longest // 8  # so that a long turn has few stops

    return finish


def outcome(job, begins, finish):
    """Each turn has its output, notices and counts. The last words and devices stand for all."""
    fault = None
    try:
        finish(job)
        for begin in begins:
            if job.finished and not job.resumable:
                break
            begin(job)
            finish(job)
    except pyadvent.Error as error:
        fault = str(error)
    machine = job.machine
    return list(job.turns), fault, machine.words(), machine.work, machine.devices.snapshot()


def typing(lines):
    return [
        lambda job, line=line: job.begin_restart() if job.finished else job.begin(line)
        for line in lines
    ]


def check(new_job, begins, seed):
    expected = outcome(new_job(), begins, on("python"))
    assert outcome(new_job(), begins, on("wasm")) == expected
    assert outcome(new_job(), begins, switching(seed)) == expected
    return expected[0]


@pytest.mark.parametrize(("program", "name"), RECORDED)
def test_a_recorded_game(program, name, historic):
    program, clock, lines = historic(program), CLOCKS.get(name, CLOCK), inputs(name)
    turns = check(lambda: Job(program, clock=clock), typing(lines), name)
    assert len(turns) == 1 + len(lines)


def saved_games():
    """The newest of each program, and those that are of no program of the catalogue."""
    return list({key.split()[0]: key for key in RELEASED}.values())


@pytest.mark.parametrize("key", saved_games())
def test_a_released_save(key, historic):
    if " " in key:
        historic(key.split()[0])
    saved = pyadvent.restore(data_of(RELEASED[key]))
    opening, *rest = saved.turns.first(saved.turn + (not saved.running))

    def new_job():
        job = Job(saved.program, clock=saved.clock, rules=saved.program.rules)
        job.begin_saved(opening)
        return job

    turns = check(new_job, [lambda job, turn=turn: job.begin_saved(turn) for turn in rest], key)
    assert [turn.output for turn in turns] == [turn.output for turn in (opening, *rest)]


@pytest.mark.parametrize("suffix", OPTIONS)
def test_the_programs_that_were_recorded_on_the_pdp_10(suffix):
    for recording in (path for path in RECORDINGS if path.suffix == suffix):
        source, typed = recording.with_suffix(".for"), recording.with_suffix(".in")
        program = pyadvent.Program(source.stem, [(source.name, source.read_text())])
        program = program.in_dialect(OPTIONS[suffix][1])
        lines = typed.read_text().splitlines() if typed.exists() else []
        check(lambda program=program: Job(program, clock=CLOCK), typing(lines), recording.name)
