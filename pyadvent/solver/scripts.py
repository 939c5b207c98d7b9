"""Plays the scripts of a world file, on the compiled program."""

from __future__ import annotations

from collections.abc import Generator
from textwrap import shorten

from pyadvent.fortran.diagnostics import Diagnostic
from pyadvent.job.job import Job
from pyadvent.programs.program import Program
from pyadvent.solver.program import ending_of, started
from pyadvent.solver.state import ENDED, ENDINGS, LOST, PLAYING, WON
from pyadvent.worlds.model import Script, World

LONGEST_QUOTE = 400
_STANDING = {PLAYING: "goes on", WON: "is won", LOST: "is lost", ENDED: "ends"}


def checking_scripts(program: Program) -> Generator[None, None, list[Diagnostic]]:
    """An error for each script that fails, at the first reply that differs."""
    world, errors = program.world, []
    assert world is not None
    for script in world.scripts:
        if failure := (yield from _playing(started(program, script.seed), world, script)):
            line, message = failure
            source, name = world.source[line - 1].rstrip(), program.files[0].name
            text = source.lstrip()
            column = len(source) - len(text) + 1
            errors.append(Diagnostic(name, line, column, len(text), "error", message, source))
    return errors


def _playing(
    job: Job, world: World, script: Script
) -> Generator[None, None, tuple[int, str] | None]:
    for step in script.steps:
        if job.finished:
            return step.line, f"the game has ended before this command, with {_quoted(job.output)}"
        reply = job.send(job.tidy(step.command))
        for expected in step.expected:
            if _plain(expected) not in _plain(reply):
                return step.line, f"expected {_quoted(expected)}, but the reply is {_quoted(reply)}"
        yield
    line = script.steps[-1].line if script.steps else script.line
    ending = ending_of(job)
    if script.ending and ending != ENDINGS[script.ending]:
        wanted, reply = f'"{script.ending}"', _quoted(job.output)
        return line, f"the script says {wanted}, but the game {_STANDING[ending]} with {reply}"
    score = (job.view.score or 0) if job.view else 0
    if script.score not in (None, score):
        return line, f"the script says score {script.score}, but the score is {score}"
    return None


def _plain(text: str) -> str:
    return " ".join(text.lower().split())


def _quoted(text: str) -> str:
    return f'"{shorten(text.strip().removesuffix(">"), LONGEST_QUOTE, placeholder=" ...")}"'
