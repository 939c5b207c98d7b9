"""Proofs that full marks are out of reach. Each rule of the data is one; none is a guess."""

from __future__ import annotations

import re
from collections.abc import Container
from itertools import pairwise
from typing import NamedTuple

from pyadvent.guide.planning.knowledge import Knowledge, LossRule
from pyadvent.guide.planning.state import GameState

_THING = re.compile(r"\{(\w+)\}")
_ENDED = LossRule("ended", (), (), "", frozenset(), ("The game is over.",))


class Loss(NamedTuple):
    name: str
    reason: str


def proof_of_loss(now: GameState) -> LossRule | None:
    """The first rule that holds."""
    view = now.view
    if view.max_score is None or (view.over and view.score == view.max_score):
        return None
    for rule in now.knowledge.losses:
        if now.holds(rule.when) and (not rule.errand or _too_far(rule, now)):
            return rule
    return _ENDED if view.over else None


def explain(rule: LossRule, knowledge: Knowledge, seen: Container[int]) -> Loss:
    """In the first of the rule's wordings that names only things which the player has seen."""
    things = knowledge.things
    for reason in rule.reasons:
        if all(things[name].number in seen for name in _THING.findall(reason)):
            break
    return Loss(rule.name, _THING.sub(r"\1", reason))


def _too_far(rule: LossRule, now: GameState) -> bool:
    rooms = [now.room, *map(now.room_of, rule.errand)]
    turns = sum(now.routes.fewest_turns(*leg, rule.free_rooms) for leg in pairwise(rooms))
    return turns > now.value(rule.turns)
