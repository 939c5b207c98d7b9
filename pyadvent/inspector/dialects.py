"""Which dialect a program is read in, and why."""

from typing import NamedTuple

from pyadvent.programs.program import Program
from pyadvent.rules import DEFAULT, F77


class Dialect(NamedTuple):
    name: str
    reason: str = ""  # if the program's text chose it, such as `cave.for:12 has CHARACTER`


def dialect_in_force(program: Program) -> Dialect:
    is_named = named_dialect(program) or program.rules == DEFAULT
    return Dialect(program.rules.dialect, "" if is_named else program.choice.reason)


def named_dialect(program: Program) -> str:
    """The one that a copy starts with, or "" if the copy's text is to choose."""
    rules = program.rules
    if program.manifest.dialect or rules not in (DEFAULT, F77):
        return rules.dialect
    return "" if rules == DEFAULT or rules == program.choice.rules else rules.dialect
