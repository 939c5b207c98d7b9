"""Words that mean the same in every game, and the nearest word to a misspelt one."""

import difflib
from collections.abc import Iterable
from itertools import islice, pairwise

Phrase = tuple[str, ...]

DIRECTIONS = ("north", "south", "east", "west", "up", "down")  # in the order of a world's DOORS
ARTICLES = ("a", "an", "some", "the")
PRONOUNS = (("it",), ("them",))
FLOOR = (("floor",), ("ground",))
WAYS = ("door", "doorway", "exit", "way", "passage", "stairs", "steps")
SEVERAL = ("and", "then", "all", "everything")

NEAR_ENOUGH = 0.7
# difflib can take a millisecond over two long names, so it sees only the likeliest few.
MOST_SCANNED = 1_000
MOST_COMPARED = 10
LONGEST_COMPARED = 80  # characters


def nearest(word: str, known: Iterable[str], likeness: float = NEAR_ENOUGH) -> str | None:
    """What a misspelt word most likely means."""
    word = word[:LONGEST_COMPARED]
    pieces = _pieces(word)
    scanned = sorted(islice(known, MOST_SCANNED), key=lambda name: len(pieces ^ _pieces(name)))
    near = difflib.get_close_matches(word, scanned[:MOST_COMPARED], 1, likeness)
    return near[0] if near else None


def _pieces(word: str) -> set[object]:
    return {*word, *pairwise(word)}
