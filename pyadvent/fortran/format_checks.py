"""Checking a format that the source spells out. Its grammar is the run-time system's."""

import re

from pyadvent.fortran.diagnostics import needs_77
from pyadvent.machine.formats import FormatError, parse_format
from pyadvent.rules import Rules

# By the character at which FORTRAN IV's grammar stops.
_DESCRIPTORS_77 = {".": "Iw.m", "B": "BN or BZ", "S": "S, SP or SS", "T": "TL or TR"}
_EXPONENT_DIGITS = re.compile(r"(?<=\.)[\d ]+(E) *\d", re.IGNORECASE)


def check_format(text: str, rules: Rules, *, whole: bool = True) -> str:
    """Gives it up to its closing parenthesis. A FormatError says if FORTRAN 77 would take it."""
    try:
        length = parse_format(text, whole=whole, fortran_77=rules.accepts_fortran_77).length
    except FormatError as error:
        if rules.accepts_fortran_77 or not _is_fortran_77(text):
            raise
        letter = text[error.offset : error.offset + 1].upper()
        if letter not in (*_DESCRIPTORS_77, "Z", "Q"):
            raise
        what = f"the descriptor {_DESCRIPTORS_77.get(letter, letter)}"
        raise FormatError(needs_77(what), error.offset) from None
    # FORTRAN IV's grammar takes Ew.dEe for two descriptors.
    if (
        rules.recognises_77_io
        and not rules.accepts_fortran_77
        and (found := _EXPONENT_DIGITS.search(text))
        and any(step.digits for step in parse_format(text, fortran_77=True).steps)
    ):
        raise FormatError(needs_77("the descriptor Ew.dEe"), found.start(1))
    return text[:length]


def _is_fortran_77(text: str) -> bool:
    try:
        parse_format(text, whole=False, fortran_77=True)
    except FormatError:
        return False
    return True
