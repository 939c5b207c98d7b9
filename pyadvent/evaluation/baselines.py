"""Agents to compare others with. They are written as anyone's would be."""

import random
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from pyadvent.evaluation.metering import MeteredEnv, MeteredState

_MOVES = ("north", "south", "east", "west", "ne", "nw", "se", "sw", "up", "down", "in", "out")
_VERBS = ("take", "take", "drop", "open", "light", "use")
EXPLORING_STEPS = 10


def random_words(observation: str) -> str:
    """No handicap: a direction, a yes or a no, or a verb with a word that was just printed."""
    words = re.findall(r"[a-z]{3,}", observation.lower())
    if words and random.random() < 0.5:
        return f"{random.choice(_VERBS)} {random.choice(words)}"
    return random.choice([*_MOVES, "yes", "no", "look"])


def random_valid(env: MeteredEnv) -> str:
    return random.choice(_valid_actions(env))


class _Cell(NamedTuple):
    """What is kept for a room and a score: the state with the most carried, soonest reached."""

    state: MeteredState
    carried: int
    length: int


class GoExplore:
    """The first phase of Go-Explore: return to a promising cell, and explore on from it."""

    def __init__(self, env: MeteredEnv) -> None:
        self._env = env
        self._archive: dict[tuple[int, int], _Cell] = {}
        self._visits: Counter[tuple[int, int]] = Counter()
        self._tried: Counter[str] = Counter()
        self._tried_in: Counter[tuple[int, str]] = Counter()
        self._visit(0)

    def act(self) -> None:
        env = self._env
        while not env.victory():
            key = self._promising()
            self._visits[key] += 1
            cell = self._archive[key]
            env.set_state(cell.state)
            note = f"Explore from: {env.get_player_location().name or 'the opening'}"
            for taken in range(1, EXPLORING_STEPS + 1):
                env.step(self._fresh_action(), note if taken == 1 else None)
                if env.done or env.details["died"]:
                    break
                self._visit(cell.length + taken)

    def _visit(self, length: int) -> None:
        env = self._env
        key, carried = (env.get_player_location().num, env.get_score()), len(env.get_inventory())
        self._visits[key] += 1
        old = self._archive.get(key)
        if old is None or (carried, -length) > (old.carried, -old.length):
            self._archive[key] = _Cell(env.get_state(), carried, length)

    def _promising(self) -> tuple[int, int]:
        """Likelier with a high score, full hands and few visits."""
        scores = sorted({score for _, score in self._archive}, reverse=True)
        rank = {score: place for place, score in enumerate(scores, 1)}
        weights = [
            (1 + cell.carried) / self._visits[key] / rank[key[1]] ** 2
            for key, cell in self._archive.items()
        ]
        return random.choices(list(self._archive), weights)[0]

    def _fresh_action(self) -> str:
        """Likelier if it has seldom been tried, and above all in this room."""
        room, actions = self._env.get_player_location().num, _valid_actions(self._env)
        weights = [
            (1 + self._tried_in[room, action]) ** -2 * (1 + self._tried[action]) ** -0.5
            for action in actions
        ]
        [action] = random.choices(actions, weights)
        self._tried[action] += 1
        self._tried_in[room, action] += 1
        return action


def _valid_actions(env: MeteredEnv) -> list[str]:
    return env.get_valid_actions() or ["look"]


BASELINES: dict[str, Callable[..., object]] = {
    "random": random_words,
    "random-valid": random_valid,
    "go-explore": GoExplore,
}
