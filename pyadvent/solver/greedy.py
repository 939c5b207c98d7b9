"""Finds a way quickly, by following relaxed plans. It leaves much untried, so it proves nothing.

One of its steps is a walk and perhaps an action at the end of it, which brings about a fact of the
relaxed plan. The nearest such step is taken at once, and so on for as long as that is progress.
When it is stuck, it goes back in turn to the state that seems nearest the goal, and to one by lot.
"""

from __future__ import annotations

from collections import OrderedDict, defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator
from itertools import count, product
from operator import itemgetter
from random import Random
from typing import NamedTuple

from pyadvent.solver.actions import WAIT, Action, Path, unwound
from pyadvent.solver.exhaustive import OVERHEAD
from pyadvent.solver.game import Game
from pyadvent.solver.limits import OutOfMemory, Work
from pyadvent.solver.relaxed import Outlook, Relaxation
from pyadvent.solver.relevance import Key, Slice
from pyadvent.solver.state import DICE, ENDING, ROOM, SCORE, Goal, State
from pyadvent.worlds import model as m

PAUSED = 6  # states whose walks are kept. Any other starts its walks again
WANDERING = 1_500  # states of the last walk from a state, which tries every route
_SHEDDING = ("drop", "put in", "put on", "go")  # seldom the way on, so tried last


class _Node(NamedTuple):
    state: State
    path: Path
    outlook: Outlook
    gained: int = 0  # by the steps that led to it


class _Step(NamedTuple):
    state: State
    path: Path
    gains: int = 0  # a bit for each fact of the relaxed plan that it brought about, or came nearer


