"""Typed access to a [lens] table, which is untrusted if it came inside a save."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, TypeVar

from pyadvent.errors import Error

Value = TypeVar("Value")

MAX_DIGITS = 9  # in a key that is a number
_KINDS = {
    str: "text",
    int: "a whole number",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class LensError(Error):
    """A lens does not fit its format, or its program."""


class Table:
    def __init__(self, entries: object, path: str, keys: str | None = None) -> None:
        """`keys` lists those that it may have; without it, any key is allowed."""
        if not isinstance(entries, Mapping):
            raise LensError(f"{path} must be a table.")
        self._entries: Mapping[Any, Any] = entries
        self.path = path
        for key in entries if keys is not None else ():
            if key not in str(keys).split():
                raise LensError(f"{path} has no key {key!a}. It may have: {keys}.")

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def get(self, key: str, default: Value) -> Value:
        """The value, which must be of the same type as the default."""
        return checked(self._entries.get(key, default), type(default), f"{self.path}.{key}")

    def holds(self, key: str, kind: type) -> bool:
        return type(self._entries.get(key)) is kind

    def items(self, key: str, kind: type[Value]) -> list[Value]:
        values: list[object] = self.get(key, [])
        return [checked(value, kind, f"Each of {self.path}.{key}") for value in values]

    def table(self, key: str, keys: str | None = None) -> Table:
        return Table(self._entries.get(key, {}), f"{self.path}.{key}", keys)

    def tables(self, key: str, keys: str) -> list[Table]:
        return [Table(entries, f"{self.path}.{key}", keys) for entries in self.items(key, dict)]

    def numbered(self, signed: bool = False) -> dict[int, str]:
        """The keys, which TOML and JSON can only write as text, by the numbers that they spell."""
        for key in self:
            if not is_number(key.removeprefix("-") if signed and isinstance(key, str) else key):
                raise LensError(f"The keys of {self.path} must be numbers, not {key!a}.")
        return {int(key): key for key in self}

    def names(self, key: str, signed: bool = False) -> dict[int, str]:
        table = self.table(key)
        return {n: printable(table.get(text, "")) for n, text in table.numbered(signed).items()}

    def lists(self, key: str) -> dict[int, list[int]]:
        table = self.table(key)
        return {number: table.items(text, int) for number, text in table.numbered().items()}


def checked(value: object, kind: type[Value], what: str) -> Value:
    if type(value) is not kind:
        raise LensError(f"{what} must be {_KINDS[kind]}.")
    return value


def is_number(text: object) -> bool:
    return isinstance(text, str) and text.isdecimal() and len(text) <= MAX_DIGITS


def printable(text: str) -> str:
    """On one line, and with nothing that could drive a terminal."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
