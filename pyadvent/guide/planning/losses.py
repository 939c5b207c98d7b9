"""Proofs that full marks are out of reach. Each rule of the data is one; none is a guess."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable
from itertools import pairwise
from typing import NamedTuple

from pyadvent.guide.planning.knowledge import Errand, LossRule
from pyadvent.guide.planning.state import GameState

_THING = re.compile(r"\{(\w+)\}")
ENDED = LossRule("ended", False, (), (), None, ("The game is over.",))
NOTHING_ELSE = "Nothing else is lost, as far as the guide can tell."


class Loss(NamedTuple):
    name: str
    reason: str
    minor: bool = False  # only points have been paid, and the game goes on


def proof_of_loss(now: GameState, rules: Iterable[LossRule]) -> LossRule | None:
    """The first of them that holds, or else ENDED for a game that is over."""
    view = now.view
    if view.max_score is None or (view.over and view.score == view.max_score):
        return None
    for rule in rules:
        if now.holds(rule.when) and all(_too_far(errand, now) for errand in rule.errands):
            return rule
    return ENDED if view.over else None


def explain(rule: LossRule, now: GameState, seen: Container[int]) -> Loss:
    """In the first of the rule's wordings that names only things which the player has seen."""
    things = now.knowledge.things
    for reason in rule.reasons:
        if all(things[name].number in seen for name in _THING.findall(reason)):
            break
    reason = _THING.sub(r"\1", reason)
    if rule.minor and not now.view.over:
        return Loss(rule.name, f"{reason} {NOTHING_ELSE}", minor=True)
    return Loss(rule.name, reason)


def _too_far(errand: Errand, now: GameState) -> bool:
    rooms = [now.room, *map(now.room_of, errand.rooms)]
    turns = sum(now.routes.fewest_turns(*leg, errand.free_rooms) for leg in pairwise(rooms))
    return turns > now.value(errand.turns)
