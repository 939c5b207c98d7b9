"""The effects that move a character, and tell a player who sees it come or go."""

from collections.abc import Sequence

from pyadvent.worlds.model import (
    COMPASS,
    HERE,
    OPPOSITE,
    All,
    At,
    Chance,
    Compare,
    Condition,
    Count,
    Dark,
    Effect,
    Exit,
    If,
    Is,
    Item,
    Move,
    Named,
    Near,
    Not,
    Passable,
    Room,
    Say,
    SetCounter,
)


def telling(item: Item, verb: str, rest: str, line: int) -> Effect:
    """Says "The dog VERBs REST.", if the player can see it."""
    plural = item.article == "some" and item.name.endswith("s")
    verb += "" if plural else "es" if verb == "go" else "s"
    words = f" {verb} {rest}".rstrip()
    said = Say((Named(item.number, capital=True), f"{words}."), line=line)
    return If(All((Near(item.number), Not(Dark()))), (said,), line=line)


def sending(item: Item, place: int, line: int) -> Effect:
    there = Near(item.number) if place == HERE else At(item.number, place)
    effects = Move(item.number, place, line=line), telling(item, "arrive", "", line)
    leaving = () if place == HERE else (telling(item, "leave", "", line),)
    return If(Not(there), leaving + effects, line=line)


def _through(item: Item, way: Exit, then: tuple[Effect, ...], line: int) -> tuple[Effect, ...]:
    """Takes a way, if it is open."""
    direction = way.direction
    if direction not in COMPASS:
        going, coming = ("leave", ""), ("arrive", "")
    elif direction in ("up", "down", "in", "out"):
        going, coming = ("go", direction), ("come", direction)
    else:
        going, coming = ("go", direction), ("arrive", f"from the {OPPOSITE[direction]}")
    move = Move(item.number, way.end, line=line)
    effects = telling(item, *going, line), move, telling(item, *coming, line), *then
    return (If(Is(way.door, "open") if way.door else Passable(way), effects, line=line),)


def _first_of(
    choices: Sequence[tuple[Condition, tuple[Effect, ...]]], line: int
) -> tuple[Effect, ...]:
    effects: tuple[Effect, ...] = ()
    for condition, then in reversed(choices):
        effects = (If(condition, then, effects, line=line),)
    return effects


def walking(item: Item, rooms: list[Room], counter: int, line: int) -> tuple[Effect, ...]:
    """One step of a round. If that has a room twice, a counter says which visit this is."""
    choices: list[tuple[Condition, tuple[Effect, ...]]] = []
    for at, room in enumerate(rooms):
        onward = (at + 1) % len(rooms)
        there: Condition = At(item.number, room.number)
        if room in rooms[at + 1 :]:
            there = All((there, Compare("==", Count(counter), at)))
        effects: tuple[Effect, ...] = (SetCounter(counter, onward, line=line),) * bool(counter)
        if rooms[onward] is not room:
            goal = rooms[onward].number
            way = next((way for way in room.exits if way.end == goal), None)
            if way:
                effects = _through(item, way, effects, line)
            else:
                effects = sending(item, goal, line), *effects
        choices.append((there, effects))
    return _first_of(choices, line)


def wandering(item: Item, rooms: list[Room], line: int) -> tuple[Effect, ...]:
    """Each way to one of these rooms is as likely as staying."""
    numbers = {room.number for room in rooms}
    choices: list[tuple[Condition, tuple[Effect, ...]]] = []
    for room in dict.fromkeys(rooms):
        ways = list({way.end: way for way in reversed(room.exits) if way.end in numbers}.values())
        tries = [
            (Chance(1, len(ways) + 1 - at), _through(item, way, (), line))
            for at, way in enumerate(ways)
        ]
        if tries:
            choices.append((At(item.number, room.number), _first_of(tries, line)))
    return _first_of(choices, line)
