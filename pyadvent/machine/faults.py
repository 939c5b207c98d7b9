"""A run-time fault, and the places in the source that it names."""

from collections.abc import Sequence
from typing import NamedTuple

from pyadvent.errors import Error

OUTSIDE_MEMORY = "a subscript reaches outside the program's memory"


class Location(NamedTuple):
    """Where an executable statement stands. Lines count from 1."""

    unit: str
    file: str
    line: int
    last_line: int
    text: str  # the first line, as written


class Fault(Error):
    """The program did something that it cannot go on from.

    Whoever finds the fault gives the reason; the run loop adds the calls, innermost first.
    """

    def __init__(self, reason: str, calls: Sequence[Location] = ()) -> None:
        super().__init__(reason)
        self.reason = reason
        self.calls = tuple(calls)

    def __str__(self) -> str:
        if not self.calls:
            return self.reason
        here, *callers = self.calls
        lines = [f"{here.file}:{here.line}: error in {here.unit}: {self.reason}", f"  {here.text}"]
        for caller in callers:
            lines.append(f"called from {caller.unit} at {caller.file}:{caller.line}")
            lines.append(f"  {caller.text}")
        return "\n".join(lines)


class Misuse(Fault):
    """An I/O statement cannot be done as written. Only FORTRAN 77's ERR= and IOSTAT= catch it."""


class EndOfFile(Fault):
    """What END= catches."""


class DataError(Fault):
    """What ERR= catches: a bad character, or a file that is missing or unfit."""
