"""A world file's shape: entries, each a keyword and its text, with more lines indented below.

room A: Front porch            an entry
  text: Paint is peeling       an entry under it
    from the rail.             more of that one's text
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from pyadvent.english.words import nearest
from pyadvent.fortran.diagnostics import Diagnostic, Report
from pyadvent.machine.keyboard import plain
from pyadvent.worlds.model import MAX_NAME

MAX_CHARACTERS = 400_000
MAX_LINES = 12_000
MAX_VALUE = 1_000  # characters of a line that is not prose

_BLANKS = str.maketrans("\xa0\u202f", "  ", "\f")  # text from a web page has no-break spaces
_KEYWORD = re.compile(r"(>|[^\s:]*)\s*(:?)\s*")
_WORD = re.compile(r"[A-Za-z]{3}|:")
_PHRASE = re.compile(r"[A-Za-z]{3,}(:|\s+\w)")  # which no row of a map can start with
_REMARK = re.compile(r"(?<=\s)#.*")
_NO_KEY = re.compile(r"[^\t -~]")
_MISREAD = ("\0", "\ufffd")  # what is left of UTF-16, or of a Windows code page
_WORD_PROCESSED = ("{\\rtf", "PK\x03\x04")  # RTF, and the zip files of Word and its like


class Span(NamedTuple):
    """A piece of one line. Lines and columns count from 1."""

    text: str
    line: int
    column: int

    def cut(self, start: int, end: int | None = None) -> Span:
        """A part of it, without the blanks at its ends."""
        part = self.text[start:end]
        return Span(part.strip(), self.line, self.column + start + len(part) - len(part.lstrip()))

    def without_colon(self) -> Span:
        return self.cut(0, len(self.text.rstrip(":")))

    def group(self, match: re.Match[str], name: str | int) -> Span:
        return self.cut(*match.span(name))

    def at_colon(self) -> tuple[Span, Span]:
        """What is before the first colon, and what is after it."""
        at = len(self.text.partition(":")[0])
        return self.cut(0, at), self.cut(min(at + 1, len(self.text)))

    def first_word(self) -> tuple[Span, Span]:
        """That word, and what follows it and any colon."""
        match = _KEYWORD.match(self.text)
        assert match
        return self.group(match, 1), self.cut(match.end())

    def listed(self) -> list[Span]:
        """Its parts between commas."""
        return [self.group(match, 0) for match in re.finditer("[^,]+", self.text)]


class Mistake(Exception):
    """Abandons one entry, so that the rest can be checked.

    One with no message follows from another, and is not reported. Some are only readings that were
    tried, so a message that is slow to make is given as a function.
    """

    def __init__(self, span: Span, message: str | Callable[[], str] = "") -> None:
        self.span = span
        self._message = message

    @property
    def message(self) -> str:
        return self._message if isinstance(self._message, str) else self._message()


class Entry(NamedTuple):
    keyword: Span
    rest: Span
    below: list[int]  # the numbers of the lines under it, blank ones too
    colon: bool = False  # after the keyword

    @property
    def key(self) -> str:
        return self.keyword.text.lower()

    @property
    def line(self) -> int:
        return self.keyword.line

    def parted(self) -> tuple[Span, Entry]:
        """What stands between the keyword and the first colon, and the entry with only its text."""
        head, text = (self.rest.cut(0, 0), self.rest) if self.colon else self.rest.at_colon()
        return head, self._replace(rest=text)


def overindented(keyword: Span) -> Mistake:
    """An editor indents each new line like the last, so an entry easily starts too far in."""
    return Mistake(keyword, f"take away the blanks before {quoted(keyword)}: it starts an entry")


class Outline:
    def __init__(self, text: str, name: str) -> None:
        self.name = name
        self.report = Report()
        self._mended: set[int] = set()
        text = text.removeprefix("\ufeff").rstrip("\x1a").translate(_BLANKS)
        self.lines = re.split(r"\r\n|\r|\n", text[: MAX_CHARACTERS + 1])
        if len(text) > MAX_CHARACTERS or len(self.lines) > MAX_LINES + 1:
            limit = f"{MAX_CHARACTERS:,} characters and {MAX_LINES:,} lines"
            self.note(None, f"a world may have at most {limit}")
            self.report.raise_errors()
        if text.startswith(_WORD_PROCESSED):
            self._refuse_file(Span("", 0, 0))

    def _refuse_file(self, place: Span) -> None:
        """Every other line would be a mistake too, so this is the only one that is reported."""
        self.report, self._mended = Report(), set()
        self.note(place, "this file is not plain text in UTF-8: save it as that")
        self.report.raise_errors()

    def note(self, span: Span | None, message: str, severity: str = "error") -> None:
        text, line, column = span or ("", 0, 0)
        if line in self._mended:
            return
        source = self.lines[line - 1] if line else ""
        length = max(len(text), 1)
        self.report.add(Diagnostic(self.name, line, column, length, severity, message, source))

    def note_mended(self, mistake: Mistake) -> None:
        """The line is read on as it was likely meant. That is a guess, so no more is said of it."""
        self.note(mistake.span, mistake.message)
        self._mended.add(mistake.span.line)

    @contextmanager
    def noting(self) -> Iterator[None]:
        try:
            yield
        except Mistake as mistake:
            if mistake.span.text in _MISREAD:
                self._refuse_file(mistake.span)
            if message := mistake.message:
                self.note(mistake.span, message)

    def each(self, entries: Iterable[Entry], read: Callable[[Entry], object]) -> None:
        for entry in entries:
            with self.noting():
                read(entry)

    def whole(self, line: int) -> Span:
        return Span(self.lines[line - 1], line, 1).cut(0)

    def is_comment(self, line: int) -> bool:
        return self.lines[line - 1].lstrip().startswith("#")

    def entries(self, lines: Iterable[int] | None = None) -> Iterator[Entry]:
        """Those among some lines, or else those of the whole file."""
        entry, depth = None, 0
        for line in range(1, len(self.lines) + 1) if lines is None else lines:
            span = self.whole(line)
            if self.is_comment(line):
                continue
            indent = len(self.lines[line - 1][: span.column - 1].expandtabs(4))
            # No keyword looks like a row of a map, so those need no indenting.
            in_map: bool = entry is not None and entry.key == "map"
            drawn = in_map and not _WORD.search(span.text)
            if in_map and lines is None and indent > depth and _PHRASE.match(span.text):
                self.note_mended(overindented(span.first_word()[0]))
                depth = indent
            if entry and (indent > depth or drawn or not span.text):
                entry.below.append(line)
            elif span.text:
                if entry:
                    yield entry
                match = _KEYWORD.match(span.text)
                assert match
                entry = Entry(span.group(match, 1), span.cut(match.end()), [], bool(match[2]))
                depth = indent
        if entry:
            yield entry

    def typeable(self, span: Span) -> str:
        """The text as a teletype can print it."""
        text = plain(span.text)
        if _NO_KEY.search(text):
            at = next(at for at, each in enumerate(span.text) if _NO_KEY.search(plain(each)))
            character = span.text[at]
            key = repr(character) if character.isprintable() else f"U+{ord(character):04X}"
            place = Span(character, span.line, span.column + at)
            raise Mistake(place, f"a teletype cannot print {key}: use plain letters and signs")
        return " ".join(text.split())

    def prose(self, entry: Entry) -> str:
        """An entry's text, with a line to a paragraph. A blank line parts paragraphs."""
        lines = [self.typeable(span) for span in (entry.rest, *map(self.whole, entry.below))]
        paragraphs = re.split(r"\n\n+", "\n".join(lines).strip())
        return "\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)

    def value(self, entry: Entry) -> Span:
        """The text of an entry that takes one line."""
        for span in map(self.whole, entry.below):
            if span.text:
                if entry.keyword.column < span.column == self.whole(max(entry.line - 1, 1)).column:
                    raise Mistake(entry.keyword, "this line is indented less than those around it")
                message = f"this line is indented under '{entry.key}', which takes only one line"
                raise Mistake(span, message)
        return self.short(entry.rest)

    def short(self, span: Span) -> Span:
        """A part of a line that is not prose."""
        if len(span.text) > MAX_VALUE:
            raise Mistake(span, f"only a text may have over {MAX_VALUE:,} characters in a line")
        if remark := _REMARK.search(span.text):
            raise Mistake(span.group(remark, 0), "a remark needs a line of its own")
        return span

    def has_lines(self, entry: Entry) -> bool:
        return any(self.lines[line - 1].strip() for line in entry.below)

    def name_in(self, span: Span) -> str:
        name = self.typeable(span)
        if len(name) > MAX_NAME:
            raise Mistake(span, f"a name may have at most {MAX_NAME} characters")
        return name

    def check_alone(self, entry: Entry) -> None:
        if (rest := self.value(entry)).text:
            raise Mistake(rest, f"'{entry.key}' stands alone on its line")


