"""Options that `play` and `run` share."""

import argparse
import os
from datetime import datetime
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.job import chance
from pyadvent.machine.machine import ENGINES
from pyadvent.rules import DIALECTS

OWN_DISK = "a program of the catalogue has its own disk"


def add_machine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--disk", metavar="DIR", help="the program's disk (the folder of the first source)"
    )
    parser.add_argument(
        "--file",
        action=_AssignFile,
        dest="assigned",
        default={},
        metavar="NAME=PATH",
        help="let a disk name, or a unit's number, stand for any file; may be repeated",
    )
    parser.add_argument(
        "--clock", type=clock, metavar="T", help="the machine's time, such as 1977-06-04T12:00"
    )
    parser.add_argument("--seed", type=seed, metavar="N", help="where chance starts")
    add_dialect_option(parser)
    parser.add_argument(
        "--engine",
        type=str.lower,
        choices=ENGINES,
        help="what runs the program (python, and wasm for long computations if it is installed)",
    )


def add_dialect_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dialect",
        type=str.lower,
        choices=DIALECTS,
        help="which of DEC's compilers to follow (f66, or f77 if the program needs it)",
    )


class _AssignFile(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        text: object,
        option: str | None = None,
    ) -> None:
        name, _, path = str(text).partition("=")
        if not (name and path):
            parser.error("--file takes NAME=PATH, such as TEXT=advent.dat or 20=results.txt")
        if name in namespace.assigned:
            parser.error(f"--file has {name} twice")
        # A shell leaves the ~ in NAME=~/file alone.
        file = Path(os.path.expanduser(path))  # noqa: PTH111  (Path's can raise)
        namespace.assigned = {**namespace.assigned, name: file}


def clock(text: str) -> datetime:
    try:
        return chance.read_clock(text)
    except Error as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def seed(text: str) -> int:
    if not 0 <= int(text) <= chance.MAX_SEED:
        raise argparse.ArgumentTypeError(f"a seed is from 0 to {chance.MAX_SEED}")
    return int(text)
