"""The virtual disk: the files that a program was given, and over them those that it has written.

A program reaches nothing else, and what it writes stays here until a host copies it out.
"""

import re
from collections import ChainMap
from collections.abc import Callable, Mapping

from pyadvent.machine.faults import DataError
from pyadvent.machine.state import DiskState

MAX_DISK_BYTES = 8 << 20  # of one file read, and of all the files written
MAX_FILES = 256  # written
# How many bytes can be scanned by a Python loop, or copied, in the time of one statement.
BYTES_SCANNED, BYTES_COPIED = 8, 512
# An empty file whose name ends so says that the named file exists. It takes that file's place in
# a save, if the program has not read it. No program can spell such a name.
NAME_ONLY = " (NAME ONLY)"


def plain_name(specification: str) -> str:
    """`DSK:NAME.EXT[10,7]<057>` less its device, directory and protection: there is one disk."""
    return re.sub(r"^\w{1,6}:|\[[\w, ]*\]|<[0-7]{3}>", "", specification).strip()


def file_name(text: str, *, long: bool = False) -> tuple[str, ...]:
    """The names that a program's text stands for: `NAME` is NAME.DAT, or failing that NAME."""
    written = text.replace("\0", " ").strip().upper()
    stem, point, extension = (part.strip() for part in plain_name(written).partition("."))
    letters = stem + extension
    if long:
        if not re.fullmatch(r"[\w$][\w$-]{0,38}\.[\w$-]{0,39}", f"{stem}.{extension}"):
            raise DataError(
                f"{written[:80]!a} is not a file name: up to 39 letters, digits, '-', '_' or '$', "
                "then a point and up to 39 more"
            )
    elif not (1 <= len(stem) <= 6 and len(extension) <= 3 and letters.isalnum()):
        raise DataError(
            f"{written[:40]!a} is not a PDP-10 file name: "
            "up to six letters and digits, then a point and up to three more"
        )
    if extension:
        return (f"{stem}.{extension}",)
    return (stem,) if point else (f"{stem}.DAT", stem)


