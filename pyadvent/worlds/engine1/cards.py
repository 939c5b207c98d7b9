"""Lays FORTRAN out in its columns: labels in 1 to 5, a continuation mark in 6, text in 7 to 72."""

import re
import textwrap
from collections.abc import Iterable
from typing import NamedTuple

from pyadvent.english.answers import WIDTH

FIELD = 66
CARDS = 20  # to a statement, as DEC's compiler allowed

# Where a statement may be broken: after a comma or an operator, and never within a literal.
_PIECE = re.compile(r"(?:'[^']*'|[^', ])+[, ]*|[, ]+")


class Topic(NamedTuple):
    """The line of the world file that a statement comes from."""

    line: int
    heading: int  # the line of its rule, item or room
    is_condition: bool = False  # the statement skips the rule unless the line holds


class Deck:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.topic: Topic | None = None  # of the statements that are added from now on
        self.topics: dict[int, Topic] = {}  # by the index of a statement's first line
        self._label = 0

    def text(self) -> str:
        return "\n".join(self.lines)

    def blank(self) -> None:
        self.lines.append("")

    def comment(self, text: str = "") -> None:
        self.lines += [f"C     {line}" for line in wrap(text, FIELD)] or ["C"]

    def label(self, number: int) -> None:
        """Labels the next statement."""
        if self._label:
            self.add("CONTINUE")
        self._label = number

    def add(self, statement: str) -> None:
        cards = [""]
        for piece in _PIECE.findall(statement):
            if len(cards[-1] + piece.rstrip()) > FIELD:
                cards.append(" ")
            cards[-1] += piece
        self._punch(cards)

    def type(self, prose: Iterable[str], labels: Iterable[int]) -> None:
        """Statements that type these lines. Each FORMAT takes the next of `labels`."""
        cards = [card for line in prose for card in _literals(line)]
        while cards:
            count = min(len(cards), CARDS - 1)
            while not cards[count - 1].endswith("/"):
                count -= 1
            some, cards = cards[:count], cards[count:]
            label = next(iter(labels))
            self.add(f"TYPE {label}")
            self.label(label)
            self._punch(["FORMAT(", *some[:-1], some[-1][:-1] + ")"])

    def _punch(self, cards: list[str]) -> None:
        if self.topic:
            self.topics[len(self.lines)] = self.topic
        self.lines.append(f"{self._label or '':5} {cards[0]}".rstrip())
        self.lines += [f"     {n % 9 + 1}{card}".rstrip() for n, card in enumerate(cards[1:])]
        self._label = 0


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def wrap(text: str, width: int = WIDTH) -> list[str]:
    """The lines of some prose, with a blank one between paragraphs."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        lines += ["", *textwrap.wrap(paragraph, width, break_on_hyphens=False)]
    return lines[1:]


def _literals(line: str) -> list[str]:
    """A printed line as the cards of a FORMAT. Its first blank is carriage control."""
    text = f" {line}"
    if len(literal(text)) <= FIELD - 2:
        return [f" {literal(text)}/"]
    half = (len(text) + 1) // 2
    return [f" {literal(text[:half])},", f" {literal(text[half:])}/"]
