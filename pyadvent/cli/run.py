"""`pyadvent run`"""

import argparse
import sys
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path

from pyadvent.cli.options import add_machine_options
from pyadvent.cli.terminal import decode_input_as_utf8, read_line, show, warn
from pyadvent.errors import Error
from pyadvent.job import chance, lines
from pyadvent.job.batch import run_batch
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="the program's source files")
    add_machine_options(parser)
    parser.add_argument("--echo", action="store_true", help="put typed lines in the output")


def run(arguments: argparse.Namespace) -> int:
    first, *others = arguments.files
    if not (others or arguments.disk or Path(first).exists()) and first in catalogue.names():
        program = catalogue.load(first)
    else:
        program = Program.from_paths(arguments.files, arguments.disk)
    program = program.in_dialect(arguments.dialect)
    for warning in program.image.warnings:
        warn(warning)
    decode_input_as_utf8()
    clock = arguments.clock or chance.read_clock(datetime.now())
    echoes = arguments.echo and not (sys.stdin.isatty() and sys.stdout.isatty())  # as that does
    typed = echoed(typed_lines()) if echoes else typed_lines()
    run_batch(program, clock, arguments.seed, typed, show, warn)
    return 0


def echoed(typed: Iterator[str | None]) -> Iterator[str | None]:
    for line in typed:
        if line is not None:
            show(f"{line}\n")
        yield line


def typed_lines() -> Iterator[str | None]:
    """None stands for the end of input, after which a terminal can go on.

    Piped lines are data, and may be wider than a teletype. A mistyped line is asked for again.
    """
    for number in count(1):
        try:
            yield lines.check(read_line(MAX_RECORD), MAX_RECORD)
        except EOFError:
            yield None
        except lines.LineRefused as refusal:
            if not sys.stdin.isatty():
                raise Error(f"Line {number} of the input: {refusal}") from None
            warn(f"{refusal} Type the line again.")