class Greedy:
    def __init__(self, cut: Slice, game: Game, relaxation: Relaxation, goal: Goal) -> None:
        self._slice, self._game, self._relaxation, self._goal = cut, game, relaxation, goal
        rules = [(number, rule) for number, rule in enumerate(cut.rules) if rule]
        walking = (
            number
            for number, rule in rules
            if not rule.actions or any(each.verb in ("go", None) for each in rule.actions)
        )
        self._drifting = sorted(self._written(walking))  # these may change on a walk
        self._restless = self._written(n for n, rule in rules if rule.moment == "turn")
        self._bits: dict[Hashable, int] = {}
        self._places = set(cut.layout.place[1:])
        self._lucky = {action for action in cut.typed if self._rolls(action)}

    def _written(self, rules: Iterable[int]) -> set[int]:
        variables, slots = self._slice.variables, set[int]()
        for number in rules:
            for effect in m.flattened(self._slice.world.rules[number].effects):
                if not isinstance(effect, m.Score):
                    slots.update(variables.writes(effect, variables.objects[number]))
        return slots & self._slice.slots - {DICE, ROOM, ENDING}

    def _rolls(self, action: Action) -> bool:
        before, instead, after = self._game.index.matches(action)
        for rule in (self._slice.world.rules[number] for number in before + instead + after):
            tests = [guard.condition for guard in rule.guards]
            tests += [
                each.condition for each in m.flattened(rule.effects) if isinstance(each, m.If)
            ]
            if any(isinstance(e, m.Chance | m.Roll) for e in (*tests, *m.flattened(rule.effects))):
                return True
        return False

    def searching(self, start: State, memory: int) -> Work[list[Action] | None]:
        outlook = self._relaxation.outlook(start)
        if outlook is None:
            return None
        key, lots = self._slice.key, Random(0)
        seen: set[Key] = {key(start)}
        by_distance: dict[int, list[_Node]] = {outlook.distance: [_Node(start, None, outlook)]}
        known: dict[int, set[Hashable]] = defaultdict(set)  # values that each distance has had
        paused: OrderedDict[int, Iterator[_Step | None]] = OrderedDict()
        size = 8 * (len(start) + len(self._slice.slots)) + 64 * len(outlook.values) + 8 * OVERHEAD
        for attempt in count():
            if not by_distance:
                break
            distance = lots.choice(list(by_distance)) if attempt % 2 else min(by_distance)
            nodes = by_distance[distance]
            node: _Node | None = lots.choice(nodes) if attempt % 2 else nodes[0]
            while node:
                distance = node.outlook.distance
                steps = paused.pop(id(node), None) or self._steps(node, known[distance])
                paused[id(node)] = steps
                if len(paused) > PAUSED:
                    paused.popitem(last=False)
                for step in steps:
                    yield 4
                    if step is None or key(step.state) in seen:
                        continue
                    if self._goal.is_met(step.state):
                        return unwound(step.path)
                    seen.add(key(step.state))
                    if len(seen) * size > memory:
                        raise OutOfMemory
                    if step.state[ENDING]:
                        continue
                    yield self._relaxation.cost
                    if outlook := self._relaxation.outlook(step.state):
                        child = _Node(step.state, step.path, outlook, node.gained | step.gains)
                        by_distance.setdefault(outlook.distance, []).append(child)
                        onward = outlook.distance < distance or child.gained != node.gained
                        node = child if onward else None
                        break
                else:
                    del paused[id(node)]
                    by_distance[distance] = [n for n in by_distance[distance] if n is not node]
                    if not by_distance[distance]:
                        del by_distance[distance]
                    node = None
        return None

    def _steps(self, node: _Node, known: set[Hashable]) -> Iterator[_Step | None]:
        """The likeliest first. None only marks the passing of time."""
        walked: list[tuple[State, Path]] = []
        yield from self._walk(node, walked, thorough=False)
        yield from self._novelties(node, walked, known)
        if self._drifting or DICE in self._slice.slots:
            yield from self._walk(node, [], thorough=True)

    def _walk(
        self, node: _Node, walked: list[tuple[State, Path]], *, thorough: bool
    ) -> Iterator[_Step | None]:
        """Goes on only from a state in which a slot has a new value, unless it is `thorough`."""
        game, cut, outlook = self._game, self._slice, node.outlook
        slots = {each[0] for each in (*outlook.values, *outlook.bounds)}
        watch = itemgetter(ENDING, *slots)
        again: list[_Step] = []  # what has been undone once may well be undone again
        passive: list[_Step] = []  # what happens by itself is waited for only as a last resort
        deferred = 0
        most = WANDERING if thorough else 3 * len(cut.world.rooms) + 60
        seen = set(self._marks(node.state, thorough))
        waits = [WAIT] * (WAIT in cut.typed and bool(self._drifting or DICE in cut.slots))
        queue = deque([(node.state, node.path)])
        while queue and len(walked) < most:
            state, path = queue.popleft()
            walked.append((state, path))
            yield None
            helpful = [a for a in outlook.actions if not a.item or game.can_name(state, a.item)]
            for action in dict.fromkeys((*helpful, *cut.moves(state[ROOM]), *waits)):
                after = game.step(state, action)
                if after is None:
                    continue
                if after[ENDING] and self._goal.is_met(after):
                    yield _Step(after, (path, action))
                elif outlook.tests or watch(after) != watch(state):
                    gains = dict(_gains(outlook, state, after))
                    own = self._as_bits(self._earned(gains, outlook, state, action))
                    step = _Step(after, (path, action), own or self._as_bits(gains))
                    if own & ~node.gained:
                        yield step
                    elif step.gains & ~deferred:
                        deferred |= step.gains
                        (again if own else passive).append(step)
                marks = self._marks(after, thorough)
                if action in self._lucky and action.verb != "go":
                    marks.append((action, after[DICE]))
                elif action.verb not in ("go", "wait"):
                    continue
                if not after[ENDING] and not seen.issuperset(marks):
                    seen.update(marks)
                    queue.append((after, (path, action)))
        yield from self._advance(node, walked)  # what shuts by itself is best opened from close by
        yield from again + passive

    def _advance(self, node: _Node, walked: list[tuple[State, Path]]) -> Iterator[_Step]:
        """Just a walk, to the farthest room of the relaxed plan, unless it has been made."""
        firsts = {state[ROOM]: (state, path) for state, path in reversed(walked)}
        rooms = dict.fromkeys(state[ROOM] for state, _ in walked)
        for room in reversed(rooms):
            if room in node.outlook.rooms:
                gain = self._as_bits([("walk", room, node.state[SCORE])])
                if room != node.state[ROOM] and not gain & node.gained:
                    yield _Step(*firsts[room], gain)
                return

    def _as_bits(self, gains: Iterable[Hashable]) -> int:
        return sum(1 << self._bits.setdefault(gain, len(self._bits)) for gain in gains)

    def _earned(
        self, gains: dict[Hashable, int], outlook: Outlook, state: State, action: Action
    ) -> list[Hashable]:
        """Those that are the action's doing, and not that of the rules of every turn."""
        own = [gain for gain, slot in gains.items() if slot not in self._restless]
        if own or not gains or action.verb in ("go", "wait") or action in self._lucky:
            return own
        idle = dict(_gains(outlook, state, self._game.step(state, WAIT) or state))
        return [gain for gain in gains if gain not in idle]

    def _marks(self, state: State, thorough: bool) -> list[Hashable]:
        if thorough:
            return [self._slice.key(state)]
        room = state[ROOM]
        return [room, *((slot, state[slot], state[slot] == room) for slot in self._drifting)]

    def _novelties(
        self, node: _Node, walked: Iterable[tuple[State, Path]], known: set[Hashable]
    ) -> Iterator[_Step | None]:
        """Any command after any walk, if it gives a slot a value that is new at this distance."""
        cut, game = self._slice, self._game
        slots = sorted(cut.slots - {DICE, *self._drifting})
        values = itemgetter(*slots)
        known.update(self._values(node.state, slots))
        for shedding, (state, path) in product((False, True), walked):
            before = values(state)
            commands = cut.commands(game, state)
            commands = [each for each in commands if (each.verb in _SHEDDING) == shedding]
            for action, after in game.successors(state, commands):
                yield None
                if values(after) != before:
                    marks = set(self._values(after, slots))
                    if not marks <= known:
                        known |= marks
                        yield _Step(after, (path, action))

    def _values(self, state: State, slots: Iterable[int]) -> Iterator[Hashable]:
        """One room to drop a thing in is as good as another."""
        places, room = self._places, state[ROOM]
        return ((n, m.HERE if n in places and state[n] == room else state[n]) for n in slots)


def _gains(outlook: Outlook, before: State, after: State) -> Iterator[tuple[Hashable, int]]:
    """Each with its slot."""
    for fact in outlook.values:
        slot, value, equal = fact
        if (after[slot] == value) == equal != (before[slot] == value):
            yield fact, slot
    for bound in outlook.bounds:
        if bound.shortfall(after) < bound.shortfall(before) > 0:
            yield (bound, bound.shortfall(after)), bound.slot
    yield from ((test, ROOM) for test in outlook.tests if test(after) and not test(before))
