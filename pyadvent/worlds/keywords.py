"""The words that may start a line of a world file, and advice for those that newcomers try."""

from collections.abc import Mapping
from typing import NamedTuple

from pyadvent.worlds.outline import Entry, Mistake, quoted, unknown

# What is said of an item that has a trait, unless its author says otherwise.
STOCK = {
    "fixed": "You can't take that!",
    "deadly": "One touch is enough.",
    "fragile": "It breaks.",
    "opens": "You open it.",
    "locked": "It is locked.",
}
PROSE_WORDS = 2  # with this many more words, a line is taken for prose, not a misspelt keyword


class Keywords(NamedTuple):
    listing: str
    known: tuple[str, ...]
    guesses: Mapping[str, str]  # words that seem as if they should work, and what does
    prose: str = ""  # the keyword that starts a text

    def check(self, entry: Entry) -> None:
        if entry.key in self.known:
            return
        span = entry.keyword
        for words, advice in self.guesses.items():
            if entry.key in words.split():
                raise Mistake(span, f"there is no keyword {quoted(span)} here: {advice}")
        advice = f"{self.listing}: {', '.join(self.known)}"
        if self.prose and len(entry.rest.text.split()) >= PROSE_WORDS:
            advice = f"A text starts with '{self.prose}:', and goes on in lines indented further"
            if span.text.istitle():  # a capital letter marks a sentence, not a misspelt keyword
                raise unknown(span, "keyword", (), advice)
        raise unknown(span, "keyword", self.known, advice)


_TEXT = {"description desc describe": "write 'text:'"}
_HOLDING = {"item items contains contents holds": "under each item, say what it is 'in'"}

FILE = Keywords(
    "A line that is not indented starts with one of",
    ("title", "credits", "intro", "map", "room", "item", "use"),
    {"author by": "write 'credits:'", "object thing": "write 'item'"},
)
ROOM = Keywords(
    "A room may have",
    ("text", "start", "win", "fatal", "points", "shut", "secret"),
    _TEXT
    | _HOLDING
    | {
        "locked closed": "write 'shut', as in 'shut east: It is locked.'",
        "north south east west up down exit exits": "the ways between rooms are drawn on the map",
        "deadly lose": "write 'fatal'",
    },
    "text",
)
ITEM = Keywords(
    "An item may have",
    ("text", "in", "carried", "alias", "hidden", "points", *STOCK),
    _TEXT
    | _HOLDING
    | {"use": "start a rule at the margin, as in 'use lamp'", "at location room": "write 'in'"},
    "text",
)
RULE = Keywords(
    "A rule may have",
    (
        "if", "once", "say", "reveal", "move", "give", "remove", "open", "shut", "set", "clear",
        "score", "win", "lose", "end",
    ),
    {
        "print text": "write 'say:'",
        "go goto teleport": "write 'move player to b'",
        "unlock": "write 'open'",
        "close lock": "write 'shut', as in 'shut b east'",
        "drop": "write 'move coin here'",
        "hide": "write 'remove'",
        "points": "write 'score'",
        "else": "write a second rule for the same items. The first that fits is run",
    },
    "say",
)  # fmt: skip
