"""The lines that a world's author wrote, and the statements that each was compiled to.

A *step* is the first statement of a condition, an effect or a text. The test of a rule's action is
none: it is made in every turn, and nearly always fails.
"""

from collections import Counter
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.inspector.listing import Line, Listing
from pyadvent.programs.program import Program

LIGHTING = "LIGHTING"  # the routine that tests a room's `dark`, several times in every turn


class Written(NamedTuple):
    """A line of a world file."""

    file: str
    line: int
    text: str
    heading: str  # of the rule, item or room that it is in


class Authored:
    def __init__(self, program: Program, listing: Listing) -> None:
        from pyadvent.worlds.engine2.fortran import write

        assert program.world
        self.file, self.text = program.files[0]
        self._world, self._listing = program.world, listing
        by_line = write(program.world).origins
        self.origins = {
            index: origin
            for index, place in enumerate(listing.locations)
            if (origin := by_line.get(place.line)) and origin.line
        }
        lines = {
            index: origin.line
            for index, origin in self.origins.items()
            if origin.kind != "heading" and listing.locations[index].unit != LIGHTING
        }
        self.steps = {index: line for index, line in lines.items() if lines.get(index - 1) != line}

    def is_file(self, name: str) -> bool:
        return name.upper() == self.file.upper()

    def written(self, statement: int) -> Written | None:
        """None for the engine's own statements."""
        if (origin := self.origins.get(statement)) is None:
            return None
        text, heading = map(self._world.written, (origin.line, origin.heading or origin.line))
        return Written(self.file, origin.line, text, heading)

    def steps_from(self, line: int) -> list[int]:
        """Those of this line, or else of the next that has any."""
        first = min((each for each in self.steps.values() if each >= line), default=None)
        if first is None:
            raise Error(f"Nothing is run at or after line {line} of {self.file}.")
        return [index for index, each in self.steps.items() if each == first]

    def steps_outside(self, written: Written | None) -> set[int]:
        """Those of other rules than this line's."""
        within = {
            each.heading for each in self.origins.values() if written and each.line == written.line
        }
        return {index for index in self.steps if self.origins[index].heading not in within}

    def place(self, statement: int) -> Line:
        """Where it is in the FORTRAN."""
        return Line(*self._listing.locations[statement][1:3])

    def line_at(self, place: Line) -> Line | None:
        """The author's line whose step is at this place in the FORTRAN."""
        steps = (self.steps.get(index) for index in self._listing.starting_at(place))
        return next((Line(self.file, line) for line in steps if line), None)

    def heat(self, runs: Counter[Line]) -> Counter[Line]:
        lines: Counter[Line] = Counter()
        for place, times in runs.items():
            if line := self.line_at(place):
                lines[line] += times
        return lines


def authored(program: Program, listing: Listing) -> Authored | None:
    """None but for a world file. Engine 1 keeps much of a world in tables, which have no steps."""
    if not (program.world and program.world.source) or program.manifest.engine == 1:
        return None
    return Authored(program, listing)
