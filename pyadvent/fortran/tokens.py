"""From a card to its statements, and from a statement to tokens.

Blanks mean nothing in FORTRAN, so a statement is first *squeezed*: blanks and comments go, letters
become capitals, and `2HAB` becomes `'AB'`. Nor are keywords reserved or set apart: `GOTO10` begins
with one and `GOTO10=1` does not. So tokens are cut on demand, and the parser may take a keyword or
a label off the front of what would otherwise be a name.
"""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

from pyadvent.fortran.cards import Card
from pyadvent.fortran.diagnostics import Diagnostic, Mistake, Report, needs_77, too_modern
from pyadvent.rules import DEFAULT, Rules

NAME_LENGTH = 6
Span = tuple[int, int]
_Item = TypeVar("_Item")

_TOKENS = r"""
          [A-Z][A-Z0-9%s]*
        | (?: [0-9]+ \.(?![A-Z]+\.) [0-9]* | \.?[0-9]+ ) (?: [ED][+-]?[0-9]+ )?   # 1.EQ.2 has a 1
        | \.[A-Z]+\.
        | (?:'[^']*')+
        | "-?[0-9]+
        | \*\* | [=<>]=
        | .?
"""
_MATCH = re.compile(_TOKENS % "", re.VERBOSE | re.DOTALL).match
_NOT_PLAIN = re.compile(r"['!;]|[0-9][ \t]*[Hh]|[^\t -~]")
_HOLLERITH_COUNT = re.compile(r"([0-9][0-9 \t]{0,8})[Hh]")
_SUBSTRING = re.compile(r"[A-Z0-9(]:")
_DIGITS = re.compile(r"[0-9]*")
_PUNCTUATION = re.compile(r"'[^']*'|[=<>]=|[(),=:]")
_BEFORE_LENGTH = ("INTEGER*", "REAL*", "LOGICAL*", "COMPLEX*", "CHARACTER*")


@cache
def _long_token() -> re.Pattern[str]:
    return re.compile(_TOKENS % "_$", re.VERBOSE | re.DOTALL)


