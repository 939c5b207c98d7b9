"""Edited copies of a program. The original never changes."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran.cards import without_sequence_numbers
from pyadvent.fortran.check import check
from pyadvent.fortran.diagnostics import Diagnostic, SourceError
from pyadvent.fortran.source import FORTRAN_SUFFIXES
from pyadvent.inspector.dialects import Dialect, dialect_in_force, named_dialect
from pyadvent.inspector.inspector import Inspector
from pyadvent.job import saves
from pyadvent.job.frames import OversizeSave
from pyadvent.job.journal import Event, Turn
from pyadvent.job.restoring import program_of
from pyadvent.programs.folder import Includes
from pyadvent.programs.manifest import Manifest
from pyadvent.programs.program import Program
from pyadvent.rules import DEFAULT, of_dialect

MAX_EDITABLE_BYTES = 1 << 20  # of a data file
MAX_PACKED_BYTES = 1 << 18  # a browser stores about 5 MB for all of a site's drafts
_ANY_CLOCK = datetime(1977, 1, 1)


class Diagnosis(NamedTuple):
    problems: list[Diagnostic]
    dialect: Dialect


def editable_files(program: Program) -> dict[str, str]:
    """Its sources, what they include, and the data files that are plain text."""
    fortran = dict(program.sources) | program.included
    files = {name: without_sequence_numbers(text) for name, text in fortran.items()}
    taken = {name.upper() for name in files}
    for name, data in program.disk.items():
        if name not in taken and _is_editable(data):
            files[name] = data.decode()
    return files


def edited(
    original: Program | None, files: Mapping[str, str], title: str = "", dialect: str | None = None
) -> Program:
    """The user's own program, made of `files`.

    A copy keeps the original's lens, set-up PAUSE and binary files, and its rules unless it is
    given another `dialect`. With "", the text chooses. A new file is a source if its name says so,
    and otherwise is there to be included or read.
    """
    named = named_dialect(original) if original else ""
    dialect = named if dialect is None else dialect and of_dialect(dialect).dialect
    encoded = {name: text.encode(errors="replace") for name, text in files.items()}
    if original is None:
        new = Program.from_files(encoded)
        manifest = Manifest(title=title, dialect=dialect)
        return Program(new.name, new.files, new.disk, new.includes, manifest)
    was_source = dict(original.sources)
    was_included = {name.upper() for name in original.included}
    sources = [
        (name, text)
        for name, text in files.items()
        if name in was_source
        or (name.lower().endswith(FORTRAN_SUFFIXES) and name.upper() not in was_included)
    ]
    disk = {name: data for name, data in original.disk.items() if not _is_editable(data)}
    others = {name: data for name, data in encoded.items() if name not in dict(sources)}
    disk |= {name.upper(): data for name, data in others.items()}
    manifest = original.manifest._replace(title=title or copy_name(original), dialect=dialect)
    copy = Program(original.name, sources, disk, Includes(others), manifest)
    return copy.under(original.rules) if dialect and dialect == named else copy


def copy_name(original: Program) -> str:
    return original.title if original.edition is None else f"{original.title} (my copy)"


def pack(program: Program) -> str | None:
    """A program with its rules, as a link to a game that has not begun; None if it is too large."""
    if program.edition is None and sum(map(len, program.disk.values())) > MAX_PACKED_BYTES:
        return None
    turns = [Turn(Event("start", clock=_ANY_CLOCK))]
    described = saves.describe(program, program.disk)
    save = saves.Save(described, _ANY_CLOCK, None, turns, 0, 0, {}, program.rules)
    try:
        packed = saves.to_link(saves.write(save))
    except OversizeSave:
        return None
    return packed if len(packed) <= MAX_PACKED_BYTES else None


@lru_cache(maxsize=2)  # the editor asks again after each pause in typing
def unpack(packed: str) -> Program:
    save = saves.read(packed)
    program = program_of(save).under(save.rules)
    if isinstance(save.program, saves.OwnProgram):
        program.includes.used |= save.program.includes  # as if it had been compiled
    return program


def diagnose(
    original: Program | None, files: Mapping[str, str], dialect: str | None = None
) -> Diagnosis:
    """All that is wrong with the edited sources, without compiling them."""
    in_force = Dialect(dialect or DEFAULT.dialect)
    try:
        program = edited(original, files, dialect=dialect)
        in_force = dialect_in_force(program)
        found = check(program.sources, program.includes, program.rules).diagnostics
    except SourceError as error:
        found = error.diagnostics
    except Error as error:
        found = [Diagnostic(next(iter(files), ""), 0, 0, 0, "error", str(error))]
    spellings = {name.upper(): name for name in files}
    found = [each._replace(file=spellings.get(each.file.upper(), each.file)) for each in found]
    return Diagnosis(found, in_force)


def carry_over(before: Inspector, after: Inspector) -> None:
    """Give an edited program's inspector those stops and watches that still mean something."""
    from difflib import SequenceMatcher  # slow to import, and rarely needed

    breakpoints = before.stops.every_breakpoint()
    for file in dict.fromkeys(place.file for place in breakpoints):
        old, new = (side.listing.files.get(file, "").split("\n") for side in (before, after))
        for kind, start, end, new_start, _ in SequenceMatcher(None, old, new).get_opcodes():
            for place, condition in breakpoints.items():
                if kind != "delete" and place.file == file and start < place.line <= end:
                    with suppress(Error):
                        after.stops.set_or_disable(file, new_start + place.line - start, condition)
    for span in before.stops.watchpoints:
        string = span.characters and before.symbols.string_with(span.characters._replace(length=1))
        unit = (
            before.symbols.unit_with(string.owner)
            if string
            else before.symbols.unit_of(span.address)
        )
        if unit in after.listing.units:
            with suppress(Error):
                after.stops.set_watchpoint(after.span(span.name, unit))
    for unit, text in before.pins:
        if unit in after.listing.units:
            with suppress(Error):
                after.pin(text, unit)


def _is_editable(data: bytes) -> bool:
    return len(data) <= MAX_EDITABLE_BYTES and data.isascii() and b"\0" not in data
