"""Start a job from whatever names its program."""

import os
from datetime import datetime
from pathlib import Path

from pyadvent.job.job import Budget, Job
from pyadvent.machine.machine import Engine
from pyadvent.programs import catalogue
from pyadvent.programs.executable import export
from pyadvent.programs.program import Program
from pyadvent.rules import TABLE

Named = str | os.PathLike[str] | Program


def start(
    program: Named = catalogue.DEFAULT,
    *,
    clock: str | datetime | None = None,
    seed: int | None = None,
    budget: Budget | None = None,
    dialect: str | None = None,
    engine: Engine | None = None,
) -> Job:
    """Run a catalogue program, a source file or a Program up to its first input.

    With a clock and no seed, RAN starts as on the PDP-10. With neither, both are random.
    With no `dialect`, the manifest chooses it, or else the program's text.
    With no `engine`, a long computation moves from Python to WebAssembly if that pays.
    """
    job = Job(find_program(program).in_dialect(dialect), clock=clock, seed=seed, budget=budget)
    job.machine.engine = engine
    job.finish()
    return job


def find_program(program: Named) -> Program:
    """A name of the catalogue comes before a file of that name, which `./NAME` reaches."""
    if isinstance(program, Program):
        return program
    if isinstance(program, str):
        if program.lower() in catalogue.names():
            return catalogue.load(program.lower())
        if not {*program} & {*"./\\"} and not os.path.exists(program):  # noqa: PTH110
            return catalogue.load(program)  # which raises, and says what there is
    return Program.from_paths([Path(program)])


def latest(program: Program) -> Program:
    """What a new game plays, after one that may be of an old edition, engine or row."""
    if program.edition is not None:
        return catalogue.load(program.name)
    if program.is_world:
        from pyadvent.worlds import ENGINE

        if program.manifest.engine != ENGINE:
            return program.edited()
    return program.under(program.newest_rules)


def build_cache(name: str) -> bytes:
    """What a build ships as `cache.BUILT_IN`, beside the manifest of a catalogue program.

    It serves every row of the program's dialect, so that an old link opens as quickly as a new
    game. They start with one seed, so that rows which make no difference to it take no room.
    """
    program = catalogue.load(name)
    rows = [rules for rules in reversed(TABLE.values()) if rules.dialect == program.rules.dialect]
    jobs = [Job(program, seed=0, rules=rules) for rules in rows]
    for job in jobs:
        job.finish()
    return export([job.program.executable for job in jobs], level=0)  # a host packs it better
