"""Works back from a goal, through its needs, to the one thing to do now.

It is a function of the game's state alone, and keeps nothing from turn to turn. It does not
dither because nothing that ranks its goals or their needs depends on where the player stands:
each step either shortens a shortest route to the same end, or meets a need for good.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from pyadvent.guide.planning.knowledge import Entry, Goal, Thing
from pyadvent.guide.planning.routes import Route
from pyadvent.guide.planning.state import GameState
from pyadvent.guide.planning.terms import Condition


class Move(NamedTuple):
    goal: str
    commands: tuple[str, ...]  # any one of them, with luck
    room: int


class Act(NamedTuple):
    goal: str
    commands: tuple[str, ...]  # all of them, in order
    done: Condition | None = None


Intent = Move | Act


class Impossible(Exception):
    """A need cannot be met from here."""


class Purpose(NamedTuple):
    """What the goals further out ask of the one in hand."""

    goal: str
    under_way: tuple[Goal, ...] = ()
    needed: tuple[Thing, ...] = ()
    barred: frozenset[int] = frozenset()  # gates that are being opened, or cannot be
    unloading: bool = False


class Plan(NamedTuple):
    intent: Intent
    purpose: Purpose


class Strategy:
    """Each method for a need gives None if it is met, and raises Impossible if it cannot be."""

    def __init__(self, now: GameState) -> None:
        self._now = now
        self._knowledge = now.knowledge
        self._routes: dict[frozenset[int], dict[int, Route]] = {}

    def intents(self, goal: str | None = None) -> Iterator[Intent]:
        """What is worth doing, the best first. Only what is urgent comes before `goal`."""
        yield from (plan.intent for plan in self._plans(self._knowledge.urgent))
        if goal is not None and not self._now.holds(self._knowledge.strict):
            entries = [Entry(action, goal, ()) for action in ("goal", "fetch", "deliver")]
            yield from (plan.intent._replace(goal=goal) for plan in self._plans(entries))
        for intent, purpose in self._plans(self._knowledge.agenda):
            if isinstance(intent, Move) and (chore := self._chore(purpose)):
                yield chore
            yield intent

    def _plans(self, entries: Iterable[Entry]) -> Iterator[Plan]:
        """A thing is not taken home if the next task after that would only fetch it again."""
        deliveries: list[tuple[str, Plan]] = []
        for entry in entries:
            plan = None
            with suppress(Impossible):
                plan = self._plan(entry)
            if plan and entry.action == "deliver":
                deliveries.append((entry.name, plan))
            elif plan:
                needed = [thing.name for thing in plan.purpose.needed]
                yield from (delivery for name, delivery in deliveries if name not in needed)
                deliveries.clear()
                yield plan
        yield from (delivery for _, delivery in deliveries)

    def _plan(self, entry: Entry) -> Plan | None:
        action, name, when = entry
        if action == "goal":
            return self._achieve(name, Purpose(name)) if self._now.holds(when) else None
        thing = self._knowledge.things.get(name)
        if thing is None or not thing.belongs_home or self._is_home(thing):
            return None
        if self._now.holding(thing) != (action == "deliver") or not self._now.holds(when):
            return None
        return (self._deliver if action == "deliver" else self._fetch)(thing, Purpose(name))

    # Goals

    def _applies(self, goal: Goal) -> bool:
        return self._now.holds(goal.when) and not self._now.holds(goal.done)

    def _achieve(self, name: str, purpose: Purpose) -> Plan | None:
        return self._first_of(filter(self._applies, self._knowledge.goals.get(name, ())), purpose)

    def _first_of(self, goals: Iterable[Goal], purpose: Purpose) -> Plan | None:
        failed = False
        for goal in goals:
            try:
                if plan := self._work_at(goal, purpose):
                    return plan
            except Impossible:
                failed = True
        if failed:
            raise Impossible
        return None

    def _work_at(self, goal: Goal, purpose: Purpose) -> Plan | None:
        if goal in purpose.under_way:
            raise Impossible
        purpose = purpose._replace(
            goal=goal.name,
            under_way=(*purpose.under_way, goal),
            needed=purpose.needed + goal.carry,
        )
        # Every need is planned before the first is begun, lest a later one prove impossible.
        plans = [self._achieve_or_deliver(name, purpose) for name in goal.after]
        plans += [self._carry(thing, purpose) for thing in goal.carry]
        trip = self._go([self._now.room_of(at) for at in goal.at], purpose) if goal.at else None
        if plan := next(filter(None, plans), None):
            return plan
        if trip is None and (unwanted := [t for t in goal.without if t in self._load]):
            return self._drop(unwanted, purpose)
        if goal.take:
            return self._take(goal.take, trip, purpose)
        if trip or not goal.commands:
            return trip
        return Plan(Act(goal.name, goal.commands, goal.done), purpose)

    def _achieve_or_deliver(self, name: str, purpose: Purpose) -> Plan | None:
        plan = self._achieve(name, purpose)
        thing = self._knowledge.things.get(name)
        if plan is None and thing and thing.belongs_home and not self._is_home(thing):
            return self._carry(thing, purpose) or self._deliver(thing, purpose)
        return plan

    # Going

    @cached_property
    def _shut(self) -> frozenset[int]:
        gates = enumerate(self._knowledge.gates)
        return frozenset(index for index, gate in gates if not self._now.holds(gate.open))

    def _go(self, rooms: Sequence[int], purpose: Purpose) -> Plan | None:
        if self._now.room in rooms:
            return None
        gates = self._knowledge.gates
        barred = purpose.barred | {index for index in self._shut if not gates[index].goal}
        while True:
            if barred not in self._routes:
                self._routes[barred] = self._now.routes.leaving(self._now.room, self._shut, barred)
            routes = [route for room in rooms if (route := self._routes[barred].get(room))]
            if not routes:
                raise Impossible
            _, way, gate = min(routes, key=lambda route: route.cost)
            assert way is not None
            if gate is None:
                return Plan(Move(purpose.goal, way.commands, way.end), purpose)
            barred |= {gate}
            with suppress(Impossible):
                if plan := self._achieve(gates[gate].goal, purpose._replace(barred=barred)):
                    return plan

    # Carrying

    @cached_property
    def _load(self) -> list[Thing]:
        things = self._knowledge.things.values()
        return [thing for thing in things if self._now.holding(thing) and not thing.weightless]

    @property
    def _full(self) -> bool:
        return 0 < self._knowledge.capacity <= len(self._load)

    def _is_home(self, thing: Thing) -> bool:
        return self._now.place(thing) == self._knowledge.home

    def _freeing(self, thing: Thing) -> list[Goal]:
        goals = (goal for goals in self._knowledge.goals.values() for goal in goals)
        return [goal for goal in goals if thing in goal.frees and self._applies(goal)]

    def _is_loose(self, thing: Thing) -> bool:
        return self._now.place(thing) > 0 and not self._now.holds((f"stuck({thing.name})",))

    def _fetch(self, thing: Thing, purpose: Purpose) -> Plan | None:
        self._go([self._knowledge.home], purpose)  # there is no point unless it can be brought back
        return self._carry(thing, purpose)

    def _carry(self, thing: Thing, purpose: Purpose) -> Plan | None:
        if self._now.holding(thing):
            return None
        if plan := self._first_of(self._freeing(thing), purpose):
            return plan
        if not self._is_loose(thing):
            raise Impossible
        return self._take(thing, self._go([self._now.place(thing)], purpose), purpose)

    def _take(self, thing: Thing, trip: Plan | None, purpose: Purpose) -> Plan:
        """With full hands, it leaves something useless, or else takes its treasure home first."""
        if not self._full:
            return trip or Plan(Act(purpose.goal, (f"take {thing.word}",)), purpose)
        useless = self._useless(purpose)
        if not useless and not purpose.unloading:
            for treasure in self._to_stow(purpose):
                with suppress(Impossible):
                    inner = purpose._replace(goal=treasure.name, unloading=True)
                    return self._deliver(treasure, inner)
        others = [held for held in reversed(self._load) if held not in purpose.needed]
        return trip or self._drop(useless + others, purpose)

    def _deliver(self, thing: Thing, purpose: Purpose) -> Plan:
        if not self._now.holds(thing.ready):
            raise Impossible
        return self._go([self._knowledge.home], purpose) or self._drop([thing], purpose)

    def _drop(self, things: Iterable[Thing], purpose: Purpose) -> Plan:
        """The first of them that can be put down here."""
        for thing in things:
            if not self._now.holds(thing.hold):
                return Plan(Act(purpose.goal, (f"drop {thing.word}",)), purpose)
        raise Impossible

    def _useless(self, purpose: Purpose) -> list[Thing]:
        """What is held and can be done without, the least useful first."""
        holds = self._now.holds
        things = [t for t in self._load if not (t.belongs_home or t in purpose.needed)]
        things = [t for t in things if (t.spare or not holds(t.keep)) and not holds(t.hold)]
        return sorted(things, key=lambda thing: thing.spare)

    def _to_stow(self, purpose: Purpose) -> list[Thing]:
        holds = self._now.holds
        things = [t for t in self._load if t.belongs_home and t not in purpose.needed]
        return [thing for thing in things if holds(thing.ready) and not holds(thing.keep)]

    # Chores

    def _chore(self, purpose: Purpose) -> Intent | None:
        """What is worth putting down or picking up before the player leaves this room."""
        now = self._now
        if now.room == self._knowledge.home and (treasures := self._to_stow(purpose)):
            return self._deliver(treasures[0], Purpose(treasures[0].name)).intent
        here = [thing for thing in self._knowledge.things.values() if now.place(thing) == now.room]
        for thing in sorted(filter(self._is_wanted, here), key=lambda thing: thing.spare):
            goal = thing.name if thing.treasure else purpose.goal
            if not self._full:
                return Act(goal, (f"take {thing.word}",))
            if useless := [t for t in self._useless(purpose) if not (thing.spare and t.spare)]:
                return Act(goal, (f"drop {useless[0].word}",))
        return None

    def _is_wanted(self, thing: Thing) -> bool:
        holds = self._now.holds
        wanted = not self._is_home(thing) if thing.belongs_home else holds(thing.keep)
        return (
            wanted and not holds(thing.leave) and self._is_loose(thing) and not self._freeing(thing)
        )
