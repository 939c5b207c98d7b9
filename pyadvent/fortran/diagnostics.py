"""Errors and warnings about source text, and how they are drawn."""

from collections.abc import Iterable
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import limits

_NEEDS_77 = " needs the dialect f77 (FORTRAN 77)"
_WIDEST_EXCERPT = 160


def printable(text: str) -> str:
    """The text with nothing in it that could drive a terminal."""
    if text.replace("\t", " ").isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\t" else "?" for c in text)


def too_modern(what: str, standard: str, advice: str = "") -> str:
    """The message for a feature of a FORTRAN that is later than any of the dialects."""
    message = f"{what} is {standard}, but pyadvent runs FORTRAN IV and FORTRAN 77"
    return f"{message}: {advice}" if advice else message


def needs_77(what: str) -> str:
    """The message for a feature that only FORTRAN 77 has. An error with it chooses that dialect."""
    return what + _NEEDS_77


def feature_of_77(message: str) -> str | None:
    """What `needs_77` was given, if it made this message."""
    return message.removesuffix(_NEEDS_77) if message.endswith(_NEEDS_77) else None


class Diagnostic(NamedTuple):
    """Lines and columns count from 1, and a tab is one column. Line 0 means the whole file."""

    file: str
    line: int
    column: int
    length: int
    severity: str  # "error" or "warning"
    message: str
    source: str = ""  # the line, as written

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}:{self.column}" if self.line else self.file
        heading = printable(f"{place}: {self.severity}: {self.message}")
        if not self.source:
            return heading
        skipped = max(0, self.column - _WIDEST_EXCERPT + 20)
        source = printable(self.source[skipped : skipped + _WIDEST_EXCERPT])
        start = self.column - 1 - skipped
        left = len(source[:start].expandtabs())
        right = len(source[: start + self.length].expandtabs())
        caret = " " * left + "^" + "~" * (right - left - 1)
        return f"{heading}\n{self.line:5} | {source.expandtabs().rstrip()}\n      | {caret}"


class SourceError(Error):
    """The source has errors. `diagnostics` has them all, and the warnings, in source order."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


class Mistake(Exception):
    """Abandons one statement, and never leaves this package.

    The span is in the statement's squeezed text, or is the text of an expression that has just
    been read. Without one, the last name read is at fault.
    """

    def __init__(self, message: str, span: tuple[int, int] | str | None = None) -> None:
        self.message = message
        self.span = span


class Report:
    """Gathers the diagnostics of every stage, so that one run shows them all."""

    def __init__(self, limit: int = limits.DIAGNOSTICS) -> None:
        self.limit = limit
        self.files: dict[str, int] = {}
        self.undefined: set[str] = set()  # routines that are called, and defined nowhere
        # Ordered sets: a file that many units include would otherwise repeat itself.
        self.errors: dict[Diagnostic, None] = {}
        self.warnings: dict[Diagnostic, None] = {}

    def begin_file(self, name: str) -> None:
        self.files.setdefault(name, len(self.files))

    def add(self, diagnostic: Diagnostic) -> None:
        if diagnostic.severity == "warning":
            if len(self.warnings) < self.limit:
                self.warnings[diagnostic] = None
            return
        self.errors[diagnostic] = None
        if len(self.errors) == self.limit:
            message = f"stopped after {self.limit:,} errors"
            last = Diagnostic(diagnostic.file, 0, 0, 0, "error", message)
            raise SourceError([*self.in_order(), last])

    def in_order(self) -> list[Diagnostic]:
        return sorted(
            self.errors | self.warnings, key=lambda d: (self.files.get(d.file, 0), d.line, d.column)
        )

    def raise_errors(self) -> None:
        if self.errors:
            raise SourceError(self.in_order())
