"""The words that a world's program reads, in capitals, and the numbers that it gives them."""

from collections import Counter

from pyadvent.worlds.model import COMPASS, World
from pyadvent.worlds.names import key_of
from pyadvent.worlds.verbs import SLOT, STANDARD

ALL = "ALL"
LONGEST_WORD = 20
ASIDES = ("doors", "score", "help", "quit")
_SHORT = {"L": "look", "I": "inventory", "Z": "wait", "X _": "examine", "USE _ _": "use"}


class Vocabulary:
    def __init__(self, world: World) -> None:
        # The standard verbs are in the order of the computed GOTO in ACT.
        self.verbs = _numbered([*STANDARD, *ASIDES, *world.verbs])
        self.phrases = {
            " ".join(phrase).upper(): verb.name
            for verb in world.verbs.values()
            for phrase in verb.phrases
            if verb.name not in ("go", "ask")  # whose objects are not all items
        }
        for phrase, verb in (_SHORT | {aside.upper(): aside for aside in ASIDES}).items():
            self.phrases.setdefault(phrase, verb)

        ranked = sorted({way.name for way in world.exits if way.rank > 1})
        self.last_direction = len(COMPASS) + len(ranked)
        self.motions = _numbered([*COMPASS, *ranked, *world.named_ways])  # by Exit.name
        self.motion_words = {motion_word(name): name for name in self.motions}
        for name in COMPASS:
            self.motion_words.setdefault(name.upper(), name)
        for name, aliases in world.named_ways.items():
            for alias in (name, *aliases):
                self.motion_words.setdefault(words_of(alias), name)

        self.topic_words: dict[str, int] = {}
        for number, names in enumerate(world.topics, 1):
            for name in names:
                self.topic_words.setdefault(words_of(name), number)

        inner = {word for phrase in self.phrases for word in phrase.split()[1:]}
        self.item_words = _item_words(world, {ALL, "ABOUT", SLOT, *inner})


def words_of(name: str) -> str:
    return " ".join(key_of(name)).upper()


def motion_word(name: str) -> str:
    """As in N, N2 for the second door north, or ROPELADDER."""
    direction, _, rank = name.partition(" ")
    if direction in COMPASS and (not rank or rank.isdigit()):
        return COMPASS[direction].upper() + rank
    return words_of(name).replace(" ", "")


def _numbered(names: list[str]) -> dict[str, int]:
    return {name: number for number, name in enumerate(dict.fromkeys(names), 1)}


def _item_words(world: World, reserved: set[str]) -> list[str]:
    """For each item, a word that means no other: its noun, its whole name, or a numbered one."""
    keys = [key_of(item.name) for item in world.items]
    users = Counter(
        word.upper()
        for item in world.items
        for word in {word for name in (item.name, *item.aliases) for word in key_of(name)}
    )
    wholes = Counter("".join(key).upper() for key in keys)
    taken = {*reserved, *users, *wholes}
    counts: Counter[str] = Counter()
    words = []
    for key in keys:
        noun = (key[key.index("of", 1) - 1] if "of" in key[1:] else key[-1]).upper()
        whole = "".join(key).upper()
        free = [noun] * (users[noun] == 1 and wholes[noun] == (noun == whole))
        free += [whole] * (wholes[whole] == 1 and whole not in users)
        fit = (w for w in free if len(w) <= LONGEST_WORD and w not in reserved and not w.isdigit())
        word = next(fit, "")
        if not word:
            stem = noun[: LONGEST_WORD - 5]
            while not word or word in taken:
                counts[stem] += 1
                word = f"{stem}{counts[stem]}"
            taken.add(word)
        words.append(word)
    return words
