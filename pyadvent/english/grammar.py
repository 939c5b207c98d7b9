"""Plain English, after the grammar of Paul McGuire's pyparsing adventure.

It knows verbs and directions, and no game's nouns: those come back as the words that were typed.
Importing it imports pyparsing, so that is left until a line needs it.
"""

import re
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import pyparsing as pp

from pyadvent.english.words import ARTICLES, DIRECTIONS

ALONE = {
    "INVENTORY": "inventory, inv, i, take inventory, show inventory, check inventory, "
    "show my inventory, check my inventory, what do i have, what am i carrying",
    "LOOK": "look, l, look around, look round, take a look, have a look, where am i",
    "DOORS": "doors, exits",
    "SEARCH": "search, search here, search room, search the room, search walls, search the walls",
    "SCORE": "score, what is my score, whats my score",
    "HELP": "help, h, ?, help me",
    "QUIT": "quit, q, quit game, quit the game",
}
WITH_ITEMS = {  # tried in this order, so that `take a look` takes nothing
    "EXAMINE": "examine, ex, x, look, l, read, search, inspect, check, take a look, have a look",
    "DROP": "drop, leave, put down, set down, throw away, get rid of",
    "TAKE": "take, get, grab, pickup, pick, pick up, take out, take up",
    "USE": "use, u",
    "OPEN": "open, o, open up",
    "CLOSE": "close, cl, shut",
    "ON": "turn on, switch on",
    "OFF": "turn off, switch off, put out",
}
PARTED = {  # with the item in the middle
    ("pick", "up"): "TAKE",
    ("take", "out"): "TAKE",
    ("put", "down"): "DROP",
    ("set", "down"): "DROP",
    ("throw", "away"): "DROP",
    ("open", "up"): "OPEN",
    ("turn", "on"): "ON",
    ("turn", "off"): "OFF",
    ("switch", "on"): "ON",
    ("switch", "off"): "OFF",
    ("put", "out"): "OFF",
}
MOVES = "go, move, walk, run, head, continue, keep going"
# These may start or end a line, and change nothing in it.
OPENERS = "please, can i, can you, i, i want to, i would like to, try to, lets, ok, now, just, also"
CLOSERS = "please, thanks, thank you, again, too, as well, now, with me, behind me"
PREPOSITIONS = (
    "in", "into", "inside", "on", "onto", "with", "at", "to", "from", "out", "under", "behind",
    "through", "down", "off", "over", "across",
)  # fmt: skip
DIAGONALS = ("ne", "nw", "se", "sw")

_CLOSERS = re.compile(rf"(?<=\w)(?:\W+(?:{CLOSERS.replace(', ', '|')})){{1,3}}\W*$")
_WORD = re.compile(r"[a-z0-9]+")


class Command(NamedTuple):
    """`verb` is in capitals if the grammar knows it, and else is the first word as typed."""

    verb: str
    words: tuple[str, ...] = ()  # what follows it, less articles
    direction: str = ""  # for GO: one of DIRECTIONS or DIAGONALS, or "" if it starts with none
    rank: int = 1  # which of several exits in that direction
    sentence_breaks: tuple[tuple[str, str], ...] = ()  # the words on either side of each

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
    article = pp.one_of([*ARTICLES, "my", "this", "that"], as_keyword=True).suppress()
    down_on = pp.Keyword("down").suppress() + pp.Keyword("on")
    words = pp.Group(pp.ZeroOrMore(article | down_on | word))("words")

    # [GO [TO|THROUGH] [THE]] DIRECTION [NUMBER], where n2 is n 2
    spellings = "|".join(sorted(_SPELLINGS, key=len, reverse=True))
    direction = pp.Regex(f"(?P<direction>{spellings})(?:wards?)?(?![a-z?])")
    adverb = pp.Opt(_any_of("back, further") + ~end)
    go = _any_of(MOVES) + adverb + pp.Opt(_any_of("to, through")) + pp.Opt(article)
    go |= _any_of("back to") + pp.Opt(article)
    go |= pp.Keyword("get") + pp.FollowedBy(_any_of("in, into, inside, out"))
    go |= pp.Keyword("climb") + pp.FollowedBy(pp.Keyword("down"))
    rank = pp.Word(pp.nums, max=4)("rank")
    motion = _verb("GO", pp.Opt(go)) + direction + pp.Opt(rank)

    forms = [motion, _verb("GO", go) + pp.Opt(direction) + words]
    forms += [_verb(name, _any_of(phrases)) for name, phrases in ALONE.items()]
    for (first, last), name in PARTED.items():
        item = pp.Group(pp.OneOrMore(article | word, stop_on=pp.Keyword(last) + end))("words")
        forms.append(_verb(name, pp.Keyword(first)) + item + pp.Keyword(last))
    on_the_floor = pp.FollowedBy(pp.Regex(".* on (the )?(floor|ground)$"))
    forms.append(_verb("DROP", pp.Regex("put( down)? ") + on_the_floor) + words)
    for name, phrases in WITH_ITEMS.items():
        where = pp.Opt(_any_of(", ".join(PREPOSITIONS))) if name == "EXAMINE" else pp.Empty()
        forms.append(_verb(name, _any_of(phrases) + where) + words)
    forms.append(word("verb") + words)
    openers = pp.ZeroOrMore(_any_of(OPENERS) + ~end)
    return openers + pp.MatchFirst([form + end for form in forms])


_SPELLINGS = {
    **{spelling: way for way in DIRECTIONS for spelling in (way, way[0])},
    **{way: way for way in DIAGONALS},
    **{
        f"{first}{gap}{second}": first[0] + second[0]
        for first, gap, second in product(DIRECTIONS[:2], ("", " "), DIRECTIONS[2:4])
    },
}
_COMMAND = _grammar()

VERB_WORDS = sorted(
    {*re.findall(r"(?:^|, )(\w{3,})(?=,|$)", ", ".join([*ALONE.values(), *WITH_ITEMS.values()]))}
    | {*DIRECTIONS}
)


def clauses(line: str, marks: str) -> list[list[str]]:
    """The words between these marks, in lower case and less any CLOSERS."""
    text = _CLOSERS.sub("", line.lower().replace("'", ""))
    return [words for clause in re.split(f"[{marks}]", text) if (words := _WORD.findall(clause))]


@lru_cache(1024)
def parse(line: str) -> Command | None:
    """None for a line with no words. Letter case does not count."""
    parts = clauses(line, ".;!?")
    words = [word for part in parts for word in part] or re.findall(r"\?", line)[:1]
    if not words:
        return None
    words[1:] = ["with" if word == "using" else word for word in words[1:]]
    found = _COMMAND.parse_string(" ".join(words))
    direction = _SPELLINGS.get(found.direction, "")
    breaks = tuple((before[-1], after[0]) for before, after in pairwise(parts))
    return Command(found.verb, tuple(found.words), direction, int(found.rank or 1), breaks)
