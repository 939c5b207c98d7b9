"""Options that `play` and `run` share."""

import argparse
import os
import re
from datetime import datetime
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.job import chance
from pyadvent.machine.faults import Fault
from pyadvent.programs.folder import Folder
from pyadvent.programs.program import Program
from pyadvent.rules import DIALECTS

OWN_DISK = "a program of the catalogue has its own disk"


def add_machine_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--disk", metavar="DIR", help="the folder of its data files (default: beside the source)"
    )
    parser.add_argument(
        "--file",
        action=_AssignFile,
        dest="assigned",
        default={},
        metavar="NAME=PATH",
        help="give it the file PATH when it opens NAME, or uses the unit of that number",
    )
    parser.add_argument(
        "--clock", type=clock, metavar="T", help="its date and time, such as 1977-06-04T12:00"
    )
    parser.add_argument("--seed", type=seed, metavar="N", help="the seed of its random numbers")
    add_dialect_option(parser)


def add_dialect_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--dialect",
        type=str.lower,
        choices=DIALECTS,
        help="which of DEC's compilers to follow (default: f66, or f77 if the program needs it)",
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


def advice_on_files(fault: Fault, program: Program) -> list[str]:
    """Which of the user's files a fault is about, or how to supply one that is missing."""
    if not isinstance(program.disk, Folder):
        return []
    assigned = program.disk.assigned
    advice = [f"{name} is {path}." for name, path in assigned.items() if name in fault.reason]
    if not advice and (missing := re.match(r"there is no file (\S+)", fault.reason)):
        return [f"If that file has another name or folder, add --file {missing[1]}=PATH."]
    return advice


def clock(text: str) -> datetime:
    try:
        return chance.read_clock(text)
    except Error as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def seed(text: str) -> int:
    if not 0 <= int(text) <= chance.MAX_SEED:
        raise argparse.ArgumentTypeError(f"a seed is from 0 to {chance.MAX_SEED}")
    return int(text)
