"""A source file. This stands apart so that naming one costs no import of the front end."""

from typing import NamedTuple


class Source(NamedTuple):
    name: str
    text: str
