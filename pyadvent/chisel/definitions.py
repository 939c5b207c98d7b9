"""The lines above a txt map's grid: `define`, `include`, and the macros that they make."""

import graphlib
import re
from collections.abc import Callable
from typing import NamedTuple

from pyadvent.chisel.messages import MapError, Place
from pyadvent.chisel.tokens import MAX_TEXT, Token, lines_of, words_of

Includes = Callable[[str], str | None]
"""Gives the text of an included file, by the name on its line, or None if there is none."""

MAX_INCLUDE_DEPTH = 50
MAX_INCLUDES = 1000
# Each word, gap and macro counts. Twenty macros that each use the last twice would make a million.
MAX_EXPANSION = 5000
MAX_TOTAL_EXPANSION = 200_000  # of all the names in a grid
_PIECE_LENGTH = 256  # a longer word or gap counts as several

_PIECE = re.compile(r"\[[^\s\[\]]+\]|\s+|[^\s\[]+|\[")


class Definition(NamedTuple):
    place: Place
    pieces: list[Token]
    """Words, gaps and [macros]. Those with no gap between them join into one word."""


class Definitions:
    """A map's names. The last definition wins, so macros expand only once all are read."""

    def __init__(self, lines: list[str], file: str, includes: Includes | None) -> None:
        self._includes = includes
        self._include_count = 0
        self._spare_text = MAX_TEXT
        self._spare_pieces = MAX_TOTAL_EXPANSION
        self._definitions: dict[str, Definition] = {}
        self._read(lines, [file])
        self._sizes = self._measure()

    def __contains__(self, name: str) -> bool:
        return name in self._definitions

    def place(self, name: str) -> Place:
        return self._definitions[name].place

    def expand(self, name: str) -> list[Token]:
        """The words of a body, each with the place where it was written."""
        if self._sizes[name] > MAX_EXPANSION:
            raise MapError(self.place(name), f"{name} expands to over {MAX_EXPANSION:,} pieces")
        self._spare_pieces -= self._sizes[name]
        if self._spare_pieces < 0:
            message = f"the grid's characters expand to over {MAX_TOTAL_EXPANSION:,} pieces in all"
            raise MapError(self.place(name), message)
        words: list[Token] = []
        joined = False
        pending = self._definitions[name].pieces[::-1]
        while pending:
            text, place = pending.pop()
            macro = _macro(text)
            if macro in self._definitions:
                pending += self._definitions[macro].pieces[::-1]
            elif text.isspace():
                joined = False
            elif joined:
                words[-1] = Token(words[-1].text + (macro or text), words[-1].place)
            else:
                words.append(Token(macro or text, place))
                joined = True
        return words

    def _read(self, lines: list[str], chain: list[str]) -> None:
        for number, line in enumerate(lines, 1):
            if "#" in line:
                return
            words = words_of(line, chain[-1], number)
            keyword, name = next(words, None), next(words, None)
            if keyword is None or keyword.text.lower() not in ("define", "include"):
                continue
            if name is None:
                raise MapError(keyword.place, f"expected a name after {keyword.text}")
            if keyword.text.lower() == "define":
                self._definitions[name.text] = Definition(name.place, _pieces(line, name))
            else:
                self._include(line[name.place.column - 1 :].strip(), name.place, chain)

    def _include(self, file: str, place: Place, chain: list[str]) -> None:
        if file in chain:
            loop = " -> ".join([*chain[chain.index(file) :], file])
            raise MapError(place, f"{file} includes itself: {loop}")
        self._include_count += 1
        if len(chain) > MAX_INCLUDE_DEPTH or self._include_count > MAX_INCLUDES:
            raise MapError(
                place, f"the limit is {MAX_INCLUDES:,} includes, nested {MAX_INCLUDE_DEPTH} deep"
            )
        text = self._includes(file) if self._includes else None
        if text is None:
            raise MapError(place, f"cannot find the included file {file}")
        self._spare_text -= len(text)
        if self._spare_text < 0:
            raise MapError(place, f"the included files have over {MAX_TEXT:,} characters in all")
        self._read(lines_of(text, file), [*chain, file])

    def _measure(self) -> dict[str, int]:
        """How many pieces each name expands to. A loop is an error, even in an unused name."""
        uses = {
            name: [macro for piece in pieces if (macro := _macro(piece.text)) in self._definitions]
            for name, (_, pieces) in self._definitions.items()
        }
        try:
            order = list(graphlib.TopologicalSorter(uses).static_order())
        except graphlib.CycleError as error:
            loop = error.args[1][::-1]
            pieces = self._definitions[loop[0]].pieces
            place = next(place for text, place in pieces if _macro(text) == loop[1])
            path = " -> ".join(loop if len(loop) <= 9 else [*loop[:8], "...", loop[0]])
            raise MapError(place, f"the macro {loop[0]} refers to itself: {path}") from None
        sizes: dict[str, int] = {}
        for name in order:
            size = sum(1 + len(text) // _PIECE_LENGTH for text, _ in self._definitions[name].pieces)
            size += sum(sizes[each] for each in uses[name])
            sizes[name] = min(size, MAX_EXPANSION + 1)
        return sizes


def _macro(piece: str) -> str:
    """The name in a [macro], or "" for any other piece."""
    return piece[1:-1] if piece[0] == "[" else ""


def _pieces(line: str, name: Token) -> list[Token]:
    after_name = name.place.column - 1 + len(name.text)
    start = len(line) - len(line[after_name:].lstrip())
    pieces: list[Token] = []
    for piece in _PIECE.finditer(line.rstrip(), start):
        place = name.place._replace(column=piece.start() + 1)
        if pieces and _macro(pieces[-1].text) and _macro(piece[0]):
            pieces.append(Token(" ", place))
        pieces.append(Token(piece[0], place))
    return pieces
