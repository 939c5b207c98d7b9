"""What txt2pen, pen2map and rndpen share: the result alone on stdout, and the rest on stderr."""

import argparse
import gc
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

from pyadvent.chisel.model import Map
from pyadvent.chisel.tokens import MAX_TEXT
from pyadvent.cli import exit_status
from pyadvent.cli.terminal import ArgumentParser, warn
from pyadvent.errors import Error
from pyadvent.programs.home import write_whole


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"{parser.prog} (pyadvent) {version('pyadvent')}")
        parser.exit()


def new_parser(name: str, description: str, *, debug: bool = True) -> argparse.ArgumentParser:
    parser = ArgumentParser(prog=name, description=description)
    parser.add_argument(
        "-o", "--outputfile", dest="output", metavar="FILE", default="-", help="write here"
    )
    parser.add_argument("-v", "--version", action=_Version, nargs=0, help="show the version")
    parser.add_argument(
        "-V", "--verbose", dest="verbose", action="store_true", help="summarise the map"
    )
    parser.set_defaults(debug=False)
    if debug:
        parser.add_argument(
            "-d", "--debug", dest="debug", action="store_true", help="describe each room"
        )
    return parser


def add_input(parser: argparse.ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument("file", nargs="?", help="the input; - or nothing is stdin")
    source.add_argument("-i", "--inputfile", dest="input", metavar="FILE", help="the same")


def read_input(arguments: argparse.Namespace) -> tuple[str, str]:
    """The text, and its name for messages."""
    path: str = arguments.input or arguments.file or "-"
    return read(path, arguments.output), "<stdin>" if path == "-" else path


def read(path: str, output: str = "-") -> str:
    """A map, an included file or a style sheet, none of which the `output` may replace."""
    if "-" not in (path, output) and Path(output).is_file() and Path(output).samefile(path):
        raise Error(f"{path} is the input: give -o another file")
    # More than the limit, so that the readers refuse a long text and none is cut short.
    if path == "-":
        if sys.stdin is None:  # a shell can close it
            return ""
        return sys.stdin.buffer.read(4 * MAX_TEXT + 1).decode("utf-8-sig", "replace")
    with Path(path).open(encoding="utf-8-sig", errors="replace") as file:
        return file.read(MAX_TEXT + 1)


def write(path: str, text: str) -> None:
    if path == "-":
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode())
        sys.stdout.flush()
    elif (file := Path(path)).is_file() and not file.is_symlink() and _may_swap(file):
        write_whole(file, text.encode())  # so that a full disk leaves the old one
    else:
        file.write_bytes(text.encode())


def _may_swap(file: Path) -> bool:
    return os.access(file, os.W_OK) and os.access(file.parent, os.W_OK)


def tell(lines: Iterable[str]) -> None:
    for line in lines:
        warn(line)


def report(plan: Map, arguments: argparse.Namespace) -> None:
    tell(map(str, plan.warnings))
    if arguments.debug:
        tell(
            f"room {room.number}: {len(room.floor)} cells, {len(room.walls)} walls, "
            f"{len(room.doors)} doors, {len(room.things)} things"
            for room in plan.rooms.values()
        )
    if arguments.verbose:
        (west, south), (east, north) = plan.bounds()
        reached = len(plan.distances(plan.start.number))
        size = f"{east - west + 1} by {north - south + 1} cells"
        warn(f"{size}; {len(plan.rooms)} rooms, {reached} of them joined to the start by doors")


def run_filter(run: Callable[[argparse.Namespace], None], arguments: argparse.Namespace) -> int:
    def command() -> int:
        run(arguments)
        return 0

    # A map is many small tuples and no cycles: the collector would only walk them over and over.
    gc.disable()
    try:
        return exit_status(command)
    finally:
        gc.enable()
