"""A game for agents, with the method names and return shapes of Jericho's `FrotzEnv`."""

from __future__ import annotations

import operator
import os
import zlib
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple, SupportsIndex

from pyadvent.bots import actions, differences, hashing, objects, templates
from pyadvent.bots.details import Details, DetailsReader
from pyadvent.bots.differences import Diff
from pyadvent.bots.object_tree import ObjectTree
from pyadvent.bots.objects import NOWHERE, PLAYER, DictionaryWord, GameObject, Name, RoomNumber
from pyadvent.bots.templates import TemplateAction, TemplateActionGenerator
from pyadvent.bots.walkthrough import NoWalkthrough, walkthrough
from pyadvent.errors import Error
from pyadvent.inspector import exhibits
from pyadvent.job import chance, pickling, saves
from pyadvent.job.address import page_address
from pyadvent.job.annotations import Annotation, Annotations
from pyadvent.job.job import Budget, Job, State
from pyadvent.job.restoring import Replay, program_of
from pyadvent.job.starting import Named, find_program, start
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program
from pyadvent.worlds.english import WorldInterpreter

Info = dict[str, Any]

_OF_THE_JOB = ("job", "_view", "_objects", "_reader", "_spare", "_follower")  # not pickled


class EnvState(NamedTuple):
    """A moment of an episode, with all that led up to it. It never changes."""

    job: State
    observation: str
    turned_away: bool = False  # the last line was answered before it reached the program
    asked: tuple[Any, ...] | None = None  # in a world, what an open "Take what?" waits for

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpack_state, (pickling.pack_state(self.job), *self[1:])

    def __deepcopy__(self, memo: object) -> EnvState:
        return self


def _unpack_state(job: tuple[Any, ...], *others: Any) -> EnvState:
    """Kept pickles name it."""
    try:
        return EnvState(pickling.unpack_state(*job), *others)
    except zlib.error:
        raise Error("The pickled state is damaged.") from None


def check_step(env: Env, action: object) -> None:
    if not isinstance(action, str):
        raise Error(f"An action is a str, such as 'get lamp', not {type(action).__name__}.")
    if env.done:
        raise Error("The game has ended.")


