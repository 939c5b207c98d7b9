"""Errors and warnings, each at a place in a map or style sheet."""

from typing import NamedTuple

from pyadvent.errors import Error


class Place(NamedTuple):
    file: str
    line: int
    column: int

    def say(self, message: str) -> str:
        """The message with its place, and with no control characters."""
        text = f"{self.file}:{self.line}:{self.column}: {message}"
        return "".join(each if each.isprintable() else "?" for each in text)


class MapError(Error):
    """A mistake at a line and column of a map or style sheet."""

    def __init__(self, place: Place, message: str) -> None:
        super().__init__(place.say(message))
        self.place = place
        self.message = message


class MapWarning(NamedTuple):
    place: Place
    message: str

    def __str__(self) -> str:
        return self.place.say(f"warning: {self.message}")
