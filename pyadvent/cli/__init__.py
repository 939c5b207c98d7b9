"""The `pyadvent` command. Each subcommand is a module with `configure` and `run`."""

import importlib
import os
import sys
from collections.abc import Callable, Sequence

from pyadvent.cli.terminal import ArgumentParser, warn
from pyadvent.errors import Error

COMMANDS = {
    "serve": "Serve the page, and open it in a browser",
    "play": "Play in the terminal",
    "run": "Run your own FORTRAN",
    "check": "Compile FORTRAN without running it",
    "print": "Show a file that has carriage control as it would be printed",
    "list": "Show the catalogue of programs",
    "import": "Add historic programs, from your files or from their publishers",
    "export": "Write the site for a static host",
    "bots": "Serve games to bots, by text RPC",
    "mcp": "Let a language model play, by the Model Context Protocol",
    "eval": "Score an agent on a suite of games, and write a report",
    "world": "Check, solve, generate, draw and convert worlds",
    "sms": "Text a local server from a pretend phone",
}
INTERRUPTED = 130  # 128 + SIGINT, as shells report it


def main(argv: Sequence[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else list(argv)
    parser = ArgumentParser(
        prog="pyadvent",
        description="Colossal Cave Adventure on a PDP-10 FORTRAN IV interpreter.",
        epilog="`pyadvent COMMAND --help` says more.",
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(metavar="COMMAND", title="commands")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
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
    return exit_status(lambda: module.run(arguments))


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


def _module_name(command: str) -> str:
    return {"import": "importing", "list": "listing", "print": "printing"}.get(command, command)
