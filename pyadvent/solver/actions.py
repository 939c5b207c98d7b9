"""What a player can command, and which rules each action sets off."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pyadvent.worlds.model import Pattern, PlayerIn, Rule

ALL = -1  # the item of TAKE ALL and DROP ALL


class Action(NamedTuple):
    verb: str
    item: int = 0
    other: int = 0  # of "ask", a topic
    direction: str = ""  # an exit's name

    @property
    def items(self) -> tuple[int, ...]:
        """Those that must be at hand."""
        if self.item <= 0:
            return ()
        return (self.item, self.other) if self.other and self.verb != "ask" else (self.item,)


WAIT = Action("wait")
TAKE_ALL = Action("take", ALL)
DROP_ALL = Action("drop", ALL)

Path = tuple["Path", Action] | None  # shares its start with the path that it was made from


def unwound(path: Path) -> list[Action]:
    actions = []
    while path:
        path, action = path
        actions.append(action)
    return actions[::-1]


class Matches(NamedTuple):
    """Indexes into the world's rules, in order."""

    before: tuple[int, ...]
    instead: tuple[int, ...]
    after: tuple[int, ...]


class RuleIndex:
    def __init__(self, rules: Sequence[Rule | None]) -> None:
        self._rules = rules
        self._by_pattern: dict[Pattern, list[int]] = defaultdict(list)
        self._by_exception: dict[Pattern, list[int]] = defaultdict(list)
        for number, rule in enumerate(rules):
            for pattern in rule.actions if rule else ():
                self._by_pattern[pattern].append(number)
            for pattern in rule.exceptions if rule else ():
                self._by_exception[pattern].append(number)
        self.patterns = [*self._by_pattern, *self._by_exception]
        self._shapes = {tuple(part is not None for part in each) for each in self.patterns}

    def matches(self, action: Action) -> Matches:
        numbers: set[int] = set()
        patterns = list(self._patterns_of(action))
        for pattern in patterns:
            numbers.update(self._by_pattern.get(pattern, ()))
        for pattern in patterns:
            numbers.difference_update(self._by_exception.get(pattern, ()))
        found: dict[str, tuple[int, ...]] = dict.fromkeys(Matches._fields, ())
        for number in sorted(numbers):
            if rule := self._rules[number]:
                found[rule.moment] += (number,)
        return Matches(**found)

    def _patterns_of(self, action: Action) -> Iterator[Pattern]:
        for verb, item, other, direction in self._shapes:
            yield Pattern(
                action.verb if verb else None,
                action.item if item else None,
                action.other if other else None,
                action.direction if direction else None,
            )


def room_of(rule: Rule) -> int:
    """The only room in which a rule gets past its first guard, or 0."""
    first = rule.guards[0].condition if rule.guards else None
    return first.room if isinstance(first, PlayerIn) else 0
