"""Lays FORTRAN out in its columns: labels in 1 to 5, a continuation mark in 6, text in 7 to 72."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran.limits import SOURCE_CHARACTERS

FIELD = 66
DEEPEST = 10  # blocks past this depth are not indented further, so that there is room for text
CARDS_OF_TEXT = 20  # to a statement

# A line is broken after a blank, outside literals, and if possible before an operator.
_PIECE = re.compile(r"(?:'[^']*'|[^' ]| (?=\.(?:EQ|NE|LT|LE|GT|GE)\.|THEN$)|(?<=\.) )+ *| +")
_WORD = re.compile(r"[^ ]{1,20} {0,5}| {1,20}")


class TooLarge(Error):
    """The compiler would refuse the program."""

    def __init__(self) -> None:
        super().__init__(
            f"This world is too large: its FORTRAN would have over {SOURCE_CHARACTERS:,} "
            "characters. It needs fewer rules, or fewer characters who walk or wander."
        )


class Origin(NamedTuple):
    """The line of the world file that a statement was written for."""

    line: int
    heading: int  # the line of its rule, room or item
    kind: Literal["heading", "test", "effect", "text"]
    test: bool | None = None  # of an IF: whether it is true when the author's line holds


class Deck:
    """Some lines of FORTRAN."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.origins: dict[int, Origin] = {}  # by the index of a statement's first line
        self._depth = 0
        self._label = 0
        self._characters = 0  # of its statements

    def blank(self) -> None:
        self.lines.append("")

    def comment(self, text: str) -> None:
        """On as many lines as it needs."""
        for line in _filled(_WORD.findall(text), FIELD - len(self._indent)):
            self.lines.append(f"C     {self._indent}{line}".rstrip())

    def label(self, number: int) -> None:
        """Labels the next statement."""
        self._label = number

    def add(self, statement: str, origin: Origin | None = None) -> None:
        first, *others = _filled(_PIECE.findall(statement), FIELD - len(self._indent), 4)
        self._punch([first.rstrip(), *(f"    {card}".rstrip() for card in others)], origin)

    def call_with_text(self, routine: str, text: str, origin: Origin | None) -> None:
        """A long text goes to PUT, but for its last part."""
        room = FIELD - len(self._indent) - len("CALL SAY('')")
        parts = _filled([word.replace("'", "''") for word in _WORD.findall(text)], room, trim=False)
        for start in range(0, len(parts), CARDS_OF_TEXT):
            first, *others = parts[start : start + CARDS_OF_TEXT]
            name = "PUT" if parts[start + CARDS_OF_TEXT :] else routine
            cards = [f"CALL {name}('{first}'", *(f"      // '{part}'" for part in others)]
            self._punch([*cards[:-1], f"{cards[-1]})"], origin)

    def extend(self, other: "Deck") -> None:
        self.origins |= {len(self.lines) + at: origin for at, origin in other.origins.items()}
        self.lines += other.lines

    @contextmanager
    def indented(self) -> Iterator[None]:
        self._depth += 1
        yield
        self._depth -= 1

    @property
    def _indent(self) -> str:
        return "  " * min(self._depth, DEEPEST)

    def _punch(self, cards: list[str], origin: Origin | None) -> None:
        if origin and origin.line:
            self.origins[len(self.lines)] = origin
        margin = f"{self._label or '':5} "
        for card in cards:
            text = self._indent + card
            # What has no blank to break it at goes on from column 7.
            for start in range(0, len(text), FIELD):
                self.lines.append(margin + text[start : start + FIELD])
                margin = "     &"
                self._characters += len(self.lines[-1])
        if self._characters > SOURCE_CHARACTERS:
            raise TooLarge
        self._label = 0


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _filled(pieces: list[str], width: int, hanging: int = 0, trim: bool = True) -> list[str]:
    """Lines of whole pieces. All but the first are shorter by `hanging`."""
    lines = [""]
    for piece in pieces:
        room = width - hanging * (len(lines) > 1)
        if lines[-1] and len(lines[-1] + (piece.rstrip() if trim else piece)) > room:
            lines.append("")
        lines[-1] += piece
    return lines
