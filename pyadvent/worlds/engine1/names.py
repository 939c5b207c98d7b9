"""What the parts of a world are called: by its author, by its player and by its program."""

import re

from pyadvent.english.words import ARTICLES, DIRECTIONS
from pyadvent.worlds.model import Exit, World

WORD_LENGTH = 10  # two words of five characters
# In the order of the main program's computed GOTO.
VERBS = (
    "LOOK", "DOORS", "INVENTORY", "SCORE", "SEARCH", "HELP", "QUIT",
    "TAKE", "DROP", "OPEN", "CLOSE", "EXAMINE", "USE",
)  # fmt: skip
ALL = "ALL"

Key = tuple[str, ...]


def key_of(name: str) -> Key:
    """The words that count in a name: letter case, punctuation and articles do not."""
    words = re.findall(r"[a-z0-9]+", name.lower().replace("'", ""))
    return tuple(word for word in words if word not in ARTICLES)


def motion_word(direction: str, rank: int = 1) -> str:
    """What the program is sent: N for north, and N2 for the second exit to the north."""
    return direction[0].upper() + (str(rank) if rank > 1 else "")


def way_word(way: Exit) -> str:
    return motion_word(way.direction, way.rank)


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
