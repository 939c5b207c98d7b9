"""A file's statements, each with its keyword, and with INCLUDEs replaced by what they name."""

from collections.abc import Iterator, Mapping

from pyadvent.fortran import keywords, limits
from pyadvent.fortran.cards import Unreadable, read_cards
from pyadvent.fortran.diagnostics import Diagnostic, Mistake, Report
from pyadvent.fortran.source import Source
from pyadvent.fortran.tokens import Tokens, split_statements
from pyadvent.machine.disk import plain_name
from pyadvent.rules import Rules

Classified = tuple[str, Tokens]


def include_names(literal: str) -> tuple[str, str]:
    """The names, in capitals, that an INCLUDE may mean."""
    name = plain_name(literal.upper().strip().removesuffix("/NOLIST").removesuffix("/LIST"))
    return name, f"{name}.FOR"


class Files:
    def __init__(self, includes: Mapping[str, str], report: Report, rules: Rules) -> None:
        self.rules = rules
        self.includes = includes
        self.report = report
        self._allowance = limits.SOURCE_CHARACTERS
        self._open: list[str] = []
        self._names: dict[str, str] = {}  # of the includes, by their capitals
        self._included: dict[str, tuple[int, list[Classified]]] = {}  # name: length, statements

    def read(self, source: Source) -> Iterator[Classified]:
        self._spend(source.name, len(source.text))
        return self._expanded(source.name, self._classified(source))

    def _spend(self, file: str, characters: int) -> None:
        self._allowance -= characters
        if self._allowance < 0:
            most = limits.SOURCE_CHARACTERS
            message = f"a program may have at most {most:,} characters of source, INCLUDEs counted"
            raise Unreadable(Diagnostic(file, 0, 0, 0, "error", message))

    def _classified(self, source: Source) -> list[Classified]:
        statements: list[Classified] = []
        for card in read_cards(source.name, source.text, self.report):
            for tokens in split_statements(card, self.report, self.rules):
                try:
                    if tokens.text:
                        previous = statements[-1][0] if statements else "END"
                        statements.append((keywords.classify(tokens, 0, previous), tokens))
                    elif tokens.label is not None:
                        statements.append(("CONTINUE", tokens))
                except Mistake as mistake:
                    self.report.add(tokens.diagnose(mistake.message, mistake.span))
                    statements.append((keywords.FAULTY, tokens))
        return statements

    def _expanded(self, file: str, statements: list[Classified]) -> Iterator[Classified]:
        self._open.append(file)
        for keyword, tokens in statements:
            if keyword != "INCLUDE":
                yield keyword, tokens
                continue
            try:
                name = self._name(tokens)
            except Mistake as mistake:
                # Without the file's declarations, every later error would be a false one.
                raise Unreadable(tokens.diagnose(mistake.message, mistake.span)) from None
            yield from self._expanded(name, self._include(name))
        self._open.pop()

    def _name(self, tokens: Tokens) -> str:
        """include = "INCLUDE" literal, which is a file's specification and perhaps /NOLIST"""
        span = (tokens.start, tokens.end)
        wanted = include_names(tokens.literal("a file's name in quotes"))
        tokens.finish()
        self._names = self._names or {name.upper(): name for name in self.includes}
        name = self._names.get(wanted[0]) or self._names.get(wanted[1])
        if name is None:
            raise Mistake(f"there is no file {wanted[0]} to include", span)
        if name in self._open:
            raise Mistake(f"{name} includes itself", span)
        if len(self._open) > limits.INCLUDE_DEPTH:
            raise Mistake(f"INCLUDEs may nest at most {limits.INCLUDE_DEPTH} deep", span)
        return name

    def _include(self, name: str) -> list[Classified]:
        """A file is read once, however many units include it. After that only its statements
        count toward the limit, without their blanks and comments."""
        if name in self._included:
            self._spend(name, self._included[name][0])
        else:
            text = self.includes[name]
            self._spend(name, len(text))
            statements = self._classified(Source(name, text))
            length = sum(len(tokens.text) + 2 for _, tokens in statements)
            self._included[name] = length, statements
        return [(keyword, tokens.copy()) for keyword, tokens in self._included[name][1]]
