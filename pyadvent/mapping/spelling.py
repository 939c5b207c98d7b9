"""Whole words for the motions that a program's vocabulary keeps cut to five letters."""

from collections.abc import Callable

from pyadvent.programs.lens import Word

# A list, since a guess from the program's own text would make BARRED of BARRE and ENTERS of ENTER.
_LONG = """ACROSS BARREN BEDQUILT BROKEN BUILDING CANYON CAVERN COBBLES DEBRIS DEPRESSION DOWNSTREAM
ENTRANCE FOREST FORWARD FRIEND INWARD ORIENTAL OUTDOORS PASSAGE PLOVER RESERVOIR SECRET STAIRS
STREAM SURFACE THRONE UPSTREAM VALLEY"""
_WHOLE = {word[:5]: word for word in _LONG.split()}


def in_full(text: str, lookup: Callable[[str], Word | None]) -> str:
    """BEDQUILT for BEDQU, if the program takes them for one word."""
    whole = _WHOLE.get(text, text)
    return whole if lookup(whole) == lookup(text) else text
