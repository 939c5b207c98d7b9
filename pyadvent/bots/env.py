"""A game for agents, with the method names and return shapes of Jericho's `FrotzEnv`."""

from __future__ import annotations

import copy
import operator
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple, SupportsIndex

from pyadvent.bots import actions, hashing, objects
from pyadvent.bots.objects import NOWHERE, DictionaryWord, GameObject
from pyadvent.errors import Error
from pyadvent.inspector import exhibits
from pyadvent.job import chance, pickling, saves
from pyadvent.job.address import page_address
from pyadvent.job.annotations import Annotation, Annotations
from pyadvent.job.job import Budget, Job, State
from pyadvent.job.lines import LineRefused
from pyadvent.job.restoring import Replay, program_of
from pyadvent.job.starting import Named, find_program, start
from pyadvent.programs import catalogue
from pyadvent.programs.lens import CARRIED, Thing
from pyadvent.programs.program import Program

if TYPE_CHECKING:
    from pyadvent.bots.details import Details, DetailsReader

Info = dict[str, Any]

_OF_THE_JOB = ("job", "_view", "_nouns", "_reader")  # a pickle leaves these out


class EnvState(NamedTuple):
    """A moment of an episode, with all that led up to it. It never changes."""

    job: State
    observation: str
    turned_away: bool = False  # the last line was answered before it reached the program

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack_state, (pickling.pack_state(self.job), *self[1:])

    def __deepcopy__(self, memo: object) -> EnvState:
        return self


def _unpack_state(job: tuple[Any, ...], observation: str, turned_away: bool) -> EnvState:
    return EnvState(pickling.unpack_state(*job), observation, turned_away)


