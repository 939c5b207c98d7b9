"""Names for the numbers of a world's rooms, items and the rest, as in IF (LOC .EQ. FOYER)."""

from collections import Counter
from collections.abc import Iterable

from pyadvent.worlds.engine2.vocabulary import Vocabulary
from pyadvent.worlds.model import CARRIED, COMPASS, NOWHERE, WORN, Barrier, Exit, World
from pyadvent.worlds.names import key_of
from pyadvent.worlds.turn import DICE, MAX_ARRIVALS, MULTIPLIER

LINE_WIDTH = 60
LONGEST_NAME = 22  # before what sets it apart from another
EVERYTHING = -1  # as the THING of TAKE ALL
PLACES = {NOWHERE: "NOWHERE", CARRIED: "CARRIED", WORN: "WORN"}
RESULTS = {"win": "VICTORY", "lose": "DEFEAT", "end": "NEITHER"}
BARRIERS = dict(zip(Barrier, ("UNBARRED", "SHUT", "SECRET", "SLIDING", "DISGUISED"), strict=True))
# Those that a world's own routines use, or that would read badly or ambiguously.
_FORTRAN_WORDS = "MIN MAX MOD AND OR NOT EQ NE LT LE GT GE EQV NEQV XOR TRUE FALSE THEN IF N"


class Constants:
    """`values` has every one, in the order in which to declare them."""

    def __init__(self, world: World, vocabulary: Vocabulary, reserved: Iterable[str]) -> None:
        self.values = {
            **{name: place for place, name in PLACES.items()},
            **{name: barrier.value for barrier, name in BARRIERS.items()},
            **{"VICTORY": 1, "DEFEAT": -1, "NEITHER": 0, "EVERYTHING": EVERYTHING},
            **{"DICE_STATES": DICE, "DICE_MULTIPLIER": MULTIPLIER, "MOST_ARRIVALS": MAX_ARRIVALS},
            **{"LINE_WIDTH": LINE_WIDTH, "INTRO_TEXT": 1, "HELP_TEXT": 2},
            "MAX_SCORE": world.max_score,
            "ITEM_COUNT": len(world.items),
            "PHRASE_COUNT": len(vocabulary.phrases),
            "MOTION_WORD_COUNT": len(vocabulary.motion_words),
            "TOPIC_WORD_COUNT": len(vocabulary.topic_words),
            "LAST_DIRECTION": vocabulary.last_direction,
        }
        self._reserved = {*reserved, *_FORTRAN_WORDS.split()}
        self._uses: Counter[str] = Counter()
        self.verbs = {
            verb: self._name(f"to {_without_objects(verb)}", "VERB", number)
            for verb, number in vocabulary.verbs.items()
        }
        self.motions = {
            name: self._name(f"{name}ward" if name in ("in", "out") else name, "WAY", number)
            for name, number in vocabulary.motions.items()
        }
        # The others may have the name of a variable that is private to a routine of the engine.
        named_ways = {self.motions[way] for way in world.named_ways}
        self.of_engine = {name: n for name, n in self.values.items() if name not in named_ways}
        self.rooms = self._numbered("ROOM", (room.name for room in world.rooms))
        self.items = self._numbered("ITEM", (item.name for item in world.items))
        self.counters = self._numbered("COUNTER", (counter.name for counter in world.counters))
        self.flags = self._numbered("FLAG", world.flags)
        self.topics = self._numbered("TOPIC", (f"about {names[0]}" for names in world.topics))
        self.exits = {way: number for number, way in enumerate(world.exits, 1)}
        self._exit_names: dict[Exit, str] = {}

    def exit(self, way: Exit) -> str:
        """Only those that a rule speaks of are named."""
        if way not in self._exit_names:
            room = self.rooms[way.start].replace("_", " ")[:12]
            words = f"{room} {way.name if way.name in COMPASS else way.name[:9]}"
            self._exit_names[way] = self._name(words, "WAY", self.exits[way])
        return self._exit_names[way]

    def _numbered(self, kind: str, names: Iterable[str]) -> dict[int, str]:
        return {number: self._name(name, kind, number) for number, name in enumerate(names, 1)}

    def _name(self, words: str, kind: str, value: int) -> str:
        stem = "_".join(key_of(words)).upper()
        stem = (stem if stem[:1].isalpha() else f"{kind}_{stem}")[:LONGEST_NAME].rstrip("_")
        name = stem
        while name in self.values or name in self._reserved:
            self._uses[stem] += 1
            is_engines = name == stem and name in self._reserved
            name = f"{stem}_{kind if is_engines else self._uses[stem] + 1}"
        self.values[name] = value
        return name


def _without_objects(verb: str) -> str:
    words = [word for word in verb.split() if word not in ("something", "someone")]
    return "list doors" if verb == "doors" else " ".join(words)
