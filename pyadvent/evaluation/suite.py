"""What is played: each of some games, from each of some seeds."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from pyadvent import generator
from pyadvent.errors import Error
from pyadvent.job.starting import find_program, start
from pyadvent.programs.home import write_whole
from pyadvent.programs.program import Program

GENERATED = "generated"
GAMES = ("cave", f"{GENERATED}:6")  # valid actions, taken at random, win the small sizes


class Fixed(NamedTuple):
    """One program, whose chance the seed decides."""

    name: str
    program: Program

    def for_seed(self, seed: int, path: Path) -> tuple[str, Program]:
        """How a worker finds the program, and the program."""
        return self.name, self.program


class Generated(NamedTuple):
    """A world of its own for each seed, which is kept at `path`."""

    name: str
    size: int

    def for_seed(self, seed: int, path: Path) -> tuple[str, Program]:
        world = generator.generate(seed, self.size)
        write_whole(path, world.text.encode())
        return str(path), world.program


Game = Fixed | Generated


class Suite(NamedTuple):
    agent: str
    games: Sequence[Game]
    seeds: Sequence[int]
    steps: int
    timeout: float  # seconds that an agent may go without a step


def find_games(names: Sequence[str], prepare: Callable[[Program], Program]) -> list[Game]:
    """Each is set up and started now, so that a fault in it is not taken for the agent's."""
    games = [_generated(name) or _fixed(name, prepare) for name in names]
    return list({game.name: game for game in games}.values())


def _generated(name: str) -> Generated | None:
    word, _, size = name.lower().partition(":")
    if word != GENERATED:
        return None
    if size not in map(str, range(1, generator.MAX_SIZE + 1)):
        raise Error(f"Give a size from 1 to {generator.MAX_SIZE}, such as {GAMES[-1]}.")
    return Generated(f"{GENERATED}:{size}", int(size))


def _fixed(name: str, prepare: Callable[[Program], Program]) -> Fixed:
    program = prepare(find_program(name))
    start(program, seed=0)
    return Fixed(program.name if program.edition else name, program)
