"""What a player could ever reach, have and do.

It assumes that nothing once gained is lost, and that there is always light. So whatever it finds
out of reach really is, but a world with no warnings may still be impossible to win.

The world is turned into implications between facts, such as "this room is reached, and its door
can be opened, so that room is reached". Each is followed once, so the time is linear.
"""

import operator
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import product

from pyadvent.worlds.model import (
    CARRIED,
    NOWHERE,
    WORN,
    All,
    At,
    Bar,
    Barrier,
    Chance,
    Compare,
    Condition,
    Count,
    Effect,
    Either,
    Exit,
    Flag,
    If,
    Is,
    Item,
    Make,
    Move,
    MovePlayer,
    Near,
    Not,
    Open,
    Passable,
    Pattern,
    PlayerIn,
    Put,
    Roll,
    Room,
    Rule,
    SetCounter,
    SetFlag,
    World,
    flattened,
)

Fact = Hashable  # something that may come to be so. An Exit is passable, and a Rule runs
GIVEN, NEVER = "given", "never"

_COMPARISONS = {
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}  # fmt: skip
_ALWAYS_REFUSED = ("give", "talk", "ask", "use")


class Reach:
    def __init__(self, world: World) -> None:
        self._world = world
        self._uses: dict[Fact, list[int]] = defaultdict(list)
        self._missing: list[int] = []  # of each implication, how many premises
        self._conclusions: list[Fact] = []
        self._imply(("room", world.start))
        for room in world.rooms:
            self._room(room)
        for item in world.items:
            self._item(item)
        for rule in world.rules:
            self._rule(rule)
        facts = self._follow()
        self.rooms = {room.number for room in world.rooms if ("room", room.number) in facts}
        self.items = {item.number for item in world.items if ("found", item.number) in facts}
        self.rules = {rule for rule in world.rules if rule in facts}
        self.tried = {rule for rule in world.rules if ("tried", rule) in facts}

    def _imply(self, conclusion: Fact, *premises: Fact) -> None:
        distinct = {GIVEN, *premises}
        for premise in distinct:
            self._uses[premise].append(len(self._missing))
        self._missing.append(len(distinct))
        self._conclusions.append(conclusion)

    def _follow(self) -> set[Fact]:
        queue: list[Fact] = [GIVEN]
        facts = set(queue)
        for fact in queue:
            for at in self._uses.get(fact, ()):
                self._missing[at] -= 1
                if not self._missing[at] and self._conclusions[at] not in facts:
                    facts.add(self._conclusions[at])
                    queue.append(self._conclusions[at])
        return facts

    def _all(self, facts: Iterable[Fact]) -> Fact:
        self._imply(both := object(), *facts)
        return both

    def _any(self, facts: Iterable[Fact]) -> Fact:
        either = object()
        for fact in facts:
            self._imply(either, fact)
        return either

    def _room(self, room: Room) -> None:
        if room.ending:
            return
        self._imply(("lived in", room.number), ("room", room.number))
        for way in room.exits:
            if way.barrier not in (Barrier.SHUT, Barrier.SECRET):
                self._imply(way)
            door = [(way.door, "open", True), (way.door, "hidden", False)] if way.door else []
            self._imply(("room", way.end), ("lived in", room.number), way, *door)

    def _item(self, item: Item) -> None:
        """An item is exposed where the player could see it, if it were not hidden."""
        number = item.number
        found = "found", number
        for state in ("hidden", "open", "locked", "broken", "lit"):
            self._imply((number, state, state in item.states))
        self._imply(found, ("exposed", number), (number, "hidden", False))
        for place in item.door or [item.place]:
            self._place(number, place, GIVEN)
        if item.holder:
            self._imply(("exposed", number), ("yields", item.holder))
        if item.opens:
            self._imply((number, "open", True), found, (number, "locked", False))
        if item.spills:
            self._imply(("yields", number), (number, "open", True))
        else:
            shows = (number, "open", True) if item.opens and item.holds == "in" else GIVEN
            self._imply(("yields", number), ("exposed", number), shows)
        for value in (False, True):
            if item.key:
                self._imply((number, "locked", value), found, ("exposed", item.key))
            if item.light:
                self._imply((number, "lit", value), found)
        if item.fragile:
            self._imply((number, "broken", True), found)
        self._imply((number, "open", False), found)

    def _place(self, item: int, place: int, cause: Fact) -> None:
        if place > 0:
            self._imply(("exposed", item), cause, ("lived in", place))
        elif place != NOWHERE:
            self._imply(("exposed", item), cause)
        if place in (CARRIED, WORN):
            self._imply((item, "hidden", False), cause)

    def _rule(self, rule: Rule) -> None:
        for pattern in rule.actions or [Pattern()]:
            items = pattern.item, pattern.verb != "ask" and pattern.other
            self._imply(("tried", rule), *(("found", item) for item in items if item))
        guards = [self._may(guard.condition, True) for guard in rule.guards]
        self._imply(rule, ("tried", rule), *guards)
        self._effects(rule.effects, rule)

    def _may(self, condition: Condition, wanted: bool) -> Fact:
        """The fact that a condition can come out as is wanted."""
        match condition:
            case Not(inner):
                return self._may(inner, not wanted)
            case All(parts) | Either(parts):
                facts = [self._may(part, wanted) for part in parts]
                return (self._all if isinstance(condition, All) == wanted else self._any)(facts)
            case Is(item, state) if item > 0:
                return item, state, wanted
            case Compare(sign, Count(number), int(bound)):
                counter = self._world.counter(number)
                near = (min(max(bound + step, counter.least), counter.most) for step in (-1, 0, 1))
                if _COMPARISONS[sign](counter.start, bound) == wanted:
                    return GIVEN
                possible = any(_COMPARISONS[sign](value, bound) == wanted for value in near)
                return ("changed", number) if possible else NEVER
            case PlayerIn(room) if wanted:
                return "lived in", room
            case Near(item) if wanted and item > 0:
                return "found", item
            case At(item, place) if wanted and item > 0 and place in (CARRIED, WORN):
                return "exposed", item
            case Passable(way) if wanted and way.barrier:
                return way
            case Flag(flag) if wanted:
                return "set", flag
        return GIVEN

    def _effects(self, effects: Iterable[Effect], cause: Fact) -> None:
        for effect in effects:
            match effect:
                case If(condition, then, otherwise):
                    self._effects(then, self._all([cause, self._may(condition, True)]))
                    self._effects(otherwise, self._all([cause, self._may(condition, False)]))
                case Move(item, place):
                    self._place(item, place, cause)
                case Put(item, holder):
                    self._imply(("exposed", item), cause, ("yields", holder))
                case MovePlayer(room):
                    self._imply(("room", room), cause)
                case Open(item):
                    self._imply((item, "open", True), cause)
                    self._imply((item, "locked", False), cause)
                case Make(item, state, value):
                    self._imply((item, state, value), cause)
                case Bar(way, Barrier.NONE):
                    self._imply(way, cause)
                    self._imply(way.back, cause)
                case SetFlag(flag, True):
                    self._imply(("set", flag), cause)
                case SetCounter(counter) | Roll(counter):
                    self._imply(("changed", counter), cause)


