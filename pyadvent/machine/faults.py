"""A run-time fault, and the places in the source that it names."""

from collections.abc import Sequence
from typing import NamedTuple

from pyadvent.errors import Error

OUTSIDE_MEMORY = "a subscript reaches outside the program's memory"

# The numbers of I/O errors.
BAD_UNIT, WRONG_DIRECTION, BAD_FORMAT, BAD_BINARY, NO_DESCRIPTOR = 239, 263, 301, 302, 306
BAD_DATA, NOT_DIRECT, CONFLICT, RECORD_TOO_LONG, NO_RECORD = 307, 315, 506, 509, 510
BAD_RECORD_NUMBER, PAST_INTERNAL_FILE, WRONG_TYPE, BAD_VALUE = 512, 576, 583, 585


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


class IoError(Fault):
    """`number` is what FORTRAN-20's FOROTS gives IOSTAT=, or 1 where that is the monitor's."""

    def __init__(self, reason: str, number: int = 1) -> None:
        super().__init__(reason)
        self.number = number


class Misuse(IoError):
    """An I/O statement cannot be done as written. Only FORTRAN 77's ERR= and IOSTAT= catch it."""


class EndOfFile(IoError):
    """What END= catches."""


class DataError(IoError):
    """What ERR= catches: a bad character, or a file that is missing or unfit."""
