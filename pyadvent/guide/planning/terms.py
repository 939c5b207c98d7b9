"""The expressions of goals.toml: FORTRAN, in which a name in lower case is a term.

A term stands for other text, as `held(t)` does for `place(t).EQ.-1`. So two programs with
different variables share their goals, and differ only in a few terms. `any(...)` and `sum(...)`
repeat what they enclose for each treasure, `k`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from pyadvent.fortran.evaluate import Read, prepare
from pyadvent.fortran.watch import check_expression, every_variable
from pyadvent.machine.image import Image
from pyadvent.programs.lens_table import LensError

Condition = tuple[str, ...]
"""Expressions that must all be true. Those after a false one are not looked at."""

_NAME = re.compile(r"\b[a-z][a-z_]*\b")
_DEEPEST = 50  # terms within terms
_JOINS = {"any": ".OR.", "sum": "+"}


def substitute(text: str, values: Mapping[str, str]) -> str:
    return _NAME.sub(lambda match: values.get(match[0], match[0]), text)


class Terms:
    """An expression is compiled when it is first needed, since most never are in one state."""

    def __init__(
        self, definitions: Mapping[str, str], treasures: Iterable[int], image: Image[Any]
    ) -> None:
        self._definitions: dict[str, tuple[list[str], str]] = {}
        for heading, body in definitions.items():
            if not _NAME.match(heading):
                raise LensError(f"The term {heading!a} needs a name in lower case.")
            name, *parameters = _NAME.findall(heading)
            self._definitions[name] = parameters, body
        self._treasures = [str(treasure) for treasure in treasures]
        self._variables = every_variable(image.variables, image.main)
        self._compiled: dict[str, Callable[[Read], Any]] = {}

    def value(self, text: str, read: Read) -> int:
        """Raises Error if the text does not fit the program."""
        if text not in self._compiled:
            self._compiled[text] = prepare(check_expression(self.expand(text), self._variables))
        word: int = self._compiled[text](read)
        return word

    def expand(self, text: str, depth: int = 0) -> str:
        """The text as plain FORTRAN."""
        done = ""
        while match := _NAME.search(text):
            if depth > _DEEPEST:
                raise LensError(f"The term {match[0]} is defined by itself.")
            done += text[: match.start()]
            arguments, text = _arguments(text[match.end() :])
            meaning = self.expand(self._meaning(match[0], arguments), depth + 1)
            done += meaning if meaning.isdecimal() else f"({meaning})"
        return done + text

    def _meaning(self, name: str, arguments: Sequence[str]) -> str:
        if name in _JOINS and len(arguments) == 1:
            each = (f"({substitute(arguments[0], {'k': k})})" for k in self._treasures)
            return _JOINS[name].join(each)
        if name not in self._definitions:
            raise LensError(f"goals.terms has no {name}.")
        parameters, body = self._definitions[name]
        if len(parameters) != len(arguments):
            raise LensError(f"The term {name} takes {len(parameters)} arguments.")
        return substitute(body, dict(zip(parameters, arguments, strict=True)))


def _arguments(text: str) -> tuple[list[str], str]:
    """The list in parentheses with which the text begins, if any, and the rest of the text."""
    if not text.startswith("("):
        return [], text
    arguments, start, depth = [], 1, 0
    for index, character in enumerate(text):
        depth += (character == "(") - (character == ")")
        if depth == 0 or (depth == 1 and character == ","):
            arguments.append(text[start:index].strip())
            start = index + 1
        if depth == 0:
            return arguments, text[start:]
    raise LensError(f"A parenthesis is never closed in {text!a}.")
