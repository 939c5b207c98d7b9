"""Which slots each part of a world may read and write. Both answers err on the side of more."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pyadvent.solver.actions import Action
from pyadvent.solver.state import DICE, ENDING, FALSE, ROOM, SCORE, Layout, is_fixed
from pyadvent.worlds import model as m
from pyadvent.worlds.verbs import STANDARD


class Objects(NamedTuple):
    """The items that a rule's `it` and `the other` may stand for."""

    it: frozenset[int] = frozenset()
    other: frozenset[int] = frozenset()

    def of(self, item: int) -> Iterable[int]:
        return {m.IT: self.it, m.OTHER: self.other}.get(item, (item,))


NO_OBJECTS = Objects()


class Variables:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.world = world = layout.world
        self.items = range(1, len(world.items) + 1)
        self.objects = [self._objects(rule) for rule in world.rules]
        self.holders = self._holders()  # for each item, all that it may ever be directly in
        self.portable = set(self._portable())  # all that the player may ever hold
        self.homes = self._homes()  # for what can be present in one room only, that room
        self._whereabouts: dict[int, set[int]] = {}
        self.darkness: set[int] = set()
        for room in world.rooms:
            if room.dark:
                self.darkness.update(self.reads(room.dark), [ROOM])
        for item, lit in enumerate(layout.states["lit"] if self.darkness else ()):
            if lit != FALSE:
                self.darkness.update(self.whereabouts(item), [lit])

    def _objects(self, rule: m.Rule) -> Objects:
        def among(named: list[int | None]) -> frozenset[int]:
            if None in named:
                return frozenset(self.items)
            return frozenset(item for item in named if item is not None and item in self.items)

        return Objects(
            among([each.item for each in rule.actions]),
            among([each.other for each in rule.actions]),
        )

    def _holders(self) -> list[set[int]]:
        standard = {item.number for item in self.world.items if item.holds}
        holders: list[set[int]] = [set()]
        for item in self.world.items:
            holders.append({item.holder} - {0} | (set() if is_fixed(item) else standard))
        for rule, objects in zip(self.world.rules, self.objects, strict=True):
            for effect in m.flattened(rule.effects):
                if isinstance(effect, m.Put):
                    for number in objects.of(effect.item):
                        holders[number].update(objects.of(effect.holder))
        return [each - {number} for number, each in enumerate(holders)]

    def _portable(self) -> Iterator[int]:
        for item in self.world.items:
            if not is_fixed(item) or item.place < 0 or self.holders[item.number]:
                yield item.number
        for rule, objects in zip(self.world.rules, self.objects, strict=True):
            for effect in m.flattened(rule.effects):
                if isinstance(effect, m.Move) and effect.place in (m.CARRIED, m.WORN):
                    yield from objects.of(effect.item)

    def _homes(self) -> dict[int, int]:
        items = self.world.items
        homes = {it.number: it.place for it in items if it.place > 0 and not it.door}
        moved = set(self.portable)
        for rule, objects in zip(self.world.rules, self.objects, strict=True):
            for effect in m.flattened(rule.effects):
                if isinstance(effect, m.Move) and effect.place != m.NOWHERE:
                    moved.update(objects.of(effect.item))
        return {item: room for item, room in homes.items() if item not in moved}

    def whereabouts(self, item: int) -> set[int]:
        """All that decides whether an item is present, held or in a room."""
        if item not in self._whereabouts:
            states, around, unread = self.layout.states, {item}, [item]
            while unread:
                found = self.holders[unread.pop()] - around
                around |= found
                unread += found
            slots = {self.layout.place[each] for each in around}
            slots |= {states["hidden"][each] for each in around}
            slots |= {states["open"][each] for each in around - {item}}
            self._whereabouts[item] = slots
        return self._whereabouts[item]

    def contents(self, holder: int) -> list[int]:
        return [item for item in self.items if holder in self.holders[item]]

    def reads(self, part: m.Condition | m.Value, objects: Objects = NO_OBJECTS) -> Iterator[int]:
        layout = self.layout
        match part:
            case m.At(item, m.NOWHERE | m.WORN) | m.Inside(item):
                yield from (layout.place[each] for each in objects.of(item))
            case m.At(item) | m.Near(item):
                for each in objects.of(item):
                    yield from self.whereabouts(each)
            case m.Is(item, state):
                yield from (layout.states[state][each] for each in objects.of(item))
            case m.PlayerIn():
                yield ROOM
            case m.Passable(way):
                yield layout.barrier[way]
            case m.Flag(flag):
                yield layout.flag[flag]
            case m.Dark():
                yield from self.darkness
            case m.Chance():
                yield DICE
            case m.Count(counter):
                yield layout.counter[counter]
            case m.Points():
                yield SCORE
            case m.Load(holder):
                yield from (
                    layout.place[i] for i in (self.contents(holder) if holder else self.items)
                )
            case m.Not(condition):
                yield from self.reads(condition, objects)
            case m.All(parts) | m.Either(parts):
                for condition in parts:
                    yield from self.reads(condition, objects)
            case m.Compare(_, left, right) | m.Arithmetic(_, left, right):
                yield from self.reads(left, objects)
                yield from self.reads(right, objects)

    def writes(self, effect: m.Effect, objects: Objects = NO_OBJECTS) -> Iterator[int]:
        """Of an If, only its test counts. The score is not given, since it follows the prizes."""
        layout = self.layout
        match effect:
            case m.Move(item, place):
                for each in objects.of(item):
                    yield layout.place[each]
                    if place in (m.CARRIED, m.WORN):
                        yield from (layout.states["hidden"][each], layout.item_paid[each])
            case m.Put(item):
                yield from (layout.place[each] for each in objects.of(item))
            case m.Open(item):
                for each in objects.of(item):
                    yield from (layout.states["open"][each], layout.states["locked"][each])
                    if self.world.item(each).spills:
                        yield from (layout.place[spilt] for spilt in self.contents(each))
            case m.Make(item, state):
                yield from (layout.states[state][each] for each in objects.of(item))
            case m.MovePlayer():
                yield ROOM
            case m.Bar(way):
                yield from (layout.barrier[way], layout.barrier[way.back or way])
            case m.SetFlag(flag):
                yield layout.flag[flag]
            case m.SetCounter(counter):
                yield layout.counter[counter]
            case m.Roll(counter):
                yield from (layout.counter[counter], DICE)
            case m.Score(_, award):
                yield layout.award[award]
            case m.Finish():
                yield ENDING
            case m.If(m.Chance()):
                yield DICE

    def inputs(self, effect: m.Effect, objects: Objects = NO_OBJECTS) -> Iterator[int]:
        """What decides the values that an effect writes."""
        match effect:
            case m.Put(_, holder):
                for each in objects.of(holder):
                    yield from self.whereabouts(each)
            case m.Open(item):
                spilling = (each for each in objects.of(item) if self.world.item(each).spills)
                yield from (self.layout.place[each] for each in spilling)
            case m.SetCounter(_, value):
                yield from self.reads(value)
            case m.Roll():
                yield DICE
            case m.If(condition):
                yield from self.reads(condition, objects)


