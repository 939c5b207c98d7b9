"""The whole map, spoilers and all: a chart of a walk through every passage of the travel table."""

from __future__ import annotations

from collections import defaultdict, deque
from typing import NamedTuple

from pyadvent.mapping.chart import Chart
from pyadvent.mapping.observations import Move, Observer
from pyadvent.mapping.places import Place
from pyadvent.mapping.plans import Plan
from pyadvent.programs.lens import View


class _Exit(NamedTuple):
    start: int
    end: int
    move: Move | None


def atlas(view: View, plan: Plan) -> Chart:
    observer, rooms = Observer(view), view.rooms()
    directed: dict[int, list[_Exit]] = defaultdict(list)
    by_word: list[_Exit] = []
    for passage in view.passages():
        start, end = passage.start, passage.end or 0
        moves = observer.moves_by(passage) if passage.words else [None]
        for move in moves if end in rooms and end != start else ():
            has_direction = move and (move.bearing or move.climb or move.magic)
            (directed[start] if has_direction else by_word).append(_Exit(start, end, move))

    # Breadth first, so that a room which the plan lacks is put beside a neighbour.
    chart, reached = Chart(view, plan, unfolds=False), set[int]()
    for first in rooms:
        waiting = deque([first])
        while waiting:
            if (room := waiting.popleft()) not in reached:
                reached.add(room)
                chart.add_room(room)
                for way in directed[room]:
                    chart.add_passage(*way)
                    waiting.append(way.end)
            if not waiting and (onward := _onward(by_word, reached, plan)):
                chart.add_passage(*onward)
                waiting.append(onward.end)
    _add_needed(chart, by_word)
    return chart


def _onward(exits: list[_Exit], reached: set[int], plan: Plan) -> _Exit | None:
    """A way to a room that has no cell yet, so that it need not be put apart from the rest."""
    fresh = (way for way in exits if way.start in reached and way.end not in reached)
    return next((way for way in fresh if way.end not in plan), None)


def _add_needed(chart: Chart, exits: list[_Exit]) -> None:
    """Words such as BEDQUILT skip rooms, and their lines would cross the whole map. So a word is
    drawn only along a line that is there, or between parts that nothing shorter joins."""
    parts = {place: {place} for place in chart.places.values()}
    lines: set[frozenset[Place]] = set()

    def join(one: Place, other: Place) -> None:
        lines.add(frozenset((one, other)))
        parts.update(dict.fromkeys(both := parts[one] | parts[other], both))

    for drawn in chart.ways:
        if not (drawn.move and drawn.move.magic):
            join(drawn.start, drawn.end)
    ends = {way: (chart.add_room(way.start), chart.add_room(way.end)) for way in exits}
    for way, (one, other) in sorted(ends.items(), key=lambda item: _distance(*item[1])):
        if frozenset((one, other)) in lines or other not in parts[one]:
            chart.add_passage(*way)
            join(one, other)


def _distance(one: Place, other: Place) -> int:
    return abs(one.x - other.x) + abs(one.y - other.y)
