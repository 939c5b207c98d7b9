"""Words that know where they were written, and a cursor that reads them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

from pyadvent.chisel.messages import MapError, Place
from pyadvent.chisel.model import Colour, LightKind

# Room for the widest and tallest grid, and its definitions.
MAX_TEXT = 8_000_000
MAX_NUMBER = 999_999_999

_WORD = re.compile(r"\S+")
_NUMBER = re.compile(r"[-+]?[0-9]{1,18},?")
_Keyword = TypeVar("_Keyword", bound=str)


class Token(NamedTuple):
    text: str
    place: Place

    def __str__(self) -> str:
        return repr(self.text if len(self.text) <= 40 else self.text[:40] + "...")


def lines_of(text: str, file: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise MapError(Place(file, 1, 1), f"the text has more than {MAX_TEXT:,} characters")
    return re.split(r"\r\n?|\n", text.removeprefix("\ufeff").replace("\f", ""))


def words_of(line: str, file: str, number: int) -> Iterator[Token]:
    for word in _WORD.finditer(line):
        yield Token(word[0], Place(file, number, word.start() + 1))


class Cursor:
    """Reads tokens one at a time. Keywords match in either case."""

    def __init__(self, tokens: Iterable[Token], start: Place, whole: str) -> None:
        self._tokens = iter(tokens)
        self._whole = whole
        self.last = Token("", start)
        self.next = next(self._tokens, None)

    def take(self, wanted: str) -> Token:
        if self.next is None:
            raise self.expected(wanted)
        self.last, self.next = self.next, next(self._tokens, None)
        return self.last

    def expected(self, wanted: str) -> MapError:
        if self.next is not None:
            return MapError(self.next.place, f"expected {wanted}, not {self.next}")
        place = self.last.place._replace(column=self.last.place.column + len(self.last.text))
        return MapError(place, f"expected {wanted}, but the {self._whole} ends here")

    def accept(self, *keywords: _Keyword) -> _Keyword | None:
        """Take the next token if it is one of the keywords."""
        if self.next is not None:
            text = self.next.text.upper()
            for keyword in keywords:
                if keyword.upper() == text:
                    self.take(keyword)
                    return keyword
        return None

    def keyword(self, *keywords: _Keyword) -> _Keyword:
        keyword = self.accept(*keywords)
        if keyword is None:
            *others, final = keywords
            raise self.expected(f"{', '.join(others)} or {final}" if others else final)
        return keyword

    def at_number(self) -> bool:
        return self.next is not None and _NUMBER.fullmatch(self.next.text) is not None

    def number(self, wanted: str, least: int = 0, greatest: int = MAX_NUMBER) -> int:
        if not self.at_number():
            raise self.expected(wanted)
        token = self.take(wanted)
        value = int(token.text.rstrip(","))
        if not least <= value <= greatest:
            raise MapError(token.place, f"{wanted} is from {least} to {greatest}, not {value}")
        return value

    def name(self, wanted: str) -> str:
        """A class, label or path. Doom's format has no way to write a quotation mark in one."""
        token = self.take(wanted)
        if '"' in token.text or not token.text.isprintable() or len(token.text) > 255:
            raise MapError(
                token.place,
                f"{wanted} has at most 255 characters, and no quotation mark or control character",
            )
        return token.text

    def colour(self) -> Colour:
        red, green, blue = (self.number("a colour value", 0, 255) for _ in range(3))
        return red, green, blue

    def light_kind(self) -> LightKind:
        if self.accept("CEIL"):
            return "CEILING"
        kinds: tuple[LightKind, ...] = ("FLOOR", "MID", "CEILING")
        return self.keyword(*kinds)
