"""`pyadvent run`"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path

from pyadvent.cli.options import OWN_DISK, add_machine_options, advice_on_files
from pyadvent.cli.preparing import prepare
from pyadvent.cli.printing import Printer
from pyadvent.cli.terminal import decode_input_as_utf8, read_line, warn
from pyadvent.errors import Error
from pyadvent.job import chance, lines
from pyadvent.job.batch import run_batch
from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.machine.machine import ENGINES
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="the program's source files")
    add_machine_options(parser)
    parser.add_argument("--echo", action="store_true", help="put typed lines in the output")
    parser.add_argument(
        "--engine",
        type=str.lower,
        choices=ENGINES,
        help="what runs it (default: python, and wasm for a long computation if that is installed)",
    )
    parser.set_defaults(refuse=parser.error)


def run(arguments: argparse.Namespace) -> int:
    first, *others = arguments.files
    if not (others or Path(first).exists()) and first in catalogue.names():
        if arguments.disk or arguments.assigned:
            arguments.refuse(OWN_DISK)
        program = catalogue.load(first)
    else:
        program = Program.from_paths(arguments.files, arguments.disk, arguments.assigned)
    program = prepare(program.in_dialect(arguments.dialect))
    for warning in program.image.warnings:
        warn(warning)
    decode_input_as_utf8()
    clock = arguments.clock or chance.read_clock(datetime.now())
    printer = Printer()
    echoes = arguments.echo and not (sys.stdin.isatty() and sys.stdout.isatty())  # as that does
    try:
        typed = on_paper(typed_lines(), printer, echoes)
        notify = partial(remark, printer)
        run_batch(program, clock, arguments.seed, typed, printer.write, notify, arguments.engine)
    except Fault as fault:
        raise Error("\n".join([str(fault), *advice_on_files(fault, program)])) from None
    finally:
        printer.flush()
    return 0


def remark(printer: Printer, text: str) -> None:
    """It must not land in mid-line where both streams go to one place."""
    with suppress(OSError):  # whoever read the output may have gone
        printer.flush()
    warn(text)


def on_paper(typed: Iterator[str | None], printer: Printer, echoes: bool) -> Iterator[str | None]:
    printer.flush()
    for line in typed:
        if echoes and line is not None:
            printer.write(f"{line}\n")
        yield line
        printer.flush()


def typed_lines() -> Iterator[str | None]:
    """None stands for Ctrl-D on a terminal, which can go on after it.

    Piped lines are data, and may be wider than a teletype. A mistyped line is asked for again.
    """
    for number in count(1):
        try:
            yield lines.check(read_line(MAX_RECORD), MAX_RECORD)
        except EOFError:
            if not sys.stdin.isatty():
                return
            yield None
        except lines.LineRefused as refusal:
            if not sys.stdin.isatty():
                raise Error(f"Line {number} of the input: {refusal}") from None
            warn(f"{refusal} Type the line again.")
