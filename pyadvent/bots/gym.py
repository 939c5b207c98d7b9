"""Importing this registers `pyadvent/NAME-v0` with Gymnasium, for each game of the catalogue."""

from __future__ import annotations

from numbers import Integral
from typing import Any

from pyadvent.bots.env import Env, Info
from pyadvent.errors import Error
from pyadvent.job.chance import MAX_SEED
from pyadvent.job.job import Budget, Runaway
from pyadvent.job.lines import MAX_LINE, LineRefused
from pyadvent.job.starting import Named
from pyadvent.machine.faults import Fault
from pyadvent.programs import catalogue

try:
    import gymnasium
    from gymnasium.vector.utils import create_shared_memory
except ModuleNotFoundError as error:
    error.add_note("It comes with the extra. In pyadvent's folder: pip install '.[gymnasium]'")
    raise

_KEYS = "".join(map(chr, range(ord(" "), ord("~") + 1)))


class Paper(gymnasium.spaces.Text):
    """What a turn may print."""


@create_shared_memory.register(Paper)  # type: ignore[attr-defined, untyped-decorator, unused-ignore]
def _refuse_shared_memory(space: Paper, *arguments: object, **options: object) -> None:
    """AsyncVectorEnv reads shared text only once, so every observation would be blank."""
    raise Error(
        'Text cannot go through shared memory: pass vector_kwargs={"shared_memory": False}.'
    )


class GymEnv(gymnasium.Env[str, str]):
    """Observations and actions are text. `game` is the `Env` inside, for looking and forking."""

    metadata: dict[str, Any] = {"render_modes": ["ansi"], "render_fps": 4}  # noqa: RUF012

    def __init__(
        self,
        program: Named = catalogue.DEFAULT,
        render_mode: str | None = None,
        english: bool = False,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise Error(f"The only render_mode is 'ansi', not {render_mode!r}.")
        self.render_mode = render_mode
        self.game = Env(program, english=english)
        self.action_space = gymnasium.spaces.Text(MAX_LINE, min_length=0, charset=_KEYS)
        self.observation_space = Paper(Budget().characters, min_length=0, charset=f"{_KEYS}\t\n")

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, Info]:
        """A seed is the game's own. If there is none, or it is too large for the game, the game's
        is drawn from `np_random`."""
        if options:
            raise Error(f"reset takes no options, and was given {', '.join(map(str, options))}.")
        if seed is not None:
            if not isinstance(seed, Integral) or isinstance(seed, bool) or seed < 0:
                raise Error("A seed is a whole number that is not negative.")
            super().reset(seed=int(seed))
        is_own = seed is not None and seed <= MAX_SEED
        self.game.seed(seed if is_own else self.np_random.integers(MAX_SEED + 1))
        printed, info = self.game.reset()
        return printed, self._with_details(info)

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        """A fault or an endless loop in the program truncates the episode, with `info["error"]`."""
        try:
            printed, reward, done, info = self.game.step(action)
        except LineRefused:
            printed, reward, done, info = self.game.try_step(action)
        except (Fault, Runaway) as error:
            info = self._with_details(self.game.info) | {"error": str(error)}
            info.pop("understood", None)  # it is of the line before
            return "", 0.0, False, True, info
        return printed, float(reward), done, False, self._with_details(info)

    def render(self) -> Any:
        return self.game.observation if self.render_mode else None

    def _with_details(self, info: Info) -> Info:
        """What is not known is left out, since a vector's arrays would make None into False."""
        return info | {key: value for key, value in self.game.details.items() if value is not None}


for _entry in catalogue.entries():
    if _entry.manifest.kind == "game":
        gymnasium.register(
            f"pyadvent/{_entry.name}-v0", f"{__name__}:GymEnv", kwargs={"program": _entry.name}
        )
