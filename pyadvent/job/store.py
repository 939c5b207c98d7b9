"""Autosaves in the data folder: a file for each game, to which every turn is appended."""

import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.job import frames, saves
from pyadvent.job.autosave import Autosave
from pyadvent.job.job import Job
from pyadvent.programs.catalogue import sha256
from pyadvent.programs.home import data_folder, read_whole, write_whole
from pyadvent.programs.program import Program

SUFFIX = ".pyadvent"


class StoredGame(NamedTuple):
    path: Path
    size: int
    modified: datetime
    save: saves.Save


def unfinished_games(program: Program, dialect: str | None = None) -> Iterator[StoredGame]:
    """The autosaves of a program, the latest first. Any that cannot be read stay where they are."""
    paths = (data_folder() / "saves").glob(f"{_label(program)}.*{SUFFIX}")
    for path in sorted(paths, key=_modified, reverse=True):
        try:
            data = read_whole(path, frames.MAX_BYTES)
            save = saves.read(data)
        except Error:
            continue
        if dialect in (None, save.rules.dialect) and _is_of(save, program):
            yield StoredGame(path, len(data), datetime.fromtimestamp(_modified(path)), save)


def _is_of(save: saves.Save, program: Program) -> bool:
    saved = save.program
    if isinstance(saved, saves.Edition):
        return program.edition is not None
    if program.edition is not None or saved.files != list(program.files):
        return False
    # Compiling finds a program's includes. A world has found its own, and its FORTRAN may be
    # that of a later engine than the save's.
    if not program.is_world:
        with suppress(Error):  # a new game reports what is wrong
            _ = program.under(save.rules).image
    return saved.includes == program.included


class AutosaveFile:
    """Only the process that made a file appends to it, so that two terminals cannot mix games.

    A resumed game gets a new file. The old one then goes, unless it has changed meanwhile.
    """

    def __init__(self, job: Job, resumed: StoredGame | None = None) -> None:
        token = os.urandom(3).hex()
        if resumed:
            self.game = ".".join(resumed.path.name.split(".")[:2])  # the same at every visit
            self._name = f"{self.game}.{token}{SUFFIX}"
        else:
            self.game = f"{_label(job.program)}.{datetime.now():%Y%m%d-%H%M}-{token}"
            self._name = self.game + SUFFIX
        self._autosave = Autosave(job)
        self._superseded = None if job.restore_notice else resumed
        self._bytes = self._events = 0  # in the file, as its reader will count them
        self._files = 0  # how many files of the disk it holds
        self._too_large = False
        self._intact = False  # the last update ran to its end, so the file can be appended to
        self.path: Path | None = None

    def update(self) -> None:
        """If this fails or is interrupted, the next call writes the same file afresh."""
        if self._too_large:
            return
        job = self._autosave.job
        path, other = (data_folder() / "saves" / place / self._name for place in ("", "ended"))
        if job.finished and not job.resumable:
            path, other = other, path
        # A file that only an undone turn opened must go, or a resumed game would not read it anew.
        opened = job.machine.devices.disk.opened
        appendable = self._intact and self.path == path and len(opened) >= self._files
        self._intact, self._files = False, len(opened)
        try:
            if not (appendable and path.exists() and self._append(path)):
                self._rewrite(path)
                other.unlink(missing_ok=True)
                self._remove_superseded()
        except frames.OversizeSave:
            self._too_large = True  # to find that out again would slow every turn
            raise
        except OSError as error:
            raise Error(f"Cannot write {path}: {error.strerror}.") from error
        self._intact = True

    def _append(self, path: Path) -> bool:
        """False if the file could then not be read. A rewrite leaves out what was undone."""
        if piece := self._autosave.take():
            self._count(piece)
        if self._bytes > frames.MAX_BYTES or self._events > saves.MAX_EVENTS:
            return False
        with path.open("ab") as file:
            file.write(piece)
        return True

    def _rewrite(self, path: Path) -> None:
        self._autosave = Autosave(self._autosave.job)
        write_whole(path, whole := self._autosave.take())
        self.path, self._bytes, self._events = path, 0, 0
        self._count(whole)

    def _remove_superseded(self) -> None:
        if old := self._superseded:
            with suppress(FileNotFoundError):
                if old.path.stat().st_size == old.size:
                    old.path.unlink()
        self._superseded = None

    def _count(self, piece: bytes) -> None:
        size, events = saves.size_of(piece)
        self._bytes += size
        self._events += events


def mark_as_own(save: bytes) -> None:
    """Note a save that was played here, and so needs no cap on its replay."""
    with suppress(Error):  # with no data folder, the cap applies as to any other save
        write_whole(_mark(save), b"")


def is_own(path: Path, save: bytes) -> bool:
    """Whether a file is an autosave, or has been marked."""
    in_store = path.resolve().is_relative_to((data_folder() / "saves").resolve())
    return in_store or os.path.exists(_mark(save))  # noqa: PTH110  (Path's can raise)


def _mark(save: bytes) -> Path:
    return data_folder() / "saves" / "own" / sha256(save)


def unused_name(job: Job) -> Path:
    """A name for a save file in the current folder."""
    stem = f"{_label(job.program)}-{job.turn}"
    paths = (Path(f"{stem}{f'-{number}' if number > 1 else ''}{SUFFIX}") for number in count(1))
    return next(path for path in paths if not path.exists())


def may_replace(path: Path) -> bool:
    """Whether a save may be written there: it may replace only another save."""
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
