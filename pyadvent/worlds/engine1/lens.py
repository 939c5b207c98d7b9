"""The lens of a compiled world, in the format of docs/programs.md."""

from typing import Any

from pyadvent.english.words import DIRECTIONS
from pyadvent.worlds.engine1 import names
from pyadvent.worlds.lens import mazes
from pyadvent.worlds.model import Barrier, Exit, World

THING, VERB = 1000, 2000  # added to a word's number, so only 999 things can have a word

_CONDITIONS = {Barrier.SHUT: "once opened", Barrier.SECRET: "secret", Barrier.PANEL: "secret door"}


def lens_table(world: World) -> dict[str, Any]:
    words = {direction.upper(): number for number, direction in enumerate(DIRECTIONS, 1)}
    words |= {word: words[way.upper()] for word, (way, _) in names.motions(world).items()}
    words |= {verb: VERB + number for number, verb in enumerate(names.VERBS, 1)}
    nouns = names.item_words(world)[: VERB - THING - 1]
    words |= {word: THING + number for number, word in enumerate(nouns, 1)}
    table: dict[str, Any] = {
        "room": "LOC",
        "turns": "TURNS",
        "alive": "RESULT.GE.0",
        "won": "RESULT.GT.0",
        "facts": ["BAR", "INSIDE", "AJAR", "BROKEN", "RULES.FLAG"],
        "questions": [],
        "rooms": {str(room.number): room.name for room in world.rooms},
        "words": words,
        "passages": [_passage(way) for way in world.exits],
        "mazes": mazes(world),
        "things": {
            "place": "PLACE(1)",
            "state": "STATE(1)",
            "names": {str(item.number): item.name for item in world.items},
        },
    }
    if world.max_score:
        table |= {"score": [{"points": "SCORE"}], "max_score": world.max_score}
    return table


def _passage(way: Exit) -> dict[str, Any]:
    condition = _CONDITIONS.get(way.barrier, "")
    return {
        "start": way.start,
        "end": way.end,
        "words": [names.way_word(way)],
        "condition": condition,
    }
