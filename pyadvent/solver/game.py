"""Plays a world in Python, as `worlds/turn.py` says, and prints nothing."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from pyadvent.solver import code
from pyadvent.solver.actions import ALL, Action, RuleIndex, room_of
from pyadvent.solver.state import (
    ARRIVING,
    DICE,
    ENDING,
    ENDINGS,
    FALSE,
    LOST,
    ROOM,
    SCORE,
    Layout,
    State,
    inside,
    is_fixed,
)
from pyadvent.worlds import turn
from pyadvent.worlds.model import CARRIED, NOWHERE, WORN, Barrier, Condition, Exit, Rule
from pyadvent.worlds.verbs import STANDARD

Test = Callable[[State], object]
Rules = tuple[tuple[int, Callable[..., bool | None]], ...]  # each with its only room, or 0
_CALLED = (
    *("is_held", "lies_in", "has_place", "is_present", "is_dark", "load", "roll"),
    *("move", "put", "arrive", "throw_open", "pay", "finish"),
)


class _GameOver(Exception):
    pass


class Game:
    """`rules` stand for the world's, one for one, with None for any that is left out."""

    def __init__(
        self,
        layout: Layout,
        rules: Sequence[Rule | None] | None = None,
        writer: code.Writer | None = None,
    ) -> None:
        self.layout = layout
        self.world = world = layout.world
        self.rules = world.rules if rules is None else rules
        self.index = RuleIndex(self.rules)
        self._writer = writer or code.Writer(layout)
        self._place = layout.place
        self._hidden, self._open = layout.states["hidden"], layout.states["open"]
        self._locked, self._lit = layout.states["locked"], layout.states["lit"]
        self._doors = [(), *(item.door for item in world.items)]
        self._fixed = [True, *map(is_fixed, world.items)]
        self.lights = [item for item, slot in enumerate(self._lit) if slot != FALSE]
        self.exits = [{}, *({way.name: way for way in room.exits} for room in world.rooms)]

        self._names: dict[str, Any] = {name: getattr(self, name) for name in _CALLED}
        self._names |= {"quotient": code.quotient, "remainder": code.remainder}
        self._names |= {"states": layout.states}
        source = (
            line
            for number, rule in enumerate(self.rules)
            for line in (self._writer.rule(number, rule) if rule else ())
        )
        exec("\n".join(source), self._names)
        self._unlit = {room.number: self.test(room.dark) for room in world.rooms if room.dark}
        self._leaving = self._moment("leaving")
        self._entering, self._turn = self._moment("entering"), self._moment("turn")
        self._by_action: dict[Action, tuple[Rules, ...]] = {}

    def test(self, condition: Condition) -> Test:
        """It must not name the objects of an action."""
        test: Test = eval(f"lambda s: {self._writer.condition(condition)}", self._names)
        return test

    def _moment(self, moment: str) -> Rules:
        return self._compiled(n for n, it in enumerate(self.rules) if it and it.moment == moment)

    def _compiled(self, numbers: Iterable[int]) -> Rules:
        return tuple((room_of(self.world.rules[n]), self._names[f"rule_{n}"]) for n in numbers)

    # Turns

    def step(self, state: State, action: Action) -> State | None:
        """The state after a command in a game that goes on, or None if no time passes."""
        if action.item > 0:
            for item in action.items:
                if not self.can_name(state, item):
                    return None
        s = state.copy()
        try:
            self._command(s, action)
            self._end_turn(s)
        except _GameOver:
            s[ARRIVING] = 0
        return s

    def successors(self, state: State, actions: Iterable[Action]) -> Iterator[tuple[Action, State]]:
        """Their items must be at hand. Of those that only let time pass, it gives the first."""
        has_idled = False
        for action in actions:
            s = state.copy()
            try:
                self._command(s, action)
                if s == state:
                    if has_idled:
                        continue
                    has_idled = True
                self._end_turn(s)
            except _GameOver:
                s[ARRIVING] = 0
            yield action, s

    def _end_turn(self, s: State) -> None:
        if s[ARRIVING]:
            self._settle(s)
        if self._turn:
            self._run(self._turn, s)
            if s[ARRIVING]:
                self._settle(s)

    def _command(self, s: State, action: Action) -> None:
        verb, item, other, _ = action
        if item == ALL:
            self._each(s, verb)
            return
        if verb in ("open", "lock", "unlock") and not other:
            key = self.world.item(item).key
            if key and verb != "open" and self.is_held(s, key):
                self._act(s, Action(verb, item, key), checked=False)
                return
            if key and verb == "open" and s[self._locked[item]] and self.is_held(s, key):
                self._act(s, Action("unlock", item, key), checked=False)
                if s[self._locked[item]] or s[ARRIVING] or not self.is_at_hand(s, item):
                    return
        self._act(s, action, checked=True)

    def _each(self, s: State, verb: str) -> None:
        taking = verb == "take"
        for item in self._candidates(s, verb):
            if not self.has_place(s, item, s[ROOM] if taking else CARRIED):
                continue
            if not taking or (not self._fixed[item] and self.is_at_hand(s, item)):
                self._act(s, Action(verb, item), checked=taking)
                if s[ARRIVING]:
                    return

    def _candidates(self, s: State, verb: str) -> Iterable[int]:
        """The items that TAKE ALL or DROP ALL may do, each as its turn comes."""
        places = enumerate(self._place)
        return (n for n, slot in places if s[slot] == (s[ROOM] if verb == "take" else CARRIED))

    def _act(self, s: State, action: Action, *, checked: bool) -> None:
        """If `checked`, its items are known to be at hand."""
        rules = self._by_action.get(action)
        if rules is None:
            rules = self._by_action[action] = tuple(map(self._compiled, self.index.matches(action)))
        before, instead, after = rules
        _, item, other, _ = action
        if before or not checked:
            self._run(before, s, item, other)
            if s[ARRIVING] or not all(self.is_at_hand(s, each) for each in action.items):
                return
        here = s[ROOM]
        for room, rule in instead:
            if (not room or room == here) and rule(s, item, other):
                return
        if self._verb(s, action) and after:
            self._run(after, s, item, other)

    def _run(self, rules: Rules, s: State, item: int = 0, other: int = 0) -> None:
        for room, rule in rules:
            if not room or room == s[ROOM]:
                rule(s, item, other)

    def _settle(self, s: State) -> None:
        for _ in range(turn.MAX_ARRIVALS):
            s[ARRIVING], here = 0, s[ROOM]
            for room, rule in self._entering:
                if (not room or room == here) and rule(s) and s[ARRIVING]:
                    break
            else:
                return
        s[ARRIVING] = 0

    # The standard verbs

    def _verb(self, s: State, action: Action) -> bool:
        """False if it is refused."""
        verb, number, other, direction = action
        if verb == "go":
            return self._go(s, self.exits[s[ROOM]].get(direction))
        if verb == "search":
            return self._search(s)
        if not number:
            return True
        item = self.world.items[number - 1]
        is_open, is_locked = s[self._open[number]], s[self._locked[number]]
        match verb:
            case "take":
                if self._fixed[number] or self.has_place(s, number, CARRIED):
                    return False
                if self.has_place(s, number, WORN):
                    return False
                if item.deadly:
                    self.finish(s, LOST)
                self.move(s, number, CARRIED)
            case "drop" if self.is_held(s, number):
                if self._fixed[number] and not self.has_place(s, number, CARRIED):
                    return False
                self.move(s, number, s[ROOM])
                if item.fragile:
                    s[self.layout.states["broken"][number]] = 1
            case "examine":
                return not self.is_dark(s)
            case "open" if item.opens and not (is_open or is_locked):
                self.throw_open(s, number)
            case "close" if item.opens and is_open:
                s[self._open[number]] = 0
            case "unlock" if is_locked and other and other == item.key and self.is_held(s, other):
                s[self._locked[number]] = 0
            case "lock" if other and other == item.key and not (is_open or is_locked):
                if not self.is_held(s, other):
                    return False
                s[self._locked[number]] = 1
            case "wear" if item.wearable and self.is_held(s, number):
                if self.has_place(s, number, WORN):
                    return False
                self.move(s, number, WORN)
            case "take off" if not self._fixed[number] and self.has_place(s, number, WORN):
                self.move(s, number, CARRIED)
            case "eat" if item.edible and self.is_held(s, number):
                self.move(s, number, NOWHERE)
            case "light" | "extinguish" if item.light and s[self._lit[number]] != (verb == "light"):
                s[self._lit[number]] ^= 1
            case "put in" | "put on":
                return self._put_away(s, number, other, verb[-2:])
            case _:
                return verb not in STANDARD
        return True

    def _go(self, s: State, way: Exit | None) -> bool:
        if way is None or s[self.layout.barrier[way]] in (Barrier.SHUT, Barrier.SECRET):
            return False
        if way.door and (not s[self._open[way.door]] or s[self._hidden[way.door]]):
            return False
        self._run(self._leaving, s)
        self._find_panel(s, way)
        self.arrive(s, way.end)
        return True

    def _search(self, s: State) -> bool:
        if self.is_dark(s):
            return False
        for way in self.exits[s[ROOM]].values():
            self._find_panel(s, way)
        return True

    def _find_panel(self, s: State, way: Exit) -> None:
        barrier = self.layout.barrier
        if s[barrier[way]] == Barrier.PANEL:
            s[barrier[way]] = s[barrier[way.back or way]] = 0

    def _put_away(self, s: State, item: int, holder: int, how: str) -> bool:
        return (
            self.world.item(holder).holds == how
            and not self._fixed[item]
            and self.shows(s, holder)
            and self.is_held(s, item)
            and not self.has_place(s, item, inside(holder))
            and self.put(s, item, holder)
        )

    # Questions

    def has_place(self, s: State, item: int, place: int) -> bool:
        return s[self._place[item]] == place

    def shows(self, s: State, holder: int) -> bool:
        item = self.world.items[holder - 1]
        if item.holds == "in":
            return not item.opens or s[self._open[holder]] == 1
        return item.holds == "on"

    def is_held(self, s: State, item: int) -> bool:
        place = s[self._place[item]]
        if place < WORN:
            return self.shows(s, inside(place)) and self.is_held(s, inside(place))
        return place < 0

    def lies_in(self, s: State, item: int, room: int) -> bool:
        place = s[self._place[item]]
        if place < WORN:
            return self.shows(s, inside(place)) and self.lies_in(s, inside(place), room)
        return place == room or room in self._doors[item]

    def is_present(self, s: State, item: int) -> bool:
        if s[self._hidden[item]]:
            return False
        place = s[self._place[item]]
        if place < WORN:
            return self.shows(s, inside(place)) and self.is_present(s, inside(place))
        return place < 0 or place == s[ROOM] or s[ROOM] in self._doors[item]

    def is_dark(self, s: State) -> bool:
        unlit = self._unlit.get(s[ROOM])
        if unlit is None or not unlit(s):
            return False
        return not any(s[self._lit[item]] and self.is_present(s, item) for item in self.lights)

    def is_at_hand(self, s: State, item: int) -> bool:
        return self.is_present(s, item) and (
            not self.is_dark(s) or bool(self._doors[item]) or self.is_held(s, item)
        )

    def can_name(self, s: State, item: int) -> bool:
        return self.is_at_hand(s, item)

    def load(self, s: State, place: int) -> int:
        places = self._place
        return s[places[1] : places[-1] + 1].count(place) if len(places) > 1 else 0

    def is_within(self, s: State, item: int, holder: int) -> bool:
        """Whether it is that holder, or in it at any depth."""
        place = s[self._place[item]]
        return item == holder or (place < WORN and self.is_within(s, inside(place), holder))

    # Changes

    def move(self, s: State, item: int, place: int) -> None:
        if not self._doors[item]:
            s[self._place[item]] = place
            if place < 0:
                s[self._hidden[item]] = 0
                self.pay(s, self.layout.item_paid[item], self.world.items[item - 1].points)

    def put(self, s: State, item: int, holder: int) -> bool:
        if self._doors[item] or self.is_within(s, holder, item):
            return False
        s[self._place[item]] = inside(holder)
        return True

    def throw_open(self, s: State, item: int) -> None:
        s[self._locked[item]], s[self._open[item]] = 0, 1
        if self.world.item(item).spills:
            place = s[self._place[item]]
            for slot in self._place[1:]:
                if s[slot] == inside(item):
                    s[slot] = place if place > 0 else s[ROOM]

    def arrive(self, s: State, number: int) -> None:
        room = self.world.rooms[number - 1]
        s[ROOM], s[ARRIVING] = number, 1
        if room.points:
            self.pay(s, self.layout.room_paid[number], room.points)
        if room.ending:
            self.finish(s, ENDINGS[room.ending])

    def pay(self, s: State, slot: int, points: int) -> None:
        if not s[slot]:
            s[slot] = 1
            s[SCORE] += points

    def roll(self, s: State, sides: int) -> int:
        s[DICE], rolled = turn.roll(s[DICE], sides)
        return rolled

    def finish(self, s: State, ending: int) -> None:
        s[ENDING] = ending
        raise _GameOver
