"""The `pyadvent` command. Each subcommand is a module with `configure` and `run`."""

import argparse
import importlib
import os
import sys
from collections.abc import Callable, Sequence

from pyadvent.cli.terminal import ArgumentParser, warn
from pyadvent.errors import Error

GROUPS = {
    "Play": {
        "serve": "Play in your browser",
        "play": "Play in this terminal",
        "list": "List the games and other programs",
        "import": "Add a historic program, from its publisher or from your files",
    },
    "Make your own": {
        "run": "Run your FORTRAN",
        "check": "Find the errors in your FORTRAN, without running it",
        "print": "Show a FORTRAN program's output file as a line printer would",
        "world": "Check, solve, draw or generate a game that is written as a map",
    },
    "Host it": {
        "export": "Write the site's files, for any static host",
        "sms": "Try playing by text message, on a pretend phone",
    },
    "Let a program play": {
        "mcp": "Serve games to a language model, by the Model Context Protocol",
        "eval": "Score an agent on a suite of games",
        "bots": "Serve games to Pybot's bots",
    },
}
COMMANDS = {name: summary for group in GROUPS.values() for name, summary in group.items()}
INTERRUPTED = 130  # 128 + SIGINT, as shells report it


def main(argv: Sequence[str] | None = None) -> int:
    return exit_status(lambda: _run(sys.argv[1:] if argv is None else list(argv)))


def _run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:], "--help"]
    parser = ArgumentParser(
        prog="pyadvent",
        usage="pyadvent COMMAND ...",
        description=_overview(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(prog="pyadvent", metavar="COMMAND", help=argparse.SUPPRESS)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, description=f"{summary}.")
        if words[:1] == [name]:  # the others are not imported: the server alone takes a second
            module = importlib.import_module(f"pyadvent.cli.{_module_name(name)}")
            module.configure(command)
    arguments = parser.parse_args(words)
    if arguments.version:
        from importlib.metadata import version

        print("pyadvent", version("pyadvent"))
        return 0
    if not words:
        parser.print_help(sys.stderr)
        return 2
    status: int = module.run(arguments)
    return status


def exit_status(command: Callable[[], int]) -> int:
    """Run a command, and turn the ways in which it can end early into a message and a status."""
    if sys.stdout is None:  # a shell can close it
        print("There is nowhere to print: the standard output is closed.", file=sys.stderr)
        return 1
    try:
        status = command()
        sys.stdout.flush()
    except Error as error:
        warn(str(error))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Whoever read our output, such as `head`, has had enough. Python flushes again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:  # such as a full disk under stdout
        warn(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}.")
        return 1
    return status


def _overview() -> str:
    lines = ["Play Colossal Cave Adventure, and see how it works."]
    for heading, group in GROUPS.items():
        lines += ["", f"{heading}:", *(f"  {name:8}{summary}" for name, summary in group.items())]
    return "\n".join([*lines, "", "`pyadvent COMMAND --help` says more about each."])


def _module_name(command: str) -> str:
    return {"import": "importing", "list": "listing", "print": "printing"}.get(command, command)