class Tokens:
    """A cursor over one statement. `token` is `text[start:end]`, and is empty at the end."""

    __slots__ = (
        "_match",
        "card",
        "end",
        "label",
        "name_span",
        "origins",
        "rules",
        "start",
        "text",
        "token",
        "written",
    )

    def __init__(
        self,
        card: Card,
        label: int | None,
        written: str,
        text: str,
        origins: list[int] | None,
        rules: Rules,
    ) -> None:
        self.rules = rules
        self._match = _long_token().match if rules.has_long_names else _MATCH
        self.card = card
        self.label = label
        self.written = written  # the card's text, with blanks for its comments
        self.text = text
        self.origins = origins  # where each character stood in the card; None if only blanks went
        self.name_span = (0, len(text))
        self.token = ""
        self.start = self.end = 0

    def copy(self) -> "Tokens":
        other = Tokens(self.card, self.label, self.written, self.text, self.origins, self.rules)
        other.token, other.start, other.end = self.token, self.start, self.end
        return other

    def seek(self, offset: int) -> None:
        self.end = offset
        self.advance()

    def advance(self) -> str:
        """Steps to the next token, and returns the one that it leaves."""
        left = self.token
        self.start = start = self.end
        match = self._match(self.text, start)
        assert match
        self.token = match[0]
        self.end = match.end()
        return left

    def accept(self, token: str) -> bool:
        if self.token != token:
            return False
        self.advance()
        return True

    def expect(self, token: str, description: str = "") -> None:
        if self.token != token:
            raise self.expected(description or f"'{token}'")
        self.advance()

    def accept_keyword(self, word: str) -> bool:
        if not self.text.startswith(word, self.start):
            return False
        self.seek(self.start + len(word))
        return True

    def finish(self) -> None:
        if self.token:
            raise self.expected("the end of the statement")

    @property
    def at_name(self) -> bool:
        return "A" <= self.token < "["

    @property
    def at_digit(self) -> bool:
        return "0" <= self.token < ":"

    @property
    def at_literal(self) -> bool:
        return len(self.token) > 1 and self.token[0] == "'"

    @property
    def at_quote(self) -> bool:
        """Whether the token was written with quotes, and not with a count and an H."""
        return self.token[:1] == "'" and self.written[self._origins()[self.start]] == "'"

    @property
    def next_character(self) -> str:
        """The one after the current token, or "" at the end."""
        return self.text[self.end : self.end + 1]

    def name(self, description: str = "a name") -> str:
        if not "A" <= self.token < "[":
            raise self.expected(description)
        self.name_span = (self.start, self.end)
        written = self.advance()
        return written if self.rules.has_long_names else written[:NAME_LENGTH]

    def peek(self) -> str:
        """The token, cut as a name would be."""
        return self.token if self.rules.has_long_names else self.token[:NAME_LENGTH]

    def digits(self, description: str) -> str:
        """Digits alone, so that `DO10E1=1,2` has no real number in it."""
        match = _DIGITS.match(self.text, self.start)
        if not match or not match[0]:
            raise self.expected(description)
        self.seek(match.end())
        return match[0]

    def literal(self, description: str = "a literal in quotes") -> str:
        if not self.at_literal:
            raise self.expected(description)
        if not self.token.isascii():
            offset = self.start + next(n for n, c in enumerate(self.token) if not c.isascii())
            message = f"the PDP-10's 7-bit characters do not include {_describe(self.text[offset])}"
            raise Mistake(message, (offset, offset + 1))
        return self.advance()[1:-1].replace("''", "'")

    def separated(self, item: Callable[[], _Item]) -> list[_Item]:
        """item { "," item }"""
        items = [item()]
        while self.token == ",":
            self.advance()
            items.append(item())
        return items

    def parenthesised(self, item: Callable[[], _Item]) -> list[_Item]:
        """ "(" item { "," item } ")" """
        self.expect("(")
        items = self.separated(item)
        self.expect(")", "',' or ')'")
        return items

    def look_ahead(self, offset: int) -> tuple[str, int]:
        """Scans to the ")" that closes the group round `offset`, or to the end of the statement.

        Returns the commas, colons and equals signs outside inner groups, and the offset reached.
        """
        marks = ""
        depth = 0
        for match in _PUNCTUATION.finditer(self.text, offset):
            mark = match[0]
            if mark == "(":
                depth += 1
            elif mark == ")":
                depth -= 1
                if depth < 0:
                    return marks, match.end()
            elif depth == 0 and mark in (",", "=", ":"):
                marks += mark
        return marks, len(self.text)

    def since(self, start: int) -> Span:
        return start, self.start

    @property
    def in_long_name(self) -> bool:
        """Whether the token is a `_` or a `$` that goes on from a name."""
        return (
            self.token in ("_", "$") and self.text[: self.start].rstrip("0123456789")[-1:].isalpha()
        )

    def expected(self, description: str) -> Mistake:
        span = (self.start, self.end)
        if self.token == "'":
            problem = "does not have the length that it gives"
            if self.at_quote:
                problem = "has no closing quote"
            return Mistake(f"this literal {problem}", (self.start, len(self.text)))
        if self.token == '"':
            advice = 'put text in single quotes; " begins an octal number'
            return Mistake(too_modern("text in double quotes", "Fortran 90", advice), span)
        if self.token == "&" and self.end == len(self.text):
            advice = "mark the next line in column 6"
            return Mistake(too_modern("continuing with &", "Fortran 90", advice), span)
        if (colons := self.text.partition("'")[0].find("::")) >= 0:
            return Mistake(too_modern("'::'", "Fortran 90"), (colons, colons + 2))
        if self.token == ":" and _SUBSTRING.match(self.text, max(0, self.start - 1)):
            if not self.rules.accepts_fortran_77:
                return Mistake(needs_77("a substring"), span)
            return Mistake(
                f"expected {description}, found ':': only CHARACTER has substrings", span
            )
        if self.in_long_name and not self.rules.has_long_names:
            return Mistake(needs_77(f"'{self.token}' in a name"), span)
        found = _describe(self.token) if self.token else "the end of the statement"
        return Mistake(f"expected {description}, found {found}", span)

    def as_written(self, start: int) -> tuple[str, int]:
        """The statement from `start` on, blanks and all, and its offset in the card's text."""
        origins = self._origins()
        return self.written[origins[start] : origins[-1] + 1], origins[start]

    def diagnose(
        self, message: str, span: Span | str | None, severity: str = "error"
    ) -> Diagnostic:
        if isinstance(span, str):
            pattern = rf"(?<![\w$]){re.escape(span)}(?![\w$])"
            found = [match.span() for match in re.finditer(pattern, self.text[: self.start])]
            start = self.text.rfind(span, 0, self.start)
            span = found[-1] if found else (start, start + len(span)) if start >= 0 else None
        start, end = span or self.name_span
        origins = self._origins()
        if start < len(origins):
            first, last = origins[start], origins[max(start, min(end, len(origins)) - 1)]
        else:
            first = last = origins[-1] + 1 if origins else 0
        return self.card.diagnose(severity, message, first, last + 1)

    def _origins(self) -> list[int]:
        if self.origins is None:
            self.origins = [n for n, c in enumerate(self.written) if c not in " \t"]
        return self.origins


