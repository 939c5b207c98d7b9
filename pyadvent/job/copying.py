"""Copy the files that a program writes from its virtual disk to a folder of the host.

A file of the host is replaced only if the program spelled out its name or the user assigned it,
the program has finished the new one, and nobody else has changed it since the program read or
wrote it. Otherwise the new one goes beside it, as NAME.1.
Each public method returns notices for the user.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from stat import S_IWUSR
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.job.backups import Backups
from pyadvent.job.job import Job
from pyadvent.machine.devices import Devices
from pyadvent.machine.disk import MAX_DISK_BYTES
from pyadvent.programs.folder import Folder, is_stream
from pyadvent.programs.home import read_whole, write_whole

_CHANGED = "has been changed by something else"


class _Copy(NamedTuple):
    """A written file as it was last copied out."""

    path: Path | None  # None if that was before the game was resumed, and it has changed since
    data: bytes
    whole: bool  # the program had finished it


class FileCopier:
    """A `restored` game may be old or a stranger's, so it replaces only files that it has read."""

    def __init__(
        self,
        folder: Folder,
        devices: Devices,
        backups: Backups | None = None,
        *,
        restored: bool = False,
    ) -> None:
        self._folder = folder
        self._disk, self._units = devices.disk, devices.units
        self._backups = backups
        self._restored = restored
        self._copies: dict[str, _Copy] = {}
        self._reported = self._disk.deleted

    def find_earlier_copies(self) -> None:
        """For a resumed game, whose files were copied out when it was last played."""
        unfinished = self._units.truncated()
        for name, data in self._disk.written.items():
            names = filter(re.compile(rf"{re.escape(name)}(\.\d+)?").fullmatch, self._folder)
            paths = (path for path in map(self._writable, names) if path and path.is_file())
            path = next((path for path in paths if _holds(path, data)), None)
            if path or name not in unfinished:
                self._copies[name] = _Copy(path, data, name not in unfinished)

    def after_turn(self, *, last: bool = False) -> list[str]:
        """A file that is half rewritten waits for a later turn, unless this is the `last`.

        One that has only been added to, or changed by direct access, is whole between turns.
        """
        return self._copy_all(self._units.truncated(), last=last)

    def after_run(self) -> list[str]:
        """A run can break off anywhere, so no file that is still being written is whole."""
        return self._copy_all(self._units.unfinished(), last=True) + self.incomplete()

    def incomplete(self) -> list[str]:
        """Names the files that were copied out under their own names while still open."""
        return [
            f"{name} was never closed, so it may be incomplete."
            for name in sorted(self._units.unfinished() & self._copies.keys())
            if (path := self._copies[name].path)
            and path.name.upper() == self._folder.path_for(name).name.upper()
        ]

    def after_undo(self, job: Job) -> list[str]:
        """Puts the folder back as it was at the end of the turn where the job now stands."""
        written, unfinished = self._to_copy(), self._units.truncated()
        notices: list[str] = []
        for name, copy in list(self._copies.items()):
            if name in written and not (copy.whole and name in unfinished):
                continue
            touched = name in self._disk.written or name in self._disk.deleted
            earlier = self._last_whole(job, name) if touched else None
            if earlier is None:
                notices += self._take_back(name)
            else:
                notices += self._copy(name, earlier, whole=True, last=False)
        return notices + self.after_turn()

    def _to_copy(self) -> dict[str, bytes]:
        temporary = self._units.temporary()
        return {name: data for name, data in self._disk.written.items() if name not in temporary}

    def _last_whole(self, job: Job, name: str) -> bytes | None:
        """The file at the last turn's end when it was whole. The disk no longer has that."""
        data = None
        for turn in range(job.turn + 1):
            job.seek(turn)
            if name not in self._units.truncated():
                data = self._to_copy().get(name, data)
        return data

    def _copy_all(self, unfinished: set[str], *, last: bool) -> list[str]:
        notices: list[str] = []
        written = self._to_copy()
        for name, copy in list(self._copies.items()):
            if name not in written and not copy.whole:  # the program gave it up half way
                notices += self._take_back(name)
        for name, data in written.items():
            notices += self._copy(name, data, whole=name not in unfinished, last=last)
        deleted, self._reported = self._disk.deleted - self._reported, self._disk.deleted
        return notices + [
            f"The program deleted or renamed {name}, but it stays in your folder."
            for name in sorted(deleted)
            if name in self._folder or name in self._copies
        ]

    def _copy(self, name: str, data: bytes, *, whole: bool, last: bool) -> Iterator[str]:
        copy = self._copies.get(name)
        if copy and copy.data == data:
            self._copies[name] = copy._replace(whole=copy.whole or whole)
            return
        if is_stream(wanted := self._folder.path_for(name)) and name in self._folder.assigned:
            if last:  # what has gone down a pipe cannot be changed
                wanted.write_bytes(data)
            return
        path, obstacle = self._path_to_replace(name)
        ours = copy if copy and copy.path == path else None
        if path and not whole and (ours is None or ours.whole):
            if not last:
                return
            path, obstacle = None, "was never closed"
        if path and ours is None and self._backups and not self._backups.save(path):
            path, obstacle = None, "could not be backed up for /undo"
        if path is None:
            path = self._folder.unused_path(name)
            if self._backups:
                self._backups.mark_new(path)
            if path != wanted:
                yield f"{wanted.name} {obstacle}, so the new one is in {path.name}."
        write_whole(path, data)
        self._copies[name] = _Copy(path, data, whole)

    def _path_to_replace(self, name: str) -> tuple[Path | None, str]:
        """The host's file that this one may replace, or else why there is none."""
        copy = self._copies.get(name)
        if copy and copy.path:
            unchanged = _holds(copy.path, copy.data) and _is_writable(copy.path)
            return (copy.path if unchanged else None), _CHANGED
        is_meant = name in self._disk.named or name in self._folder.assigned
        path = self._writable(name) if is_meant else None
        if path is None:
            return None, "exists already"
        if (read := self._disk.read.get(name)) is not None:
            return (path if _holds(path, read) else None), _CHANGED
        return (None if self._restored else path), "exists already"

    def _take_back(self, name: str) -> Iterator[str]:
        path, data, _ = self._copies.pop(name)
        backups = self._backups
        if path is None or backups is None:
            return
        unchanged = _holds(path, data)
        try:
            if backups.has_copy(path):
                destination = path if unchanged else self._folder.unused_path(name)
                backups.restore(path, destination)
                if destination.name.upper() != path.name.upper():
                    yield f"{path.name} {_CHANGED}, so the old one is in {destination.name}."
            elif not backups.was_new(path):
                yield f"{path.name} stays as it is: there is no record of what it held before."
            elif unchanged:
                path.unlink()
            elif path.exists():
                yield f"{path.name} {_CHANGED}, so it stays."
        except OSError as error:
            raise Error(f"Cannot put {path} back as it was: {error.strerror}.") from error
        backups.forget(path)

    def _writable(self, name: str) -> Path | None:
        with suppress(Error):  # two files differ only in case, and neither is plainly meant
            if (path := self._folder.find(name)) and _is_writable(path):
                return path
        return None


def _is_writable(path: Path) -> bool:
    return bool(path.stat().st_mode & S_IWUSR)


def _holds(path: Path, data: bytes) -> bool:
    try:
        return read_whole(path, MAX_DISK_BYTES) == data
    except Error:
        return False
