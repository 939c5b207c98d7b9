"""Makes chains of puzzles backwards: from a prize, to a puzzle that holds it, to what that needs.

Nothing that a player does can be undone or wasted, except by a death that was warned of. A thing
can't be dropped, and is used up only by the one puzzle that needs it. So there is no dead end.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pyadvent.generator import clues, items
from pyadvent.generator.draft import Draft, Item, Prop
from pyadvent.generator.layout import Room, Way
from pyadvent.generator.locks import Lock
from pyadvent.generator.prose import a, capital, indented
from pyadvent.generator.walkthrough import Step

CLUE_POINTS = 2
PARTS_SIZE = 4  # the least at which a thing may have to be put together
ROOMY = ("key", "beast", "riddle", "dark")  # the kinds that can hold a bulky item
# Any other wording of the right answer would be taken for a wrong answer.
SAYING = (
    "say {}", "{}", "say word {}", "say magic word {}", "say password {}", "speak {}",
    "speak word {}", "shout {}", "whisper {}",
)  # fmt: skip
DIALLING = (
    "dial {}", "{}", "dial number {}", "dial code {}", "enter {}", "enter code {}", "type {}",
)  # fmt: skip


class Kind(NamedTuple):
    name: str
    size: int  # the least that has it
    pool: str  # of its props
    make: Callable[..., Step]


def bar(draft: Draft, way: Way, depth: int) -> Step:
    """Shuts a way with a chain of `depth` puzzles."""
    return _choose(draft, _on_offer(draft, GATES)).make(draft, way, depth - 1)


def supply(draft: Draft, item: Item, depth: int, away_from: Room | None = None) -> Step:
    """Puts an item behind a chain of `depth` puzzles. The player has it after the step."""
    if depth and item.recipe and draft.size >= PARTS_SIZE:
        draft.kinds.append("parts")
        return _parts(draft, item, item.recipe, depth - 1)
    room = draft.spot(away_from)
    kinds = [kind for kind in _on_offer(draft, CACHES) if _suits(draft, kind, item, depth)]
    if not (depth and kinds):
        return items.leave(draft, item, room)
    return _choose(draft, kinds).make(draft, item, room, depth - 1)


def _on_offer(draft: Draft, kinds: list[Kind]) -> list[Kind]:
    return [kind for kind in kinds if kind.size <= draft.size and draft.has(kind.pool)]


def _suits(draft: Draft, kind: Kind, item: Item, depth: int) -> bool:
    """A kind that needs nothing new can only start a chain."""
    if item.bulky and kind.name not in ROOMY:
        return False
    if kind.name == "dark":
        is_first = "dark" not in draft.kinds  # otherwise, with no lamp, this chain is the lamp's
        can_be_lit = is_first or (draft.lamp is not None and depth == 1)
        return can_be_lit and bool(draft.layout.openings(draft.near()))
    return kind.name != "logic" or depth == 1


def _choose(draft: Draft, kinds: list[Kind]) -> Kind:
    """One of those that the world has fewest of."""
    kind = min(draft.dice.shuffled(kinds), key=lambda each: draft.kinds.count(each.name))
    draft.kinds.append(kind.name)
    return kind


# Puzzles that may bar a way or hold an item


def _tool(draft: Draft, lock: Lock, prop: Prop, depth: int) -> Step:
    tool = items.from_prop(draft.dice.choice(prop["tools"]))
    lock.write(
        *lock.rule(f"instead of using {tool.name} on it", *lock.solving(tool)),
        *lock.rule(
            "instead of using it or pulling it or striking it or opening it or taking it",
            f"say: {prop['wrong']} Name it: USE something ON the {lock.names[-1]}.",
        ),
        *lock.rule("instead of using anything on it", f"say: {prop['wrong']}"),
    )
    found = supply(draft, tool, depth, lock.room)
    return lock.step(f"use {tool.name} on {lock.name}", after=[found])


def _beast(draft: Draft, lock: Lock, _: Prop, depth: int) -> Step:
    name, text, traces = draft.draw("foods")
    return _gift(
        draft,
        lock,
        items.food(name, text),
        depth,
        f"It looks hungry. {traces}",
        f"The {lock.name} sniffs, and turns its head away. That is not what it eats.",
    )


def _person(draft: Draft, lock: Lock, prop: Prop, depth: int) -> Step:
    name, text, *riddles = draft.draw("curios")
    wish = prop["asks"].format(riddle=draft.dice.choice(riddles))
    talk = lock.rule("instead of talking to it or asking it about anything", f"say: {wish}")
    refusal = f'"That is not what I asked for," says the {lock.name}.'
    clue = f"You could TALK TO the {lock.name.split()[-1]}."
    return _gift(draft, lock, Item(name, text), depth, clue, refusal, *talk)


def _gift(
    draft: Draft, lock: Lock, gift: Item, depth: int, clue: str, refusal: str, *lines: str
) -> Step:
    offer = "instead of giving {0} to it or using {0} on it".format
    lock.write(
        *lines,
        *lock.rule(offer(gift.name), *lock.solving(gift)),
        *lock.rule(offer("anything"), f"say: {refusal}"),
        clue=clue,
        keyword="character",
    )
    found = supply(draft, gift, depth, lock.room)
    return lock.step(f"give {gift.name} to {lock.name}", after=[found])


def _word(draft: Draft, lock: Lock, _: Prop, depth: int) -> Step:
    word, clue = clues.magic_word(draft, lock.name)
    phrases = [form.format(word) for form in SAYING]
    phrases += [f"say {word} to {name}" for name in lock.names]
    waiting = "instead of talking to it or asking it about anything"
    answer = lock.rule(waiting, "say: It heeds just one word. When you know that, SAY it.")
    return _secret(draft, lock, phrases, clue, depth, *answer)


def _number(draft: Draft, lock: Lock, _: Prop, depth: int) -> Step:
    number, clue = clues.number(draft, lock.name)
    phrases = [*(form.format(number) for form in DIALLING), f"dial {' '.join(number)}"]
    for name in dict.fromkeys([*lock.names, "safe"]):
        phrases += [f"{verb} {number} on {name}" for verb in ("dial", "enter")]
    return _secret(draft, lock, phrases, clue, depth)


def _secret(
    draft: Draft, lock: Lock, phrases: list[str], clue: str, depth: int, *lines: str
) -> Step:
    """It must have been read, or a list of valid actions would give it away.

    The phrases name the lock in plain words, since HELP would list a verb that had an object.
    """
    command, aliases = phrases[0], [f"  alias: {phrase}" for phrase in phrases[1:]]
    known, study = f"{lock.name} secret", "say: Force will not do it. Take a closer look."
    lock.write(*lock.rule("instead of opening it or using it or pulling it", study), *lines)
    draft.entries.append([f"verb {command}", *aliases, "  text: Nothing happens."])
    draft.add(
        lock.room,
        f"instead of {command} in {lock.room.letter}",
        f"if {lock.unsolved}",
        f"if {known} is set",
        *indented(*lock.solving()),
        f"else: The {lock.name} does not yield to guesses. Find where that is written.",
    )
    read = _note(draft, clue, depth, lock.room, f"set {known}")
    return lock.step(command, after=[read])


def _note(draft: Draft, clue: str, depth: int, away_from: Room, *effects: str) -> Step:
    name, text = draft.draw("notes")
    reading = ["after examining it", *indented(*effects, draft.score(CLUE_POINTS))]
    found = supply(draft, Item(name, f'{text} "{clue}"', reading), depth, away_from)
    return draft.step(None, f"read {name}", after=[found])


def _lever(draft: Draft, lock: Lock, _: Prop, depth: int) -> Step:
    colour, room = draft.draw("colours"), draft.spot(lock.room)
    lever, mended = f"{colour} lever", f"{colour} lever mended"
    lock.write(
        "instead of opening it or using it or pulling it: It is worked from somewhere else.",
        clue=f"{capital(a(colour))} cable runs from it into the wall.",
    )
    about = [f"text: {capital(a(colour))} cable runs from it into the wall."]
    pull = "instead of pulling it or using it"
    rules = [pull, *indented("once", *lock.solving(afar=True)), f"{pull}: It has done its work."]
    part = None
    if depth and draft.has("faults"):
        fault = draft.draw("faults")
        part = items.from_prop(fault)
        about.append(f"if {mended} is not set: {fault['fault']}")
        mending = f"say: {fault['solved']}", f"remove {part.name}", f"set {mended}", draft.score()
        rules[:0] = [
            f"instead of using {part.name} on it",
            *indented(*mending),
            f"{pull} if {mended} is not set: {fault['fault']}",
        ]
    draft.add(room, f"item {lever}", f"in {room.letter}", "fixed", *about, *rules)
    if part is None:
        return lock.step(f"pull {lever}", after=[], room=room)
    found = supply(draft, part, depth, room)
    return lock.step(f"use {part.name} on {lever}", f"pull {lever}", after=[found], room=room)


def _tune(draft: Draft, lock: Lock, prop: Prop, depth: int) -> Step:
    noun, beater = prop["noun"], items.from_prop(prop["beater"])
    order, clue = clues.order(draft, prop["sorts"], noun)
    names = [f"{sort} {noun}" for sort in order]
    count = f"{noun} count"
    lock.write(clue=f"Wires run from it to the {noun}s. STRIKE them in the right order.")
    draft.entries.append([f"counter {count}: 0 to {len(order)}"])
    for sort in prop["sorts"]:
        place = order.index(sort)
        counting = [f"if {count} is {place}", f"  add 1 to {count}", "else", f"  set {count} to 0"]
        if place == 0:
            counting = [f"set {count} to 1"]
        elif place == len(order) - 1:
            counting[1:2] = indented(*lock.solving(beater))
        draft.add(
            lock.room,
            f"item {sort} {noun}",
            f"in {lock.room.letter}",
            "fixed",
            f"text: A wire runs from it to the {lock.name}.",
            f"instead of striking it or using it or using {beater.name} on it",
            *indented(f"if {beater.name} is carried", f"say: {prop['sound']}", *counting),
            "instead of striking it or using it or using anything on it",
            f"  if {lock.unsolved}: {prop['wrong']}",
            "  else: It has done its work.",
        )
    found = supply(draft, beater, depth, lock.room)
    read = _note(draft, clue, 0, lock.room)
    return lock.step(*(f"strike {name}" for name in names), after=[found, read])


def _gate(make: Callable[[Draft, Lock, Prop, int], Step], pool: str) -> Callable[..., Step]:
    def gate(draft: Draft, way: Way, depth: int) -> Step:
        prop = draft.draw(pool)
        return make(draft, Lock(draft, prop, way, way.room), prop, depth)

    return gate


def _cache(make: Callable[[Draft, Lock, Prop, int], Step], pool: str) -> Callable[..., Step]:
    def cache(draft: Draft, item: Item, room: Room, depth: int) -> Step:
        prop = draft.draw(pool)
        return make(draft, Lock(draft, prop, item, room), prop, depth)

    return cache


# Puzzles that only bar a way


def _door(draft: Draft, way: Way, depth: int) -> Step:
    name, text = draft.draw("doors")
    shut = f"{capital(a(name))} is shut across the way {way.direction}."
    way.room.lines.append(f"if {name} is closed: {shut}")
    found = _locked(draft, way.room, name, text, depth, f"door {way}")
    return draft.step(way.room, f"open {name}", after=[found], opens=way)


def _hazard(draft: Draft, way: Way, depth: int) -> Step:
    prop, room = draft.draw("hazards"), way.room
    name, guard = prop["name"], items.from_prop(draft.dice.choice(prop["guards"]), "wearable")
    sight = prop["sight"].format(direction=way.direction)
    going = f"going {way.direction} if {name} is here"
    room.lines += [
        f"if {name} is here: {sight}",
        f"before {going} and {guard.name} is worn",
        *indented(
            f"say: {prop['solved'].format(thing=guard.name)}",
            f"remove {name}",
            f"remove {guard.name}",
            f"clear {name} warning",
            draft.score(),
        ),
        f"instead of {going}",
        f"  if {guard.name} is carried: You stop short. The {guard.name} must be worn to help.",
        f"  else if {name} warning is set",
        f"    lose: {prop['death']}",
        "  else",
        f"    set {name} warning",
        f"    say: {prop['warning']} If you try that again unprotected, you will die.",
    ]
    draft.add(room, f"item {name}", f"in {room.letter}", "scenery", f"text: {prop['text']}")
    found = supply(draft, guard, depth, room)
    return draft.step(room, f"wear {guard.name}", way.direction, after=[found], opens=way)


# Puzzles that only hold an item


def _chest(draft: Draft, item: Item, room: Room, depth: int) -> Step:
    name, text = draft.draw("chests")
    draft.place(item, room, name)
    found = _locked(draft, room, name, text, depth, f"in {room.letter}", "fixed")
    return draft.step(room, f"open {name}", f"take {item.name}", after=[found])


def _locked(draft: Draft, room: Room, name: str, text: str, depth: int, *lines: str) -> Step:
    """A door or a chest. The step is that of finding its key."""
    emblem = draft.draw("emblems")
    its_key = items.key(draft, emblem)
    draft.add(
        room,
        f"item {name}",
        *lines,
        f"alias: {name} lock",
        f"text: {text} Its lock is stamped with {a(emblem)}.",
        f"locked: It is locked, and the lock is stamped with {a(emblem)}.",
        f"key {its_key.name}",
        "after opening it",
        *indented("say: You leave the key in the lock.", f"remove {its_key.name}", draft.score()),
    )
    return supply(draft, its_key, depth, room)


def _dark(draft: Draft, item: Item, near: Room, depth: int) -> Step:
    ways = draft.layout.openings([near]) or draft.layout.openings(draft.near())
    way = draft.dice.choice(ways)
    room = draft.layout.add(way, way.room.zone)
    room.name, room.text = draft.draw("dark_rooms")
    room.dark = True
    draft.place(item, room, room.letter)
    if draft.lamp is None:
        lamp = items.from_prop(
            draft.draw("lamps"),
            "light",
            "after lighting it",
            f"  {draft.score()}",
            "instead of extinguishing it if it is lit: It will last, and you may need it again.",
        )
        found = supply(draft, lamp, depth, way.room)
        draft.lamp = draft.step(None, f"light {lamp.name}", after=[found])
    return draft.step(room, f"take {item.name}", after=[draft.lamp])


def _logic(draft: Draft, item: Item, room: Room, _: int) -> Step:
    prop = draft.draw("trials")
    names = [f"{sort} {prop['noun']}" for sort in prop["sorts"]]
    right, rule, labels = clues.labels(draft, names)
    warning = f'"One {prop["noun"]} holds a gift, and two hold death. {rule}"'
    room.text += f" Words are cut above three {prop['noun']}s: {warning}"
    for name, label in zip(names, labels, strict=True):
        opening = ["instead of opening it", f"  lose: {prop['death']}"]
        if name == right:
            opening = ["after opening it", f"  {draft.score()}"]
        about = f'text: Its label says: "{label}"', "opens: You hold your breath, and lift the lid."
        draft.add(room, f"item {name}", f"in {room.letter}", "fixed", *about, *opening)
    every = (f'The {name} says: "{label}"' for name, label in zip(names, labels, strict=True))
    draft.add(
        room,
        f"item some {prop['labels']}",
        f"in {room.letter}",
        "scenery",
        f"alias: {prop['noun']}s, label, words, inscription",
        f"text: {warning} {' '.join(every)}",
    )
    draft.place(item, room, right)
    reading = (f"read {name}" for name in names)
    return draft.step(room, *reading, f"open {right}", f"take {item.name}")


def _parts(draft: Draft, item: Item, recipe: Prop, depth: int) -> Step:
    parts = draft.dice.shuffled(recipe["parts"])
    one, other = (Item(name, text, bulky=item.bulky) for name, text in parts)
    one.lines += [
        f"instead of using it on {other.name} or using {other.name} on it",
        *indented(
            f"say: {recipe['joined']} You now have {a(item.name)}.",
            f"remove {one.name}",
            f"remove {other.name}",
            f"give {item.name}",
            draft.score(),
        ),
    ]
    first = supply(draft, one, depth)
    second = supply(draft, other, 0, first.room)
    draft.place(item, draft.near()[-1])
    return draft.step(None, f"use {one.name} on {other.name}", after=[first, second])


GATES = [
    Kind("key", 1, "doors", _door),
    Kind("tool", 1, "obstacles", _gate(_tool, "obstacles")),
    Kind("beast", 1, "guard_beasts", _gate(_beast, "guard_beasts")),
    Kind("lever", 2, "grilles", _gate(_lever, "grilles")),
    Kind("word", 2, "seals", _gate(_word, "seals")),
    Kind("riddle", 3, "guards", _gate(_person, "guards")),
    Kind("hazard", 4, "hazards", _hazard),
    Kind("tune", 5, "tunes", _gate(_tune, "tunes")),
]
CACHES = [
    Kind("key", 1, "chests", _chest),
    Kind("tool", 1, "snags", _cache(_tool, "snags")),
    Kind("beast", 1, "hoarding_beasts", _cache(_beast, "hoarding_beasts")),
    Kind("word", 2, "idols", _cache(_word, "idols")),
    Kind("riddle", 3, "traders", _cache(_person, "traders")),
    Kind("dark", 3, "dark_rooms", _dark),
    Kind("number", 5, "safes", _cache(_number, "safes")),
    Kind("logic", 7, "trials", _logic),
]
