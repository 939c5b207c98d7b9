"""Makes chains of puzzles backwards: from a prize, to a puzzle that holds it, to what that needs.

Nothing that a player does can be undone or wasted, except by a death that was warned of. A thing
can't be dropped, and is used up only by the one puzzle that needs it. So there is no dead end.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from pyadvent.generator import clues
from pyadvent.generator.draft import Draft, Item, Prop
from pyadvent.generator.layout import Room, Way
from pyadvent.generator.prose import a, capital, indented
from pyadvent.generator.walkthrough import Step

PUZZLE_POINTS = 5
CLUE_POINTS = 2


class Kind(NamedTuple):
    name: str
    size: int  # the least that has it
    pools: tuple[str, ...]  # that it draws on
    make: Callable[..., Step]


def bar(draft: Draft, way: Way, depth: int) -> Step:
    """Shuts a way with a chain of `depth` puzzles."""
    return _choose(draft, GATES).make(draft, way, depth - 1)


def supply(draft: Draft, item: Item, depth: int, away_from: Room | None = None) -> Step:
    """Puts an item behind a chain of `depth` puzzles. The player has it after the step."""
    if depth <= 0:
        return _leave(draft, item, draft.spot(away_from))
    if item.parts and draft.size >= COMBINING_SIZE:
        draft.kinds.append("parts")
        return _parts(draft, item, item.parts, depth - 1)
    kinds = [kind for kind in CACHES if _suits(draft, kind, depth)]
    return _choose(draft, kinds).make(draft, item, draft.spot(away_from), depth - 1)


def _suits(draft: Draft, kind: Kind, depth: int) -> bool:
    """A kind that needs nothing new can only start a chain."""
    if kind.name == "dark":
        is_first = "dark" not in draft.kinds  # otherwise, with no lamp, this chain is the lamp's
        can_be_lit = is_first or (draft.lamp is not None and depth == 1)
        return can_be_lit and bool(draft.layout.openings(draft.near()))
    return kind.name != "logic" or depth == 1


def _choose(draft: Draft, kinds: list[Kind]) -> Kind:
    """One of those that the world has fewest of."""
    kinds = [kind for kind in kinds if kind.size <= draft.size and draft.has(*kind.pools)]
    kind = min(draft.dice.shuffled(kinds), key=lambda each: draft.kinds.count(each.name))
    draft.kinds.append(kind.name)
    return kind


def _score(draft: Draft, points: int = PUZZLE_POINTS) -> str:
    return f"score {draft.worth(points)}"


# Things that are only put away


def _leave(draft: Draft, item: Item, room: Room) -> Step:
    take = f"take {item.name}"
    manner = draft.dice.below(min(draft.size + 1, 4))
    if manner == 1 and draft.has("boxes"):
        draft.place(item, room, box := closed_box(draft, room))
        return draft.step(room, f"open {box}", take)
    if manner == 3 and draft.has("covers"):
        name, found, empty = draft.draw("covers")
        draft.add(
            room,
            f"item {name}",
            f"in {room.letter}",
            "fixed",
            f"text: {empty}",
            "instead of examining it or pulling it or taking it",
            *indented("once", f"say: {found} You take {a(item.name)}.", f"give {item.name}"),
        )
        draft.place(item, room)
        return draft.step(room, f"examine {name}")
    draft.place(item, room, room.letter)
    return draft.step(room, take)


def closed_box(draft: Draft, room: Room, *lines: str) -> str:
    name, text, opens = draft.draw("boxes")
    fixed = "fixed: It is too bulky to carry about."
    about = f"text: {text}", f"opens: {opens}"
    draft.add(room, f"item {name}", f"in {room.letter}", fixed, *about, *lines)
    return str(name)


# Puzzles that may bar a way or hold an item


class _Lock:
    """The part of such a puzzle that depends on which it does. One that bars a way goes at last."""

    def __init__(self, draft: Draft, prop: Prop, prize: Way | Item, room: Room) -> None:
        self._draft, self._prop, self._prize, self.room = draft, prop, prize, room
        self.name: str = prop["name"]
        self._is_gone = isinstance(prize, Way) or prop.get("leaves", False)
        self.unsolved = f"{self.name} is here" if self._is_gone else f"{self.name} done is not set"
        self._guard = [] if self._is_gone else [f"if {self.unsolved}"]

    def rule(self, heading: str, *lines: str) -> list[str]:
        """It runs until the puzzle is solved."""
        return [heading, *indented(*self._guard, *lines)]

    def solving(self, used: Item | None = None) -> list[str]:
        """The effects."""
        prize, thing = self._prize, used.name if used else ""
        text = self._fill(self._prop["solved"], thing=thing)
        effects = [f"remove {thing}"] if used else []
        effects.append(f"remove {self.name}" if self._is_gone else f"set {self.name} done")
        if isinstance(prize, Way):
            text += f" The way {prize.direction} is clear."
            effects.append(f"open {prize}")
        else:
            effects.append(f"give {prize.name}")
        return [f"say: {text}", *effects, _score(self._draft)]

    def write(self, *lines: str, clue: str = "", keyword: str = "item") -> None:
        prize, room, prop = self._prize, self.room, self._prop
        text = f"{self._fill(prop['text'])} {clue}".strip()
        about = [f"text: {text}"]
        if not self._is_gone:
            about = [f"if {self.unsolved}: {text}", f"else: {prop['after']}"]
        if isinstance(prize, Way):
            about.insert(0, "scenery")
            stands = f"{prop.get('verb', 'blocks')} the way {prize.direction}"
            room.lines.append(f"if {prize} is shut: {capital(a(self.name))} {stands}.")
            room.lines.append(f"shut {prize.direction}: The {self.name} is in the way.")
        elif keyword == "item":
            about.insert(0, "fixed")
        if "alias" in prop:
            about.insert(0, f"alias: {prop['alias']}")
        self._draft.add(room, f"{keyword} {self.name}", f"in {room.letter}", *about, *lines)
        if isinstance(prize, Item):
            self._draft.place(prize, room)

    def step(self, *commands: str, after: list[Step], room: Room | None = None) -> Step:
        way = self._prize if isinstance(self._prize, Way) else None
        return self._draft.step(room or self.room, *commands, after=after, opens=way)

    def _fill(self, text: str, thing: str = "") -> str:
        prize = self._prize.name if isinstance(self._prize, Item) else "way"
        return text.format(a_prize=a(prize), prize=prize, thing=thing)


def _tool(draft: Draft, lock: _Lock, prop: Prop, depth: int) -> Step:
    tool = _item(draft.dice.choice(prop["tools"]))
    lock.write(
        *lock.rule(f"instead of using {tool.name} on it", *lock.solving(tool)),
        *lock.rule(
            "instead of using anything on it or using it or pulling it or opening it or taking it",
            f"say: {prop['wrong']}",
        ),
    )
    found = supply(draft, tool, depth, lock.room)
    return lock.step(f"use {tool.name} on {lock.name}", after=[found])


def _beast(draft: Draft, lock: _Lock, _: Prop, depth: int) -> Step:
    name, text, traces = draft.draw("foods")
    return _gift(
        draft,
        lock,
        food(name, text),
        depth,
        f"It looks hungry. {traces}",
        f"The {lock.name} sniffs, and turns its head away. That is not what it eats.",
    )


def _person(draft: Draft, lock: _Lock, prop: Prop, depth: int) -> Step:
    name, text, *riddles = draft.draw("curios")
    wish = prop["asks"].format(riddle=draft.dice.choice(riddles))
    talk = lock.rule("instead of talking to it or asking it about anything", f"say: {wish}")
    refusal = f'"That is not what I asked for," says the {lock.name}.'
    return _gift(draft, lock, Item(name, text), depth, "You could TALK TO them.", refusal, *talk)


def _gift(
    draft: Draft, lock: _Lock, gift: Item, depth: int, clue: str, refusal: str, *lines: str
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


def _word(draft: Draft, lock: _Lock, _: Prop, depth: int) -> Step:
    word, clue = clues.magic_word(draft, lock.name)
    return _secret(draft, lock, word, clue, depth)


def _number(draft: Draft, lock: _Lock, _: Prop, depth: int) -> Step:
    number, clue = clues.number(draft, lock.name)
    return _secret(draft, lock, f"dial {number}", clue, depth)


def _secret(draft: Draft, lock: _Lock, command: str, clue: str, depth: int) -> Step:
    """It must have been read, or a list of valid actions would give it away."""
    known = f"{lock.name} secret"
    lock.write(*lock.rule("instead of opening it or using it or pulling it", "say: " + _STUDY))
    draft.verbs.append([f"verb {command}", "  text: Nothing happens."])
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


_STUDY = "Force will not do it. Take a closer look."


def _note(draft: Draft, clue: str, depth: int, away_from: Room, *effects: str) -> Step:
    name, text = draft.draw("notes")
    reading = ["after examining it", *indented(*effects, _score(draft, CLUE_POINTS))]
    found = supply(draft, Item(name, f'{text} "{clue}"', reading), depth, away_from)
    return draft.step(found.room, f"read {name}", after=[found])


def _lever(draft: Draft, lock: _Lock, _: Prop, depth: int) -> Step:
    colour, room = draft.draw("colours"), draft.spot(lock.room)
    lever, mended = f"{colour} lever", f"{colour} lever mended"
    lock.write(
        "instead of opening it or using it or pulling it: It is worked from somewhere else.",
        clue=f"{capital(a(colour))} cable runs from it into the wall.",
    )
    about = [f"text: {capital(a(colour))} cable runs from it into the wall."]
    pull = "instead of pulling it or using it"
    rules = [pull, *indented("once", *lock.solving()), f"{pull}: It has done its work."]
    part = None
    if depth and draft.has("faults"):
        fault = draft.draw("faults")
        part = _item(fault)
        about.append(f"if {mended} is not set: {fault['fault']}")
        mending = f"say: {fault['solved']}", f"remove {part.name}", f"set {mended}", _score(draft)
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


def _tune(draft: Draft, lock: _Lock, prop: Prop, depth: int) -> Step:
    noun, beater = prop["noun"], _item(prop["beater"])
    order, clue = clues.order(draft, prop["sorts"], noun)
    names = [f"{sort} {noun}" for sort in order]
    count = f"{noun} count"
    lock.write(clue=f"Wires run from it to the {noun}s. STRIKE them in the right order.")
    draft.verbs.append([f"counter {count}: 0 to {len(order)}"])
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
            f"instead of striking it or using it: {prop['wrong']}",
        )
    found = supply(draft, beater, depth, lock.room)
    read = _note(draft, clue, 0, lock.room)
    return lock.step(*(f"strike {name}" for name in names), after=[found, read])


def _gate(make: Callable[[Draft, _Lock, Prop, int], Step], pool: str) -> Callable[..., Step]:
    def gate(draft: Draft, way: Way, depth: int) -> Step:
        prop = draft.draw(pool)
        return make(draft, _Lock(draft, prop, way, way.room), prop, depth)

    return gate


def _cache(make: Callable[[Draft, _Lock, Prop, int], Step], pool: str) -> Callable[..., Step]:
    def cache(draft: Draft, item: Item, room: Room, depth: int) -> Step:
        prop = draft.draw(pool)
        return make(draft, _Lock(draft, prop, item, room), prop, depth)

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
    name, guard = prop["name"], _item(draft.dice.choice(prop["guards"]), "wearable")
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
            _score(draft),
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
    its_key = key(draft, emblem)
    draft.add(
        room,
        f"item {name}",
        *lines,
        f"text: {text} Its lock is stamped with {a(emblem)}.",
        f"locked: It is locked, and the lock is stamped with {a(emblem)}.",
        f"key {its_key.name}",
        "after opening it",
        *indented("say: You leave the key in the lock.", f"remove {its_key.name}", _score(draft)),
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
        lamp = _item(
            draft.draw("lamps"),
            "light",
            "after lighting it",
            f"  {_score(draft)}",
            "instead of extinguishing it if it is lit: It will last, and you may need it again.",
        )
        found = supply(draft, lamp, depth, way.room)
        draft.lamp = draft.step(found.room, f"light {lamp.name}", after=[found])
    return draft.step(room, f"take {item.name}", after=[draft.lamp])


def _logic(draft: Draft, item: Item, room: Room, _: int) -> Step:
    prop = draft.draw("trials")
    names = [f"{sort} {prop['noun']}" for sort in prop["sorts"]]
    right, rule, labels = clues.labels(draft, names)
    warning = f'"One {prop["noun"]} holds a gift, and two hold death. {rule}"'
    room.lines.append(f"if {right} is closed: Words are cut above three {prop['noun']}s: {warning}")
    for name, label in zip(names, labels, strict=True):
        opening = ["instead of opening it", f"  lose: {prop['death']}"]
        if name == right:
            opening = ["after opening it", f"  {_score(draft)}"]
        about = f'text: Its label says: "{label}"', "opens: You hold your breath, and lift the lid."
        draft.add(room, f"item {name}", f"in {room.letter}", "fixed", *about, *opening)
    draft.place(item, room, right)
    reading = (f"read {name}" for name in names)
    return draft.step(room, *reading, f"open {right}", f"take {item.name}")


def _parts(draft: Draft, item: Item, recipe: Prop, depth: int) -> Step:
    one, other = (Item(*part) for part in draft.dice.shuffled(recipe["parts"]))
    one.lines += [
        f"instead of using it on {other.name} or using {other.name} on it",
        *indented(
            f"say: {recipe['joined']} You now have {a(item.name)}.",
            f"remove {one.name}",
            f"remove {other.name}",
            f"give {item.name}",
            _score(draft),
        ),
    ]
    first = supply(draft, one, depth)
    second = supply(draft, other, 0, first.room)
    draft.place(item, first.room)
    return draft.step(first.room, f"use {one.name} on {other.name}", after=[first, second])


# Items


def _item(prop: Prop, *lines: str) -> Item:
    return Item(prop["name"], prop["text"], list(lines), prop if "parts" in prop else None)


def key(draft: Draft, emblem: str) -> Item:
    return Item(f"{draft.draw('metals')} key", f"It is stamped with {a(emblem)}.")


def food(name: str, text: str) -> Item:
    return Item(name, text, ["instead of eating it: Something else may be hungrier than you."])


COMBINING_SIZE = 4
GATES = [
    Kind("key", 1, ("doors", "metals"), _door),
    Kind("tool", 1, ("obstacles",), _gate(_tool, "obstacles")),
    Kind("beast", 1, ("guard_beasts", "foods"), _gate(_beast, "guard_beasts")),
    Kind("lever", 2, ("grilles", "colours"), _gate(_lever, "grilles")),
    Kind("word", 2, ("seals", "notes"), _gate(_word, "seals")),
    Kind("riddle", 3, ("guards", "curios"), _gate(_person, "guards")),
    Kind("hazard", 4, ("hazards",), _hazard),
    Kind("tune", 5, ("tunes", "notes"), _gate(_tune, "tunes")),
]
CACHES = [
    Kind("key", 1, ("chests", "metals"), _chest),
    Kind("tool", 1, ("snags",), _cache(_tool, "snags")),
    Kind("beast", 1, ("hoarding_beasts", "foods"), _cache(_beast, "hoarding_beasts")),
    Kind("word", 2, ("idols", "notes"), _cache(_word, "idols")),
    Kind("riddle", 3, ("traders", "curios"), _cache(_person, "traders")),
    Kind("dark", 3, ("dark_rooms",), _dark),
    Kind("number", 5, ("safes", "notes"), _cache(_number, "safes")),
    Kind("logic", 7, ("trials",), _logic),
]
