"""A machine as the planner sees it: through the lens, and through what is known of its program."""

from __future__ import annotations

from functools import cached_property, lru_cache

from pyadvent.guide.planning.knowledge import Knowledge, Thing, knowledge_of
from pyadvent.guide.planning.routes import Routes
from pyadvent.guide.planning.terms import Condition, Terms
from pyadvent.job.job import Job
from pyadvent.machine.machine import Machine
from pyadvent.programs.lens import CARRIED, Lens, View
from pyadvent.programs.notes import original_of
from pyadvent.programs.program import Program


class Model:
    """Knowledge, fitted to one compiled program. All its games share it."""

    def __init__(self, knowledge: Knowledge, program: Program, lens: Lens) -> None:
        treasures = [thing.number for thing in knowledge.things.values() if thing.treasure]
        self.knowledge = knowledge
        self.lens = lens
        self.terms = Terms(knowledge.terms, treasures, program.image)
        self._routes: Routes | None = None

    def routes(self, view: View) -> Routes:
        if self._routes is None:
            self._routes = Routes(view, self.knowledge.gates, self.knowledge.words)
        return self._routes


@lru_cache(maxsize=8)
def model_of(program: Program) -> Model | None:
    name = original_of(program)
    knowledge = knowledge_of(name) if name else None
    return Model(knowledge, program, program.lens) if knowledge and program.lens else None


class GameState:
    """It remembers what it has read, so it is good for one state of the machine only."""

    def __init__(self, model: Model, job: Job) -> None:
        self.model = model
        self.knowledge = model.knowledge
        self._machine: Machine = job.machine
        self.view = model.lens.view(job.machine)
        self._values: dict[str, int] = {}

    @cached_property
    def room(self) -> int:
        return self.view.room or 0

    @property
    def routes(self) -> Routes:
        return self.model.routes(self.view)

    @property
    def asking(self) -> bool:
        """Whether the program waits for a yes or a no."""
        statements = self._machine.image.contents.statements
        return any(
            statements[call].unit in self.knowledge.questions for call in self._machine.calls
        )

    def value(self, text: str) -> int:
        if text not in self._values:
            self._values[text] = self.model.terms.value(text, self._machine.read)
        return self._values[text]

    def holds(self, condition: Condition | None) -> bool:
        return condition is not None and all(self.value(text) < 0 for text in condition)

    def place(self, thing: Thing) -> int:
        return self.view.place_of(thing.number)

    def holding(self, thing: Thing) -> bool:
        return self.view.place_of(thing.number) == CARRIED

    def room_of(self, text: str) -> int:
        """The room that an expression gives. What is carried is where the player is."""
        room = self.value(text)
        return self.room if room == CARRIED else room
