"""What could ever happen if nothing were undone, so that a slot kept each value that it had had.

Whatever can really happen can happen here, and chance goes both ways. So a goal that is out of
reach here is proved to be. Otherwise the way in which it was reached tells a search what to try.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import groupby
from typing import NamedTuple

from pyadvent.solver.actions import WAIT, Action, room_of
from pyadvent.solver.facts import Bound, Change, Facts, Scene
from pyadvent.solver.game import Game, Test
from pyadvent.solver.graph import ALWAYS, NEVER
from pyadvent.solver.limits import Work
from pyadvent.solver.relevance import Slice
from pyadvent.solver.state import ENDING, ENDINGS, ROOM, SCORE, Goal, State, inside, is_fixed
from pyadvent.solver.variables import behaviour
from pyadvent.worlds import model as m

NODES_A_TURN = 40  # firing so many takes as long as playing one


class Outlook(NamedTuple):
    """A relaxed plan: its actions, and the facts that it brings about."""

    distance: int
    actions: list[Action]  # but for GO
    values: list[tuple[int, int, bool]]  # a slot, a value, and whether it should be equal
    bounds: list[Bound]
    tests: list[Test]
    rooms: set[int]  # that it passes through


class Relaxation:
    def __init__(self, cut: Slice, game: Game) -> None:
        self._slice, self._game = cut, game
        self._layout, self._world = cut.layout, cut.world
        self._facts = Facts(cut.variables, game)
        self._graph = self._facts.graph
        self._actions: dict[int, Action] = {}
        self._triggers: dict[tuple[int, Scene], int] = {}
        self._unfit: dict[tuple[int, Scene], int] = {}
        self._objects = [_objects_named(rule) if rule else (False, False) for rule in cut.rules]
        self._arrivals = [self._graph.node() for _ in range(len(self._world.rooms) + 1)]
        self._departures = [self._graph.node() for _ in self._arrivals]  # 0 is for any room
        self._conditions: dict[int, list[int]] = defaultdict(list)  # of rules, by line
        self._goal = NEVER

    @property
    def cost(self) -> int:
        """The work of one answer."""
        return 1 + len(self._graph) // NODES_A_TURN

    def building(self, goal: Goal) -> Work[None]:
        facts, graph = self._facts, self._graph
        for action in self._slice.actions:
            if action.verb == "go":
                self._go(action)
            else:
                self._action(action)
            yield 10
        turn = self._step(WAIT, ALWAYS)
        for number, rule in enumerate(self._slice.rules):
            if rule and rule.moment == "turn":
                self._trigger(number, Scene(), turn)
            elif rule and rule.moment in ("entering", "leaving"):
                causes = self._arrivals if rule.moment == "entering" else self._departures
                self._trigger(number, Scene(), causes[room_of(rule)])
            yield 5
        for room in self._world.rooms:
            arrival = self._arrivals[room.number]
            facts.write(self._layout.room_paid[room.number], 1, arrival)
            if room.ending:
                facts.write(ENDING, ENDINGS[room.ending], arrival)
            else:
                facts.write(ROOM, room.number, arrival)
                graph.link(arrival, self._arrivals[0])
                graph.link(self._departures[room.number], self._departures[0])
        self._goal = graph.all(
            graph.any(*(facts.has(ENDING, each) for each in goal.endings))
            if goal.endings
            else ALWAYS,
            ALWAYS if goal.score is None else facts.at_least(m.Points(), 1, goal.score),
            facts.has(goal.prize, 1),
        )
        facts.connect()

    # Answers

    def is_hopeless(self, state: State) -> bool:
        return self._goal not in self._facts.fire(state, self._goal).cause

    def for_prize(self, slot: int) -> Relaxation:
        other = copy(self)
        other._goal = self._facts.has(slot, 1)
        return other

    def impossible(self, state: State) -> tuple[set[int], set[int]]:
        """The rooms that can never be entered, and the lines whose conditions can never hold."""
        fired = self._facts.fire(state).cause
        rooms = {room for room, node in enumerate(self._arrivals) if node not in fired}
        lines = {line for line, nodes in self._conditions.items() if fired.keys().isdisjoint(nodes)}
        return rooms - {state[ROOM]}, lines

    def outlook(self, state: State) -> Outlook | None:
        """None if the goal is proved to be out of reach."""
        facts = self._facts
        firing = facts.fire(state, self._goal)
        if self._goal not in firing.cause:
            return None
        distance, actions = 0, dict[Action, None]()
        values, bounds, tests, rooms = [], [], [], set()
        for node in self._graph.support(firing, self._goal):
            if action := self._actions.get(node):
                distance += 1 if action.verb == "go" else 3
                actions[action] = None
            elif value := facts.values.get(node):
                if value[0] == ROOM:
                    rooms.add(value[1])
                elif (state[value[0]] == value[1]) != value[2]:
                    values.append(value)
            elif (bound := facts.bounds.get(node)) and bound.shortfall(state) > 0:
                bounds.append(bound)
                distance += bound.shortfall(state) * (bound.slot != SCORE)
            elif (test := facts.tests.get(node)) and not test(state):
                tests.append(test)
            elif item := facts.deliveries.get(node):
                slot = self._layout.place[item]
                values.append((slot, state[slot], False))
            elif (item := facts.uses.get(node)) and self._is_worth_fetching(state, item):
                # Here a thing can be used far from where it lies. In the game it must be brought.
                distance += 3 * (Action("take", item) not in actions)
                actions[Action("take", item)] = None
                values.append((self._layout.place[item], m.CARRIED, True))
        typed = [each for each in actions if each.verb != "go" and each in self._slice.typed]
        return Outlook(distance, typed, values, bounds, tests, rooms)

    def _is_worth_fetching(self, state: State, number: int) -> bool:
        item = self._world.item(number)
        return not (is_fixed(item) or item.deadly or self._game.is_held(state, number))

    # Actions

    def _step(self, action: Action, possible: int) -> int:
        node = self._graph.delay(possible)
        self._actions[node] = action
        return node

    def _action(self, action: Action) -> None:
        facts, graph = self._facts, self._graph
        verb, item, other, _ = action
        needs = [facts.at_hand(each) for each in action.items]
        # A hidden thing is not at hand, but it can be used without being named.
        if verb == "drop" and "hidden" in self._world.item(item).states:
            needs[0] = graph.any(needs[0], facts.held(item))
        if verb in ("lock", "unlock") and other:
            needs[1] = graph.any(needs[1], facts.held(other))
        scene = Scene(0, item, other)
        unhindered = self._attempt(action, scene, self._step(action, graph.all(*needs)))
        if done := behaviour(self._slice.variables, action):
            success = graph.all(unhindered, facts.condition(done.condition, scene))
            self._effects(done.effects, scene, success)
            for number in self._game.index.matches(action).after:
                self._trigger(number, scene, success)

    def _attempt(self, action: Action, scene: Scene, tried: int) -> int:
        """Sets off its `before` and `instead` rules. The node fires if the verb may go on."""
        before, instead, _ = self._game.index.matches(action)
        for number in before:
            self._trigger(number, scene, tried)
        homes = self._slice.variables.homes
        scene = scene._replace(room=next((homes[n] for n in action.items if n in homes), 0))
        for number in instead:
            self._trigger(number, scene, tried)
            tried = self._graph.all(tried, self._misses(number, scene))
        return tried

    def _go(self, action: Action) -> None:
        facts, graph, layout = self._facts, self._graph, self._layout
        self._attempt(action, Scene(), self._step(action, ALWAYS))
        _, instead, after = self._game.index.matches(action)
        gone = graph.node()
        for number in after:
            self._trigger(number, Scene(), gone)
        for room, exits in enumerate(self._game.exits):
            way = exits.get(action.direction)
            if way is None:
                continue
            barrier = layout.barrier[way]
            clear = (m.Barrier.NONE, *[way.barrier] * (way.barrier >= m.Barrier.DOOR))
            needs = [
                facts.has(ROOM, room),
                graph.any(*(facts.has(barrier, each) for each in clear)),
            ]
            if way.door:
                door = m.All((m.Is(way.door, "open"), m.Not(m.Is(way.door, "hidden"))))
                needs.append(facts.condition(door, Scene()))
            local = (each for each in instead if room_of(self._world.rules[each]) in (0, room))
            needs += [self._misses(number, Scene(room)) for number in local]
            step = self._step(action, graph.all(*needs))
            for target in (gone, self._departures[room], self._arrivals[way.end]):
                graph.link(step, target)
            if way.barrier == m.Barrier.PANEL:
                self._effects([m.Bar(way, m.Barrier.NONE)], Scene(), step)

    # Rules

    def _seen_by(self, number: int, scene: Scene) -> Scene:
        it, other = self._objects[number]
        return Scene(scene.room, scene.it * it, scene.other * other)

    def _misses(self, number: int, scene: Scene) -> int:
        """The rule may not fit."""
        key = number, self._seen_by(number, scene)
        if key not in self._unfit:
            guards = self._world.rules[number].guards
            fails = [self._facts.condition(each.condition, key[1], holds=False) for each in guards]
            self._unfit[key] = self._graph.any(
                *fails, self._facts.has(self._layout.once[number], 1)
            )
        return self._unfit[key]

    def _trigger(self, number: int, scene: Scene, cause: int) -> None:
        key = number, self._seen_by(number, scene)
        rule, facts = self._slice.rules[number], self._facts
        assert rule is not None
        if key not in self._triggers:
            self._triggers[key] = self._graph.node()
            once, scene = self._layout.once[number], key[1]
            if not scene.room:
                everything = m.All(tuple(guard.condition for guard in rule.guards))
                scene = scene._replace(room=facts.where(everything, scene))
            guards = [self._holding(guard.condition, scene) for guard in rule.guards]
            for line, tests in groupby(
                zip(rule.guards, guards, strict=True), lambda it: it[0].line
            ):
                self._conditions[line].append(self._graph.all(*(node for _, node in tests)))
            fits = self._graph.all(self._triggers[key], facts.has(once, 0), *guards)
            if rule.once:
                facts.write(once, 1, fits)
            self._effects(rule.effects, scene, fits, once=bool(rule.once))
        self._graph.link(cause, self._triggers[key])

    def _holding(self, condition: m.Condition, scene: Scene) -> int:
        """As the facts have it, but that the player must be able to get to the scene."""
        room = self._facts.where(condition, scene)
        there = self._facts.has(ROOM, room) if room else ALWAYS
        return self._graph.all(there, self._facts.condition(condition, scene))

    def _effects(
        self, effects: Sequence[m.Effect], scene: Scene, cause: int, *, once: bool = False
    ) -> None:
        facts, layout = self._facts, self._layout
        if any(isinstance(each, m.MovePlayer) for each in m.flattened(effects)):
            scene = scene._replace(room=0)
        for effect in effects if cause != NEVER else ():
            match effect:
                case m.If(condition, then, otherwise):
                    inner = scene._replace(room=scene.room or facts.where(condition, scene))
                    taken = self._graph.all(cause, self._holding(condition, inner))
                    self._effects(then, inner, taken, once=once)
                    missed = self._graph.all(cause, facts.condition(condition, scene, False))
                    self._effects(otherwise, scene, missed, once=once)
                case m.Move(item, place):
                    place = (scene.room or place) if place == m.HERE else place
                    self._move(scene.item(item), place, cause)
                case m.Put(item, holder):
                    self._move(scene.item(item), inside(scene.item(holder)), cause)
                case m.MovePlayer(room):
                    self._graph.link(cause, self._arrivals[room])
                case m.Open(item):
                    self._open(scene.item(item), cause)
                case m.Make(item, state, value):
                    facts.write(layout.states[state][scene.item(item)], int(value), cause)
                case m.Bar(way, barrier):
                    for end in (way, way.back or way):
                        facts.write(layout.barrier[end], int(barrier), cause)
                case m.SetFlag(flag, value):
                    facts.write(layout.flag[flag], int(value), cause)
                case m.SetCounter(counter):
                    facts.change(layout.counter[counter], self._change(effect, cause, once))
                case m.Roll(counter, low, high):
                    facts.change(layout.counter[counter], Change(cause, low, high))
                case m.Score(_, award):
                    facts.write(layout.award[award], 1, cause)
                case m.Finish(ending):
                    facts.write(ENDING, ENDINGS[ending], cause)
                    return

    def _move(self, item: int, place: int, cause: int) -> None:
        self._facts.write(self._layout.place[item], place, cause)
        if place in (m.CARRIED, m.WORN):
            self._facts.write(self._layout.states["hidden"][item], 0, cause)
            self._facts.write(self._layout.item_paid[item], 1, cause)

    def _open(self, item: int, cause: int) -> None:
        layout = self._layout
        self._facts.write(layout.states["locked"][item], 0, cause)
        self._facts.write(layout.states["open"][item], 1, cause)
        for each in self._slice.variables.contents(item) if self._world.item(item).spills else ():
            within = self._facts.has(layout.place[each], inside(item))
            self._move(each, m.HERE, self._graph.all(cause, within))

    def _change(self, effect: m.SetCounter, cause: int, once: bool) -> Change:
        counter, itself = self._world.counter(effect.counter), m.Count(effect.counter)
        match effect.value:
            case int(value):
                value = min(max(value, counter.least), counter.most)
                return Change(cause, value, value)
            case m.Arithmetic("+" | "-" as sign, left, int(step)) if left == itself:
                return Change(cause, step=step if sign == "+" else -step, once=once)
        return Change(cause, counter.least, counter.most)


def _objects_named(rule: m.Rule) -> tuple[bool, bool]:
    """Whether it names `it`, and whether `the other`."""
    named = set(_items_in([*(guard.condition for guard in rule.guards), *rule.effects]))
    return m.IT in named, m.OTHER in named


def _items_in(parts: Iterable[m.Condition | m.Effect]) -> Iterable[int]:
    for part in parts:
        match part:
            case m.Inside(item, holder) | m.Put(item, holder):
                yield from (item, holder)
            case (
                m.At(item) | m.Near(item) | m.Is(item) | m.Move(item) | m.Open(item) | m.Make(item)
            ):
                yield item
            case m.Not(condition):
                yield from _items_in([condition])
            case m.All(conditions) | m.Either(conditions):
                yield from _items_in(conditions)
            case m.If(condition, then, otherwise):
                yield from _items_in([condition, *then, *otherwise])
