"""Keeps the generated code in proportion to the source.

A few things are written once and compiled many times over: a statement function at each use, a
call of a dummy for each routine that can be passed for it, an assigned GOTO for each label, a
NAMELIST at each transfer, adjustable bounds at each ENTRY. A page of them could fill the host's
memory, so they are counted before any code is made.
"""

from pyadvent.fortran import limits, tree
from pyadvent.fortran.diagnostics import Diagnostic, SourceError
from pyadvent.machine.faults import Location


class ExpansionLimit:
    def __init__(self, program: tree.CheckedProgram) -> None:
        statements = sum(len(unit.statements) for unit in program.units)
        self._most = limits.COPIES + limits.COPIES_PER_STATEMENT * statements
        self._made = 0

    def count(self, parts: int, what: str, where: Location) -> None:
        self._made += parts
        if self._made > self._most:
            raise error_at(
                where,
                f"with {what} written out, the program grows by more than {self._most:,} parts",
            )


def error_at(where: Location, message: str) -> SourceError:
    indent = len(where.text) - len(where.text.lstrip())
    return SourceError(
        [Diagnostic(where.file, where.line, indent + 1, 1, "error", message, where.text)]
    )
