"""How list-directed and NAMELIST output are laid out.

With `Rules.lists_as_dec_does` it is the layout of FORTRAN-20 version 11 (FORNML.MAC). Values are
parted by a comma and a blank, and equal neighbours in an array are counted, as in `3*0`. A record
is ended when the widest value of the next item's type would not fit in it.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import Step
from pyadvent.machine.io.conditions import MAX_ITEMS
from pyadvent.machine.io.listed import size_of
from pyadvent.machine.io.namelist import Members, values_of
from pyadvent.machine.io.writer import Runs, Style, field

_WIDEST = {"L": 3, "I": 14, "R": 16, "D": 16, "C": 32}  # as DEC reckoned them
_ROOM_FOR_NAME = 8
_FIELDS_WIDTH = 73  # of a record of fixed fields, with its carriage control


def write_listed(runs: Runs, style: Style, width: int) -> list[str]:
    """A run of the kind T is a literal's words."""
    if sum(len(words) for _, words in runs) > MAX_ITEMS:
        raise Fault(f"one statement may write at most {MAX_ITEMS:,} words")
    if not style.rules.lists_as_dec_does:
        return _fill_lines(piece for run in runs for piece in _fields(*run, style))
    records = _Records(style, width)
    for kind, words in runs:
        if kind in "TA":
            records.text("".join(words if kind == "A" else map(style.text_of, words)))
        else:
            records.values(kind, words)
    return records.lines


def write_namelist(
    name: str, members: Members, memory: list[int], style: Style, width: int
) -> list[str]:
    runs = [
        (each, kind[0], values_of(kind, address, bounds, memory))
        for each, kind, address, bounds in members
    ]
    if style.rules.namelists_as_lib40:
        pieces = (piece for run in runs for piece in _assignment(*run, style, padded=True))
        return [f" ${name}", *_fill_lines([*pieces, "$"])]
    if style.rules.lists_as_dec_does:
        records = _Records(style, width)
        for each, kind, words in runs:
            records.name(each)
            records.values(kind, words)
        lines = records.lines
    else:
        lines = _fill_lines(
            piece for run in runs for piece in _assignment(*run, style, padded=False)
        )
    return [f" ${name}", *lines, " $END"]


class _Records:
    def __init__(self, style: Style, width: int) -> None:
        self._style = style
        self._width = max(width, 2)
        self.lines = [""]
        self._separator = " "  # before the next value

    def name(self, name: str) -> None:
        self._separate(max(len(name) + 2, _ROOM_FOR_NAME), len(name) + 1)
        self.lines[-1] += name + "="
        self._separator = " "

    def values(self, kind: str, words: Sequence[Any]) -> None:
        size = size_of(kind)
        for item, same in groupby(words[at : at + size] for at in range(0, len(words), size)):
            count = sum(1 for _ in same)
            repeat = f"{count}*" * (count > 1)
            if kind == "A":
                quoted = repeat + "'" + item[0].replace("'", "''") + "'"
                self._separate(len(quoted), len(quoted))
                self.lines[-1] += quoted  # whole, however long, so that it can be read back
            else:
                constant = repeat + next(_fields(kind, item, self._style)).strip()
                self._separate(_WIDEST[kind], len(constant))
                self.lines[-1] += constant
            self._separator = ", "

    def text(self, text: str) -> None:
        """Nothing parts it from its neighbours, and it runs on from record to record."""
        line = self.lines.pop() or " "
        room, full = max(self._width - len(line), 0), self._width - 1
        self.lines.append(line + text[:room])
        self.lines += [" " + text[at : at + full] for at in range(room, len(text), full)]
        self._separator = ""

    def _separate(self, widest: int, length: int) -> None:
        line = self.lines[-1] + self._separator.rstrip()
        if len(line) > 1 and len(line) + 1 + max(widest, length) > self._width:
            self.lines[-1:] = line, " "
        else:
            self.lines[-1] += self._separator


def _fields(kind: str, words: Sequence[int], style: Style) -> Iterator[str]:
    """Each item of a run, in the widths that a format without any would give it."""
    if kind == "T":
        yield "".join(map(style.text_of, words))
        return
    size, style = size_of(kind), style._replace(scale=1)
    step = Step("G", 1, 26 if kind == "D" else 2 if kind == "L" else 0, 17)
    for at in range(0, len(words), size):
        item = words[at : at + size]
        if kind == "C":
            real, imaginary = (field(step, style, "R", (word,)).strip() for word in item)
            yield f" ({real},{imaginary})"
        else:
            yield field(step, style, kind, item)


# The layouts of LIB40's NAMELIST and of earlier rules, which have fields of fixed widths.


def _assignment(
    name: str, kind: str, words: Sequence[int], style: Style, *, padded: bool
) -> Iterator[str]:
    lead = f"{name}="
    for constant, same in groupby(_fields(kind, words, style)):
        count = sum(1 for _ in same)
        yield (
            lead
            + f"{count}*" * (count > 1)
            + (f"{constant}," if padded else f"{constant.strip()}, ")
        )
        lead = ""


def _fill_lines(pieces: Iterable[str]) -> list[str]:
    """Records that start with a blank for the carriage, and break between pieces."""
    lines = [" "]
    for piece in pieces:
        if len(lines[-1]) > 1 and len(lines[-1]) + len(piece) > _FIELDS_WIDTH:
            lines.append(" ")
        lines[-1] += piece
    return lines
