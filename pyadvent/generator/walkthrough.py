"""Puts the steps of a world in order, with the walks between them."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from pyadvent.generator.layout import STEPS, Layout, Room, Way


@dataclass(eq=False)
class Step:
    room: Room | None  # None for what can be done anywhere
    commands: Sequence[str]
    after: Sequence[Step] = ()
    opens: Way | None = None


def walkthrough(layout: Layout, steps: Sequence[Step]) -> list[str]:
    """It always does the nearest step that can be done, and then leaves."""
    here, left, shut = layout.start, list(steps), set(layout.gates)
    commands: list[str] = []
    while left:
        routes = _routes(here, shut)
        ready = [each for each in left if not any(earlier in left for earlier in each.after)]
        rooms = {each: each.room or here for each in ready if (each.room or here) in routes}
        step, there = min(rooms.items(), key=lambda pair: len(routes[pair[1]]))
        left.remove(step)
        commands += [*routes[there], *step.commands]
        here = there.ways.get(step.commands[-1], there)  # a step may end with a move
        shut -= {step.opens}
    return commands + _routes(here, shut)[layout.outside]


def _routes(start: Room, shut: Collection[Way]) -> dict[Room, list[str]]:
    routes: dict[Room, list[str]] = {start: []}
    queue = [start]
    for room in queue:
        for direction in STEPS:
            beyond = room.ways.get(direction)
            if beyond and beyond not in routes and Way(room, direction) not in shut:
                routes[beyond] = [*routes[room], direction]
                queue.append(beyond)
    return routes
