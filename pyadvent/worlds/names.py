"""What the parts of a world are called: by its author, by its player and by its program."""

import difflib
import re
from collections.abc import Iterable
from itertools import islice, pairwise

from pyadvent.worlds.model import ARTICLES, DIRECTIONS, MAX_NAME, World, motion_word

WORD_LENGTH = 10  # two words of five characters
# In the order of the main program's computed GOTO.
VERBS = (
    "LOOK", "DOORS", "INVENTORY", "SCORE", "SEARCH", "HELP", "QUIT",
    "TAKE", "DROP", "OPEN", "CLOSE", "EXAMINE", "USE",
)  # fmt: skip
ALL = "ALL"

NEAR_ENOUGH = 0.7
# difflib can take a millisecond over two long names, so it sees only the likeliest few.
MOST_SCANNED = 1_000
MOST_COMPARED = 10

Key = tuple[str, ...]


def key_of(name: str) -> Key:
    """The words that count in a name: letter case, punctuation and articles do not."""
    words = re.findall(r"[a-z0-9]+", name.lower().replace("'", ""))
    return tuple(word for word in words if word not in ARTICLES)


def nearest(word: str, known: Iterable[str]) -> str | None:
    """What a misspelt word most likely means."""
    word = word[: 2 * MAX_NAME]
    pieces = _pieces(word)
    scanned = sorted(islice(known, MOST_SCANNED), key=lambda name: len(pieces ^ _pieces(name)))
    near = difflib.get_close_matches(word, scanned[:MOST_COMPARED], 1, NEAR_ENOUGH)
    return near[0] if near else None


def _pieces(word: str) -> set[object]:
    return {*word, *pairwise(word)}


def motions(world: World) -> dict[str, tuple[str, int]]:
    """The words for exits, each with its direction and rank. The six plain ones come first."""
    ways = [(direction, 1) for direction in DIRECTIONS]
    ways += sorted({(way.direction, way.rank) for way in world.exits if way.rank > 1})
    return {motion_word(*way): way for way in ways}


def item_words(world: World) -> list[str]:
    """For each item, a word that means nothing else to the program: its noun, if that is free."""
    taken = {*VERBS, ALL, *motions(world), *(direction.upper() for direction in DIRECTIONS)}
    counts: dict[str, int] = {}
    words = []
    for item in world.items:
        key = key_of(item.name)
        noun = key[key.index("of", 1) - 1] if "of" in key[1:] else key[-1]
        noun, whole = noun.upper()[:WORD_LENGTH], "".join(key).upper()[:WORD_LENGTH]
        word = whole if noun in taken or noun.isdigit() else noun
        while word in taken:
            counts[noun] = counts.get(noun, 1) + 1
            word = noun[: WORD_LENGTH - len(str(counts[noun]))] + str(counts[noun])
        taken.add(word)
        words.append(word)
    return words
