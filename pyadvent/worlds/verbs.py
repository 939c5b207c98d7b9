"""The verbs that every world has. A world may give them more phrases, and add its own."""

from typing import NamedTuple

SLOT = "_"  # in a phrase: where an object is named

Phrase = tuple[str, ...]  # lower-case words and SLOTs. It starts with a word


class Verb(NamedTuple):
    """No two verbs of a world share a phrase. A phrase's SLOTs are the objects, in order.

    All the phrases of a verb have as many SLOTs, but for "use", "lock" and "unlock", whose second
    object may be left out. The SLOT of "go" is a direction, and the second of "ask" a topic.
    """

    name: str  # of an author's verb, its first phrase, as in "tie something to something"
    phrases: tuple[Phrase, ...]
    reply: str = ""  # of an author's verb: what is said when no `instead` rule runs
    line: int = 0  # 0 for a standard verb

    @property
    def objects(self) -> int:
        """The most that it takes."""
        return max(phrase.count(SLOT) for phrase in self.phrases)


_PHRASES = {
    "go": "go _",
    "look": "look, look around",
    "inventory": "inventory, take inventory",
    "search": "search",
    "wait": "wait",
    "take": "take _, get _, pick up _, pick _ up",
    "drop": "drop _, put down _, put _ down",
    "examine": "examine _, look at _, look in _, read _",
    "open": "open _",
    "close": "close _, shut _",
    "unlock": "unlock _, unlock _ with _",
    "lock": "lock _, lock _ with _",
    "wear": "wear _, put on _, put _ on",
    "take off": "take off _, take _ off",
    "eat": "eat _",
    "light": "light _, turn on _, turn _ on, switch on _, switch _ on",
    "extinguish": "extinguish _, put out _, put _ out, turn off _, turn _ off, switch off _, "
    "switch _ off",
    "put in": "put _ in _, put _ into _, insert _ in _, insert _ into _",
    "put on": "put _ on _, put _ onto _",
    "give": "give _ to _, offer _ to _",
    "talk": "talk to _, speak to _, greet _",
    "ask": "ask _ about _",
    "use": "use _, use _ on _, use _ in _, use _ with _",
}
STANDARD = {
    name: Verb(name, tuple(tuple(phrase.split()) for phrase in phrases.split(",")))
    for name, phrases in _PHRASES.items()
}
# These are no actions: they take no time, and no rule or verb of an author's can name them.
ASIDES = ("doors", "score", "help", "quit", "again")
