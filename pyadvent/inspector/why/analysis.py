"""What is worked out about a program, for all questions about it."""

from datetime import datetime
from functools import cached_property
from typing import NamedTuple, cast

from pyadvent.compiler.analysis.control import Control
from pyadvent.compiler.compilation import Compilation
from pyadvent.compiler.ir import graph
from pyadvent.fortran import tree
from pyadvent.inspector.authored import Authored
from pyadvent.inspector.listing import Line, Listing
from pyadvent.inspector.meanings import Meanings
from pyadvent.inspector.why.dependence import Dependence
from pyadvent.inspector.why.dice import DiceFinder
from pyadvent.inspector.why.plumbing import Plumbing
from pyadvent.inspector.why.reasons import Rule
from pyadvent.inspector.why.recording import Recording
from pyadvent.inspector.why.wording import Wording
from pyadvent.machine.machine import Machine
from pyadvent.programs.program import Program


class Reading(NamedTuple):
    """A recording, with all that reads it."""

    dependence: Dependence
    dice: DiceFinder
    wording: Wording


class Analysis:
    """It lasts from one question, and one job, to the next."""

    def __init__(
        self, program: Program, listing: Listing, meanings: Meanings, authored: Authored | None
    ) -> None:
        self.authored = authored
        self.program, self.listing, self._meanings = program, listing, meanings

    @cached_property
    def ir(self) -> graph.Program:
        return cast(Compilation, self.program.image.compiler()).ir

    @cached_property
    def control(self) -> Control:
        return Control(self.ir)

    @cached_property
    def plumbing(self) -> Plumbing:
        return Plumbing(self.program.image.checked(), self.ir)

    @cached_property
    def spare(self) -> Machine:
        program = self.program
        return Machine(program.image, disk=program.disk, clock=datetime.min)

    @cached_property
    def _rules(self) -> dict[Line, Rule]:
        if not (world := self.program.world):
            return {}
        if authored := self.authored:
            return {
                authored.place(index): Rule(*written, origin.test is not None, bool(origin.test))
                for index, origin in authored.origins.items()
                if (written := authored.written(index))
            }
        if self.program.manifest.engine != 1:  # a Chisel map
            return {}
        from pyadvent.worlds.engine1.fortran import topics_by_line

        file, fortran = self.program.files[0].name, self.program.sources[0].name
        return {
            Line(fortran, at): Rule(
                file, line, world.written(line), world.written(heading), is_condition
            )
            for at, (line, heading, is_condition) in topics_by_line(world).items()
        }

    def reading(self, recording: Recording) -> Reading:
        dependence = Dependence(recording, self.listing, self.control)
        dice = DiceFinder(dependence, self._meanings.dice.rolls)
        wording = Wording(dependence, dice, self._meanings, self._rules)
        return Reading(dependence, dice, wording)

    def is_stated(self, statement: tree.Statement) -> bool:
        """Whether it is a condition in one of a world's rules."""
        rule = self._rules.get(Line(*statement.location[1:3]))
        return rule is not None and rule.text != rule.heading
