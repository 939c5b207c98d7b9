"""The words that may start a line of a world file, and advice for those that newcomers try."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from pyadvent.worlds.model import COMPASS
from pyadvent.worlds.reader.outline import (
    Entry,
    Mistake,
    Outline,
    meant,
    overindented,
    quoted,
    unknown,
)

PROSE_WORDS = 2  # with this many more words, a line is taken for prose, not a misspelt keyword


class Keywords(NamedTuple):
    listing: str
    known: tuple[str, ...]
    guesses: Mapping[str, str]  # words that seem as if they should work, and what does
    prose: str = ""  # the keyword that starts a text

    def entries(self, outline: Outline, lines: Iterable[int] | None) -> tuple[list[Entry], bool]:
        """Those among these lines that can be read, and whether that is all of them.

        A misspelt keyword is reported and then mended, or all that rests on it would be wrong too.
        """
        entries: list[Entry] = []
        whole = True
        for entry in outline.entries(lines):
            count = len(entries)
            with outline.noting():
                entries.append(entry if entry.key in self.known else self._mended(outline, entry))
            whole &= len(entries) > count
        return entries, whole

    def _mended(self, outline: Outline, entry: Entry) -> Entry:
        span = entry.keyword
        outline.typeable(span)
        # `item: lamp` under a room is a guess at how to put a lamp there.
        if span.text in FILE.known and not entry.colon and outline.has_lines(entry):
            raise overindented(span)
        for words, advice in self.guesses.items():
            if entry.key in words.split():
                mistake = Mistake(span, f"there is no keyword {quoted(span)} here: {advice}")
                if not (other := re.fullmatch(r"write '(\w+):?'", advice)):
                    raise mistake
                outline.note_mended(mistake)
                return entry._replace(keyword=span._replace(text=other[1]))
        if (
            entry.key in ("is", "you")
            and (meant_key := entry.rest.first_word()[0].text) in self.known
        ):
            raise Mistake(span, f"leave out {quoted(span)}: this line starts with '{meant_key}'")
        if self is FILE and entry.key in (*ROOM.known, *CHARACTER.known, "say"):
            raise Mistake(span, f"indent {quoted(span)} under its room, item or rule")
        advice = f"{self.listing}: {', '.join(self.known)}"
        is_prose = len(entry.rest.text.split()) >= PROSE_WORDS
        if self is FILE and is_prose and entry.rest.text.endswith((".", "!", "?")):
            advice = "If this line goes on with a text, indent it further than the text's first"
        if self.prose and is_prose and not entry.colon:
            advice = f"A text starts with '{self.prose}:', and goes on in lines indented further"
            if span.text.istitle():  # a capital letter marks a sentence, not a misspelt keyword
                raise unknown(span, "keyword", (), advice)
        mistake = unknown(span, "keyword", self.known, advice)
        if not (near := meant(entry.key, self.known)):
            raise mistake
        outline.note_mended(mistake)
        return entry._replace(keyword=span._replace(text=near))


HEADINGS = ("before", "instead", "after", "use", "on", "at", "every")
BRANCHES = ("if", "unless", "else")
ANSWERS = ("talk", "about")
MOVEMENTS = ("follows", "walks", "wanders")

_TEXT = {"description desc describe": "write 'text:'"}
_HOLDING = {"item items contains contents holds": "under each item, say what it is 'in'"}
_WHEN = {"when whenever": "start a rule with 'before', 'instead of', 'after' or 'every turn'"}
_WHEN |= {"each": "write 'every'"}

FILE = Keywords(
    "A line that is not indented starts with one of",
    (
        "title", "credits", "intro", "map", "room", "item", "character", "verb", "counter",
        "timer", *HEADINGS, "hint", "script",
    ),
    _WHEN
    | {
        "author by": "write 'credits:'",
        "object thing": "write 'item'",
        "person npc": "write 'character'",
        "variable number": "write 'counter'",
        "flag": "a flag needs no entry: a rule can simply 'set' it",
        "test walkthrough": "write 'script'",
    },
)  # fmt: skip
ROOM = Keywords(
    "A room may have",
    ("text", "start", "win", "fatal", "points", "dark", "exit", "shut", "secret", *BRANCHES,
     *HEADINGS),
    _TEXT
    | _HOLDING
    | _WHEN
    | {
        "locked closed": "write 'shut', as in 'shut east: It is locked.'",
        " ".join([*COMPASS, "exits"]): "draw the way on the map, or write as in 'exit up to b'",
        "door": "a door is an item, with a line such as 'door b east'",
        "deadly lose": "write 'fatal'",
    },
    "text",
)  # fmt: skip
_ITEM = (
    "text", "in", "carried", "worn", "alias", "hidden", "points", "fixed", "scenery", "deadly",
    "fragile", "edible", "wearable", "light", "lit", "container", "supporter", "opens", "open",
    "locked", "key", "door", *BRANCHES, *HEADINGS,
)  # fmt: skip
_OF_ITEMS = _TEXT | _HOLDING | _WHEN
_OF_ITEMS |= {"location room": "write 'in'", "closed shut": "write 'opens', and it starts closed"}
ITEM = Keywords(
    "An item may have",
    _ITEM,
    _OF_ITEMS | {" ".join(ANSWERS + MOVEMENTS): "write 'character' in place of 'item'"},
    "text",
)
CHARACTER = Keywords(
    "A character may have",
    ANSWERS + MOVEMENTS + _ITEM,
    _OF_ITEMS
    | {
        "say says speaks": "write 'talk:'",
        "ask asked topic": "write as in 'about storm: \"It will pass.\"'",
    },
    "text",
)
RULE = Keywords(
    "A rule may have",
    (
        *BRANCHES, "once", "say", "look", "give", "wear", "remove", "move", "put", "send", "reveal",
        "open", "close", "shut", "lock", "unlock", "light", "extinguish", "break", "mend", "set",
        "clear", "add", "subtract", "start", "stop", "score", "win", "lose", "end",
    ),
    {
        "print text": "write 'say:'",
        "go goto teleport": "write 'move player to b'",
        "drop": "write 'move coin here'",
        "take": "write 'give' to hand it to the player, or 'remove' to take it away",
        "hide destroy": "write 'remove'",
        "points": "write 'score'",
        "increase increment": "write 'add 1 to coins'",
        "decrease decrement": "write 'subtract 1 from coins'",
        "otherwise elif": "write 'else', or 'else if'",
        "and or": "join conditions on one line, as in 'if in b or in c'",
        "chance": "write 'if chance 1 in 3'",
        "die": "write 'lose:'",
        "then": "leave it out, and start with the effect",
    },
    "say",
)  # fmt: skip
VERB = Keywords(
    "A verb may have", ("alias", "text"), {"say": "write 'text:'", "synonym": "write 'alias:'"}
)
HINT = Keywords("A hint may have", ("if", "unless", "say"), {"text": "write 'say:'"}, "say")
SCRIPT = Keywords(
    "A command starts with '>', and its reply is indented under it. A script may have",
    (">", "seed", "win", "lose", "end", "score"),
    {},
)
