"""The lens of a compiled world, in the format of docs/programs.md.

Its words are those that a player types, since every line goes through the world's English.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from pyadvent.worlds.engine2.vocabulary import motion_word
from pyadvent.worlds.english import Commands
from pyadvent.worlds.model import Barrier, Exit, Room, World, prose
from pyadvent.worlds.verbs import ASIDES, SLOT, STANDARD

THING, VERB = 1000, 2000  # added to a word's number, so only 999 things can have a word
MOST_TOPICS = 30  # that a bot tries on each character

_CONDITIONS = {Barrier.SHUT: "once opened", Barrier.SECRET: "secret", Barrier.PANEL: "secret door"}
_SORTS = {
    "container": "IS_CONTAINER(N)",
    "supporter": "IS_SUPPORTER(N)",
    "character": "IS_CHARACTER(N)",
    "lockable": "KEY_OF(N).NE.0",
}
# What the objects of a standard verb must be, if no rule names it.
_SLOTS = {
    "put in": ("held", "container"),
    "put on": ("held", "supporter"),
    "lock": ("lockable", "held"),
    "unlock": ("lockable", "held"),
}
_FACTS = "PLACE INSIDE HIDDEN OPENED LOCKED BROKEN LIT BARRIER FLAG COUNTER"


def lens_table(world: World, commands: Commands) -> dict[str, Any]:
    table: dict[str, Any] = {
        "room": "LOC",
        "dark": "UNLIT(LOC)",
        "turns": "TURNS",
        "alive": "RESULT.GE.0",
        "won": "RESULT.GT.0",
        "rooms": {str(room.number): room.name for room in world.rooms},
        "words": _words(world, commands),
        "passages": [_passage(world, way) for way in world.exits],
        "mazes": mazes(world),
        "things": {
            "place": "PLACE(1)",
            "container": "INSIDE(1)",
            "state": "HIDDEN(N)",
            "concealed": "HIDDEN(N)",
            "open": "IS_SUPPORTER(N).OR.IS_CONTAINER(N).AND.(OPENED(N).OR.OPENING_TEXT(N).EQ.0)",
            "shines": "LIT(N)",
            "shines_far": True,
            "rooms": {str(item.number): list(item.door) for item in world.items if item.door},
            "names": {str(item.number): item.name for item in world.items},
            "sorts": _SORTS,
        },
        "commands": list(_patterns(world, commands)),
        "facts": _FACTS.split(),
        "questions": [],
    }
    if world.max_score:
        table |= {"score": [{"points": "SCORE"}], "max_score": world.max_score}
    return table


def _words(world: World, commands: Commands) -> dict[str, int]:
    """A word has its first meaning."""
    vocabulary, ways = commands.vocabulary, commands.directions
    words = {name.upper(): vocabulary.motions[name] for name in ways}
    for name in (*ways, *world.named_ways):
        words.setdefault(motion_word(name), vocabulary.motions[name])
    for way in world.exits:  # N2 has the number of N
        words.setdefault(motion_word(way.name), vocabulary.motions[way.direction])
    numbers = vocabulary.verbs | {"again": len(vocabulary.verbs) + 1}
    for verb in (*world.verbs, *ASIDES):
        first = world.verbs[verb].phrases[0][0] if verb in world.verbs else verb
        words.setdefault(first.upper(), VERB + numbers[verb])
    for item in world.items[: VERB - THING - 1]:
        name = commands.name(item).upper()
        words[f"THE {name}" if name in words else name] = THING + item.number
    for word, verbs in commands.phrases.first_words().items():
        if word in commands.phrases.own_words or word in ("g", "x", "z", "hang", "remove"):
            words.setdefault(word.upper(), VERB + numbers[verbs[0]])
    return words


def _patterns(world: World, commands: Commands) -> Iterator[str]:
    """Of commands that do the same, a bot is offered the first. So WAIT stands for a lost turn."""
    named = {action.verb for rule in world.rules for action in (*rule.actions, *rule.exceptions)}
    yield "wait"
    for name, verb in world.verbs.items():
        if name == "ask":
            topics = range(min(len(world.topics), MOST_TOPICS), -1, -1) if name in named else ()
            yield from (f"ask {{}} about {commands.topic_words(topic)}" for topic in topics)
            continue
        by_slots = {phrase.count(SLOT): phrase for phrase in reversed(verb.phrases)}
        for count, phrase in sorted(by_slots.items()) if name != "go" else ():
            is_open = count < 2 or name in named
            if is_open or (name in STANDARD and name in _SLOTS):
                sorts = iter(("", "") if is_open else _SLOTS[name])
                yield " ".join(f"{{{next(sorts)}}}" if word == SLOT else word for word in phrase)


def _passage(world: World, way: Exit) -> dict[str, Any]:
    condition = (
        f"{world.item(way.door).name} open" if way.door else _CONDITIONS.get(way.barrier, "")
    )
    words = [motion_word(way.name)]
    return {"start": way.start, "end": way.end, "words": words, "condition": condition}


def mazes(world: World) -> list[list[int]]:
    """Groups of connected rooms that a player cannot tell apart."""
    looks = Counter(map(_look, world.rooms))
    groups = {room.number: {room} for room in world.rooms if looks[_look(room)] > 1}
    for way in world.exits:
        if way.start in groups and way.end in groups:
            joined = groups[way.start] | groups[way.end]
            groups |= {room.number: joined for room in joined}
    distinct = dict.fromkeys(map(frozenset, groups.values()))
    return [
        sorted(room.number for room in group)
        for group in distinct
        if len(set(map(_look, group))) < len(group)
    ]


def _look(room: Room) -> tuple[str, ...]:
    return tuple(f"{room.name} {prose(room.text)}".split())
