"""The host's side of the virtual disk: one folder, seen by plain names in any letter case."""

import re
from collections import ChainMap
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from stat import S_IWUSR
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.machine.disk import MAX_DISK_BYTES
from pyadvent.programs.home import read_whole, write_whole


class _Copy(NamedTuple):
    """A written file as it was last copied out."""

    path: Path | None  # None if that was before the game was resumed, and it has changed since
    data: bytes
    whole: bool  # the program had closed it


class Folder(Mapping[str, bytes]):
    """The files of one folder by upper-case name, each read once, so that a replay finds the same.

    A name to read is looked up in the folder's listing. One to write has only letters, digits and
    a point, as the machine's disk allows no others.
    """

    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise Error(f"{path} is not a folder.")
        self.path = path.resolve()
        self._read: dict[str, bytes] = {}
        self._written: dict[str, _Copy] = {}
        self._known: Mapping[str, bytes] | None = None  # the files as a restored game read them

    @cached_property
    def _listing(self) -> dict[str, list[Path]]:
        listing: dict[str, list[Path]] = {}
        try:
            for path in sorted(self.path.iterdir()):
                listing.setdefault(path.name.upper(), []).append(path)
        except OSError as error:
            raise Error(f"Cannot read {self.path}: {error.strerror}.") from error
        return listing

    def _files_named(self, name: str) -> list[Path]:
        """A link that leads out of the folder is no file of the disk."""
        paths = self._listing.get(name, ())
        return [path for path in paths if path.is_file() and path.resolve().parent == self.path]

    def _find(self, name: str) -> Path | None:
        paths = self._files_named(name)
        if len(paths) > 1 and paths[0].name != name:
            names = " and ".join(path.name for path in paths)
            raise Error(f"{names} are both {name} to the program. Rename one of them.")
        return paths[0].resolve() if paths else None

    def __getitem__(self, name: str) -> bytes:
        if name not in self._read:
            path = self._find(name)
            if path is None:
                raise KeyError(name)
            self._read[name] = read_whole(path, MAX_DISK_BYTES)
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and bool(self._files_named(name))

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._listing if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def take_up(
        self, read: Mapping[str, bytes], copied: Mapping[str, bytes], unfinished: Container[str]
    ) -> None:
        """Serve a restored game, which has `read` some files and has `copied` some out already.

        The folder may have changed since, so the game replaces a file only if it is as the game
        last read or wrote it.
        """
        self._known = ChainMap(dict(read), self._read)
        for name, data in copied.items():
            copies = filter(re.compile(rf"{re.escape(name)}(\.\d+)?").fullmatch, self._listing)
            same = (self._replaceable(copy, {copy: data}) for copy in copies)
            path, whole = next(filter(None, same), None), name not in unfinished
            if path or whole:
                self._written[name] = _Copy(path, data, whole)

    def keep(
        self,
        written: Mapping[str, bytes],
        named: Container[str],
        unfinished: Container[str],
        *,
        last: bool,
    ) -> list[str]:
        """Copy out the files that a program wrote, and return any notices.

        A file of the host is replaced only if the program itself spelled out that name, and
        never by one that is `unfinished`. That waits or, at the `last`, is put beside it.
        """
        notices = []
        for name, data in written.items():
            whole, copy = name not in unfinished, self._written.get(name)
            if copy and copy.data == data:
                self._written[name] = copy._replace(whole=copy.whole or whole)
                continue
            path = copy.path if copy else None
            if path is None and name in named:
                path = self._replaceable(name, self._known)
            spared = path is not None and not whole and (copy is None or copy.whole)
            if spared and not last:
                continue
            if spared or path is None:
                path = self._unused_path(name)
                if path.name != name:
                    cause = "was never closed" if spared else "exists already"
                    notices.append(f"{name} {cause}, so the new one is in {path.name}.")
            write_whole(path, data)
            self._written[name] = _Copy(path, data, whole)
        return notices

    def _replaceable(self, name: str, known: Mapping[str, bytes] | None) -> Path | None:
        """Not a file that is write-protected, one of two that both go by that name, or one that
        is not as `known`."""
        with suppress(Error):
            path = self._find(name)
            if path is None or not path.stat().st_mode & S_IWUSR:
                return None
            if known is None or known.get(name) == read_whole(path, MAX_DISK_BYTES):
                return path
        return None

    def _unused_path(self, name: str) -> Path:
        taken = {path.name.upper() for path in self.path.iterdir()}
        unused, number = name, 0
        while unused in taken:
            number += 1
            unused = f"{name}.{number}"
        return self.path / unused


class Includes(Mapping[str, str]):
    """Files as text, for INCLUDE. Only those `used` go into a save."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self._files = files
        self.used: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        if name not in self.used:
            self.used[name] = decode(self._files[self._spelling(name)])
        return self.used[name]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and self._spelling(name) in self._files

    def __iter__(self) -> Iterator[str]:
        return iter(self._files)

    def __len__(self) -> int:
        return len(self._files)

    def _spelling(self, name: str) -> str:
        return name if name in self._files else name.upper()


def decode(data: bytes) -> str:
    return data.decode("utf-8-sig", errors="replace")
