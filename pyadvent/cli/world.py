"""`pyadvent world`: check a world, or write it as a picture, as FORTRAN or as a pen map."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path

from pyadvent import worlds
from pyadvent.cli import filters
from pyadvent.cli.terminal import harmless, warn
from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.folder import Folder, Includes
from pyadvent.worlds.exports import FORMATS

ACTIONS = {
    "check": "Report mistakes, and rooms that can't be reached",
    "draw": "Draw the map as SVG",
    "build": "Write the FORTRAN program",
    "pen": "Write a Chisel pen map, for pen2map",
    "copy": "Write the world file itself, as a start for your own",
}
SUFFIXES = {"draw": "svg", "build": "for", "pen": "pen"}


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    parser.set_defaults(output="-")
    for name, summary in ACTIONS.items():
        action = actions.add_parser(name, help=summary, description=f"{summary}.")
        action.add_argument(
            "file",
            metavar="FILE",
            help="a world file, a Chisel map, a world of the catalogue (garden), or - for stdin",
        )
        if name != "check":
            action.add_argument("-o", "--output", default="-", help="write here, not to stdout")


def run(arguments: argparse.Namespace) -> int:
    name, text, includes = _find(arguments.file, arguments.output)
    if arguments.action == "copy":
        if arguments.output != "-" and Path(arguments.output).exists():
            raise Error(f"{arguments.output} exists. Choose another name.")
        _write(arguments.output, text)
        return 0
    reading = worlds.read(text, name, includes)
    world = reading.world
    for diagnostic in reading.diagnostics:
        warn(str(diagnostic))
    if not reading.sound:
        return 1
    if arguments.action == "check":
        sys.stdout.write(harmless(f"{name}: {world.summary()}\n"))
        return 0
    _write(arguments.output, FORMATS[SUFFIXES[arguments.action]](world))
    return 0


def _write(path: str, text: str) -> None:
    """A stranger's remarks and labels may hold anything, and only a file gets them as they are."""
    on_screen = path == "-" and sys.stdout.isatty()
    filters.write(path, harmless(text.replace("\r\n", "\n")) if on_screen else text)


def _find(word: str, output: str) -> tuple[str, str, Mapping[str, str]]:
    """A world's name and text, and what it may include. The catalogue comes first, as in `play`."""
    if word.lower() in catalogue.names():
        entry = catalogue.entry(word.lower())
        if not entry.manifest.engine:
            raise Error(f"{entry.name} is a FORTRAN program, not a world. Try garden.")
        return *entry.load().files[0], {}
    text = filters.read(word, output)
    return "<stdin>" if word == "-" else word, text, Includes(Folder(Path(word).parent))
