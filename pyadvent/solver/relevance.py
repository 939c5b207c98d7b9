"""Cuts a world down to what can bear on a goal.

A slot is relevant if the goal reads it, or if it helps to decide the value of one that is. Two
states that agree on those have the same futures, command for command, so they share a `key`. An
effect that writes no relevant slot is left out. So is a command that does nothing to them, or only
what WAIT or some other command without an object does. No shortest way is made longer.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from operator import itemgetter

from pyadvent.solver.actions import DROP_ALL, TAKE_ALL, WAIT, Action, Matches, RuleIndex, room_of
from pyadvent.solver.game import Game
from pyadvent.solver.limits import OutOfMemory, Work
from pyadvent.solver.state import DICE, ENDING, FALSE, ROOM, SCORE, TRUE, Goal, State, is_fixed
from pyadvent.solver.variables import NO_OBJECTS, Behaviour, Objects, Variables, behaviour
from pyadvent.worlds import model as m

Key = tuple[int, ...]
Signature = tuple[tuple[int, ...], tuple[int, ...]]  # the before and instead rules that count

ANY = 1_000_000  # an object that no rule names: it stands for all such
BYTES_AN_ACTION = 4_000  # here, in a Game and in the relaxed graph


class Slice:
    """Slots that are `unknown` are never relevant: an abstraction tries them every way."""

    def __init__(
        self,
        variables: Variables,
        can_type: Callable[[Action], bool],
        unknown: Collection[int] = (),
    ) -> None:
        self._can_type = can_type
        self.variables = variables
        self.layout, self.world = variables.layout, variables.world
        self.slots = {ROOM, ENDING}
        self.rules: list[m.Rule | None] = []  # as a Game takes them
        self.actions: dict[Action, None] = {}  # in order. GO is there in every direction
        self.typed: dict[Action, None] = {}  # those of them that some line gives
        self.key: Callable[[State], Key] = tuple
        self.waits_freely = False  # WAIT only lets time pass
        self._ignored = {FALSE, TRUE, *unknown}
        self._index = RuleIndex(self.world.rules)
        self._effects: list[tuple[m.Effect, ...]] = [() for _ in self.world.rules]
        self._active: set[int] = set()  # rules that may change a relevant slot
        self._needed: set[int] = set()  # those, and the `instead` rules that may get in their way
        self._by_item: dict[int, list[Action]] = defaultdict(list)
        self._bare: list[Action] = []
        self._last: list[Action] = []
        self._moves: dict[int, list[Action]] = {}

    def cutting(self, goal: Goal, memory: int) -> Work[None]:
        world, layout = self.world, self.layout
        self._add([goal.prize] + [SCORE] * (goal.score is not None))
        for way in world.exits:
            doors = (layout.states[state][way.door] for state in ("open", "hidden"))
            self._add([layout.barrier[way], *doors])
        known = {}
        for action in self._candidates():
            done = None if action.verb == "go" else behaviour(self.variables, action)
            known[action] = self._index.matches(action), done
            if len(known) * BYTES_AN_ACTION > 4 * memory:
                raise OutOfMemory
            yield 2
        bare = [each for each in known if not each.item and each.verb != "go"]
        bare = list(filter(self._can_type, bare))
        kept: dict[Action, None] = {}
        size = -1
        while size < (size := len(self.slots) + len(self._needed) + len(kept)):
            if SCORE in self.slots:
                self._add(prize.slot for prize in layout.prizes)
            for number, rule in enumerate(world.rules):
                if rule.moment != "start":
                    self._cut_rule(number, rule)
                yield 2
            stand_ins = {self._signature(*known[each]): each for each in reversed(bare)}
            for action, (matches, done) in known.items():
                if action in kept or not self._has_stand_in(action, matches, done, stand_ins):
                    for part in self._parts(action):
                        kept[part] = None
                        self._keep(part, *known[part])
                yield 1
        self.waits_freely = WAIT in bare and self._signature(*known[WAIT]) == ((), ())
        for action in filter(kept.__contains__, known):
            for each in self._expanded(action):
                self.actions[each] = None
                if len(self.actions) * BYTES_AN_ACTION > memory:
                    raise OutOfMemory
                if self._can_type(each):
                    self.typed[each] = None
                yield 2
        self._finish()

    def _add(self, slots: Iterable[int]) -> None:
        self.slots.update(slot for slot in slots if slot not in self._ignored)

    # Rules

    def _cut_rule(self, number: int, rule: m.Rule) -> None:
        objects = self.variables.objects[number]
        self._effects[number] = self._cut(rule.effects, objects)
        rolls = any(isinstance(guard.condition, m.Chance) for guard in rule.guards)
        spent = rule.once and self.layout.once[number] in self.slots
        if self._effects[number] or spent or (rolls and DICE in self.slots):
            self._active.add(number)
            self._needed.add(number)
        if number in self._needed:
            self._add([self.layout.once[number]])
            for guard in rule.guards:
                self._add(self.variables.reads(guard.condition, objects))

    def _cut(self, effects: Sequence[m.Effect], objects: Objects) -> tuple[m.Effect, ...]:
        """Those that may write a relevant slot. What they read becomes relevant."""
        kept = []
        for effect in reversed(effects):
            matters = not self.slots.isdisjoint(self.variables.writes(effect, objects))
            if isinstance(effect, m.If):
                then, otherwise = (self._cut(it, objects) for it in (effect.then, effect.otherwise))
                effect = m.If(effect.condition, then, otherwise)
                matters = matters or bool(then or otherwise)
            if matters:
                kept.append(effect)
                self._add(self.variables.inputs(effect, objects))
        return tuple(reversed(kept))

    # Actions

    def _candidates(self) -> Iterator[Action]:
        """All actions, but that ANY stands for pairs of objects that nothing tells apart."""
        world, items = self.world, self.variables.items
        yield WAIT
        ways = (*m.COMPASS, *world.named_ways, *(way.name for way in world.exits))
        yield from (Action("go", direction=way) for way in dict.fromkeys(ways))
        for name, verb in world.verbs.items():
            counts = {phrase.count("_") for phrase in verb.phrases}
            if 0 in counts:
                yield Action(name)
            if 1 in counts and name != "go":
                yield from (Action(name, item) for item in items)
            if 2 in counts and items:
                yield from (Action(name, *pair) for pair in self._pairs(name))

    def _pairs(self, verb: str) -> Iterator[tuple[int, int]]:
        patterns = [each for each in self._index.patterns if each.verb in (verb, None)]
        others = self._others(verb)
        firsts = {each.item for each in patterns if each.item and each.other is None}
        seconds = {e.other for e in patterns if e.item is None and e.other in others}
        pairs = {(e.item, e.other) for e in patterns if e.item and e.other in others}
        pairs.update(product({*firsts, ANY}, {*seconds, ANY}))
        if verb in ("lock", "unlock"):
            pairs.update((item.number, item.key) for item in self.world.items if item.key)
        if verb in ("put in", "put on"):
            holders = [item.number for item in self.world.items if item.holds == verb[-2:]]
            portable = [item.number for item in self.world.items if not is_fixed(item)]
            pairs.update(product(portable, holders))
        yield from sorted((item, other or 0) for item, other in pairs)

    def _others(self, verb: str) -> range:
        return range(len(self.world.topics) + 1) if verb == "ask" else self.variables.items

    def _expanded(self, action: Action) -> Iterator[Action]:
        firsts = self.variables.items if action.item == ANY else [action.item]
        for item, other in product(
            firsts, self._others(action.verb) if action.other == ANY else [action.other]
        ):
            yield action._replace(item=item, other=other)

    def _parts(self, action: Action) -> list[Action]:
        """It, and the actions that a command may do with it or in its place."""
        verb, item, other, _ = action
        key = self.world.item(item).key if 0 < item < ANY else 0
        if not key or other not in (0, key) or verb not in ("open", "unlock", "lock"):
            return [action]
        if verb == "lock":
            return [Action(verb, item), Action(verb, item, key)]
        return [Action("open", item), Action("unlock", item), Action("unlock", item, key)]

    def _signature(self, matches: Matches, done: Behaviour | None) -> Signature | None:
        """The rules that an action may run, or None if the verb's own work counts too."""
        if done and (
            not self._active.isdisjoint(matches.after)
            or any(self._writes_relevant(effect) for effect in m.flattened(done.effects))
        ):
            return None
        instead = list(matches.instead)
        while instead and instead[-1] not in self._active:
            instead.pop()
        return tuple(rule for rule in matches.before if rule in self._active), tuple(instead)

    def _writes_relevant(self, effect: m.Effect) -> bool:
        return not self.slots.isdisjoint(self.variables.writes(effect))

    def _has_stand_in(
        self,
        action: Action,
        matches: Matches,
        done: Behaviour | None,
        stand_ins: dict[Signature | None, Action],
    ) -> bool:
        signature = None if action.verb == "go" else self._signature(matches, done)
        if signature is None or stand_ins.get(signature, action) == action:
            return False
        before, instead = signature
        if action.item and before and instead:  # the first may put an item out of reach
            return False
        # Some commands do several actions in one turn, which no stand-in can.
        several = len(self._parts(action)) > 1 or action.verb in ("take", "drop")
        return not (several and (before or instead))

    def _keep(self, action: Action, matches: Matches, done: Behaviour | None) -> None:
        variables = self.variables
        for item in action.items:
            for each in variables.items if item == ANY else [item]:
                self._add(variables.whereabouts(each))
            self._add(variables.darkness)
        signature = None if action.verb == "go" else self._signature(matches, done)
        self._needed.update(signature[1] if signature else matches.instead)
        if done and (signature is None or len(self._parts(action)) > 1):
            self._add(variables.reads(done.condition))
            self._cut(done.effects, NO_OBJECTS)

    def _finish(self) -> None:
        self.key = itemgetter(*sorted(self.slots))
        self.rules = [
            replace(rule, effects=self._effects[number]) if number in self._needed else None
            for number, rule in enumerate(self.world.rules)
        ]
        self._last = list(filter(self._can_type, (TAKE_ALL, DROP_ALL)))
        for action in self.typed:
            if action.item:
                self._by_item[action.item].append(action)
            elif action.verb != "go":
                self._bare.append(action)

    # For searches

    def moves(self, room: int) -> list[Action]:
        """GO by each exit, and in any other direction for which a rule may do something."""
        if room not in self._moves:
            exits = {way.name for way in self.world.room(room).exits}
            waiting = self._refused_in(room, WAIT) if self.waits_freely else None
            self._moves[room] = [
                action
                for action in self.typed
                if action.verb == "go"
                and (action.direction in exits or self._refused_in(room, action) != waiting)
            ]
        return self._moves[room]

    def _refused_in(self, room: int, action: Action) -> Signature | None:
        before, instead, after = self._index.matches(action)
        here = tuple(rule for rule in instead if room_of(self.world.rules[rule]) in (0, room))
        return self._signature(Matches(before, here, after), None)

    def commands(self, game: Game, state: State) -> list[Action]:
        """All that are worth trying."""
        at_hand = [item for item in self._by_item if game.can_name(state, item)]
        named = {0, *at_hand}
        commands = [*self._bare, *self.moves(state[ROOM])]
        for item in at_hand:
            commands += [
                action
                for action in self._by_item[item]
                if action.other in named
                or action.verb == "ask"
                or game.can_name(state, action.other)
            ]
        return commands + self._last
