"""Plain English, after the grammar of Paul McGuire's pyparsing adventure.

It knows verbs and directions, and no game's nouns: those come back as the words that were typed.
Importing it imports pyparsing, so that is left until a line needs it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

import pyparsing as pp

from pyadvent.worlds.model import ARTICLES, DIRECTIONS

ALONE = {
    "INVENTORY": "inventory, inv, i, take inventory",
    "LOOK": "look, l, look around, look round",
    "DOORS": "doors, exits",
    "SEARCH": "search",
    "SCORE": "score",
    "HELP": "help, h, ?",
    "QUIT": "quit, q",
}
WITH_ITEMS = {
    "TAKE": "take, get, grab, pickup, pick up",
    "DROP": "drop, leave, put down",
    "USE": "use, u",
    "OPEN": "open, o",
    "CLOSE": "close, cl, shut",
    "EXAMINE": "examine, ex, x, look at, look in, look, l, read, search",
    "ON": "turn on, switch on",
    "OFF": "turn off, switch off",
}
PARTED = {  # with the item in the middle
    ("pick", "up"): "TAKE",
    ("put", "down"): "DROP",
    ("turn", "on"): "ON",
    ("turn", "off"): "OFF",
    ("switch", "on"): "ON",
    ("switch", "off"): "OFF",
}
MOVES = "go, move, walk, run, head"
PREPOSITIONS = ("in", "into", "on", "onto", "with", "at", "to", "from")


class Command(NamedTuple):
    """`verb` is in capitals if the grammar knows it, and else is the first word as typed."""

    verb: str
    words: tuple[str, ...] = ()  # what follows it, less articles
    direction: str = ""  # for GO; "" if the words name none
    rank: int = 1  # which of several exits in that direction

    def splits(self) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
        """Each way to read the words as one item, a preposition and another item."""
        words = self.words
        inner = range(1, len(words) - 1)
        return [(words[:at], words[at + 1 :]) for at in inner if words[at] in PREPOSITIONS]


def _any_of(phrases: str) -> pp.ParserElement:
    """The longest comes first, so that `look at` is not taken for `look`."""
    ordered = sorted(phrases.split(", "), key=len, reverse=True)
    return pp.MatchFirst([pp.And(list(map(pp.Keyword, phrase.split()))) for phrase in ordered])


def _verb(name: str, spelled: pp.ParserElement) -> pp.ParserElement:
    return pp.Suppress(spelled) + pp.Tag("verb", name)


def _grammar() -> pp.ParserElement:
    end = pp.StringEnd()
    word = pp.Word(pp.alphanums + "?")
    article = pp.one_of([*ARTICLES, "my"], as_keyword=True).suppress()
    words = pp.Group(pp.ZeroOrMore(article | word))("words")

    # [GO [TO] [THE]] DIRECTION [NUMBER], where n2 is n 2
    spellings = "|".join(f"{way}|{way[0]}" for way in DIRECTIONS)
    direction = pp.Regex(f"(?:{spellings})(?![a-z?])")("direction")
    go = _any_of(MOVES) + pp.Opt(pp.Keyword("to")) + pp.Opt(article)
    rank = pp.Word(pp.nums, max=4)("rank")
    motion = _verb("GO", pp.Opt(go)) + direction + pp.Opt(rank)

    forms = [motion, _verb("GO", go) + words]
    forms += [_verb(name, _any_of(phrases)) for name, phrases in ALONE.items()]
    for (first, last), name in PARTED.items():
        item = pp.Group(pp.OneOrMore(article | word, stop_on=pp.Keyword(last) + end))("words")
        forms.append(_verb(name, pp.Keyword(first)) + item + pp.Keyword(last))
    forms += [_verb(name, _any_of(phrases)) + words for name, phrases in WITH_ITEMS.items()]
    forms.append(word("verb") + words)
    return pp.Opt(pp.Keyword("please") + ~end) + pp.MatchFirst([form + end for form in forms])


_COMMAND = _grammar()
_BY_INITIAL = {direction[0]: direction for direction in DIRECTIONS}

VERB_WORDS = sorted(
    {*re.findall(r"\w{3,}", " ".join([*ALONE.values(), *WITH_ITEMS.values()])), *DIRECTIONS}
    - {"around", "round", "turn", "switch", "off", "put", "pick"}
)


@lru_cache(1024)
def parse(line: str) -> Command | None:
    """None for a line with no words. Letter case and punctuation do not count."""
    words = re.findall(r"[a-z0-9]+", line.lower().replace("'", "")) or re.findall(r"\?", line)[:1]
    if not words:
        return None
    found = _COMMAND.parse_string(" ".join(words))
    direction = _BY_INITIAL[found.direction[0]] if found.direction else ""
    return Command(found.verb, tuple(found.words), direction, int(found.rank or 1))