class Env:
    """A new Env is ready to `step`. Only `step`, `reset` and `set_state` change the game."""

    def __init__(
        self,
        program: Named = catalogue.DEFAULT,
        seed: SupportsIndex | None = None,
        *,
        clock: str | datetime | None = None,
        budget: Budget | None = None,
        english: bool = False,
        dialect: str | None = None,
    ) -> None:
        self.program = find_program(program).in_dialect(dialect)
        self._clock, self._budget, self._english = clock, budget, english
        self._reader: DetailsReader | None = None
        self.seed(seed)
        self.reset()

    # Playing

    def seed(self, seed: SupportsIndex | None = None) -> int | None:
        """Choose the game that every later `reset` starts. With None, each is a new one."""
        if isinstance(seed, SupportsIndex) and not isinstance(seed, bool):
            seed = operator.index(seed)  # NumPy's integers are as good as Python's
        chance.choose(self.program.manifest, self._clock, seed)  # refuses it now, not at `reset`
        self._seed = seed
        return seed

    def reset(self) -> tuple[str, Info]:
        self._follow(start(self.program, clock=self._clock, seed=self._seed, budget=self._budget))
        self.observation, self._turned_away = self.job.output, False
        return self.observation, self.info

    def step(self, action: str) -> tuple[str, int, bool, Info]:
        """Returns what was printed, the change in the score, whether the game has ended, and info.

        After an error, the game stands where it stood.
        """
        if not isinstance(action, str):
            raise Error(f"An action is a str, such as 'get lamp', not {type(action).__name__}.")
        if self.done:
            raise Error("The game has ended.")
        job, before, most = self.job, self.get_score(), self.get_max_score()
        turn = job.turn
        printed = job.send(job.tidy(action))
        self._turned_away = job.turn == turn
        if job.resumable:  # SUSPEND does not end a game, and an agent has nothing else to do
            printed += job.restart()
        if self.get_max_score() != most:  # an endgame is scored afresh, and nothing has been lost
            before = 0
        self.observation, info = printed, self.info
        return printed, info["score"] - before, self.done, info

    def try_step(self, action: str) -> tuple[str, int, bool, Info]:
        """`step`, but a line that cannot be typed gets the reason as its reply, and no turn."""
        try:
            return self.step(action)
        except LineRefused as error:
            self.observation = f"{error}\n".encode("ascii", "backslashreplace").decode()
            self._turned_away = True
            return self.observation, 0, False, self.info

    def close(self) -> None:
        """Nothing needs closing, but code that was written for Jericho asks."""

    # Going back, and forking

    def get_state(self) -> EnvState:
        return EnvState(self.job.get_state(), self.observation, self._turned_away)

    def set_state(self, state: EnvState | bytes) -> None:
        """The state may come from any Env of the same program. A save is replayed."""
        if isinstance(state, bytes):
            state = self._replay(saves.read(state))
        if not isinstance(state, EnvState):
            raise Error("set_state takes what get_state or job.save gave.")
        program = state.job.program
        if program is not self.job.program:  # the same files loaded again, or under other rules
            self._check_same(program)
            self._follow(Job(program, budget=self._budget, rules=program.rules))
        self.job.set_state(state.job)
        self.observation, self._turned_away = state.observation, state.turned_away

    def copy(self) -> Env:
        clone = copy.copy(self)
        clone._follow(self.job.copy())
        return clone

    def __deepcopy__(self, memo: object) -> Env:
        return self.copy()

    def __copy__(self) -> Env:
        """It shares the game. `copy` is the method that forks it."""
        clone = object.__new__(type(self))
        vars(clone).update(vars(self))
        return clone

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in _OF_THE_JOB}
        return kept | {"state": self.get_state(), "notes": list(map(tuple, self.job.annotations))}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        state, notes = kept.pop("state"), kept.pop("notes")
        vars(self).update(kept)
        program = state.job.program
        self._follow(Job(program, budget=self._budget, rules=program.rules))
        self.job.set_state(state.job)
        self.job.annotations = Annotations(map(Annotation._make, notes))

    def link(self, page: str | None = None) -> str:
        """A URL that opens the episode so far in the inspector. `page` is where the site is."""
        return f"{page_address(page)}?inspector={exhibits.blank()}#{self.job.link()}"

    # Looking

    @property
    def done(self) -> bool:
        return self.job.finished or (self._view is not None and self._view.over)

    @property
    def episode_seed(self) -> int | None:
        """The seed that starts this episode again; None if a clock alone began it."""
        return self.job.seed

    @property
    def info(self) -> Info:
        return {"moves": self.get_moves(), "score": self.get_score(), "seed": self.episode_seed}

    @property
    def details(self) -> Details:
        """Whether the last command was `understood`, a `question` is open or the player `died`,
        and the `milestones` reached so far."""
        return self._details_reader().read(self._turned_away)

    def get_milestones(self) -> list[str]:
        """All that the program has, reached or not."""
        return list(self._details_reader().milestones.titles)

    def victory(self) -> bool:
        if not (self.done and self._view):
            return False
        return self._view.won

    def game_over(self) -> bool:
        """As in Jericho: the game has ended, and was not won."""
        return self.done and not self.victory()

    def get_score(self) -> int:
        return (self._view and self._view.score) or 0

    def get_max_score(self) -> int:
        return (self._view and self._view.max_score) or 0

    def get_moves(self) -> int:
        """As the program counts them, or else the lines typed."""
        turns = self._view.turns if self._view else None
        return self.job.turn if turns is None else turns

    def get_player_location(self) -> GameObject:
        """In the dark too. Before the game begins, it is room 0, which has no name."""
        view = self._view
        if view is None or (room := view.room) is None:
            return NOWHERE
        return GameObject(room, view.room_name(room))

    def get_inventory(self) -> list[GameObject]:
        carried = self._view.carried if self._view else ()
        return [self._object(thing, CARRIED) for thing in carried]

    def get_world_objects(self) -> list[GameObject]:
        """Every thing, wherever it is."""
        view = self._view
        if view is None:
            return []
        return [self._object(thing, view.place_of(thing.number)) for thing in view.things()]

    def get_dictionary(self) -> list[DictionaryWord]:
        return objects.dictionary(self._view) if self._view else []

    def get_world_state_hash(self) -> str:
        return hashing.world_hash(self.job)

    def get_valid_actions(self) -> list[str]:
        """Commands that would now change the world or the score, or put or answer a question."""
        return [] if self.done else actions.valid_actions(self.job)

    def __repr__(self) -> str:
        return f"<Env {self.program.name}, seed {self.episode_seed}, {self.get_moves()} moves>"

    def _repr_html_(self) -> str:
        return self.job._repr_html_()

    def _replay(self, save: saves.Save) -> EnvState:
        """It runs on this Env's own disk, since a save lacks the files that are not yet opened."""
        played = program_of(save)
        self._check_same(played)
        # A world has no disk, and may have been played on another engine.
        job = Replay(save, program=played if played.is_world else self.program).finish()
        if job.restore_notice:
            raise Error(job.restore_notice)
        return EnvState(job.get_state(), job.output)

    def _check_same(self, program: Program) -> None:
        if (program.name, program.files) != (self.program.name, self.program.files):
            raise Error(f"That state is of {program.name}, which is another program.")

    def _details_reader(self) -> DetailsReader:
        if self._reader is None:
            from pyadvent.bots.details import DetailsReader

            self._reader = DetailsReader(self.job)
        return self._reader

    def _follow(self, job: Job) -> None:
        self.job, self._view = job, job.view
        self._reader = None
        if self._english:
            job.use_english()
        things = self._view.things() if self._view else ()
        self._nouns = {t.number: objects.noun(self._view, t) for t in things if self._view}

    def _object(self, thing: Thing, place: int) -> GameObject:
        return GameObject(thing.number, thing.name, "thing", place, self._nouns[thing.number])
