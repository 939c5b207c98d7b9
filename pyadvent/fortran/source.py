"""A source file. It has its own module, so that using it does not import the front end."""

from typing import NamedTuple


class Source(NamedTuple):
    name: str
    text: str
