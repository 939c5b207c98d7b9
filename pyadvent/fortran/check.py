"""The front end's entry point: from source files to a checked program.

    cards -> tokens -> keywords -> files -> declarations -> statements -> storage -> data

A unit is read twice. The first pass takes its declarations and labels. The second, which starts
when all routines are known, parses actions straight into the typed tree. A mistake abandons only
its own statement, so one run reports every error.
"""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from pyadvent.fortran import keywords
from pyadvent.fortran.cards import Unreadable, has_end, unnumbered_line
from pyadvent.fortran.data import Loader
from pyadvent.fortran.diagnostics import Diagnostic, Report, SourceError
from pyadvent.fortran.files import Files
from pyadvent.fortran.source import FORTRAN_SUFFIXES, Source
from pyadvent.fortran.storage import lay_out
from pyadvent.fortran.symbols import Globals
from pyadvent.fortran.tokens import Tokens
from pyadvent.fortran.tree import CheckedProgram
from pyadvent.fortran.units import UnitReader
from pyadvent.machine.words import MEMORY_WORDS
from pyadvent.rules import DEFAULT, Rules

__all__ = ["Diagnostic", "Source", "SourceError", "check", "keep", "read"]

NO_MAIN = Source("", "\tEND\n")
_NOT_FORTRAN = (
    "this does not look like FORTRAN, since it has no END statement. If it is data, leave it out: "
    "a program finds the files beside it. If it is a world, give it a name that ends in .world"
)
_UNNUMBERED = "this line needs a sequence number, as the others have: five digits and a tab"
_KEPT: dict[tuple[tuple[Source, ...], Rules], tuple[Mapping[str, str], CheckedProgram]] = {}


def check(
    sources: Sequence[Source],
    includes: Mapping[str, str] = MappingProxyType({}),
    rules: Rules = DEFAULT,
) -> CheckedProgram:
    """Raises SourceError. `includes` has the text of the files that INCLUDE may name."""
    kept = _KEPT.pop((tuple(sources), rules), None)
    return kept[1] if kept and kept[0] is includes else read(sources, includes, rules, Report())


def keep(sources: Sequence[Source], includes: Mapping[str, str], program: CheckedProgram) -> None:
    """Lets the next `check` of these have this program, so that they are not read twice."""
    _KEPT.clear()
    _KEPT[tuple(sources), program.rules] = includes, program


def read(
    sources: Sequence[Source],
    includes: Mapping[str, str],
    rules: Rules,
    report: Report,
    needs_main: bool = True,
) -> CheckedProgram:
    """Unless it `needs_main`, a library is given an empty main program, which is its last unit."""
    try:
        return _read(sources, includes, rules, report, needs_main)
    except SourceError as error:
        # A fault of a whole file gets one message, not one for each line.
        faulty = {each.file for each in error.diagnostics if each.source}
        for name, text in (source for source in sources if source.name in faulty):
            if line := unnumbered_line(text):
                raise SourceError([Diagnostic(name, line, 1, 1, "error", _UNNUMBERED)]) from None
            if not name.lower().endswith(FORTRAN_SUFFIXES) and not has_end(text):
                raise SourceError([Diagnostic(name, 0, 0, 0, "error", _NOT_FORTRAN)]) from None
        raise


def _read(
    sources: Sequence[Source],
    includes: Mapping[str, str],
    rules: Rules,
    report: Report,
    needs_main: bool,
) -> CheckedProgram:
    shared = Globals(report, rules)
    files = Files(includes, report, rules)
    try:
        readers = [unit for source in sources for unit in _units(files.read(source), shared)]
        if not needs_main and readers and all(unit.kind != "PROGRAM" for unit in readers):
            readers += _units(files.read(NO_MAIN), shared)
    except Unreadable as unreadable:
        raise SourceError([unreadable.diagnostic]) from None
    _check_unit_names(readers, sources, report)
    count = 0
    for reader in readers:
        reader.read_body(count)
        count += len(reader.statements)
    private, size = lay_out([reader.scope for reader in readers], report)
    if size > MEMORY_WORDS:
        report.raise_errors()
    loader = Loader([0] * size, report, rules)
    for reader in readers:
        for data in reader.data if reader.declared_well else ():
            loader.load(data)
    report.raise_errors()

    units = [reader.unit() for reader in readers]
    main = next(unit for unit in units if unit.kind == "PROGRAM")
    diagnostics = report.in_order()
    return CheckedProgram(
        units, main, shared.formats, loader.memory, private, diagnostics, rules, loader.typeless
    )


def _units(statements: Iterator[tuple[str, Tokens]], shared: Globals) -> Iterator[UnitReader]:
    """Splits one file into units, and makes the first pass over each."""
    report = shared.report
    reader = UnitReader
    if shared.rules.accepts_fortran_77:
        from pyadvent.fortran.f77.units import UnitReader77

        reader = UnitReader77
    unit = None
    for keyword, tokens in statements:
        if unit and keyword in keywords.HEADINGS:
            message = f"expected the END of {unit.title} before another unit begins"
            report.add(tokens.diagnose(message, (0, len(tokens.text))))
            unit = None
        if unit is None:
            unit = reader(keyword, tokens, shared)
            yield unit
        unit.declare(keyword, tokens)
        if keyword == "END":
            unit = None
    if unit:
        end = len(tokens.text)
        report.add(tokens.diagnose(f"expected the END of {unit.title} after this", (end, end)))


def _check_unit_names(readers: list[UnitReader], sources: Sequence[Source], report: Report) -> None:
    programs = [reader for reader in readers if reader.kind == "PROGRAM"]
    mains = [reader for reader in programs if reader.begins_well]
    if not programs:
        message = "there is no main program: give the file that has it too"
        if not readers:
            message = "there are no FORTRAN statements"
        report.add(Diagnostic(sources[0].name if sources else "", 0, 0, 0, "error", message))
    for extra in mains[1:]:
        message = f"this begins a second main program; the first is at {mains[0].mention.where}"
        report.add(extra.mention.diagnose(message))
    # Later stages know a unit by its name, and these two kinds are never called by theirs.
    taken = {reader.name for reader in readers if reader.kind in ("SUBROUTINE", "FUNCTION")}
    for number, reader in enumerate(readers, 1):
        if reader.kind in ("PROGRAM", "BLOCK DATA"):
            if reader.name in taken:
                reader.name = f"{reader.name.rstrip('.')}.{number}"
            taken.add(reader.name)