class Env:
    """A new Env is ready to `step`. Only `step`, `reset` and `set_state` change the game."""

    _planned: tuple[int, int | None] | None = None  # a walkthrough's turn of asking, and its seed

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
        self._clock, self._budget, self._english = clock, budget, english
        self._spare: Job | None = None
        self._follower: Job | None = None
        self._reader: DetailsReader | None = None
        self._begin(program, seed, dialect)

    # Playing

    def load(
        self, story_file: Named, seed: SupportsIndex | None = None, *, dialect: str | None = None
    ) -> None:
        """Start a game of another program. After an error, the old game goes on."""
        before = dict(vars(self))
        try:
            self._begin(story_file, seed, dialect)
        except Error:
            vars(self).update(before)
            raise

    def seed(self, seed: SupportsIndex | None = None) -> int | None:
        """Choose the game that every later `reset` starts. With None, each is a new one."""
        if isinstance(seed, SupportsIndex) and not isinstance(seed, bool):
            seed = operator.index(seed)  # NumPy's integers are as good as Python's
        chance.choose(self.program.manifest, self._clock, seed)  # refuses it now, not at `reset`
        self._seed, self._planned = seed, None
        return seed

    def reset(self) -> tuple[str, Info]:
        planned, self._planned = self._planned, None
        seed = planned[1] if planned and planned[0] == self.job.turn else self._seed
        self._follow(start(self.program, clock=self._clock, seed=seed, budget=self._budget))
        self.observation, self._turned_away = self.job.output, False
        return self.observation, self.info

    def step(self, action: str) -> tuple[str, int, bool, Info]:
        """Returns what was printed, the change in the score, whether the game has ended, and info.

        After an error, the game stands where it stood.
        """
        check_step(self, action)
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
        """`step`, but where that would raise for a line, the reason is the observation."""
        try:
            return Env.step(self, action)
        except Error as error:
            if not isinstance(action, str):
                raise
            self.observation = f"{error}\n".encode("ascii", "backslashreplace").decode()
            self._turned_away = True
            return self.observation, 0, self.done, self.info

    def close(self) -> None:
        """Let go of the spare jobs on which commands are tried. Nothing else needs closing."""
        self._spare = self._follower = None

    # Going back, and forking

    def get_state(self) -> EnvState:
        job, asked = self.job, None
        if self._turned_away and isinstance(job.interpreter, WorldInterpreter):
            asked = job.interpreter.open_question(job.machine)
        return EnvState(job.get_state(), self.observation, self._turned_away, asked)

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
        self._go_to(state)

    def copy(self) -> Env:
        clone = object.__new__(type(self))
        vars(clone).update(vars(self), _spare=None, _follower=None)
        clone._follow(self.job.copy())
        if self._turned_away:
            clone._go_to(self.get_state())
        return clone

    def __deepcopy__(self, memo: object) -> Env:
        return self.copy()

    __copy__ = copy

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in _OF_THE_JOB}
        if self.program is self.job.program:  # the state's has the files that have been opened
            del kept["program"]
        return kept | {"state": self.get_state(), "notes": list(map(tuple, self.job.annotations))}

    def __setstate__(self, kept: dict[str, Any]) -> None:
        state, notes = kept.pop("state"), kept.pop("notes")
        program = state.job.program
        vars(self).update({"program": program} | kept, _spare=None, _follower=None)
        self._follow(Job(program, budget=self._budget, rules=program.rules))
        self._go_to(state)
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

    def get_dictionary(self) -> list[DictionaryWord]:
        return objects.dictionary(self._view) if self._view else []

    def get_world_state_hash(self) -> str:
        return hashing.world_hash(self.job)

    def get_valid_actions(
        self, use_object_tree: bool = True, use_ctypes: bool = True, use_parallel: bool = True
    ) -> list[str]:
        """Commands that would now change the world or the score, or put or answer a question.

        Without `use_object_tree`, none names a thing that the player cannot see. The other two
        choose among Jericho's ways to find the same answer, and there is only one here.
        """
        if self.done:
            return []
        valid = actions.valid_actions(self.job)
        if use_object_tree or self._view is None:
            return valid
        unseen = objects.unseen_nouns(self._view)
        return [action for action in valid if not any(f" {n} " in f"{action} " for n in unseen)]

    # Objects

    def get_player_location(self) -> GameObject:
        """In the dark too. Before the game begins, it is room 0, which has no name."""
        return self._objects.room(self._view.room) if self._objects and self._view else NOWHERE

    def get_player_object(self) -> GameObject:
        """Its number is -1, which is the `parent` of what it carries."""
        return self._objects.player() if self._objects else GameObject(PLAYER, "you", "player")

    def get_inventory(self) -> list[GameObject]:
        return self._objects.inventory() if self._objects else []

    def get_world_objects(self, clean: bool = False) -> list[GameObject]:
        """Every thing, wherever it is. If `clean`, those that move by themselves are nowhere."""
        return self._objects.things(clean) if self._objects else []

    def get_object(self, obj_num: int) -> GameObject | None:
        """A thing or the player; or a room, given a room's own `num` or a `parent` that is one."""
        if isinstance(obj_num, RoomNumber):
            return self._objects.room(obj_num) if self._objects else NOWHERE
        if obj_num == PLAYER:
            return self.get_player_object()
        return next((thing for thing in self.get_world_objects() if thing.num == obj_num), None)

    @property
    def player_obj_num(self) -> int:
        return self.get_player_object().num

    # What is known of the program

    def get_walkthrough(self) -> list[str]:
        """The guide's commands for the game that `reset` starts. They have been tried, and won.

        Without a seed that is the present episode's game, which a `reset` straight afterwards
        starts again. Raises Error if the guide cannot plan for the program, or finds no win.
        """
        seed = self._walkthrough_seed()
        commands = walkthrough(self.program, self._clock, seed)
        self._planned = self.job.turn, seed
        return list(commands)

    @property
    def bindings(self) -> dict[str, Any]:
        """Jericho's keys. The `walkthrough`, if there is one, is for the `seed`."""
        bindings = self.bindings_without_walkthrough()
        with suppress(NoWalkthrough):
            commands = walkthrough(self.program, self._clock, bindings["seed"])
            bindings["walkthrough"] = "/".join(commands)
        return bindings

    def bindings_without_walkthrough(self) -> dict[str, Any]:
        """To plan that takes the cave half a second."""
        return self._grammar() | {"seed": self._walkthrough_seed()}

    @property
    def act_gen(self) -> TemplateActionGenerator | None:
        return TemplateActionGenerator(self._grammar()) if self._view else None

    @property
    def is_fully_supported(self) -> bool:
        """Whether it has a lens, without which there is only text."""
        return self._view is not None

    # Jericho's private methods, which well-known agents call

    def _identify_interactive_objects(
        self, observation: str = "", use_object_tree: bool = False
    ) -> dict[str, list[Name]]:
        """The lens knows what is at hand, so the observation adds nothing."""
        return objects.names_at_hand(self._view, use_object_tree) if self._view else {}

    def _score_object_names(self, interactive_objs: Mapping[str, Sequence[Name]]) -> list[str]:
        return [min(names, key=lambda n: n[1] != "NOUN")[0] for names in interactive_objs.values()]

    def _filter_candidate_actions(
        self,
        candidate_actions: Iterable[str | TemplateAction],
        use_ctypes: bool = False,
        use_parallel: bool = False,
    ) -> dict[Diff, list[str]]:
        if self.done:
            return {}
        commands = (each if isinstance(each, str) else each.action for each in candidate_actions)
        self._spare = self._job_like(self._spare)
        return differences.of_commands(self.job, self._spare, commands)

    def _get_world_diff(self) -> Diff:
        if self._turned_away:
            return differences.NOTHING
        self._follower = self._job_like(self._follower)
        return differences.of_last_turn(self.job, self._follower)

    def _world_changed(self) -> bool:
        return any(self._get_world_diff())

    def _emulator_halted(self) -> bool:
        """Never, since a turn that faults is taken back."""
        return False

    def _get_ram(self) -> list[int]:
        return self.job.machine.words()

    def _get_special_ram(self) -> list[int]:
        return objects.facts(self.job)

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
            self._reader = DetailsReader(self.job)
        return self._reader

    def _follow(self, job: Job) -> None:
        self.job, self._view = job, job.view
        self._reader = None
        if self._english:
            job.use_english()
        self._objects = ObjectTree(job, self._view) if self._view else None

    def _begin(self, named: Named, seed: SupportsIndex | None, dialect: str | None) -> None:
        self.program = find_program(named).in_dialect(dialect)
        self.story_file = os.fsencode(named.name if isinstance(named, Program) else named)
        self.seed(seed)
        self.reset()

    def _go_to(self, state: EnvState) -> None:
        job = self.job
        job.set_state(state.job)
        self.observation, self._turned_away = state.observation, state.turned_away
        if isinstance(job.interpreter, WorldInterpreter):
            job.interpreter.set_question(job.machine, state.asked)

    def _job_like(self, kept: Job | None) -> Job:
        return kept if kept and kept.program is self.job.program else self.job.copy()

    def _walkthrough_seed(self) -> int | None:
        if self._seed is None and self._clock is None:
            return self.episode_seed or 0
        return self._seed

    def _grammar(self) -> dict[str, Any]:
        view, program = self._view, self.program
        return {
            "name": program.name,
            "rom": os.fsdecode(self.story_file),
            "grammar": templates.grammar(view, program.is_world) if view else "",
            "max_word_length": templates.longest_word(view) if view else 0,
        }
