"""What a player could ever reach, have and do.

It assumes that nothing once gained is lost. So whatever it finds out of reach really is, but a
world with no warnings may still be impossible to win.
"""

from collections.abc import Iterator

from pyadvent.worlds.engine1.model import (
    CARRIED,
    HERE,
    Barrier,
    Condition,
    Effect,
    Exit,
    Item,
    Room,
    Rule,
    World,
)


class Reach:
    def __init__(self, world: World) -> None:
        self._world = world
        self.rooms = {world.start}
        self.items: set[int] = set()
        self.rules: set[Rule] = set()
        self._done: set[tuple[str, int | Exit]] = set()  # each effect's action and subject
        self._places = {item.number: {item.place} for item in world.items}
        known = -1
        while known < (known := len(self.rooms) + len(self.items) + len(self.rules)):
            self._walk()
            self._look()
            self._use()

    def _walk(self) -> None:
        queue = list(self.rooms)
        for number in queue:
            room = self._world.room(number)
            for way in () if room.ending else room.exits:
                if way.end not in self.rooms and self._is_passable(way):
                    self.rooms.add(way.end)
                    queue.append(way.end)

    def _is_passable(self, way: Exit) -> bool:
        if way.barrier not in (Barrier.SHUT, Barrier.SECRET):
            return True
        return ("open", way) in self._done or ("open", way.back) in self._done

    def _look(self) -> None:
        world = self._world
        lived_in = {number for number in self.rooms if not world.room(number).ending}
        within_reach = lived_in | {CARRIED, HERE}
        for item in world.items:
            places = self._places[item.number]
            if item.number in self.items or (
                item.hidden and ("reveal", item.number) not in self._done and CARRIED not in places
            ):
                continue
            if not places.isdisjoint(within_reach) or self._opens(item.container):
                self.items.add(item.number)

    def _opens(self, item: int) -> bool:
        by_hand = item in self.items and not self._world.item(item).locked
        return by_hand or ("open", item) in self._done

    def _use(self) -> None:
        for rule in self._world.rules:
            at_hand = rule.item in self.items and (not rule.other or rule.other in self.items)
            if at_hand and rule not in self.rules and all(map(self._may_hold, rule.conditions)):
                self.rules.add(rule)
                for effect in rule.effects:
                    self._apply(effect)

    def _may_hold(self, condition: Condition) -> bool:
        test, subject, place, wanted = condition
        if isinstance(subject, Exit):
            return not wanted or self._is_passable(subject)
        if not wanted or test == "hidden":
            return True
        if test == "set":
            return ("set", subject) in self._done
        if test == "open":
            return self._opens(subject)
        if test == "in" and place != CARRIED:
            return bool(subject) or place in self.rooms
        return subject in self.items

    def _apply(self, effect: Effect) -> None:
        self._done.add((effect.action, effect.subject))
        if effect.action == "move" and isinstance(effect.subject, int):
            (self._places[effect.subject] if effect.subject else self.rooms).add(effect.value)


def reach_warnings(world: World) -> Iterator[tuple[Room | Item | Rule, str]]:
    """The parts that no player will meet, each with a warning."""
    reach = Reach(world)
    for room in world.rooms:
        if room.number not in reach.rooms:
            yield room, f"room {room.mark} ({room.name}) can't be reached"
    for item in world.items:
        # An item in an unreachable room needs no warning of its own.
        if item.number not in reach.items and (item.place <= 0 or item.place in reach.rooms):
            yield item, f"'{item.name}' can never be found{_why_not(item)}"
    always: set[tuple[int, int]] = set()
    shut = {e.subject for rule in world.rules for e in rule.effects if e.action == "shut"}
    for rule in world.rules:
        for action, way, *_ in rule.effects:
            if (
                isinstance(way, Exit)
                and action == "open"
                and not (way.barrier or {way, way.back} & shut)
            ):
                yield rule, "this rule opens a way that is never shut"
        if (rule.item, rule.other) in always:
            yield rule, "this rule never runs: an earlier one for the same items always does"
        elif rule not in reach.rules and reach.items >= {rule.item, rule.other or rule.item}:
            yield rule, "this rule never runs: its conditions can't be met"
        if not (rule.conditions or rule.once):
            always.add((rule.item, rule.other))


def _why_not(item: Item) -> str:
    if not (item.place or item.container):
        return ": it is not 'in' anything, and no rule that can run brings it"
    return ": no rule that can run reveals it" if item.hidden else ""
