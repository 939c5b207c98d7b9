"""The guide's commands for one game, from its first line to its end."""

from datetime import datetime
from functools import lru_cache

from pyadvent.errors import Error
from pyadvent.guide import Guide
from pyadvent.guide.milestones import WON, Milestones
from pyadvent.job.starting import start
from pyadvent.programs.program import Program

LONGEST = 10_000  # commands; the cave takes about 300


class NoWalkthrough(Error):
    """The guide cannot plan for this program, or finds no win in this game of it."""


@lru_cache(64)
def walkthrough(program: Program, clock: str | datetime | None, seed: int | None) -> list[str]:
    """They have been played, and they won. In a game without a win, they do all that it offers."""
    job = start(program, clock=clock, seed=seed)
    guide = Guide(job)
    if not guide.plans:
        raise NoWalkthrough(f"The guide cannot plan for {program.name}, so it has no walkthrough.")
    commands: list[str] = []
    while len(commands) < LONGEST and (command := guide.next_command()):
        job.send(command)
        commands.append(command)
    milestones = Milestones(job)
    if WON in milestones.titles and WON not in milestones.reached():
        raise NoWalkthrough(f"The guide finds no way to win this game of {program.name}.")
    return commands
