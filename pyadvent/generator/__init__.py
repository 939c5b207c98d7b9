"""Makes a fresh world from a seed and a size. docs/eval.md is the manual.

| Module                 | Its job                                             |
|------------------------|-----------------------------------------------------|
| `grades`, `dice`       | What each size asks for; the choices                |
| `layout`               | The map                                             |
| `draft`                | The world so far, and the props that are left       |
| `puzzles`, `clues`     | Chains of puzzles, as lines of the world language   |
| `walkthrough`          | The commands of a win                               |
| `writing`, `prose`     | The file                                            |
| `proof`                | Replays the walkthrough, and asks the solver        |
"""

import operator
from typing import NamedTuple, SupportsIndex

from pyadvent.errors import Error
from pyadvent.generator.grades import DEFAULT_SIZE, MAX_SIZE
from pyadvent.generator.proof import prove
from pyadvent.generator.writing import VERSION, write
from pyadvent.programs.program import Program

__all__ = ["DEFAULT_SIZE", "MAX_SIZE", "VERSION", "Generated", "generate"]


class Generated(NamedTuple):
    text: str  # of the world file
    walkthrough: tuple[str, ...]  # it wins with full marks
    program: Program
    no_dead_ends: bool  # the solver has proved that too. False if there were too many states


def generate(seed: SupportsIndex, size: SupportsIndex = DEFAULT_SIZE) -> Generated:
    """The same arguments give the same text everywhere, for as long as VERSION is the same."""
    seed, size = _whole(seed, "seed"), _whole(size, "size")
    if seed < 0:
        raise Error("The seed can't be negative.")
    if not 1 <= size <= MAX_SIZE:
        raise Error(f"The size must be from 1 to {MAX_SIZE}.")
    text, commands, _ = write(seed, size)
    program = Program("generated", [("generated.world", text)])
    return Generated(text, tuple(commands), program, prove(program, commands))


def _whole(value: SupportsIndex, name: str) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise Error(f"The {name} must be a whole number, not {type(value).__name__}.")
    return operator.index(value)