class Behaviour(NamedTuple):
    """What a standard verb does. Its condition holds whenever it is not refused."""

    condition: m.Condition
    effects: tuple[m.Effect, ...] = ()


def behaviour(variables: Variables, action: Action) -> Behaviour | None:
    """For any action but GO, TAKE ALL and DROP ALL. None if it is always refused.

    Game does the same, faster and exactly. This form is for the analyses.
    """
    verb, number, other, _ = action
    world = variables.world
    if verb == "search":
        panels = (way for way in world.exits if way.barrier == m.Barrier.PANEL)
        found = (m.If(m.PlayerIn(way.start), (m.Bar(way, m.Barrier.NONE),)) for way in panels)
        return Behaviour(m.Not(m.Dark()), tuple(found))
    if not number or verb not in STANDARD:
        return Behaviour(m.ALWAYS)
    if number > len(world.items) or other > len(world.items):  # it stands for unnamed items
        return None
    item = world.item(number)
    held, worn, lit = m.At(number, m.CARRIED), m.At(number, m.WORN), m.Is(number, "lit")
    is_open, locked = m.Is(number, "open"), m.Is(number, "locked")
    shut = (m.Not(is_open), m.Not(locked))
    match verb:
        case "take" if not is_fixed(item):
            taken = m.Finish("lose") if item.deadly else m.Move(number, m.CARRIED)
            return Behaviour(m.Not(worn), (taken,))
        case "drop" if number in variables.portable:
            breaks = (m.Make(number, "broken", True),) if item.fragile else ()
            return Behaviour(held, (m.Move(number, m.HERE), *breaks))
        case "examine":
            return Behaviour(m.Not(m.Dark()))
        case "open" if item.opens:
            return Behaviour(m.All(shut), (m.Open(number),))
        case "close" if item.opens:
            return Behaviour(is_open, (m.Make(number, "open", False),))
        case "unlock" | "lock" if other and other == item.key:
            tests = (m.At(other, m.CARRIED), *(shut if verb == "lock" else (locked,)))
            return Behaviour(m.All(tests), (m.Make(number, "locked", verb == "lock"),))
        case "wear" if item.wearable:
            return Behaviour(m.All((held, m.Not(worn))), (m.Move(number, m.WORN),))
        case "take off" if not is_fixed(item):
            return Behaviour(worn, (m.Move(number, m.CARRIED),))
        case "eat" if item.edible:
            return Behaviour(held, (m.Move(number, m.NOWHERE),))
        case "light" | "extinguish" if item.light:
            lighting = verb == "light"
            return Behaviour(m.Not(lit) if lighting else lit, (m.Make(number, "lit", lighting),))
        case "put in" | "put on" if other != number and not is_fixed(item):
            holder = world.item(other)
            if holder.holds == verb[-2:]:
                lid = (m.Is(other, "open"),) if holder.holds == "in" and holder.opens else ()
                return Behaviour(m.All((held, *lid)), (m.Put(number, other),))
    return None
