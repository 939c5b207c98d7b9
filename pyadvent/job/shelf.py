"""Autosaves in the data folder: a file for each game, to which every turn is appended."""

import os
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.job import frames, saves
from pyadvent.job.autosave import Autosave
from pyadvent.job.job import Job
from pyadvent.programs.home import data_folder, read_whole, write_whole
from pyadvent.programs.program import Program

SUFFIX = ".pyadvent"


class Shelved(NamedTuple):
    path: Path
    size: int
    modified: datetime
    save: saves.Save


def unfinished_games(program: Program) -> Iterator[Shelved]:
    """The autosaves of a program, the latest first. Any that cannot be read stay where they are."""
    paths = (data_folder() / "saves").glob(f"{_label(program)}.*{SUFFIX}")
    for path in sorted(paths, key=_modified, reverse=True):
        try:
            data = read_whole(path, frames.MAX_BYTES)
            save = saves.read(data)
        except Error:
            continue
        if _is_of(save, program):
            yield Shelved(path, len(data), datetime.fromtimestamp(_modified(path)), save)


def _is_of(save: saves.Save, program: Program) -> bool:
    saved = save.program
    if isinstance(saved, saves.Edition):
        return program.edition is not None
    if program.edition is not None or saved.files != list(program.files):
        return False
    _ = program.image  # compiling is what finds its includes
    return saved.includes == program.included


class AutosaveFile:
    """Only the process that made a file appends to it, so that two terminals cannot mix games.

    A resumed game gets a new file. The old one then goes, unless it has changed meanwhile.
    """

    def __init__(self, job: Job, resumed: Shelved | None = None) -> None:
        self._autosave = Autosave(job)
        self._superseded = None if job.restore_notice else resumed
        self.path: Path | None = None

    def update(self) -> None:
        job = self._autosave.job
        folder = data_folder() / "saves"
        if job.finished and not job.resumable:
            folder /= "ended"
        path, self.path = self.path, None  # so that a failure is followed by a whole new file
        try:
            if path and path.exists():
                with path.open("ab") as file:
                    file.write(self._autosave.take())
                folder.mkdir(exist_ok=True)
                self.path = path.replace(folder / path.name)
            else:
                self._start_file(folder)
        except OSError as error:
            raise Error(f"Cannot write {path}: {error.strerror}.") from error

    def _start_file(self, folder: Path) -> None:
        job = self._autosave.job
        self._autosave = Autosave(job)
        stamp = f"{datetime.now():%Y%m%d-%H%M}-{os.urandom(3).hex()}"
        path = folder / f"{_label(job.program)}.{stamp}{SUFFIX}"
        write_whole(path, self._autosave.take())
        self.path = path
        old, self._superseded = self._superseded, None
        if old and old.path.exists() and old.path.stat().st_size == old.size:
            old.path.unlink(missing_ok=True)


def unused_name(job: Job) -> Path:
    """A name for a save file in the current folder."""
    stem = f"{_label(job.program)}-{job.turn}"
    paths = (Path(f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}") for number in count(1))
    return next(path for path in paths if not path.exists())


def may_replace(path: Path) -> bool:
    """Whether a save may be written there: only another save may be lost to it."""
    try:
        if not path.is_file():
            return not path.exists()
        with path.open("rb") as file:
            return file.read(len(frames.MAGIC)) in (frames.MAGIC, b"")
    except (OSError, ValueError) as error:
        raise Error(f"Cannot write {path}: {error}.") from error


def _label(program: Program) -> str:
    """A stranger's save chooses its program's name, so only letters and digits reach a path."""
    return "".join(c if c.isascii() and c.isalnum() else "-" for c in program.name[:40]).lower()


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:  # another terminal has just resumed it
        return 0
