"""The Env that an agent is given. It counts each step, on any copy, and each use of a handicap."""

from __future__ import annotations

import os
import threading
from typing import Any, NamedTuple, NoReturn

from pyadvent.bots import Env, EnvState
from pyadvent.bots.env import Info, check_step
from pyadvent.errors import Error
from pyadvent.evaluation.events import SAVE_STATES, Reporter, Step
from pyadvent.evaluation.links import shortened
from pyadvent.job.job import Job

MAX_ACTION = 1000  # characters that are kept of an action: far more than a teletype takes
MAX_NOTE = 20_000

_ONE_PROCESS = "An evaluation's Env cannot leave its process, where its steps are counted."

INTERNALS = "internals"
# What a player at the teletype could know. `link` is not among them: it holds a world's file.
FREE = {
    "close", "details", "done", "episode_seed", "game_over", "get_max_score", "get_moves",
    "get_score", "info", "is_fully_supported", "observation", "victory",
    "_emulator_halted", "_score_object_names",
}  # fmt: skip
# Any other member of Env counts as INTERNALS.
_MEMBERS = {
    "valid actions": "get_valid_actions _filter_candidate_actions",
    "vocabulary": "get_dictionary act_gen",
    "world state": "get_inventory get_object get_player_location get_player_object "
    "get_world_objects get_world_state_hash player_obj_num _get_world_diff _world_changed "
    "_identify_interactive_objects",
    "walkthrough": "get_walkthrough get_milestones",
}
HANDICAPS = {name: handicap for handicap, names in _MEMBERS.items() for name in names.split()}


class OutOfSteps(BaseException):
    """Ends an agent's own loop. It is no Exception, which such a loop may well catch."""


class MeteredState(NamedTuple):
    moment: int
    state: EnvState


class Meter:
    """What an Env shares with its copies."""

    def __init__(self, reporter: Reporter, limit: int) -> None:
        self.reporter, self.limit, self.spent = reporter, limit, 0
        self.lock = threading.Lock()  # an agent may step its copies in threads
        self.process = os.getpid()


class MeteredEnv:
    """It has the members of `Env`, and `steps_left`. Its `step` takes a note."""

    def __init__(self, env: Env, meter: Meter) -> None:
        self._env, self._meter = env, meter
        self._is_copy = False
        self._moment = 0
        self._opening = self.get_state()

    @property
    def steps_left(self) -> int:
        return self._meter.limit - self._meter.spent

    def step(self, action: str, note: object = None) -> tuple[str, int, bool, Info]:
        if os.getpid() != self._meter.process:  # it has been forked
            raise Error(_ONE_PROCESS)
        with self._meter.lock:
            return self._step(action, note)

    def _step(self, action: str, note: object) -> tuple[str, int, bool, Info]:
        env, meter = self._env, self._meter
        if not self.steps_left:
            meter.reporter.end("steps")  # now, in case the agent catches even this
            raise OutOfSteps
        check_step(env, action)
        action = _kept(action.strip(), MAX_ACTION)
        text = "" if note is None else _kept(str(note).strip(), MAX_NOTE)
        result = env.try_step(action)
        meter.spent += 1
        meter.reporter.step(Step(self._moment, action, text))
        self._stand_at(meter.spent)
        return result

    try_step = step

    def load(self, *arguments: object, **keywords: object) -> NoReturn:
        raise Error("In an evaluation, the suite chooses the game.")

    def reset(self) -> tuple[str, Info]:
        """The same game again. Once a step has been taken, that is as good as a save state."""
        if self._moment:
            self.set_state(self._opening)
        return self._env.observation, self._env.info

    def seed(self, seed: int | None = None) -> int | None:
        """The suite chooses the game, so this only says which it is."""
        return self._env.episode_seed

    def get_state(self) -> MeteredState:
        return MeteredState(self._moment, self._env.get_state())

    def set_state(self, state: MeteredState) -> None:
        if not isinstance(state, MeteredState):
            raise Error("In an evaluation, set_state takes what get_state gave in this episode.")
        self._meter.reporter.used(SAVE_STATES)
        self._env.set_state(state.state)
        self._stand_at(state.moment)

    def copy(self) -> MeteredEnv:
        self._meter.reporter.used(SAVE_STATES)
        clone = object.__new__(MeteredEnv)
        vars(clone).update(vars(self), _env=self._env.copy(), _is_copy=True)
        return clone

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> MeteredEnv:
        return self.copy()

    def __reduce__(self) -> NoReturn:
        raise Error(_ONE_PROCESS)

    @property
    def bindings(self) -> dict[str, Any]:
        """Less the walkthrough, since most agents read them only for the grammar or the seed."""
        self._meter.reporter.used(HANDICAPS["get_dictionary"])
        return self._env.bindings_without_walkthrough()

    @property
    def job(self) -> Job:
        """A copy, so that only `step` moves the game."""
        self._meter.reporter.used(INTERNALS)
        return self._env.job.copy()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        member = getattr(self._env, name)
        if name in FREE:
            return member
        handicap = HANDICAPS.get(name, INTERNALS)
        if not callable(member):
            self._meter.reporter.used(handicap)
            return member

        def counted(*arguments: object, **keywords: object) -> object:
            self._meter.reporter.used(handicap)
            return member(*arguments, **keywords)

        return counted

    def __repr__(self) -> str:
        return repr(self._env)

    def _stand_at(self, moment: int) -> None:
        self._moment = moment
        if not self._is_copy:
            self._meter.reporter.standing = moment


def _kept(text: str, most: int) -> str:
    """Half a surrogate pair, which a model's tokens can leave, cannot be written to a file."""
    return shortened(text, most).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
