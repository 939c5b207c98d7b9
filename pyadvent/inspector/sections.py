"""Where the titled sections of a program's notes fall in its source."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from pyadvent.fortran import tree
from pyadvent.inspector.listing import Listing, squeeze
from pyadvent.programs.notes import SectionNote


class Section(NamedTuple):
    """`line` is above its first statement's comments."""

    note: SectionNote
    statement: int
    unit: str
    file: str
    line: int


class Sections:
    """Each runs to the next one, or to the end of its routine."""

    def __init__(self, notes: Iterable[SectionNote], listing: Listing) -> None:
        self._listing = listing
        self.missing: list[SectionNote] = []
        found = {}
        for note in notes:
            if statement := self._anchor(note):
                unit, file, line = statement.location[:3]
                section = Section(note, statement.index, unit, file, self._top(file, line))
                found[statement.index] = section
            else:
                self.missing.append(note)
        self._starts = sorted(found)
        self.listed = [found[start] for start in self._starts]

    def holding(self, statement: int) -> Section | None:
        before = bisect_right(self._starts, statement)
        section = self.listed[before - 1] if before else None
        unit = self._listing.locations[statement].unit
        return section if section and section.unit == unit else None

    def _anchor(self, note: SectionNote) -> tree.Statement | None:
        unit = self._listing.unit_named(note.unit)
        statements = unit.statements if unit else []
        if isinstance(note.at, int):
            return next((each for each in statements if each.label == note.at), None)
        text = squeeze(note.at)
        return next((each for each in statements if text in squeeze(each.location.text)), None)

    def _top(self, file: str, line: int) -> int:
        lines, top = self._listing.lines(file), line
        for above in range(line - 1, 0, -1):
            text = lines[above - 1].lstrip("\f")
            if text.strip() and text[0] not in "Cc*!":
                break
            if text[1:].strip():
                top = above
        return top
