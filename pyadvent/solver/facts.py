"""The facts of the relaxed graph: a node for each thing that a condition may ask.

A node may fire although its fact can never hold, but never the other way round. So a negation gets
a node of its own, which stands for something that it implies.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from pyadvent.solver.game import Game, Test
from pyadvent.solver.graph import ALWAYS, ENOUGH, NEVER, Firing, Graph
from pyadvent.solver.state import FALSE, ROOM, SCORE, TRUE, State, inside
from pyadvent.solver.variables import Variables
from pyadvent.worlds import model as m

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}


class Scene(NamedTuple):
    """What is known where a condition is tested. 0 is unknown."""

    room: int = 0
    it: int = 0
    other: int = 0

    def item(self, item: int) -> int:
        return self.it if item == m.IT else self.other if item == m.OTHER else item


class Bound(NamedTuple):
    """sign * slot >= least"""

    slot: int
    sign: int
    least: int

    def shortfall(self, state: State) -> int:
        return self.least - self.sign * state[self.slot]


class Change(NamedTuple):
    """A counter gets a value from `low` to `high`, or has `step` added."""

    cause: int
    low: int = 0
    high: int = 0
    step: int | None = None
    once: bool = False


class Facts:
    def __init__(self, variables: Variables, game: Game) -> None:
        self.graph = Graph()
        self.values: dict[int, tuple[int, int, bool]] = {}  # slot, value, and whether it is equal
        self.bounds: dict[int, Bound] = {}
        self.tests: dict[int, Test] = {}  # comparisons that are too hard to follow
        self.uses: dict[int, int] = {}  # the item that is at hand, or present
        self.deliveries: dict[int, int] = {}  # the item that has been moved to a room
        self._variables, self._game = variables, game
        self._layout, self._world = variables.layout, variables.world
        self._nodes: dict[Hashable, int] = {}
        self._undefined: list[tuple[int, Callable[[], Iterator[int]]]] = []
        self._by_slot: dict[int, list[int]] = defaultdict(list)
        self._writes: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        self._changes: dict[int, list[Change]] = defaultdict(list)
        self._readers: dict[int, list[int]] = defaultdict(list)  # of `tests`, by slot
        self._lying: dict[int, int] = {}  # it is in the player's room, by its own place
        self._visible: dict[int, int] = {}  # and it is not dark there
        self._rooms = [NEVER, *(self.has(ROOM, room.number) for room in self._world.rooms)]
        self._lit_rooms = [NEVER, *(self._seeing(room) for room in self._world.rooms)]

    def _named(self, name: Hashable, inputs: Callable[[], Iterator[int]]) -> int:
        """An OR whose inputs are made later, since facts depend on each other in circles."""
        if name not in self._nodes:
            self._nodes[name] = self.graph.node()
            self._undefined.append((self._nodes[name], inputs))
        return self._nodes[name]

    # What is written. The place HERE stands for any room

    def write(self, slot: int, value: int, cause: int) -> None:
        self._writes[slot][value].append(cause)

    def change(self, slot: int, change: Change) -> None:
        self._changes[slot].append(change)

    # What is read

    def has(self, slot: int, value: int, equal: bool = True) -> int:
        if slot in (FALSE, TRUE):
            return ALWAYS if (self._layout.initial[slot] == value) == equal else NEVER
        name = slot, value, equal
        if name not in self._nodes:
            self._nodes[name] = node = self.graph.node()
            self.values[node] = name
            self._by_slot[slot].append(node)
        return self._nodes[name]

    def _is(self, item: int, state: m.State, value: bool = True) -> int:
        return self.has(self._layout.states[state][item], int(value))

    def _placed(self, item: int, place: int, equal: bool = True) -> int:
        return self.has(self._layout.place[item], place, equal)

    def _through_holders(self, item: int, fact: Callable[[int], int]) -> Iterator[int]:
        for number in sorted(self._variables.holders[item]):
            holder = self._world.item(number)
            if holder.holds:
                shows = (
                    self._is(number, "open") if holder.holds == "in" and holder.opens else ALWAYS
                )
                yield self.graph.all(self._placed(item, inside(number)), shows, fact(number))

    def held(self, item: int) -> int:
        def inputs() -> Iterator[int]:
            yield from (self._placed(item, m.CARRIED), self._placed(item, m.WORN))
            yield from self._through_holders(item, self.held)

        return self._named(("held", item), inputs)

    def _lies_in(self, item: int, room: int) -> int:
        def inputs() -> Iterator[int]:
            yield ALWAYS if room in self._world.item(item).door else self._placed(item, room)
            yield from self._through_holders(item, lambda holder: self._lies_in(holder, room))

        return self._named(("lies", item, room), inputs)

    def present(self, item: int) -> int:
        return self._near(item, self._lying)

    def at_hand(self, item: int) -> int:
        return self._near(item, self._visible)

    def _near(self, item: int, lying: dict[int, int]) -> int:
        def inputs() -> Iterator[int]:
            lying[item] = self.graph.node()
            ways = [self._placed(item, m.CARRIED), self._placed(item, m.WORN), lying[item]]
            ways += [self._rooms[room] for room in self._world.item(item).door]
            ways += self._through_holders(item, lambda holder: self._near(holder, lying))
            yield self.graph.all(self._is(item, "hidden", False), self.graph.any(*ways))

        node = self._named(("near", item, lying is self._visible), inputs)
        self.uses[node] = item
        return node

    def _seeing(self, room: m.Room) -> int:
        """The player is in it, and it is not dark."""
        if room.dark is None:
            return self._rooms[room.number]
        lights = self._named(
            "light",
            lambda: (
                self.graph.all(self._is(n, "lit"), self.present(n)) for n in self._game.lights
            ),
        )
        own = self.condition(room.dark, Scene(room.number), holds=False)
        return self.graph.all(self._rooms[room.number], self.graph.any(own, lights))

    def condition(self, condition: m.Condition, scene: Scene, holds: bool = True) -> int:
        """The node for its being true, or unless `holds`, false."""
        graph, layout = self.graph, self._layout
        match condition:
            case m.Not(part):
                return self.condition(part, scene, not holds)
            case m.All(parts) | m.Either(parts):
                join = graph.all if isinstance(condition, m.All) == holds else graph.any
                return join(*(self.condition(part, scene, holds) for part in parts))
            case m.PlayerIn(room) if scene.room:
                return ALWAYS if (room == scene.room) == holds else NEVER
            case m.PlayerIn(room):
                return self.has(ROOM, room, holds)
            case m.At(item, place):
                return self._at(scene.item(item), place, scene, holds)
            case m.Inside(item, holder):
                return self._placed(scene.item(item), inside(scene.item(holder)), holds)
            case m.Near(item) if holds and scene.room:
                number = scene.item(item)
                there = graph.any(self.held(number), self._lies_in(number, scene.room))
                return graph.all(self._is(number, "hidden", False), there)
            case m.Near(item) if holds:
                return self.present(scene.item(item))
            case m.Near(item):
                away = (self._at(scene.item(item), at, scene, False) for at in (m.CARRIED, m.HERE))
                return graph.any(self._is(scene.item(item), "hidden"), graph.all(*away))
            case m.Is(item, state):
                return self._is(scene.item(item), state, holds)
            case m.Passable(way):
                return self.has(layout.barrier[way], m.Barrier.NONE, holds)
            case m.Flag(flag):
                return self.has(layout.flag[flag], int(holds))
            case m.Dark():
                return self._dark(scene.room, holds)
            case m.Compare():
                return self._compare(condition, holds)
        return ALWAYS

    def where(self, condition: m.Condition, scene: Scene) -> int:
        """The only room in which it can hold, or 0."""
        match condition:
            case m.PlayerIn(room):
                return room
            case m.Near(item):
                return self._variables.homes.get(scene.item(item), 0)
            case m.All(parts):
                return next(filter(None, (self.where(part, scene) for part in parts)), 0)
        return 0

    def _at(self, item: int, place: int, scene: Scene, holds: bool) -> int:
        if place == m.CARRIED and not holds:
            return self.graph.all(*(self._placed(item, at, False) for at in (m.CARRIED, m.WORN)))
        if place == m.CARRIED:
            return self.held(item)
        if place == m.HERE and not scene.room:
            return ALWAYS
        place = scene.room if place == m.HERE else place
        return (
            self._lies_in(item, place) if holds and place > 0 else self._placed(item, place, holds)
        )

    def _dark(self, number: int, holds: bool) -> int:
        if not number:
            rooms = range(1, len(self._rooms))
            return self._named(
                ("dark", holds),
                lambda: (self.graph.all(self._rooms[n], self._dark(n, holds)) for n in rooms),
            )
        unlit = self._world.room(number).dark
        if not holds:
            return self._lit_rooms[number]
        return NEVER if unlit is None else self.condition(unlit, Scene(number))

    def _compare(self, compare: m.Compare, holds: bool) -> int:
        operator = compare.operator if holds else _OPPOSITE[compare.operator]
        left, right = compare.left, compare.right
        if isinstance(left, int):
            operator, left, right = _MIRRORED[operator], right, left
        if isinstance(right, int) and isinstance(left, m.Count | m.Points | m.Load):
            strict = "=" not in operator or operator == "!="
            sides = [self.at_least(left, 1, right + strict)] * (operator[0] != "<")
            sides += [self.at_least(left, -1, strict - right)] * (operator[0] != ">")
            return self.graph.all(*sides) if operator == "==" else self.graph.any(*sides)
        if (compare, holds) not in self._nodes:
            self._nodes[compare, holds] = node = self.graph.node()
            self.tests[node] = self._game.test(compare if holds else m.Not(compare))
            for slot in set(self._variables.reads(compare)):
                self._readers[slot].append(node)
        return self._nodes[compare, holds]

    def at_least(self, term: m.Count | m.Points | m.Load, sign: int, least: int) -> int:
        name = term, sign, least
        if name in self._nodes:
            return self._nodes[name]
        if isinstance(term, m.Load):
            items = self._variables.contents(term.holder) if term.holder else self._variables.items
            need = least if sign > 0 else len(items) + least
            node = self.graph.sum(need) if need > 0 else ALWAYS
            place = inside(term.holder) if term.holder else m.CARRIED
            for item in items if need > 0 else ():
                self.graph.link(self._placed(item, place, sign > 0), node)
        else:
            slot = SCORE
            if isinstance(term, m.Count):
                slot, counter = (
                    self._layout.counter[term.counter],
                    self._world.counter(term.counter),
                )
                if max(sign * counter.least, sign * counter.most) < least:
                    return NEVER
            node = self.graph.sum(1)
            self.bounds[node] = Bound(slot, sign, least)
        self._nodes[name] = node
        return node

    # Joining the two

    def connect(self) -> None:
        """Called once, after the last read and the last write."""
        while self._undefined:
            node, inputs = self._undefined.pop()
            for each in inputs():
                self.graph.link(each, node)
        if SCORE in self._readers or any(each.slot == SCORE for each in self.bounds.values()):
            for slot, points, _, _ in self._layout.prizes:
                paid = self.graph.all(self.has(slot, 0), self.has(slot, 1))
                self.change(SCORE, Change(paid, step=points, once=True))
        items = {slot: item for item, slot in enumerate(self._layout.place)}
        for slot, writes in self._writes.items():
            for value, causes in writes.items():
                self._connect_write(slot, value, self.graph.any(*causes), items.get(slot, 0))
        for node, bound in self.bounds.items():
            self._connect_bound(node, bound)
        for slot, changes in self._changes.items():
            for node in self._readers.get(slot, ()):
                self.graph.link(self.graph.any(*(change.cause for change in changes)), node)

    def _connect_write(self, slot: int, value: int, cause: int, item: int) -> None:
        link, anywhere = self.graph.link, item and value == m.HERE
        for node in self._by_slot.get(slot, ()):
            _, wanted, equal = self.values[node]
            if (wanted == value) == equal:
                link(cause, node)
            elif anywhere and wanted > 0:
                link(self.graph.all(cause, self._spills_or_is_in(item, wanted)), node)
        for node in self._readers.get(slot, ()):
            link(cause, node)
        if item and (anywhere or value > 0):
            self.deliveries[moved := self.graph.node()] = item
            link(cause, moved)
            for nodes, rooms in ((self._lying, self._rooms), (self._visible, self._lit_rooms)):
                if item in nodes:
                    link(moved if anywhere else self.graph.all(moved, rooms[value]), nodes[item])

    def _spills_or_is_in(self, item: int, room: int) -> int:
        spills = any(self._world.item(each).spills for each in self._variables.holders[item])
        return ALWAYS if spills else self._rooms[room]

    def _connect_bound(self, node: int, bound: Bound) -> None:
        changes = self._changes.get(bound.slot, [])
        steps = [each for each in changes if each.step is not None and bound.sign * each.step > 0]
        for each in steps:
            self.graph.link(each.cause, node, abs(each.step or 0) if each.once else ENOUGH)
        spare = sum(abs(each.step or 0) for each in steps if each.once)  # may follow a setting
        for each in changes:
            best = max(bound.sign * each.low, bound.sign * each.high)
            if each.step is None and best + spare >= bound.least:
                then = ALWAYS if best >= bound.least else self.graph.any(*(s.cause for s in steps))
                self.graph.link(self.graph.all(each.cause, then), node, ENOUGH)

    def fire(self, state: State, until: int = NEVER) -> Firing:
        """What may come of a state in which the game goes on."""
        values = self.values.items()
        seeds = [node for node, (slot, value, equal) in values if (state[slot] == value) == equal]
        seeds += [node for node, test in self.tests.items() if test(state)]
        needs = {node: bound.shortfall(state) for node, bound in self.bounds.items()}
        place = self._layout.place
        links = [
            (rooms[state[place[item]]], node)
            for nodes, rooms in ((self._lying, self._rooms), (self._visible, self._lit_rooms))
            for item, node in nodes.items()
            if state[place[item]] > 0
        ]
        return self.graph.fire(seeds, needs, links, until)
