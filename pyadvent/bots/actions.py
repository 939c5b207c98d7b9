"""Finds the commands that would change something, by trying each on a spare job."""

import re
from collections.abc import Hashable, Iterator
from itertools import islice, permutations, product

from pyadvent.bots.hashing import world_hash
from pyadvent.bots.objects import META_VERBS, meaning, noun
from pyadvent.errors import Error
from pyadvent.job.job import Job
from pyadvent.programs.lens import DIRECTIONS, Thing, View

ANSWERS = ("yes", "no")
NONSENSE = "zzzz"  # what follows it would have happened anyway, as when a thief moves on
MAX_OF_A_PATTERN = 1000
_SLOT = re.compile(r"\{([^{}]*)\}")
# Of several commands that do the same, the first that is tried is the one listed.
_USUAL_VERBS = (
    "take", "drop", "open", "close", "light", "extinguish", "use", "eat", "drink", "fill", "pour",
    "wave", "attack", "throw", "feed", "read", "examine", "search", "break", "blast",
)  # fmt: skip


def valid_actions(job: Job, spare: Job) -> list[str]:
    """One command for each different outcome. `job` is only read; `spare` is overwritten."""
    view = job.view
    if job.waiting == "pause":
        return ["g", "x"]
    if view is None:
        return []
    state, present = job.get_state(), _outcome(job)
    by_outcome: dict[Hashable, list[str]] = {}
    commands = _by_pattern(view) if view.commands() else _verb_commands(view, job.program.is_world)
    idle = [NONSENSE] if view.commands() else []
    for command in dict.fromkeys([*idle, *ANSWERS, *motions(view), *commands]):
        spare.set_state(state)
        try:
            spare.send(command)
        except Error:
            continue
        by_outcome.setdefault(_outcome(spare), []).append(command)
    by_outcome.pop(present, None)
    useful = (alike for alike in by_outcome.values() if NONSENSE not in alike)
    return [command for alike in useful for command in _representatives(alike)]


def _representatives(alike: list[str]) -> list[str]:
    """Which of these equivalent commands to list. YES and NO both are, since their outcomes may
    differ only in what is printed."""
    if answers := [command for command in alike if command in ANSWERS]:
        return answers
    verb = alike[0].split()[0]
    ignores_noun = sum(command.startswith(f"{verb} ") for command in alike) > 1  # LIGHT KEYS
    return [verb if ignores_noun and verb in alike else alike[0]]


def direction_words(view: View) -> dict[str, str]:
    """What to type for each direction that the program has: to a cave, NORTHEAST is NORTH."""
    return {
        direction: word.lower()
        for direction, short in DIRECTIONS.items()
        for word in (short, direction)
        if (known := view.lookup(word)) and known.direction == direction
    }


def motions(view: View) -> Iterator[str]:
    yield from direction_words(view).values()
    if passages := view.passages():
        room = view.room
        yield from (word.lower() for way in passages if way.start == room for word in way.words)
    else:
        yield from (word.text.lower() for word in view.vocabulary() if word.kind == "motion")


def _verb_commands(view: View, two_objects: bool) -> Iterator[str]:
    room = view.room
    unlit = [thing for thing in view.things() if room and view.place_of(thing.number) == room]
    near = (*view.visible, *view.carried, *unlit)
    nouns = list(dict.fromkeys(noun(view, thing) for thing in near if thing.word))
    verbs = _verbs(view)
    yield from (f"{verb} {name}" for verb in verbs for name in nouns)
    yield from verbs
    if two_objects:
        yield from (f"use {tool} on {target}" for tool, target in permutations(nouns, 2))


def _by_pattern(view: View) -> Iterator[str]:
    """A {slot} takes each thing at hand that is of all its sorts. None is used twice at once."""
    carried, near = view.carried, (*view.visible, *view.carried)

    def fits(thing: Thing, sort: str) -> bool:
        if sort in ("held", "loose"):
            return (thing in carried) == (sort == "held")
        return view.is_a(thing.number, sort)

    for pattern in view.commands():
        slots = [
            [thing for thing in near if thing.word and all(fits(thing, s) for s in sorts.split())]
            for sorts in _SLOT.findall(pattern)
        ]
        first, *texts = _SLOT.split(pattern)[::2]
        for things in islice(product(*slots), MAX_OF_A_PATTERN):
            if len(set(things)) == len(things):
                filled = (noun(view, t) + text for t, text in zip(things, texts, strict=True))
                yield first + "".join(filled)


def _verbs(view: View) -> list[str]:
    seen = {meaning(view.lookup(verb)) for verb in META_VERBS}
    verbs = []
    for text in (*_USUAL_VERBS, *(word.text.lower() for word in view.vocabulary())):
        word = view.lookup(text)
        if word and word.kind == "verb" and meaning(word) not in seen:
            seen.add(meaning(word))
            verbs.append(text)
    return verbs


def _outcome(job: Job) -> Hashable:
    """It includes where the program waits, which tells a question from the usual prompt."""
    view = job.view
    return world_hash(job), view and view.score, tuple(job.machine.calls)
