"""The front end's one door: from source files to a checked program.

    cards -> tokens -> keywords -> declarations -> statements -> storage -> data

A unit is read twice. The first pass takes its declarations and labels. The second, which starts
when all routines are known, parses actions straight into the typed tree. A mistake abandons only
its own statement, so one run reports every error.
"""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType

from pyadvent.fortran import keywords, limits
from pyadvent.fortran.cards import Unreadable, read_cards
from pyadvent.fortran.data import Loader
from pyadvent.fortran.diagnostics import Diagnostic, Mistake, Report, SourceError
from pyadvent.fortran.source import Source
from pyadvent.fortran.storage import lay_out
from pyadvent.fortran.symbols import Globals
from pyadvent.fortran.tokens import Tokens, split_statements
from pyadvent.fortran.tree import CheckedProgram
from pyadvent.fortran.units import FAULTY, UnitReader

__all__ = ["Diagnostic", "Source", "SourceError", "check"]


def check(
    sources: Sequence[Source], includes: Mapping[str, str] = MappingProxyType({})
) -> CheckedProgram:
    """Raises SourceError. `includes` has the text of the files that INCLUDE may name."""
    report = Report()
    shared = Globals(report)
    files = _Files(includes, report)
    try:
        readers = [unit for source in sources for unit in _units(files.read(source), shared)]
    except Unreadable as unreadable:
        raise SourceError([unreadable.diagnostic]) from None
    _check_unit_names(readers, sources, report)
    count = 0
    for reader in readers:
        reader.read_body(count)
        count += len(reader.statements)
    report.raise_errors()  # a faulty declaration would only mislead the next stages

    private, size = lay_out([reader.scope for reader in readers], report)
    report.raise_errors()
    loader = Loader([0] * size, report)
    for reader in readers:
        for data in reader.data:
            loader.load(data)
    report.raise_errors()

    units = [reader.unit() for reader in readers]
    main = next(unit for unit in units if unit.kind == "PROGRAM")
    warnings = [str(warning) for warning in report.in_order()]
    return CheckedProgram(units, main, shared.formats, loader.memory, private, warnings)


class _Files:
    """Gives each file's statements with their keywords, and those of the files that it includes."""

    def __init__(self, includes: Mapping[str, str], report: Report) -> None:
        self.includes = includes
        self.report = report
        self._allowance = limits.SOURCE_CHARACTERS
        self._open: list[str] = []

    def read(self, source: Source) -> Iterator[tuple[str, Tokens]]:
        self._allowance -= len(source.text)
        if self._allowance < 0:
            message = (
                f"a program may have at most {limits.SOURCE_CHARACTERS:,} characters of source"
            )
            raise Unreadable(Diagnostic(source.name, 0, 0, 0, "error", message))
        self._open.append(source.name)
        for card in read_cards(source.name, source.text, self.report):
            for tokens in split_statements(card):
                try:
                    if not tokens.text:
                        if tokens.label is not None:
                            yield "CONTINUE", tokens
                    elif (keyword := keywords.classify(tokens)) == "INCLUDE":
                        yield from self.read(self._included(tokens))
                    else:
                        yield keyword, tokens
                except Mistake as mistake:
                    self.report.add(tokens.diagnose(mistake.message, mistake.span))
                    yield FAULTY, tokens
        self._open.pop()

    def _included(self, tokens: Tokens) -> Source:
        """include = "INCLUDE" literal, which is NAME[.EXT][/NOLIST]"""
        span = (tokens.start, tokens.end)
        wanted = tokens.literal("a file's name in quotes").upper().strip()
        tokens.finish()
        wanted = wanted.removesuffix("/NOLIST").removesuffix("/LIST")
        names = {name.upper(): name for name in self.includes}
        name = names.get(wanted) or names.get(f"{wanted}.FOR")
        if name is None:
            raise Mistake(f"there is no file {wanted} to include", span)
        if name in self._open:
            raise Mistake(f"{name} includes itself", span)
        if len(self._open) > limits.INCLUDE_DEPTH:
            raise Mistake(f"INCLUDEs may nest at most {limits.INCLUDE_DEPTH} deep", span)
        return Source(name, self.includes[name])


def _units(statements: Iterator[tuple[str, Tokens]], shared: Globals) -> Iterator[UnitReader]:
    """Parts one file into units, and makes the first pass over each."""
    report = shared.report
    unit = None
    for keyword, tokens in statements:
        if unit and keyword in keywords.HEADINGS:
            message = f"expected the END of {unit.title} before another unit begins"
            report.add(tokens.diagnose(message, (0, len(tokens.text))))
            unit = None
        if unit is None:
            unit = UnitReader(keyword, tokens, shared)
            yield unit
        unit.declare(keyword, tokens)
        if keyword == "END":
            unit = None
    if unit:
        end = len(tokens.text)
        report.add(tokens.diagnose(f"expected the END of {unit.title} after this", (end, end)))


def _check_unit_names(readers: list[UnitReader], sources: Sequence[Source], report: Report) -> None:
    mains = [reader for reader in readers if reader.kind == "PROGRAM"]
    if not mains:
        message = "there is no main program" if readers else "there are no FORTRAN statements"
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
