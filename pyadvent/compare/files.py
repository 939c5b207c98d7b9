"""Pair the files of two programs, and find the changes in each pair.

Files go together if they have one name, or else if they share enough lines. Those that are left
are compared as one text, since a program may have been split into files or joined into one.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import Literal, NamedTuple

from pyadvent.compare import texts
from pyadvent.programs.program import Program
from pyadvent.programs.sources import included_by

Part = Literal["source", "data"]
Form = Literal["fortran", "text", "binary", "large"]

MAX_DATA_BYTES = 1 << 20
MAX_LINES = 50_000  # of a data file
LIKENESS = 0.3  # the share of a file's lines that makes it a version of another
MAX_PAIRS_TRIED = 2500  # by their contents

_NOT_TEXT = re.compile("[\0-\x08\x0e-\x19\x1c-\x1f\ufffd]")


class File(NamedTuple):
    name: str
    form: Form
    content: bytes
    lines: list[texts.Line]


class Pair(NamedTuple):
    """A side with no names lacks the file. Only text has a `difference`."""

    part: Part
    left: list[str]
    right: list[str]
    form: Form
    is_identical: bool  # byte for byte
    difference: texts.Difference | None

    @property
    def changes(self) -> int:
        is_on_both = bool(self.left and self.right)
        if self.difference and is_on_both:
            return len(self.difference.changes)
        return 0 if self.is_identical and is_on_both else 1


def compare(left: Program, right: Program) -> Iterator[Pair]:
    """Two worlds are compared as they were written. Beside FORTRAN, a world is its FORTRAN."""
    as_written = left.is_world and right.is_world
    for one, other in _paired(_sources(left, as_written), _sources(right, as_written)):
        yield _compare("source", one, other)
    for one, other in _paired(_data(left), _data(right)):
        yield _compare("data", one, other)


def _sources(program: Program, as_written: bool) -> list[File]:
    files = program.files if as_written else program.sources
    named = dict(files) | (_included(program) if as_written or not program.is_world else {})
    form: Form = "text" if as_written else "fortran"
    return [
        File(name, form, text.encode(errors="replace"), texts.read(name, text, not as_written))
        for name, text in named.items()
    ]


def _included(program: Program) -> dict[str, str]:
    """A user's program knows these only once it is compiled, and a draft may never compile."""
    found, offered = program.included, program.includes.offered
    spellings = {name.upper(): name for name in offered}
    for name in found:
        spellings.pop(name.upper(), None)
    unread = [text for _, text in program.sources] + list(found.values())
    while unread:
        for wanted in included_by(unread.pop()):
            if name := spellings.pop(wanted, ""):
                found[name] = offered[name]
                unread.append(found[name])
    return found


def _data(program: Program) -> list[File]:
    # A user's program has its included files on the disk too.
    sources = {name.upper() for name in [*dict(program.sources), *_included(program)]}
    return [_data_file(name, program.disk[name]) for name in program.disk if name not in sources]


def _data_file(name: str, content: bytes) -> File:
    if len(content) > MAX_DATA_BYTES or content.count(b"\n") > MAX_LINES:
        return File(name, "large", content, [])
    text = content.rstrip(b"\0").decode(errors="replace")  # a tape pads its last word
    if _NOT_TEXT.search(text):
        return File(name, "binary", content, [])
    return File(name, "text", content, texts.read(name, text, is_fortran=False))


def _paired(left: list[File], right: list[File]) -> list[tuple[list[File], list[File]]]:
    """In the order of the right side's files."""
    by_name = {file.name.upper(): file for file in left}
    partners = {file.name: by_name.pop(file.name.upper(), None) for file in right}
    old, new = list(by_name.values()), [file for file in right if not partners[file.name]]
    if len(old) > 1 and len(new) > 1:
        partners |= _by_likeness(old, new)
        taken = {file.name for file in partners.values() if file}
        old = [file for file in old if file.name not in taken]
        new = [file for file in new if not partners[file.name]]

    pairs = [([partner], [file]) for file in right if (partner := partners[file.name])]
    is_text = all(file.form in ("fortran", "text") for file in old + new)
    if len(old) == len(new) == 1 or (old and new and is_text):
        return [*pairs, (_in_order_of(new, old), _in_order_of(old, new))]
    return pairs + [([], [file]) for file in new] + [([file], []) for file in old]


def _by_likeness(old: list[File], new: list[File]) -> dict[str, File | None]:
    if len(old) * len(new) > MAX_PAIRS_TRIED:
        return {}
    scores = []
    for (i, ours), (j, theirs) in product(enumerate(map(_keys, old)), enumerate(map(_keys, new))):
        scores.append((len(ours & theirs) / max(len(ours), len(theirs), 1), i, j))
    partners: dict[str, File | None] = {}
    taken = set()
    for score, i, j in sorted(scores, reverse=True):
        if score >= LIKENESS and i not in taken and new[j].name not in partners:
            partners[new[j].name] = old[i]
            taken.add(i)
    return partners


def _keys(file: File) -> set[str | bytes]:
    return {line.key for line in file.lines if line.key} or {file.content}


def _in_order_of(whole: list[File], parts: list[File]) -> list[File]:
    """If `parts` were cut from one file, they are put in the order that they had there."""
    if len(whole) != 1 or len(parts) < 2:
        return parts
    places = {line.key: line.number for line in whole[0].lines}
    middles = {}
    for part in parts:
        shared = [places[line.key] for line in part.lines if line.key and line.key in places]
        if len(shared) <= LIKENESS * len(part.lines):
            return parts
        middles[part.name] = sorted(shared)[len(shared) // 2]
    return sorted(parts, key=lambda part: middles[part.name])


def _compare(part: Part, left: Sequence[File], right: Sequence[File]) -> Pair:
    forms = {file.form for file in (*left, *right)}
    order: tuple[Form, ...] = "binary", "large", "fortran", "text"
    form = next(each for each in order if each in forms)
    difference = None
    if form in ("fortran", "text"):
        ours, theirs = ([line for file in side for line in file.lines] for side in (left, right))
        difference = texts.difference(ours, theirs, form == "fortran")
    is_identical = [file.content for file in left] == [file.content for file in right]
    names = [file.name for file in left], [file.name for file in right]
    return Pair(part, *names, form, is_identical, difference)