def reach_warnings(world: World) -> Iterator[tuple[Room | Item | Rule, str]]:
    """The parts that no player will meet, each with a warning."""
    reach = Reach(world)
    for room in world.rooms:
        if room.number not in reach.rooms:
            yield room, f"room {room.mark} ({room.name}) can't be reached"
    for item in world.items:
        # An item in an unreachable room needs no warning of its own.
        rooms = item.door or [item.place]
        if item.number not in reach.items and any(r <= 0 or r in reach.rooms for r in rooms):
            yield item, f"'{item.name}' can never be found{_why_not(item)}"
    shut = {each.way for each in world.effects if isinstance(each, Bar) and each.barrier}
    replaced = _Replaced()
    for rule in sorted(world.rules, key=lambda rule: rule.moment != "instead"):
        if any(_opens_in_vain(effect, shut) for effect in flattened(rule.effects)):
            yield rule, "this rule opens a way that is never shut"
        rooms = [each.room for each, _ in rule.guards[:1] if isinstance(each, PlayerIn)]
        if rule.moment == "instead" and (line := replaced.by(rule)):
            yield rule, f"this rule never runs: an earlier one always does, in line {line}"
        elif rule.moment == "after" and (line := replaced.by(rule)):
            yield rule, f"this rule never runs: the one in line {line} replaces its action"
        elif rule.moment == "after" and all(p.verb in _ALWAYS_REFUSED for p in rule.actions):
            yield rule, "this rule never runs, as its verb does nothing alone: write 'instead of'"
        elif rule in reach.tried and rule not in reach.rules and reach.rooms >= {*rooms}:
            yield rule, f"this rule never runs: {_why_never(world, rule)}"
        replaced.add(rule)


class _Replaced:
    """The actions that some `instead` rule is sure to replace."""

    def __init__(self) -> None:
        self._lines: dict[tuple[object, ...], int] = {}

    def add(self, rule: Rule) -> None:
        guards = tuple(guard.condition for guard in rule.guards)
        unsure = rule.once or rule.exceptions or any(isinstance(it, Chance) for it in guards)
        if rule.moment == "instead" and not unsure and len(guards) <= 1:
            for pattern in rule.actions:
                self._lines.setdefault((guards, *pattern), rule.line)

    def by(self, rule: Rule) -> int:
        """The line of a rule that replaces its last action, if they are all replaced; or else 0."""
        # What an action does can make a guard of an `after` rule hold.
        tests = rule.guards[:1] if rule.moment == "instead" else ()
        guards = [(), *((guard.condition,) for guard in tests)]
        line = 0
        for pattern in rule.actions:
            wider = product(guards, *({part, None} for part in pattern))
            if not (line := min(filter(None, map(self._lines.get, wider)), default=0)):
                break
        return line


def _opens_in_vain(effect: Effect, shut: set[Exit]) -> bool:
    if not isinstance(effect, Bar) or effect.barrier:
        return False
    return not (effect.way.barrier or {effect.way, effect.way.back} & shut)


def _why_never(world: World, rule: Rule) -> str:
    is_timer = world.written(rule.line).lower().startswith("timer")
    return (
        "nothing starts the timer, or its conditions can't be met"
        if is_timer
        else ("its conditions can't be met")
    )


def _why_not(item: Item) -> str:
    if not (item.place or item.holder or item.door):
        return ": it is not 'in' anything, and no rule that can run brings it"
    return ": no rule that can run reveals it" if "hidden" in item.states else ""
