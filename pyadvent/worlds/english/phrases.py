"""The ways to say each verb of a world, and the readings that they give a line."""

from collections.abc import Iterator
from typing import NamedTuple

from pyadvent.english.words import ARTICLES
from pyadvent.worlds.model import World
from pyadvent.worlds.names import Key
from pyadvent.worlds.verbs import ASIDES, SLOT, Phrase

# More ways to say a phrase, whichever verb has it in this world. An author's phrases come first.
# A `=` is a slot that comes out of order: `give = _` is `give _ to =`.
SYNONYMS = {
    "inventory": "inv, i, show inventory, check inventory, show my inventory, check my inventory, "
    "what do i have, what am i carrying, what have i got, items",
    "look": "l, look round, take a look, have a look, where am i, look about, look here",
    "doors": "exits, ways, list exits, show exits, where can i go",
    "search": "search here, search around, search room, search the room, search walls, "
    "search the walls",
    "wait": "z, wait here, do nothing, wait a turn, wait a moment, wait a while, rest, stay",
    "score": "what is my score, whats my score, points",
    "help": "h, ?, help me, commands, verbs, instructions, info, about, credits",
    "quit": "q, quit game, quit the game",
    "again": "g, repeat, do it again, do that again",
    "examine _": "ex _, x _, inspect _, check _, study _, describe _, search _, look under _, "
    "look behind _, look through _, look over _, what is _, who is _",
    "search _": "search in _, search through _, search inside _, search under _",
    "look at _": "look _, l _, l at _, take look at _, have look at _, look on _, look to _",
    "look in _": "look inside _, look into _, l in _",
    "take _": "grab _, pickup _, pick _, take out _, take _ out, take up _, carry _, hold _",
    "drop _": "leave _, set down _, set _ down, throw away _, throw _ away, get rid of _, "
    "discard _, put _ on floor, put _ on ground, put _ down on floor, put _ down on ground",
    "open _": "o _, open up _, open _ up",
    "close _": "cl _",
    "wear _": "don _",
    "take off _": "remove _, doff _",
    "turn on _": "on _",
    "turn off _": "off _, blow out _, blow _ out, douse _",
    "put _ in _": "put _ inside _, place _ in _, place _ into _, put _ back in _, put _ down in _",
    "put _ on _": "place _ on _, place _ onto _, hang _ on _, "
    "hang up _ on _, hang _ up on _, set _ on _, "
    "put _ back on _, put _ down on _, put _ on top of _, put _ over _",
    "give _ to _": "hand _ to _, hand = _",
    "talk to _": "talk with _, speak with _, talk _, chat to _, chat with _, hello _, hi _, "
    "say hello to _, say hi to _",
    "ask _ about _": "ask _ for _, question _ about _, talk to _ about _, speak to _ about _, "
    "ask about = _",
    "use _": "u _",
    "use _ on _": "u _ on _, u _ in _, use _ into _, use _ to _, use _ _, u _ _",
    "use _ with _": "u _ with _",
}
_SWAPPED = "="
_DETERMINERS = ("my", "this", "that", "these", "those", "his", "her", "your")


class Reading(NamedTuple):
    verb: str  # a key of the world's verbs, or one of ASIDES
    keys: tuple[Key, ...]  # the words for each object, which are () if it was left out
    phrase: Phrase
    is_own: bool = True  # the phrase is the world's, and no synonym of ours


class _Entry(NamedTuple):
    verb: str
    phrase: Phrase  # the world's own that it stands for
    is_own: bool


