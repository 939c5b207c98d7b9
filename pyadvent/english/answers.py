"""What a translation gives back: a line for the machine, or an answer of its own."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from pyadvent.machine.machine import Machine

ONE_AT_A_TIME = "One thing at a time, please."
WIDTH = 60  # of printed prose: in a world, a line of it and its quotes must fit on one card


class Answer(NamedTuple):
    """A reply to a typed line that never reaches the machine, and so costs no turn."""

    text: str


class Unclear(Exception):
    """A line cannot be translated. Its text is the reply to the player."""


Interpreter = Callable[[str, "Machine"], str | Answer]
"""Turns a line as typed into the line that the machine gets. It may read memory, not write it."""


def answer(text: str) -> Answer:
    import textwrap  # a game that is played without plain English never needs it

    return Answer(textwrap.fill(text, WIDTH, break_on_hyphens=False) + "\n")