def _describe(token: str) -> str:
    if len(token) == 1 and not " " <= token <= "~":
        code = f"U+{ord(token):04X}"
        return f"'{token}' ({code})" if token.isprintable() else f"the character {code}"
    shown = token if len(token) <= 24 else token[:20] + "..."
    return shown if token[0] == "'" else f"'{shown}'"


def split_statements(card: Card, report: Report, rules: Rules = DEFAULT) -> list[Tokens]:
    """The card's statements, squeezed. There are several only where `;` separates them."""
    text = card.text
    if not _NOT_PLAIN.search(text):
        squeezed = text.replace(" ", "").replace("\t", "").upper()
        return [Tokens(card, card.label, text, squeezed, None, rules)]
    statements: list[Tokens] = []
    offset = 0
    while offset <= len(text):
        squeezer = _Squeezer(card, text, report)
        offset = squeezer.squeeze(offset) + 1
        label = None if statements else card.label
        statements.append(
            Tokens(card, label, squeezer.text, squeezer.squeezed, squeezer.origins, rules)
        )
    return statements


class _Squeezer:
    """Squeezes character by character, for a card that may have literals or comments."""

    def __init__(self, card: Card, text: str, report: Report) -> None:
        self.card = card
        self.report = report
        self.text = text
        self.squeezed = ""
        self.origins: list[int] = []

    def squeeze(self, offset: int) -> int:
        """Takes one statement, and returns the offset of its `;` or of the card's end."""
        text = self.text
        while offset < len(text) and (character := text[offset]) != ";":
            if character in " \t":
                offset += 1
            elif character == "!":
                offset = self._comment(offset)
            elif character == "'" and not self._marks_record():
                offset = self._quoted(offset)
            elif "0" <= character <= "9" and (count := self._hollerith_count(offset)):
                offset = self._hollerith(count)
            else:
                if "a" <= character <= "z":
                    character = character.upper()
                self.squeezed += "#" if character == "'" else character
                self.origins.append(offset)
                offset += 1
        return offset

    def _comment(self, offset: int) -> int:
        end = 0
        for line in self.card.lines:
            end += len(line.text)
            if end > offset:
                break
        self.text = self.text[:offset] + " " * (end - offset) + self.text[end:]
        return end

    def _marks_record(self) -> bool:
        """Whether a quote here is the one in `READ(1'K)`."""
        before = self.squeezed
        if not (before[-1:].isalnum() or before.endswith(")")) or before.startswith("FORMAT("):
            return False
        is_open = before.count("(") > before.count(")")
        return is_open and ("READ(" in before or "WRITE(" in before or "FIND(" in before)

    def _quoted(self, start: int) -> int:
        end = self.text.find("'", start + 1) + 1 or len(self.text)
        if self.squeezed.endswith("'") and self.text[start - 1] != "'":
            self.squeezed += " "  # two literals, not one with a doubled quote
            self.origins.append(start)
        self.squeezed += self.text[start:end]
        self.origins += range(start, end)
        return end

    def _hollerith_count(self, offset: int) -> re.Match[str] | None:
        """`2H` begins a literal only where an operand may: not in `DO 2 H=1,5` or `REAL*8 H`."""
        count = _HOLLERITH_COUNT.match(self.text, offset)
        before = self.squeezed
        if not count or not before or before in _BEFORE_LENGTH:
            return None
        if before[-1] in "(,=/*.+-<>#" or before.endswith(("PAUSE", "STOP")):
            return count
        return count if before.startswith("FORMAT(") else None

    def _hollerith(self, count: re.Match[str]) -> int:
        length = int("".join(count[1].split()))
        start = count.end()
        end = min(start + length, len(self.text))
        content = self.text[start:end]
        self._warn_if_continued_early(count, start + length)
        # An editor may have trimmed blanks that the count includes, but not a whole line of them.
        closed = 0 < length <= len(content) + 66
        literal = "'" + content.replace("'", "''").ljust(length) + "'" if closed else "'"
        self.squeezed += literal
        self.origins += [count.start()] + [end - 1] * (len(literal) - 1)
        return end

    def _warn_if_continued_early(self, count: re.Match[str], end: int) -> None:
        """A count that was made for cards includes the blanks that an editor has since trimmed."""
        line_end = 0
        for line in self.card.lines[:-1]:
            line_end += len(line.text)
            if count.end() <= line_end < end and line.is_short:
                message = (
                    f"line {line.number} ends before column 72, so this literal takes more of the "
                    "next line than it would on a card: put back the blanks, or use quotes"
                )
                self.report.add(self.card.diagnose("warning", message, *count.span()))
                return