class Phrases:
    def __init__(self, world: World, nouns: set[str]) -> None:
        """`nouns` are the words of the items' names, which are never passed over."""
        table: dict[Phrase, _Entry] = {(aside,): _Entry(aside, (aside,), True) for aside in ASIDES}
        for verb in world.verbs.values():
            for phrase in verb.phrases:
                table[_bare(phrase)] = _Entry(verb.name, phrase, True)
        self.own_words = {word for phrase in table for word in phrase}
        for target, synonyms in SYNONYMS.items():
            entry = table[tuple(target.split())]._replace(is_own=False)
            for synonym in synonyms.split(", "):
                table.setdefault(tuple(synonym.split()), entry)
        for phrase in world.verbs["give"].phrases:  # `feed _ to _` makes `feed the dog the bone`
            if phrase[1:] == (SLOT, "to", SLOT):
                table.setdefault((phrase[0], _SWAPPED, SLOT), _Entry("give", phrase, False))
        self._by_first: dict[str, dict[Phrase, _Entry]] = {}
        for phrase, entry in table.items():
            self._by_first.setdefault(phrase[0], {})[phrase] = entry
        self._passed_over = {*ARTICLES, *_DETERMINERS} - nouns - self.own_words

    def first_words(self) -> dict[str, list[str]]:
        """The verbs that each word can start."""
        return {
            word: [entry.verb for entry in entries.values()]
            for word, entries in self._by_first.items()
        }

    def starting(self, word: str) -> list[Phrase]:
        """The world's own phrases that start so, or else those that our synonyms stand for."""
        entries = self._by_first.get(word, {})
        own = [entry for entry in entries.values() if entry.is_own]
        own = [each for each in own if each.phrase[1:2] == (SLOT,) == each.phrase[-1:]] or own
        # `blow _ out` does not make BLOW a verb.
        whole = [e for p, e in entries.items() if not p[1:] or p[1] == SLOT == p[-1]]
        return list({entry.verb: entry.phrase for entry in reversed(own or whole)}.values())[::-1]

    def knows(self, word: str) -> bool:
        return word in self._by_first

    def content(self, words: Key) -> Key:
        """Less articles and the like. At the end, `that` and `her` are pronouns."""
        last = len(words) - 1
        return tuple(
            word
            for at, word in enumerate(words)
            if word not in self._passed_over or (at == last and word not in (*ARTICLES, "my"))
        )

    def readings(self, words: Key) -> list[Reading]:
        """Those with every object, the likeliest first."""
        content, found = self.content(words), []
        for phrase, entry in self._by_first.get(content[0] if content else "", {}).items():
            if phrase == words:  # articles and all, as in `take a look`
                found.append((-len(words), Reading(entry.verb, (), entry.phrase)))
            for keys in _fits(phrase, content) if phrase != words else ():
                ordered = keys[::-1] if _SWAPPED in phrase else keys
                found.append((len(keys) - len(phrase), Reading(entry.verb, ordered, *entry[1:])))
        return [reading for _, reading in sorted(found, key=lambda pair: pair[0])]

    def unfinished(self, words: Key) -> list[Reading]:
        """Those that stop short of an object, such as `give coin` and `talk to`."""
        content, found = self.content(words), []
        for phrase, entry in self._by_first.get(content[0] if content else "", {}).items():
            slots = [at for at, word in enumerate(phrase) if word in (SLOT, _SWAPPED)]
            for end in range(slots[-1] if slots else 0, 0, -1):
                is_too_short = end == 1 < slots[0] and not entry.is_own  # `what`, of `what is _`
                for keys in () if is_too_short else _fits(phrase[:end], content):
                    filled = (*keys, *[()] * (len(slots) - len(keys)))
                    ordered = filled[::-1] if _SWAPPED in phrase else filled
                    rank = len(keys) - end, len(slots), not entry.is_own
                    found.append((rank, Reading(entry.verb, ordered, *entry[1:])))
        return [reading for _, reading in sorted(found, key=lambda pair: pair[0])]


def _bare(phrase: Phrase) -> Phrase:
    return tuple(word for word in phrase if word not in ARTICLES) or phrase


def _fits(phrase: Phrase, words: Key) -> Iterator[tuple[Key, ...]]:
    """Each way to give every slot of the phrase some of the words."""
    if not phrase or not words:
        if not phrase and not words:
            yield ()
    elif phrase[0] not in (SLOT, _SWAPPED):
        if phrase[0] == words[0]:
            yield from _fits(phrase[1:], words[1:])
    else:
        for end in range(1, len(words) + 1):
            for rest in _fits(phrase[1:], words[end:]):
                yield (words[:end], *rest)
