"""What comes before a program's first line: its owner's notice, and its set-up program."""

import sys

from pyadvent.cli.terminal import warn
from pyadvent.programs.program import Program


def prepare(program: Program) -> Program:
    """Progress counts up on a terminal, and is one line anywhere else. Ctrl-C keeps nothing."""
    if program.manifest.notice:
        warn(f"{program.title}. {program.manifest.notice}")
    shown = ""
    try:
        for fraction in program.setting_up():
            share = f": {fraction:.0%}" if sys.stderr.isatty() else "."
            if (line := f"Setting up {program.name}, which is done once{share}") != shown:
                print("\r" * bool(shown) + line, end="", file=sys.stderr, flush=True)
                shown = line
    finally:
        if shown:
            print(file=sys.stderr)
    return program