def transposed(word: str) -> list[str]:
    """The word with each pair of neighbouring letters swapped. A long text has none."""
    places = range(1, len(word)) if len(word) <= MAX_NAME else ()
    return [word[: at - 1] + word[at] + word[at - 1] + word[at + 1 :] for at in places]


def meant(word: str, known: Iterable[str]) -> str | None:
    """The nearest word. A short one with two letters swapped is too unlike it for `nearest`."""
    if len(word) != 3:
        return nearest(word, known)
    known = list(known)
    return next((each for each in transposed(word) if each in known), None) or nearest(word, known)


def unknown(span: Span, what: str, known: Iterable[str], advice: str = "") -> Mistake:
    """The mistake of a name that is not among those known, with the nearest that is."""

    def message() -> str:
        near = meant(span.text.lower(), known)
        hint = f". Did you mean '{near}'?" if near else f". {advice}" if advice else ""
        return f"there is no {what} {quoted(span)}{hint}"

    return Mistake(span, message)


def expected(span: Span, what: str) -> Mistake:
    return Mistake(span, f"expected {what}, found {quoted(span) if span.text else 'nothing'}")


def whole_number(span: Span, what: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[-+]?[0-9]{1,10}", span.text) or not least <= int(span.text) <= most:
        raise expected(span, f"{what} from {least:,} to {most:,}")
    return int(span.text)


def quoted(span: Span) -> str:
    return f"'{span.text}'" if len(span.text) <= 40 else f"'{span.text[:40]}...'"
