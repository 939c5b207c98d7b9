"""A program's source, and where its statements, routines and labels are."""

from functools import cached_property
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.tokens import NAME_LENGTH
from pyadvent.programs.program import Program


class Line(NamedTuple):
    file: str
    line: int


class Heading(NamedTuple):
    """A routine, for the outline."""

    name: str
    kind: str
    file: str
    line: int


class Listing:
    """The source is parsed on the first use of `units` or `statements`."""

    def __init__(self, program: Program) -> None:
        self._program, self.rules = program, program.rules
        self.locations = program.image.statements
        self._lines: dict[str, list[str]] = {}

    @cached_property
    def files(self) -> dict[str, str]:
        return dict(self._program.sources) | self._program.included

    @cached_property
    def units(self) -> dict[str, tree.Unit]:
        return {unit.name: unit for unit in self._program.image.checked().units}

    @cached_property
    def statements(self) -> list[tree.Statement]:
        return [statement for unit in self.units.values() for statement in unit.statements]

    @cached_property
    def outline(self) -> list[Heading]:
        return [
            Heading(entry.name, unit.kind, entry.location.file, entry.location.line)
            for unit in self.units.values()
            for entry in unit.entries
        ]

    def lines(self, file: str) -> list[str]:
        if file not in self._lines:
            self._lines[file] = self.files.get(file, "").split("\n")
        return self._lines[file]

    def unit_named(self, name: str) -> tree.Unit | None:
        """MAIN is the main program, whatever its own name."""
        main = self._program.image.main
        return self.units.get(name, self.units[main] if name == "MAIN" else None)

    def action(self, index: int) -> tree.Action:
        """What a statement does, past any logical IF."""
        action = self.statements[index].action
        return action.action if isinstance(action, tree.LogicalIf) else action

    def within(self, units: set[str]) -> set[int]:
        """The statements of these routines."""
        return {index for index, place in enumerate(self.locations) if place.unit in units}

    def starting_at(self, line: Line) -> list[int]:
        """Several, if they share the line or it is in a file that several routines include."""
        return self._starts.get(line, [])

    def covering(self, line: Line) -> list[tree.Statement]:
        """Those that have some of their text on a line."""
        return [
            self.statements[index]
            for index, place in enumerate(self.locations)
            if place.file == line.file and place.line <= line.line <= place.last_line
        ]

    @cached_property
    def _starts(self) -> dict[Line, list[int]]:
        starts: dict[Line, list[int]] = {}
        for index, place in enumerate(self.locations):
            starts.setdefault(Line(place.file, place.line), []).append(index)
        return starts

    def executable(self, file: str, line: int) -> Line:
        """The start of the statement that holds this line, or else of the next one."""
        name = next((name for name in self.files if name.upper() == file.upper()), None)
        if name is None:
            raise Error(f"This program has no file {file}.")
        later = [p.line for p in self.locations if p.file == name and p.last_line >= line]
        if not later:
            raise Error(f"Nothing is run at or after line {line} of {name}.")
        return Line(name, min(later))

    def find(self, unit: str, text: str) -> Line:
        """The routine's first statement whose first line holds the text, blanks and case aside."""
        for place in self.locations:
            if place.unit == unit.upper() and squeeze(text) in squeeze(place.text):
                return Line(place.file, place.line)
        raise Error(f"There is no statement with {text} in {unit}.")

    def unit_at(self, line: Line) -> str | None:
        """The routine that a line belongs to, with the comments and declarations above it."""
        later = [p for p in self.locations if p.file == line.file and p.last_line >= line.line]
        return min(later, key=lambda place: place.line).unit if later else None

    def known_as(self, name: str) -> str:
        """The part of a name that counts."""
        return name.upper()[: None if self.rules.has_long_names else NAME_LENGTH]

    def definition(self, name: str, unit: str) -> Line | None:
        """Where a label, statement function or routine is defined, as `unit` sees it."""
        name, here = self.known_as(name), self.units[unit]
        if name.isdecimal():
            line = here.label_lines.get(int(name))
            if line is None or int(name) > tree.LARGEST_LABEL:
                return None
            return Line(here.statements[-1].location.file, line)
        if name in here.functions:
            return Line(*here.functions[name].location[1:3])
        return next((Line(*heading[2:]) for heading in self.outline if heading.name == name), None)


def squeeze(text: str) -> str:
    return "".join(text.split()).upper()
