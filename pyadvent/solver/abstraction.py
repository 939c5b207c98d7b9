"""A coarser game with far fewer states, in which all can happen that can in the real one.

So if a search of it runs out, the goal is out of reach. A way that it finds means nothing. It
forgets the dice, the score and wide counters. It also forgets where a thing is once the player
could have picked it up: such a thing is loose, and may be anywhere but gone. Each question about
what has been forgotten gets both answers, by playing the turn again.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from pyadvent.solver.actions import Action
from pyadvent.solver.code import Writer
from pyadvent.solver.game import Game
from pyadvent.solver.limits import OutOfMemory
from pyadvent.solver.relevance import Slice
from pyadvent.solver.state import DICE, ROOM, SCORE, State, inside, is_fixed
from pyadvent.solver.variables import Variables
from pyadvent.worlds import model as m

LOOSE = 1_000_000  # a place
NARROW = 12  # a counter with no more values than this is remembered
MOST_OUTCOMES = 2_000  # of one turn
_MOVING = ("take", "drop", "wear", "take off", "put in", "put on")


def forgotten(variables: Variables, *, counters: bool) -> set[int]:
    """The slots that are unknown. Unless `counters`, only those that chance or the score sets."""
    world, layout = variables.world, variables.layout
    unknown = {DICE, SCORE}
    for slot, counter in zip(layout.counter[1:], world.counters, strict=True):
        if counters and counter.most - counter.least >= NARROW:
            unknown.add(slot)
    effects, size = world.effects, 0
    while size < (size := len(unknown)):
        for effect in effects:
            if isinstance(effect, m.Roll) or (
                isinstance(effect, m.SetCounter) and _is_unknown(effect.value, variables, unknown)
            ):
                unknown.add(layout.counter[effect.counter])
    return unknown


def _is_unknown(value: m.Value | m.Compare, variables: Variables, unknown: set[int]) -> bool:
    if isinstance(value, m.Arithmetic | m.Compare):
        return any(_is_unknown(each, variables, unknown) for each in (value.left, value.right))
    return isinstance(value, m.Load) or not unknown.isdisjoint(variables.reads(value))


class _Writer(Writer):
    def __init__(self, variables: Variables, unknown: set[int]) -> None:
        super().__init__(variables.layout)
        self._variables, self._unknown = variables, unknown

    def condition(self, condition: m.Condition) -> str:
        if isinstance(condition, m.Chance) or (
            isinstance(condition, m.Compare)
            and _is_unknown(condition, self._variables, self._unknown)
        ):
            return "roll(s, 2)"
        return super().condition(condition)


class AbstractGame(Game):
    """Unless `careless`, it remembers the place of any thing that a rule asks after."""

    def __init__(self, cut: Slice, unknown: set[int], *, careless: bool) -> None:
        super().__init__(cut.layout, cut.rules, _Writer(cut.variables, unknown))
        self._slice = cut
        self._answers: list[bool] = []
        self._asked = 0
        watched = set() if careless else set(self._watched())
        self._portable = [
            item.number
            for item in self.world.items
            if not is_fixed(item) and self._place[item.number] in cut.slots - watched
        ]
        self._quiet = {
            action for action in cut.actions if action.verb in _MOVING and self._only_moves(action)
        }

    def _watched(self) -> Iterator[int]:
        variables = self._slice.variables
        yield from variables.darkness
        for rule, objects in zip(self.rules, variables.objects, strict=True):
            for guard in rule.guards if rule else ():
                yield from variables.reads(guard.condition, objects)
            for effect in m.flattened(rule.effects if rule else ()):
                yield from variables.inputs(effect, objects)

    def _only_moves(self, action: Action) -> bool:
        item, layout = self.world.item(action.item), self.layout
        others = {layout.item_paid[item.number], layout.states["broken"][item.number]}
        return (
            not (item.deadly or any(self.index.matches(action)))
            and self._slice.slots.isdisjoint(others)
            and "hidden" not in item.states
        )

    def successors(self, state: State, actions: Iterable[Action]) -> Iterator[tuple[Action, State]]:
        return ((action, after) for action in actions for after in self._outcomes(state, action))

    def _outcomes(self, state: State, action: Action) -> Iterator[State]:
        if (
            action in self._quiet
            and self._slice.waits_freely
            and self._is_loose(state, action.item)
        ):
            return
        answers: list[bool] = []
        for _ in range(MOST_OUTCOMES):
            self._answers, self._asked = answers, 0
            if after := self.step(state, action):
                self._loosen(after, state if action.verb in _MOVING else after)
                yield after
            while answers and answers[-1]:
                answers.pop()
            if not answers:
                return
            answers[-1] = True
        raise OutOfMemory

    def _guess(self) -> bool:
        if self._asked == len(self._answers):
            self._answers.append(False)
        self._asked += 1
        return self._answers[self._asked - 1]

    def _is_loose(self, s: State, item: int) -> bool:
        return s[self._place[item]] == LOOSE

    def _loosen(self, s: State, earlier: State) -> None:
        """That is never wrong for a thing that is not gone, but loses more for some than others."""
        for item in self._portable:
            place = s[self._place[item]]
            within_reach = place == s[ROOM] and Action("take", item) in self._quiet
            if place and (
                within_reach or place in (m.CARRIED, m.WORN) or self._is_loose(earlier, item)
            ):
                s[self._place[item]] = LOOSE

    def _candidates(self, s: State, verb: str) -> Iterable[int]:
        acting = (n for n in self._slice.variables.items if Action(verb, n) in self._slice.actions)
        return (n for n in acting if not (self._is_loose(s, n) and Action(verb, n) in self._quiet))

    def can_name(self, s: State, item: int) -> bool:
        """Whether it may be at hand. A wrong yes lets more happen, and a no would do nothing."""
        place = s[self._place[item]]
        if s[self._hidden[item]]:
            return False
        if place < m.WORN:
            return self.shows(s, inside(place)) and self.can_name(s, inside(place))
        if place == LOOSE:
            return True
        is_felt = place < 0 or bool(self._doors[item])
        return super().is_present(s, item) and (is_felt or self._may_see(s))

    def _may_see(self, s: State) -> bool:
        """It is not dark, if that can be told without a guess."""
        kept = self._answers, self._asked
        self._answers, self._asked = [], 0
        sure = self.is_dark(s) and not self._answers
        self._answers, self._asked = kept
        return not sure

    def has_place(self, s: State, item: int, place: int) -> bool:
        if self._is_loose(s, item):
            return place != m.NOWHERE and self._guess()
        return super().has_place(s, item, place)

    def is_held(self, s: State, item: int) -> bool:
        return self._guess() if self._is_loose(s, item) else super().is_held(s, item)

    def lies_in(self, s: State, item: int, room: int) -> bool:
        return self._guess() if self._is_loose(s, item) else super().lies_in(s, item, room)

    def is_present(self, s: State, item: int) -> bool:
        if self._is_loose(s, item):
            return not s[self._hidden[item]] and self._guess()
        return super().is_present(s, item)

    def is_within(self, s: State, item: int, holder: int) -> bool:
        if item != holder and self._is_loose(s, item):
            return bool(self._slice.variables.contents(holder)) and self._guess()
        return super().is_within(s, item, holder)

    def roll(self, s: State, sides: int) -> int:
        return int(self._guess())
