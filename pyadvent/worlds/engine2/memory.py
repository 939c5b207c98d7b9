"""A game in play, read from its program's memory in the terms of the model and `worlds.turn`."""

from __future__ import annotations

import operator
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from pyadvent.machine.words import unpack
from pyadvent.worlds import model as m
from pyadvent.worlds.engine2.expressions import STATES

if TYPE_CHECKING:
    from pyadvent.machine.machine import Machine

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge, "+": operator.add, "-": operator.sub, "*": operator.mul,
    "/": lambda left, right: left // right if left >= 0 else -(-left // right),
    "mod": lambda left, right: left % right if left >= 0 else -(-left % right),
}  # fmt: skip


class Memory:
    """It follows its machine, and only reads."""

    def __init__(self, world: m.World, machine: Machine) -> None:
        self._world, self._read = world, machine.read
        self._variables = machine.image.variables[machine.image.main]

    def _word(self, name: str, subscript: int = 1) -> int:
        return self._read(self._variables[name].address + subscript - 1)

    # The state

    @property
    def room(self) -> int:
        return self._word("LOC")

    @property
    def score(self) -> int:
        return self._word("SCORE")

    @property
    def dice(self) -> int:
        return self._word("DICE")

    @property
    def last_named(self) -> int:
        """The first item of the last command that had one, or 0."""
        return self._word("LAST_NAMED")

    @property
    def last_command(self) -> str:
        words = range(1, self._variables["COMMAND"].words + 1)
        return "".join(unpack(self._word("COMMAND", at)) for at in words).strip(" \0")

    def place(self, item: int) -> int:
        return self._word("PLACE", item)

    def holder(self, item: int) -> int:
        return self._word("INSIDE", item)

    def is_(self, item: int, state: m.State) -> bool:
        return self._word(STATES[state], item) < 0

    def barrier(self, way: m.Exit) -> int:
        first = self._word("FIRST_WAY", way.start)
        return self._word("BARRIER", first + self._world.room(way.start).exits.index(way))

    def flag(self, flag: int) -> bool:
        return self._word("FLAG", flag) < 0

    def counter(self, counter: int) -> int:
        return self._word("COUNTER", counter)

    def has_run(self, rule: m.Rule) -> bool:
        """Of a `once` rule."""
        return self._word("HAS_RUN", self._rule_numbers[rule]) < 0

    def is_paid(self, award: int) -> bool:
        return self._word("AWARDED", award) < 0

    def room_paid(self, room: int) -> bool:
        """Whether it has been visited, even if it has no points."""
        return self._word("VISITED", room) < 0

    def item_paid(self, item: int) -> bool:
        return self._word("OWNED", item) < 0

    @cached_property
    def _rule_numbers(self) -> dict[m.Rule, int]:
        return {rule: number for number, rule in enumerate(self._world.rules, 1)}

    # What follows from it

    def is_held(self, item: int) -> bool:
        return self.place(self._outward(item)[-1]) in (m.CARRIED, m.WORN)

    def is_present(self, item: int) -> bool:
        is_near = self.is_held(item) or self._lies_in(item, self.room)
        return is_near and not any(self.is_(each, "hidden") for each in self._outward(item))

    @property
    def is_dark(self) -> bool:
        dark = self._world.room(self.room).dark
        lit = (item.number for item in self._world.items if self.is_(item.number, "lit"))
        return dark is not None and self.holds(dark) and not any(map(self.is_present, lit))

    def at_hand(self, item: int) -> bool:
        is_felt = self.is_held(item) or bool(self._world.item(item).door)
        return self.is_present(item) and (is_felt or not self.is_dark)

    def is_listed(self, way: m.Exit) -> bool:
        """Whether DOORS lists it."""
        is_secret = self.barrier(way) in (m.Barrier.SECRET, m.Barrier.PANEL)
        return not (is_secret or (way.door and self.is_(way.door, "hidden")))

    def holds(self, condition: m.Condition) -> bool:
        """It has no Chance, IT or OTHER."""
        match condition:
            case m.Not(inner):
                return not self.holds(inner)
            case m.All(parts):
                return all(map(self.holds, parts))
            case m.Either(parts):
                return any(map(self.holds, parts))
            case m.PlayerIn(room):
                return self.room == room
            case m.At(item, place):
                return self._is_at(item, place)
            case m.Inside(item, holder):
                return self.holder(item) == holder
            case m.Near(item):
                return self.is_present(item)
            case m.Is(item, state):
                return self.is_(item, state)
            case m.Passable(way):
                return self.barrier(way) == m.Barrier.NONE
            case m.Flag(flag):
                return self.flag(flag)
            case m.Compare(relation, left, right):
                return bool(_OPERATORS[relation](self._value(left), self._value(right)))
        return self.is_dark

    def prose(self, text: m.Text) -> str:
        """The words that a text would print now, but for names and numbers."""
        parts = (
            self.prose(part.then if self.holds(part.condition) else part.otherwise)
            if isinstance(part, m.Varying)
            else part
            for part in text
        )
        return "".join(part for part in parts if isinstance(part, str))

    def _is_at(self, item: int, place: int) -> bool:
        if place == m.CARRIED:
            return self.is_held(item)
        if place in (m.WORN, m.NOWHERE):
            return self.place(item) == place and not self.holder(item)
        return self._lies_in(item, self.room if place == m.HERE else place)

    def _value(self, value: m.Value) -> int:
        match value:
            case int():
                return value
            case m.Count(counter):
                return self.counter(counter)
            case m.Points():
                return self.score
            case m.Load(holder):
                where, wanted = (self.holder, holder) if holder else (self.place, m.CARRIED)
                return sum(where(item.number) == wanted for item in self._world.items)
        return _OPERATORS[value.operator](self._value(value.left), self._value(value.right))

    def _lies_in(self, item: int, room: int) -> bool:
        outermost = self._outward(item)[-1]
        return self.place(outermost) == room or room in self._world.item(outermost).door

    def _outward(self, item: int) -> list[int]:
        """From an item to its outermost. A word changed by hand may hold any number."""
        chain, items = [item], self._world.items
        while 0 < (holder := self.holder(chain[-1])) <= len(items) >= len(chain):
            outer = items[holder - 1]
            is_open = not outer.opens or self.is_(holder, "open")
            if not (outer.holds == "on" or (outer.holds == "in" and is_open)):
                break
            chain.append(holder)
        return chain
