"""A source file. It has its own module, so that using it does not import the front end."""

from typing import NamedTuple

FORTRAN_SUFFIXES = (".for", ".f", ".f4", ".f40", ".f10", ".f66", ".ftn", ".f77", ".f90")


class Source(NamedTuple):
    name: str
    text: str
