"""Source forms: from a file's text to cards, each a line with its continuations.

    columns 1-5  label     6  continuation mark     7-72  text     73-80  ignored

A tab among the first six columns moves to column 7, and a digit 1-9 right after it is a
continuation mark. Lines are not padded, so a continued literal joins where typing stopped.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pyadvent.fortran import limits
from pyadvent.fortran.diagnostics import Diagnostic, Report, too_modern

_TEXT_COLUMNS = 66
_COMMENT_MARKS = "CcDd$*/!"
_MISPLACED = "columns 1-5 are for a label: start a statement in column 7, or after a tab"
# The SOS editor's words for a line number and a page mark have their low bit set, which some tape
# readers put into the fifth character. That is no longer text, and is decoded as U+FFFD.
_SEQUENCE_NUMBER = re.compile(r"[0-9]{4}[0-9\ufffd](?:\t|$)")
_PAGE_MARK = re.compile(r"^ {4}[ \ufffd]\r*\f", re.MULTILINE)
_FREE_FORM_SIGN = re.compile(r"[^'\"!]*(?:::|&\s*$)")
_NAME = "[A-Z][A-Z0-9]{0,5}"
_NO_PROSE = r"(?! [^']* \w \s+ \w ) .*"  # no two words side by side, before any literal
# Statements that start with C or D, in shapes that a comment in words is unlikely to have.
_STATEMENT_IN_COLUMN_1 = re.compile(
    rf"""  DO \s* [0-9]+ [\s,]* [A-Z][A-Z0-9]* \s* = .* , .*
         | CALL \s+ {_NAME} \s* (?: \( {_NO_PROSE} )?
         | CONTINUE
         | COMMON \s* / \w* / {_NO_PROSE}
         | (?: COMMON | DIMENSION | COMPLEX | DOUBLE \s* PRECISION ) \s+
           (?: {_NAME} \s* [(,] {_NO_PROSE} | [A-Z][A-Z0-9]{{0,2}} )
         | DATA [\s(]+ {_NAME} \s* [(,/] .* /
         | (?: CLOSE | DECODE | DEFINE \s* FILE \s* \w+ ) \s* \( (?= .* \) ) {_NO_PROSE}
         | [CD][A-Z0-9]* (?: \( [^=]* \) )? [ ]? = (?! .* \w \s+ \w ) [^=]* [\w)'.]
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Line(NamedTuple):
    number: int
    source: str
    start: int  # where `text` begins in `source`
    text: str

    @property
    def is_short(self) -> bool:
        """Whether its text ends before column 72."""
        return _last_column(self.text) < 72


class Card:
    __slots__ = ("file", "label", "label_start", "lines")

    def __init__(self, file: str, label: int | None, label_start: int, line: Line) -> None:
        self.file = file
        self.label = label
        self.label_start = label_start
        self.lines = [line]

    @property
    def text(self) -> str:
        lines = self.lines
        return lines[0].text if len(lines) == 1 else "".join([line.text for line in lines])

    def diagnose(self, severity: str, message: str, start: int, end: int) -> Diagnostic:
        """Points at a span of `text`, or as much of it as is on one line."""
        for line in self.lines:
            if start < len(line.text) or line is self.lines[-1]:
                break
            start -= len(line.text)
            end -= len(line.text)
        length = max(1, min(end, len(line.text)) - start)
        column = line.start + start + 1
        return Diagnostic(self.file, line.number, column, length, severity, message, line.source)

    def diagnose_label(self, message: str) -> Diagnostic:
        line = self.lines[0]
        field = line.source[self.label_start : self.label_start + 5].partition("\t")[0].rstrip()
        label = field.lstrip()
        column = self.label_start + len(field) - len(label) + 1
        return Diagnostic(self.file, line.number, column, len(label), "error", message, line.source)


class Unreadable(Exception):
    """Stops the front end at once, where reading on would only add false errors."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


def read_cards(file: str, text: str, report: Report) -> list[Card]:
    report.begin_file(file)
    lines = split_lines(text)
    margin = _margin(lines)
    cards: list[Card] = []
    misplaced: list[Diagnostic] = []
    _warn_of_statements_in_column_1(file, lines, margin, report)
    for number, source, field, mark, start in _fields(lines, margin):
        line = Line(number, source, start, _statement_text(source[start:]))
        digits = field.replace(" ", "")
        if digits and not (digits.isascii() and digits.isdigit()):
            misplaced.append(_in_label_field(file, line, margin, field))
            cards.append(_card_from_misplaced(file, line, margin))
        elif mark in " 0":
            cards.append(Card(file, int(digits) if digits else None, margin, line))
        elif digits or not cards:
            problem = "cannot have a label" if digits else "has no statement to continue"
            message = f"a mark in column 6 makes this a continuation line, which {problem}"
            report.add(Diagnostic(file, number, start, 1, "error", message, source))
        elif len(cards[-1].lines) < limits.STATEMENT_LINES:
            cards[-1].lines.append(line)
        else:
            message = f"a statement may have at most {limits.STATEMENT_LINES} lines"
            raise Unreadable(Diagnostic(file, number, start, 1, "error", message, source))
        if len(line.text) < len(source) - start:
            _warn_of_lost_text(file, line, report)
    if misplaced:
        _refuse_free_form(misplaced, cards)
    for error in misplaced:
        report.add(error)
    return cards


def split_lines(text: str) -> list[str]:
    """Drops what tapes and editors add: a BOM, NULs, form feeds, CRs and an end-of-file mark."""
    text = _PAGE_MARK.sub("", text.replace("\0", ""))
    text = text.replace("\f", "").replace("\ufeff", "").rstrip("\x03\x1a\r\n")
    text = text.replace("\xa0", " ")  # a web page's blank
    return text.replace("\r", "").split("\n") if "\n" in text else text.split("\r")


def has_end(text: str) -> bool:
    """Whether it has an END statement. A data file may have a number and END, but not last."""
    lines, is_end = split_lines(text), False
    for _, source, label, _, start in _fields(lines, _margin(lines)):
        statement = source[start : start + _TEXT_COLUMNS].partition("!")[0].rpartition(";")[2]
        is_end = "".join(statement.split()).upper() == "END"
        if is_end and not label.strip():
            break
    return is_end


def without_sequence_numbers(text: str) -> str:
    """For editing and comparing, where they are in the way. Each line keeps its place."""
    lines = split_lines(text)
    return "".join(f"{line[6:]}\n" for line in lines) if text.strip() and _margin(lines) else text


def unnumbered_line(text: str) -> int:
    """The first line that was added without a sequence number to a file that has them, or 0."""
    lines = [(number, line) for number, line in enumerate(split_lines(text), 1) if line.strip()]
    added = [number for number, line in lines if not _SEQUENCE_NUMBER.match(line)]
    return added[0] if added and len(lines) > 10 * len(added) else 0


def _margin(lines: list[str]) -> int:
    return 6 if all(_SEQUENCE_NUMBER.match(line) for line in lines if line.strip()) else 0


def _fields(lines: list[str], margin: int) -> Iterator[tuple[int, str, str, str, int]]:
    """For each line but comments: its number, itself, label field, mark and start of text."""
    for number, source in enumerate(lines, 1):
        line = source[margin:]
        if line[:1] in _COMMENT_MARKS:  # or the line is empty
            continue
        tab = line.find("\t", 0, 6)
        if tab < 0:
            field, mark, start = line[:5], line[5:6] or " ", 6
        elif tab + 1 < len(line) and line[tab + 1] in "123456789":
            field, mark, start = line[:tab], line[tab + 1], tab + 2
        else:
            field, mark, start = line[:tab], " ", tab + 1
        first = line[:72].lstrip()[:1]
        if first and (first != "!" or (mark == "!" and "!" not in field)):
            yield number, source, field, mark, margin + start


def _statement_text(rest: str) -> str:
    """As much as fits columns 7 to 72, with the tab stops at 9, 17 and so on."""
    if "\t" not in rest:
        return rest[:_TEXT_COLUMNS]
    text = rest[:_TEXT_COLUMNS]
    while _last_column(text) > 72:
        text = text[:-1]
    return text


def _last_column(text: str) -> int:
    return len(f"      {text}".expandtabs())


def _in_label_field(file: str, line: Line, margin: int, field: str) -> Diagnostic:
    message = _MISPLACED
    skipped = len(field) - len(field.lstrip(" 0123456789"))
    length = len(field.rstrip()) - skipped
    column = margin + skipped + 1
    if not " " <= field[skipped] <= "~":
        message, length = f"expected a label, found the character U+{ord(field[skipped]):04X}", 1
    if field[skipped] == "\ufffd":
        message = (
            "this is not ASCII or UTF-8 text: "
            "unpack an archive or a tape image, or convert a UTF-16 file, first"
        )
        raise Unreadable(Diagnostic(file, line.number, column, 1, "error", message))
    return Diagnostic(file, line.number, column, length, "error", message, line.source)


def _card_from_misplaced(file: str, line: Line, margin: int) -> Card:
    """Reads the line as it was meant, so that its one error brings no others."""
    text = line.source[margin:].lstrip(" 0123456789")
    start = len(line.source) - len(text)
    digits = line.source[margin:start].replace(" ", "")
    meant = line._replace(start=start, text=_statement_text(text))
    return Card(file, int(digits) if digits else None, margin, meant)


def _warn_of_statements_in_column_1(
    file: str, lines: list[str], margin: int, report: Report
) -> None:
    for number, source in enumerate(lines, 1):
        if source[margin : margin + 1] in "CcDd":
            text = source[margin : margin + 72].partition("!")[0].rstrip()
            if _STATEMENT_IN_COLUMN_1.fullmatch(text):
                message = (
                    f"{text[0]} in column 1 makes this line a comment: "
                    "start a statement in column 7, or after a tab"
                )
                report.add(Diagnostic(file, number, margin + 1, 1, "warning", message, source))


def _warn_of_lost_text(file: str, line: Line, report: Report) -> None:
    """A card number is meant to be dropped. The end of a long statement is not."""
    end = line.start + len(line.text)
    lost = line.source[end:].partition("!")[0].rstrip()
    if not lost or "!" in line.text:
        return
    is_card_number = len(lost) <= 8 and (
        line.text.endswith("    ") or not any(sign in lost for sign in "()=+*,'")
    )
    runs_on = len(lost) < 8 and line.text[-1:].strip() and lost[0].strip()
    if runs_on or not is_card_number:
        message = "text past column 72 is ignored: put it on a continuation line"
        report.add(
            Diagnostic(file, line.number, end + 1, len(lost), "warning", message, line.source)
        )


def _refuse_free_form(misplaced: list[Diagnostic], cards: list[Card]) -> None:
    if 3 * len(misplaced) > len(cards) + 2 or any(
        _FREE_FORM_SIGN.match(card.lines[0].source) for card in cards
    ):
        advice = "start each statement in column 7, or after a tab"
        message = too_modern("free-form source", "Fortran 90", advice)
        is_text = misplaced[0].message == _MISPLACED
        raise Unreadable(misplaced[0]._replace(message=message) if is_text else misplaced[0])
