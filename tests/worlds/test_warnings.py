"""What `reach.py` says can never happen does not, however a generated world is played."""

import random
from dataclasses import replace

from pyadvent.solver.problem import Analysis
from pyadvent.solver.state import DICE, ENDING, ROOM
from pyadvent.worlds import load
from pyadvent.worlds.model import Item, Room, SetFlag
from pyadvent.worlds.reach import reach_warnings
from tests.solver.generated import generated
from tests.solver.oracle import every_action


def states(analysis, chance, most):
    """Some of the states that play can lead to."""
    actions, start = every_action(analysis), list(analysis.layout.initial)
    start[DICE] = chance.randint(1, 1020)
    analysis.game.arrive(start, analysis.world.start)
    seen, waiting = {tuple(start)}, [start]
    while waiting and len(seen) < most:
        state = waiting.pop(chance.randrange(len(waiting)))
        for action in () if state[ENDING] else actions:
            if (after := analysis.game.step(state, action)) and tuple(after) not in seen:
                seen.add(tuple(after))
                waiting.append(after)
    return [list(state) for state in seen]


def check(seed):
    """How many warnings were put to the test."""
    world = load(generated(seed, items=3))
    parts = [part for part, message in reach_warnings(world) if "never shut" not in message]
    # The solver's game starts after the opening, so the first turn stands in for that here.
    world.flags.append("ran")
    for at, rule in enumerate(world.rules):
        effects = (SetFlag(len(world.flags), True),) * (rule in parts) + rule.effects
        opening = {"moment": "turn", "once": rule.line} if rule.moment == "start" else {}
        world.rules[at] = replace(rule, effects=effects, **opening)
    analysis = Analysis(world, 16)
    for state in states(analysis, random.Random(seed), 60) if parts else ():
        assert not state[analysis.layout.flag[-1]], seed
        for part in parts:
            if isinstance(part, Room):
                assert state[ROOM] != part.number, seed
            elif isinstance(part, Item) and not state[ENDING]:
                assert not analysis.game.is_present(state, part.number), seed
    return len(parts)


def test_no_warning_is_false():
    assert sum(map(check, range(60))) > 40