class Disk:
    def __init__(self, given: Mapping[str, bytes]) -> None:
        self._given = given
        # Takes the cost of work on a file, in statements, so that a loop of it can be stopped.
        self.charge: Callable[[int], None] = lambda effort: None
        self._first_read: dict[str, bytes | None] = {}
        self._opened: tuple[str, ...] = ()
        # The given files that `exists` has found in this turn, and whether each may yet be read.
        self._found: dict[str, bool] = {}
        # A bytearray while a file changes, bytes once a snapshot shares it, None if deleted.
        self._changed: dict[str, bytes | bytearray | None] = {}
        self._size = 0
        self._unnamed: tuple[str, ...] = ()
        self._line_ends: dict[str, int] = {}  # counted when first asked for, then kept up to date
        self._snapshot: DiskState | None = None  # the last one, until something changes

    @property
    def opened(self) -> tuple[str, ...]:
        """The given files that the run so far depends on. From turn to turn it only grows."""
        opened = self._opened
        if not self._found:
            return opened
        for name, may_be_read in self._found.items():
            needed = name if may_be_read else name + NAME_ONLY
            if name not in opened and needed not in opened:
                opened += (needed,)
        return opened

    @property
    def read(self) -> dict[str, bytes]:
        """The given files that the run so far has opened, as they were when first read."""
        return {name: data for name in self.opened if (data := self.original(name)) is not None}

    @property
    def written(self) -> dict[str, bytes]:
        return {name: data for name, data in self._frozen() if data is not None}

    @property
    def deleted(self) -> set[str]:
        return {name for name, data in self._changed.items() if data is None}

    @property
    def named(self) -> set[str]:
        """The written files whose whole name the program gave: not FOR20.DAT, nor one cut short."""
        return set(self._changed) - set(self._unnamed)

    def is_written(self, name: str) -> bool:
        return name in self._changed

    def give(self, files: Mapping[str, bytes]) -> None:
        """Add more given files. A name that was already looked up keeps its first answer."""
        self._given = ChainMap(self._given, files)  # type: ignore[arg-type]  # it is only read

    def contents(self, name: str) -> bytes | bytearray | None:
        if name in self._changed:
            return self._changed[name]
        return self.given(name)

    def exists(self, name: str, *, to_read: bool = False) -> bool:
        """A file that is found `to_read` counts as read, unless this turn `release`s it."""
        if name in self._changed:
            return self._changed[name] is not None
        if name + NAME_ONLY in self._given and name not in self._given:
            to_read = False
        elif self.original(name) is None:
            return False
        self._found[name] = to_read or self._found.get(name, False)
        self._snapshot = None
        return True

    def release(self, name: str) -> None:
        if self._found.get(name):
            self._found[name] = False
            self._snapshot = None

    def begin_turn(self) -> None:
        """What the last turn depended on is now settled, as a save may hold it."""
        if self._found:
            self._opened, self._found, self._snapshot = self.opened, {}, None

    def line_ends(self, name: str) -> int:
        if name not in self._line_ends:
            data = self.contents(name) or b""
            self.charge(len(data) // BYTES_COPIED)
            self._line_ends[name] = data.count(b"\n")
        return self._line_ends[name]

    def create(self, name: str) -> bytes | None:
        """Make the file empty, without looking at what the host has by that name.

        Returns what the program had written there before, if anything.
        """
        before = self._changed.get(name)
        self._set(name, b"")
        return None if before is None else bytes(before)

    def mark_unnamed(self, name: str) -> None:
        if name not in self._unnamed:
            self._unnamed += (name,)
            self._snapshot = None

    def delete(self, name: str) -> None:
        self._set(name, None)

    def write(self, name: str, offset: int, data: bytes, gap: bytes, *, truncate: bool) -> bool:
        """Put `data` at `offset`, filling up to there with copies of `gap`. The file must exist.

        Returns whether the file has lost what lay beyond `offset`.
        """
        unread = truncate and not offset and name not in self._changed
        old = b"" if unread else self.contents(name) or b""
        old_size, end = len(old), offset + len(data)
        size = end if truncate else max(end, len(old))
        others = self._size - len(self._changed.get(name) or b"")
        if others + size > MAX_DISK_BYTES:
            raise DataError(f"the disk is full: it holds {MAX_DISK_BYTES >> 20} MB")
        file = old if isinstance(old, bytearray) else bytearray(old)
        self.charge((size if file is not old else max(size - len(old), len(data))) // BYTES_COPIED)
        line_ends = self._line_ends.get(name)
        self._set(name, file)
        if line_ends is not None and truncate and offset <= old_size:
            self._line_ends[name] = line_ends - file.count(b"\n", offset) + data.count(b"\n")
        if (missing := offset - old_size) > 0:
            file += (gap * (missing // len(gap) + 1))[-missing:]
        file[offset : None if truncate else end] = data
        self._size = others + size
        return unread or (truncate and offset < old_size)

    def snapshot(self) -> DiskState:
        if self._snapshot is None:
            found = tuple(self._found.items())
            self._snapshot = DiskState(self._opened, found, self._frozen(), self._unnamed)
        return self._snapshot

    def restore(self, state: DiskState) -> None:
        self._opened, self._found = state.opened, dict(state.found)
        self._changed, self._unnamed = dict(state.changed), state.unnamed
        self._size = sum(len(data or b"") for _, data in state.changed)
        self._line_ends.clear()
        self._snapshot = state

    def given(self, name: str) -> bytes | None:
        """The file as it was before the run, for the program: it now counts as opened."""
        data = self.original(name)
        if data is not None and name not in self._opened:
            self._opened += (name,)
            self._snapshot = None
        return data

    def original(self, name: str) -> bytes | None:
        """The host is asked once, so that a replay finds the same even after a `restore`."""
        if name not in self._first_read:
            data = b"" if name.endswith(NAME_ONLY) else self._given.get(name)
            if data is not None and len(data) > MAX_DISK_BYTES:
                raise DataError(f"{name} is larger than the disk's {MAX_DISK_BYTES >> 20} MB")
            self._first_read[name] = data
        return self._first_read[name]

    def _set(self, name: str, data: bytes | bytearray | None) -> None:
        if name not in self._changed and len(self._changed) == MAX_FILES:
            raise DataError(f"the disk is full: a program may write {MAX_FILES} files")
        self._size += len(data or b"") - len(self._changed.get(name) or b"")
        self._changed[name] = data
        self.release(name)
        self._line_ends.pop(name, None)
        self._snapshot = None

    def _frozen(self) -> tuple[tuple[str, bytes | None], ...]:
        files = {
            name: data if data is None else bytes(data) for name, data in self._changed.items()
        }
        self._changed.update(files)
        return tuple(files.items())
