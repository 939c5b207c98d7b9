"""Reasons on generated programs, checked by running those programs again."""

import random
import re
from contextlib import suppress
from functools import cache, partial

import pytest

import pyadvent
from pyadvent.errors import Error
from pyadvent.inspector import Inspector
from pyadvent.inspector.readings import describe_string
from pyadvent.inspector.why import operands
from pyadvent.rules import DEFAULT, F40, F77
from tests.compiler.random_programs import random_lines, random_program
from tests.inspector.branching_programs import BlockProgram, BranchingProgram
from tests.inspector.looping_programs import LoopingProgram, WhileProgram


@cache
def run(source, dialect=None):
    job = pyadvent.Job(pyadvent.Program("t", [("t.for", source)]).in_dialect(dialect), seed=1)
    job.finish()
    return job


def lines_with_reasons(program):
    """Each line, with the statements that are given as its reasons."""
    job = run(program.source())
    inspector = Inspector(job)
    for line in re.finditer(r"LINE +\d+\n", job.output):
        reasons = [each for each in inspector.why(0, line.start()) if each.kind == "branch"]
        yield line[0], [program.statements[each.location.line] for each in reasons]


def removes(program, statement, line):
    """Whether the line is no longer printed when the statement goes some other way."""
    outputs = (run(program.source(statement, text)).output for text in statement.other_texts)
    return any(line not in output for output in outputs)


@pytest.mark.parametrize("generate", [partial(BranchingProgram, nested=True), BlockProgram])
def test_in_nested_programs_the_reasons_are_just_the_branches_whose_flip_removes_the_line(generate):
    """Every reason is flipped. So is every other branch, to show that none is missed."""
    flipped = innocent = 0
    for seed in range(25):
        program = generate(seed)
        for line, reasons in lines_with_reasons(program):
            branches = [each for each in program.statements.values() if each.other_texts]
            deciding = [each for each in branches if removes(program, each, line)]
            assert set(reasons) <= set(deciding), (seed, line)
            assert len(reasons) >= min(len(deciding), 3), (seed, line)
            flipped += len(reasons)
            innocent += len(branches) - len(deciding)
    assert flipped > 50 and innocent > 50


def test_in_tangled_programs_a_flipped_reason_removes_the_line():
    """With jumps into blocks, arithmetic IFs, computed GOTOs and alternate returns.

    It flips every reason but two sorts. A CALL that chose among its returns has no flip here. And
    where two ways lead to a line, so that no one branch removes it, the jump to it is given alone.
    """
    flipped = spared = 0
    for seed in range(50):
        program = BranchingProgram(seed, nested=False)
        for line, reasons in lines_with_reasons(program):
            for reason in (each for each in reasons if not each.callee):
                if removes(program, reason, line):
                    flipped += 1
                else:
                    assert reasons == [reason], (seed, line, reason.text)
                    spared += 1
    assert flipped > 150 and spared < flipped / 6


@pytest.mark.parametrize(
    ("generate", "dialect"),
    [(LoopingProgram, "f66"), (LoopingProgram, "f40"), (WhileProgram, "f77")],
)
def test_in_programs_with_loops_a_reason_flipped_on_its_trip_removes_the_line(generate, dialect):
    """With early exits, flags and message numbers. Each line names its trip, so it is unique.

    The test that ended a loop is spared: the next trip may end it just the same.
    """
    flipped = in_loops = spared = 0
    for seed in range(12):
        program = generate(seed)
        job = run(program.source(), dialect)
        inspector, other = Inspector(job), Inspector(job.copy())
        lines = re.findall(r"LINE.*\n", job.output)
        for line in random.Random(seed).sample(lines, min(len(lines), 5)):
            reasons = inspector.why(0, job.output.index(line))
            for reason in (each for each in reasons if each.text.startswith("IF")):
                other.go_to(reason.position)
                indexes = program.lines[reason.location.line - 1].indexes
                trip = {name: other.value(name).word for name in indexes}
                output = run(program.source(reason.location.line, trip), dialect).output
                if line in output:
                    assert trip and "GOTO" in reason.text and reason is reasons[0], (seed, line)
                    spared += 1
                flipped, in_loops = flipped + 1, in_loops + bool(trip)
    assert flipped > 50 and in_loops > 40 and spared < 3


@pytest.mark.parametrize(
    ("first", "rules"),
    [(0, DEFAULT), (20, DEFAULT), (40, F40), (0, F77)],
    ids=lambda each: getattr(each, "name", each),
)
def test_the_values_of_reasons_are_those_that_the_machine_had(first, rules, monkeypatch):
    """On the compiler's random programs, with their loops, ENTRYs, input and faults."""
    passed_test, origins = operands.Run._passed_test, 0

    def checked(run):
        assert run.condition.words is None or passed_test(run) == (run.condition.word < 0)
        return passed_test(run)

    monkeypatch.setattr(operands.Run, "_passed_test", checked)
    for seed in range(first, first + 20):
        program = pyadvent.Program("t", [("t.for", random_program(seed, rules))])
        job = pyadvent.Job(program.under(rules), seed=1)
        chance, lines = random.Random(seed), random_lines(seed)
        with suppress(Error):
            job.finish()
            while not job.finished:
                job.send(next(lines))
        inspector, other = Inspector(job), Inspector(job.copy())
        for number, turn in enumerate(job.turns):
            if not turn.output:
                continue
            reasons = inspector.why(number, chance.randrange(len(turn.output)))
            for reason in (*reasons, reasons.source):
                other.go_to(reason.position)
                assert other.location == reason.location
                for value in (each for each in reason.values if each.address is not None):
                    origin = inspector.origin(value)
                    loaded = job.program.image.contents.memory.__getitem__
                    if origin.kind == "data" and value.characters:
                        assert describe_string(value.characters.text(loaded)) == value.value
                    elif origin.kind == "data":
                        assert loaded(value.address) == value.word
                    elif value.characters and origin.kind == "assignment":
                        assert origin.outcome.endswith(f" {value.value}")
                    elif origin.kind == "assignment" and re.fullmatch(r"[IJK]\w*", value.text):
                        assert origin.outcome.endswith(f" {value.value}")
                        origins += 1
    assert origins > 20
