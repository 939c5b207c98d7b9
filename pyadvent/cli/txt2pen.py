"""`txt2pen`: turns a drawn map into a pen map."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from pyadvent.chisel import read_txt, write_pen
from pyadvent.chisel.lighting import DEFAULT_SPACING, add_lights
from pyadvent.cli import filters


def main(argv: Sequence[str] | None = None) -> int:
    parser = filters.new_parser("txt2pen", "Turn a map drawn in text into a pen map.")
    filters.add_input(parser)
    parser.add_argument(
        "-a",
        "-l",
        "--autolights",
        dest="lights",
        action="store_true",
        help="light the rooms that have no lights",
    )
    parser.add_argument(
        "-f",
        "--freq",
        dest="spacing",
        metavar="N",
        type=int,
        default=DEFAULT_SPACING,
        help="cells between those lights (%(default)s)",
    )
    parser.add_argument(
        "-I",
        "--include",
        dest="folders",
        metavar="DIR",
        action="append",
        default=[],
        help="look here for included files, before the input's folder and the current one",
    )
    arguments = parser.parse_args(argv)
    if arguments.spacing < 1:
        parser.error("-f must be at least 1")
    return filters.run_filter(_convert, arguments)


def _convert(arguments: argparse.Namespace) -> None:
    text, name = filters.read_input(arguments)
    folders = [Path(folder) for path in arguments.folders for folder in path.split(os.pathsep)]
    folders += [Path(name).parent, Path()]

    def included(file: str) -> str | None:
        for folder in folders:
            if os.path.isfile(folder / file):  # noqa: PTH113  (Path raises on a long name)
                return filters.read(str((folder / file).absolute()), arguments.output)
        return None

    plan = read_txt(text, name, included)
    if arguments.lights:
        add_lights(plan, arguments.spacing)
    filters.report(plan, arguments)
    filters.write(arguments.output, write_pen(plan))
