"""A game's state, which is a list of integers, and the slot of each variable in it.

A list is never changed once its turn has ended. An item's slot holds its place, or `inside` its
holder. A variable that can never change shares the slot FALSE or TRUE, which keeps states short.
"""

from __future__ import annotations

from typing import NamedTuple, get_args

from pyadvent.worlds import model
from pyadvent.worlds.model import WORN, Bar, Barrier, Exit, Item, Make, Open, Score, World

State = list[int]

ROOM, ENDING, SCORE, DICE, ARRIVING, FALSE, TRUE = range(7)
PLAYING, WON, LOST, ENDED = range(4)
ENDINGS = {"win": WON, "lose": LOST, "end": ENDED}


class Prize(NamedTuple):
    """Points that are paid once, for a room, an item or a `score` line."""

    slot: int  # whether it has paid
    points: int
    line: int
    name: str  # of the room or item


def inside(holder: int) -> int:
    """The place of what is in a holder. It is its own inverse."""
    return WORN - holder


def is_fixed(item: Item) -> bool:
    return bool(item.fixed or item.scenery or item.character or item.door)


class Layout:
    """The tables are indexed by the model's numbers, so each starts with a spare entry."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.initial: State = [world.start, PLAYING, 0, 0, 0, 0, 1]  # before the opening
        self.has_chance = world.has_chance
        self.prizes: list[Prize] = []
        effects = world.effects
        items = world.items
        self.place = [FALSE]
        self.place += [self._add(inside(it.holder) if it.holder else it.place) for it in items]
        settable = {(each.item, "open") for each in effects if isinstance(each, Open)}
        settable |= {(e.item, e.state) for e in effects if isinstance(e, Make) and e.value}
        self.states: dict[model.State, list[int]] = {
            state: [FALSE, *(self._state(item, state, settable) for item in items)]
            for state in get_args(model.State)
        }
        barred = {each.way for each in effects if isinstance(each, Bar)}
        barred |= {way for way in world.exits if way.barrier != Barrier.NONE}
        self.barrier: dict[Exit, int] = {
            way: self._add(way.barrier) if way in barred or way.back in barred else FALSE
            for way in world.exits
        }
        self.flag = [FALSE, *(self._add(0) for _ in world.flags)]
        self.counter = [FALSE, *(self._add(counter.start) for counter in world.counters)]
        self.once = [self._add(0) if rule.once else FALSE for rule in world.rules]  # from 0
        self.room_paid = [TRUE, *map(self._prize_of, world.rooms)]
        self.item_paid = [TRUE, *map(self._prize_of, items)]
        scores = {each.award: each for each in effects if isinstance(each, Score)}
        self.award = {award: self._prize(e.points, e.line, "") for award, e in scores.items()}

    def _add(self, value: int) -> int:
        self.initial.append(int(value))
        return len(self.initial) - 1

    def _state(self, item: Item, state: str, settable: set[tuple[int, str]]) -> int:
        by_player = {
            "open": item.opens,
            "locked": item.key,
            "broken": item.fragile,
            "lit": item.light,
        }
        by_rule = any((each, state) in settable for each in (item.number, model.IT, model.OTHER))
        starts = state in item.states
        return self._add(starts) if starts or by_rule or by_player.get(state) else FALSE

    def _prize_of(self, part: model.Room | Item) -> int:
        line = part.lines.get("points", part.line)
        return self._prize(part.points, line, part.name) if part.points else TRUE

    def _prize(self, points: int, line: int, name: str) -> int:
        self.prizes.append(Prize(self._add(0), points, line, name))
        return self.prizes[-1].slot


class Goal(NamedTuple):
    """A state is a goal if it has all of these that are given."""

    endings: tuple[int, ...] = ()  # any of them
    score: int | None = None  # at least
    prize: int = TRUE  # a slot that must be set

    def is_met(self, state: State) -> bool:
        return (
            (not self.endings or state[ENDING] in self.endings)
            and (self.score is None or state[SCORE] >= self.score)
            and state[self.prize] == 1
        )


ANYWHERE = Goal()
WIN = Goal((WON,))
LOSS = Goal((LOST, ENDED))
