"""A save as a value: what `saves.write` takes and `saves.read` gives."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any, NamedTuple

from pyadvent.job.annotations import NONE, Annotations
from pyadvent.job.journal import Turn
from pyadvent.programs.manifest import Manifest
from pyadvent.programs.program import Program
from pyadvent.rules import DEFAULT, Rules

MAX_EVENTS = 250_000
MAX_OPENED = 256  # files for which a save says which turn opened them

Ending = tuple[int | None, int, int | None]
"""A save's `after`, `digest` and `statements`."""


class Edition(NamedTuple):
    """A program of the catalogue."""

    name: str
    edition: str


class OwnProgram(NamedTuple):
    """A program that travels in its save."""

    name: str
    files: list[tuple[str, str]]
    includes: dict[str, str]
    disk: dict[str, bytes]
    manifest: Manifest


class Save(NamedTuple):
    """A turn's paper is not written, so the turns of a save that was read have none."""

    program: Edition | OwnProgram
    clock: datetime
    seed: int | None
    turns: list[Turn]
    after: int | None  # statements into the last turn; None at its end
    digest: int  # CRC-32 of all the paper
    extra: Mapping[str, Any]
    rules: Rules = DEFAULT
    statements: int | None = None  # the machine's count; format 1 does not record it
    undone_files: Mapping[str, bytes] = {}  # in an autosave, and opened by no turn that it keeps
    torn: bool = False  # an appended frame could not be read, and was left out
    annotations: Annotations = NONE

    @property
    def file_names(self) -> list[str]:
        """The files that whoever gets this save gets with it."""
        if isinstance(self.program, Edition):
            return []
        _, files, includes, disk, _ = self.program
        return [name for name, _ in files] + list(includes) + sorted(disk)


def describe(program: Program, disk: Mapping[str, bytes]) -> Edition | OwnProgram:
    if program.edition is not None:
        return Edition(program.name, program.edition)
    manifest = program.manifest
    if program.is_world:  # which makes its own disk and lens
        disk, manifest = {}, Manifest(engine=manifest.engine)
    files = [(name, text) for name, text in program.files]
    return OwnProgram(program.name, files, program.included, dict(disk), manifest)
