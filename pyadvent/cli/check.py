"""`pyadvent check`"""

import argparse
import re
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence

from pyadvent.cli.options import add_dialect_option
from pyadvent.cli.terminal import show
from pyadvent.compiler.compilation import Compilation
from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.check import NO_MAIN, read
from pyadvent.fortran.choice import Choice, choose
from pyadvent.fortran.diagnostics import Diagnostic, Report, SourceError, feature_of_77
from pyadvent.fortran.expressions import plural
from pyadvent.programs.program import Program
from pyadvent.rules import of_dialect

MAX_DIAGNOSTICS = 5000  # more than a run reports, since they are summed up
_PLACES_SHOWN = 8
# What differs between two messages of one cause: what was found, a place, names and numbers.
_PARTICULARS = re.compile(r", found .*|\S+:\d+|\b[A-Z][A-Z0-9_$]*(?:\(\S*\))?(?![a-z])|\d[\d,]*")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a program's or a library's files")
    add_dialect_option(parser)
    parser.epilog = (
        "The status is 0 if the files compile, even with warnings, and 1 if they do not."
    )


def run(arguments: argparse.Namespace) -> int:
    program = Program.from_paths(arguments.files)
    if program.is_world:
        raise Error(f"{arguments.files[0]} is a world: use `pyadvent world check`.")
    sources, includes = program.sources, program.includes
    if arguments.dialect:
        choice = Choice(of_dialect(arguments.dialect))
    else:
        choice = choose(sources, includes, needs_main=False)
    report = Report(MAX_DIAGNOSTICS)
    try:
        checked = read(sources, includes, choice.rules, report, needs_main=False)
        Compilation(checked).image()
        diagnostics, verdict = checked.diagnostics, f"It compiles, as {_contents(checked)}"
    except SourceError as error:
        diagnostics, verdict = error.diagnostics, "It does not compile"

    lines = list(_by_cause(diagnostics))
    lines += [""] if lines else []
    lines.append(f"Dialect: {choice.rules.dialect}{choice.reason and f', since {choice.reason}'}.")
    if report.undefined:
        missing = f"Missing routines: {', '.join(sorted(report.undefined))}."
        lines.append(textwrap.fill(missing, 80, subsequent_indent="  "))
    counts = Counter(each.severity for each in diagnostics)
    found = " and ".join(plural(counts[severity], severity) for severity in sorted(counts))
    lines.append(f"{verdict}{found and f', with {found}'}.")
    show("\n".join(lines) + "\n")
    return 1 if counts["error"] else 0


def _contents(program: tree.CheckedProgram) -> str:
    routines = plural(
        sum(unit.kind in ("SUBROUTINE", "FUNCTION") for unit in program.units), "routine"
    )
    if program.main.entries[0].location.file == NO_MAIN.name:
        return f"a library of {routines}"
    return f"a main program and {routines}" if len(program.units) > 1 else "a main program"


def _by_cause(diagnostics: Sequence[Diagnostic]) -> Iterator[str]:
    """The first of each kind in full, and the places of the rest. Errors come last, to be seen."""
    causes: dict[tuple[str, str], list[Diagnostic]] = {}
    for each in sorted(diagnostics, key=lambda each: each.severity == "error"):
        cause = "" if feature_of_77(each.message) else _PARTICULARS.sub("", each.message)
        causes.setdefault((each.severity, cause), []).append(each)
    for first, *others in causes.values():
        yield str(first)
        if others:
            yield f"      and {len(others):,} more like it, at {_places(others)}"


def _places(diagnostics: Sequence[Diagnostic]) -> str:
    places = list(dict.fromkeys((each.file, each.line) for each in diagnostics))
    shown, last_file = [], None
    for file, line in places[:_PLACES_SHOWN]:
        shown.append(str(line) if file == last_file else f"{file}:{line}")
        last_file = file
    return ", ".join(shown) + (", ..." if len(places) > _PLACES_SHOWN else "")
