"""An `Env` that does as Jericho's does, in the few things where the two differ."""

import warnings
from collections.abc import Sequence
from typing import Any, SupportsIndex, TypeVar

from pyadvent.bots.env import Env, EnvState, Info
from pyadvent.bots.objects import NOWHERE, GameObject
from pyadvent.bots.templates import TemplateAction
from pyadvent.bots.walkthrough import NoWalkthrough
from pyadvent.job.starting import Named

Action = TypeVar("Action", str, TemplateAction)

DEFAULT_SEED, ANY_SEED = 0, -1


class UnsupportedGameWarning(UserWarning):
    """The game has no walkthrough."""


class FrotzEnv(Env):
    """Its game is always the same unless the seed is -1, no line makes `step` raise, and rooms,
    things and the player are numbered together."""

    def __init__(
        self, story_file: Named, seed: SupportsIndex | None = None, **options: Any
    ) -> None:
        super().__init__(story_file, seed, **options)

    def seed(self, seed: SupportsIndex | None = None) -> int | None:
        if seed is None and self._clock is None:
            seed = DEFAULT_SEED
        if seed == ANY_SEED:
            super().seed(None)
            return ANY_SEED
        return super().seed(seed)

    def step(self, action: str) -> tuple[str, int, bool, Info]:
        return self.try_step(action)

    def get_walkthrough(self) -> list[str]:
        """If there is none, it is empty and comes with a warning."""
        try:
            return super().get_walkthrough()
        except NoWalkthrough as error:
            warnings.warn(str(error), UnsupportedGameWarning, stacklevel=2)
            return []

    # The object tree

    def get_world_objects(self, clean: bool = False) -> list[GameObject]:
        """Each is at the index of its number: 0, the rooms, the things, and last the player."""
        if self._objects is None:
            return [NOWHERE, GameObject(1, "you", "player")]
        return self._objects.numbered_together(clean)

    def get_object(self, obj_num: int) -> GameObject | None:
        tree = self.get_world_objects()
        return tree[obj_num] if 0 <= obj_num < len(tree) else None

    def get_player_object(self) -> GameObject:
        return self.get_world_objects()[-1]

    def get_player_location(self) -> GameObject:
        return self._objects.room_numbered_together() if self._objects else NOWHERE

    def get_inventory(self) -> list[GameObject]:
        """Not what is inside them."""
        tree = self.get_world_objects()
        return [each for each in tree if each.parent == tree[-1].num]

    # As in Jericho 2, for which TDQN and KG-A2C were written

    def save_str(self) -> EnvState:
        return self.get_state()

    def load_str(self, state: EnvState) -> None:
        self.set_state(state)

    def world_changed(self) -> bool:
        return self._world_changed()

    def identify_interactive_objects(
        self, observation: str = "", use_object_tree: bool = False
    ) -> list[list[str]]:
        named = self._identify_interactive_objects(observation, use_object_tree).values()
        return [[name for name, _, _ in names] for names in named]

    def find_valid_actions(self, candidate_actions: Sequence[Action]) -> list[Action]:
        """The first of them for each different change."""
        given = {each if isinstance(each, str) else each.action: each for each in candidate_actions}
        return [given[alike[0]] for alike in self._filter_candidate_actions(list(given)).values()]


def load_bindings(rom: Named) -> dict[str, Any]:
    return FrotzEnv(rom).bindings
