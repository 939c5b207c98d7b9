"""A world's scripts and the solver, for the editor. The page runs them in a second worker."""

from typing import Literal, TypedDict

from pyadvent import solver
from pyadvent.browser.diagnostics import Problem, describe_problem
from pyadvent.browser.protocol import Task, task
from pyadvent.browser.session import Session
from pyadvent.browser.worlds import WorldSource, program_of
from pyadvent.job.tasks import reporting

MEGABYTES = 128  # half the terminal's, since this may be a phone

Tone = Literal["good", "bad", "unsure", "plain"]


class Finding(TypedDict):
    """`line` is 0 unless it is about one of the file's."""

    text: str
    tone: Tone
    commands: list[str]
    line: int


class Results(TypedDict):
    """`problems` are those of the scripts that fail."""

    problems: list[Problem]
    findings: list[Finding]


@task
def examine(session: Session, source: WorldSource, seed: int) -> Task[Results, Results]:
    """Its progress is what is known so far. Raises SourceError."""
    program = program_of(source)
    assert program.world
    nothing = Results(problems=[], findings=[])
    failures = yield from reporting(solver.checking_scripts(program), lambda _: nothing)
    problems = [describe_problem(failure) for failure in failures]
    scripts = [] if failures else _scripts_pass(len(program.world.scripts))

    def results(report: solver.Report) -> Results:
        found = sorted(report.findings, key=lambda each: (each.kind != "win", not each.problem))
        return Results(problems=problems, findings=[*map(_describe, found), *scripts])

    solving = solver.solving(program, seed=seed, limits=solver.Limits(megabytes=MEGABYTES))
    return results((yield from reporting(solving, results)))


def _scripts_pass(count: int) -> list[Finding]:
    text = "The script passes." if count == 1 else f"All {count} scripts pass."
    return [Finding(text=text, tone="good", commands=[], line=0)] if count else []


def _describe(finding: solver.Finding) -> Finding:
    tone: Tone = "good" if finding.kind == "win" or not finding.commands else "plain"
    return Finding(
        text=finding.text,
        tone="bad" if finding.problem else tone if finding.complete else "unsure",
        commands=list(finding.commands),
        line=finding.line,
    )
