"""The changes between two texts, less those that tapes and editors make.

Line ends, form feeds and blanks at the end of a line never count, and a tab equals any run of
blanks. In FORTRAN, neither do blank lines, indents, sequence numbers, or where a label stands.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pyadvent.compare.alignment import matches
from pyadvent.fortran.cards import split_lines, without_sequence_numbers

_GAP = re.compile(r"[ \t]+")
# A label and a continuation mark, in DEC's tab format or in columns.
_MARGIN = re.compile(r"([ 0-9]{0,5})\t([1-9]?)|([ 0-9]{5})(.)")
_HEADING = re.compile(
    r"\t\t(?:SUBROUTINE|(?:(?:INTEGER|REAL|LOGICAL|COMPLEX|DOUBLE ?PRECISION|CHARACTER) ?"
    r"(?:\* ?(?:[0-9]+|\([^()]*\)) ?)?)?FUNCTION) ?([A-Z][A-Z0-9_$]*) ?(?:$|[(!])",
    re.IGNORECASE,
)


class Line(NamedTuple):
    file: str
    number: int
    shown: str  # in its columns, with no tabs
    key: str  # with each run of blanks and tabs as one blank
    gaps: Sequence[str]  # those runs


class Change(NamedTuple):
    """The lines from `left` up to `left_end` became those on the right. They count from 0."""

    left: int
    left_end: int
    right: int
    right_end: int


class Difference(NamedTuple):
    """Outside the changes, both sides are shown alike, line for line."""

    left: list[Line]
    right: list[Line]
    changes: list[Change]


def read(file: str, text: str, is_fortran: bool) -> list[Line]:
    lines = []
    text = without_sequence_numbers(text) if is_fortran else text
    for number, source in enumerate(split_lines(text) if text else (), 1):
        shown = words = source.rstrip()
        margin = ""
        if is_fortran and (found := _MARGIN.match(shown)):
            label, mark = found[1] or found[3] or "", found[2] or found[4] or " "
            words = shown[found.end() :].lstrip()
            shown = f"{label:5}{mark}{shown[found.end() :]}"
            margin = f"{label.replace(' ', '')}\t{mark.strip(' 0')}\t"
        key = margin + _GAP.sub(" ", words)
        lines.append(Line(file, number, shown.expandtabs(), key, _GAP.findall(words)))
    return lines


def difference(left: Sequence[Line], right: Sequence[Line], is_fortran: bool) -> Difference:
    found = Difference([], [], [])
    pairs = matches([line.key for line in left], [line.key for line in right])
    same = [(i, j) for i, j in pairs if all(map(_is_same_gap, left[i].gaps, right[j].gaps))]
    a = b = 0
    for i, j in [*same, (len(left), len(right))]:
        removed, added = left[a:i], right[b:j]
        if (removed or added) and not (is_fortran and _are_blank([*removed, *added])):
            _add_change(found, removed, added)
        if i < len(left):
            found.left.append(left[i]._replace(shown=right[j].shown))
            found.right.append(right[j])
        a, b = i + 1, j + 1
    return found


def routines(found: Difference) -> list[str]:
    """For each change to FORTRAN, the routine in which it begins; "" if that has no name."""
    left, right = _routine_at_each_line(found.left), _routine_at_each_line(found.right)
    names = []
    for change in found.changes:
        added = [n for n in range(change.right, change.right_end) if found.right[n].key]
        removed = [n for n in range(change.left, change.left_end) if found.left[n].key]
        names.append(right[added[0]] if added else left[removed[0]] if removed else "")
    return names


def _routine_at_each_line(lines: Sequence[Line]) -> list[str]:
    names, name = [], ""
    for line in lines:
        if heading := _HEADING.match(line.key):
            name = heading[1].upper()
        names.append(name)
        if line.key.upper().endswith("\t\tEND"):
            name = ""
    return names


def _add_change(found: Difference, removed: Sequence[Line], added: Sequence[Line]) -> None:
    left, right = len(found.left), len(found.right)
    # Changes with only blank lines between them read as one.
    if found.changes and _are_blank(found.left[found.changes[-1].left_end :]):
        left, _, right, _ = found.changes.pop()
    found.left.extend(removed)
    found.right.extend(added)
    found.changes.append(Change(left, len(found.left), right, len(found.right)))


def _is_same_gap(one: str, other: str) -> bool:
    return one == other or "\t" in one or "\t" in other


def _are_blank(lines: Iterable[Line]) -> bool:
    return not any(line.key for line in lines)
