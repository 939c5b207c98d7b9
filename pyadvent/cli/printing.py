"""`pyadvent print`, and the paper that it shares with `pyadvent run`."""

import argparse
import re
import sys
from pathlib import Path

from pyadvent.cli.terminal import harmless, warn
from pyadvent.machine.carriage import Overprinter, has_carriage_control, printed, without_marks
from pyadvent.machine.disk import MAX_DISK_BYTES
from pyadvent.programs.home import read_whole

_BETWEEN_MARKS = re.compile(r"[^\r\f]+")


class Printer:
    """A pipe or a file gets overprinting and pages as `asa` writes them. A screen gets lines."""

    def __init__(self) -> None:
        self._overprinter = None if sys.stdout.isatty() else Overprinter()

    def write(self, paper: str) -> None:
        text = self._overprinter.feed(paper) if self._overprinter else without_marks(paper)
        sys.stdout.write(_BETWEEN_MARKS.sub(lambda part: harmless(part[0]), text))
        sys.stdout.flush()

    def flush(self) -> None:
        """Ends the last line, over which nothing can now be printed."""
        sys.stdout.write(self._overprinter.flush() if self._overprinter else "")
        sys.stdout.flush()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="+", metavar="FILE", help="a file whose first column is carriage control"
    )


def run(arguments: argparse.Namespace) -> int:
    printer = Printer()
    for name in arguments.files:
        data = read_whole(Path(name), MAX_DISK_BYTES)
        printer.write(printed(data))
        printer.flush()
        if data.strip() and not has_carriage_control(data):
            warn(f"Some lines of {name} have no carriage control, and lost their first character.")
    return 0
