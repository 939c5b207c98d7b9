"""`pyadvent run`"""

import argparse
import sys
from datetime import datetime
from pathlib import Path

from pyadvent.cli.options import add_machine_options
from pyadvent.cli.terminal import decode_input_as_utf8, show, warn
from pyadvent.job import chance
from pyadvent.job.batch import run_batch
from pyadvent.machine.formats import MAX_RECORD
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="the program's source files")
    add_machine_options(parser)


def run(arguments: argparse.Namespace) -> int:
    first, *others = arguments.files
    if not others and not Path(first).exists() and first in catalogue.names():
        program = catalogue.load(first)
    else:
        program = Program.from_paths(arguments.files, arguments.disk)
    for warning in program.image.warnings:
        warn(warning)
    decode_input_as_utf8()
    clock = arguments.clock or chance.read_clock(datetime.now())
    run_batch(program, clock, arguments.seed, read_line, show, warn)
    return 0


def read_line() -> str:
    return sys.stdin.readline(MAX_RECORD + len("\r\n"))
