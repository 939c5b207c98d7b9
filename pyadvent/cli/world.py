"""`pyadvent world`: check, solve or generate a world, or write one in another form."""

import argparse
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from textwrap import fill

from pyadvent import generator, worlds
from pyadvent.chisel import write_pen
from pyadvent.cli import filters
from pyadvent.cli.terminal import harmless, warn
from pyadvent.errors import Error
from pyadvent.job.tasks import complete, reporting
from pyadvent.programs import catalogue
from pyadvent.programs.folder import Folder, Includes
from pyadvent.programs.program import Program
from pyadvent.programs.translation import WORLD_SUFFIXES
from pyadvent.solver import Limits, Report, checking_scripts, solving
from pyadvent.solver.limits import USUAL
from pyadvent.solver.report import counted
from pyadvent.worlds.drawing import draw
from pyadvent.worlds.engine2.fortran import write
from pyadvent.worlds.plan import plan_of

ACTIONS = {
    "check": "Report mistakes and rooms that can't be reached, and play the file's scripts",
    "solve": "Print the commands of a win, and report dead ends and points that can't be earned",
    "draw": "Draw the map as SVG",
    "build": "Write the FORTRAN program",
    "pen": "Write a Chisel pen map, for pen2map",
    "copy": "Write the world file itself, as a start for your own",
}
STATUSES = {"won": 0, "none": 1, "gave up": 3}
WRITERS: dict[str, Callable[[worlds.World], str]] = {
    "draw": draw,
    "build": lambda world: write(world).text,
    "pen": lambda world: write_pen(plan_of(world)),
}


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
        if name == "solve":
            _configure_solve(action)
        elif name != "check":
            action.add_argument("-o", "--output", default="-", help="write here, not to stdout")
    summary = "Write a fresh world that the solver has proved, with its walkthrough"
    _configure_generate(actions.add_parser("generate", help=summary, description=f"{summary}."))


def _configure_generate(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The same seed and size always give the same world."
    parser.add_argument("--seed", type=int, required=True, metavar="N", help="0 or more")
    parser.add_argument(
        "--size",
        type=int,
        default=generator.DEFAULT_SIZE,
        metavar="S",
        help=f"the difficulty, from 1 to {generator.MAX_SIZE} (default: %(default)s)",
    )
    parser.add_argument("-o", "--output", default="-", help="write here, not to stdout")


def _configure_solve(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The exit status is 0 for a win, 1 if there is none, and 3 if it gave up."
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="for chance (default: 0)")
    parser.add_argument("--full-marks", action="store_true", help="win with every point")
    parser.add_argument(
        "--seconds",
        type=_limit,
        default=USUAL.seconds,
        metavar="N",
        help=f"how long to search (default: %(default)s), in about {USUAL.megabytes} MB at most",
    )


def _limit(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) <= 1e9:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text} is not a number above 0")


def run(arguments: argparse.Namespace) -> int:
    if arguments.action == "generate":
        return _generate(arguments)
    name, text, includes = _find(arguments.file, arguments.output)
    if arguments.action == "copy" or arguments.output.lower().endswith(".world"):
        _check_is_new(arguments.output)
    if arguments.action == "copy":
        _write(arguments.output, text)
        return 0
    reading = worlds.read(text, name, includes)
    world = reading.world
    for diagnostic in reading.diagnostics:
        warn(str(diagnostic))
    if not reading.sound:
        return 1
    if arguments.action == "solve":
        return _solve(_program(name, text, includes), arguments)
    if arguments.action == "check":
        program = _program(name, text, includes)  # which refuses a world that is too large to play
        errors = complete(checking_scripts(program))
        for error in errors:
            warn(str(error))
        count = len(world.scripts)
        passed = f"; {count - len(errors)} of {counted(count, 'script')} passed" if count else ""
        sys.stdout.write(harmless(f"{name}: {world.summary()}{passed}\n"))
        return 1 if errors else 0
    _write(arguments.output, WRITERS[arguments.action](world))
    return 0


def _check_is_new(output: str) -> None:
    """A world file may be an author's only copy."""
    if output != "-" and Path(output).exists():
        raise Error(f"{output} exists. Choose another name.")


def _generate(arguments: argparse.Namespace) -> int:
    _check_is_new(arguments.output)
    world = generator.generate(arguments.seed, arguments.size)
    _write(arguments.output, world.text)
    if not world.no_dead_ends:
        warn("The solver has won this world, but gave up proving that it has no dead end.")
    return 0


def _program(name: str, text: str, includes: Mapping[str, str]) -> Program:
    """A file is known for a world by its suffix, which stdin lacks."""
    known = name.lower().endswith(WORLD_SUFFIXES)
    suffix = ".pen" if worlds.kind_of(text, name) == "chisel" else ".world"
    return Program(name, [(name if known else name + suffix, text)], includes=includes)


def _solve(program: Program, arguments: argparse.Namespace) -> int:
    limits = Limits(arguments.seconds)
    printed = False

    def show(report: Report) -> None:
        """The win comes out as soon as it is found."""
        nonlocal printed
        if report.findings and not printed:
            printed = True
            sys.stdout.write("".join(f"{command}\n" for command in report.commands))
            sys.stdout.flush()
            warn(report.findings[0].text)

    task = solving(program, arguments.seed, limits, full_marks=arguments.full_marks)
    report = complete(reporting(task, show))
    show(report)
    for finding in report.findings[1:]:
        warn(f"{program.name}:{finding.line}: {finding.text}" if finding.line else finding.text)
        if finding.commands:
            warn(fill(", ".join(finding.commands), 79, initial_indent="  ", subsequent_indent="  "))
    if report.out_of_time and not all(finding.complete for finding in report.findings):
        warn(f"To search for longer, add --seconds {10 * limits.seconds:g}.")
    return STATUSES[report.verdict]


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
