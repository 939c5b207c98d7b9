"""The host's side of the virtual disk: one folder, seen by plain names in any letter case."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.machine.disk import MAX_DISK_BYTES, file_name
from pyadvent.machine.io.units import MAX_UNIT
from pyadvent.programs.home import read_whole


class Folder(Mapping[str, bytes]):
    """The files of one folder by upper-case name, each read once, so that a replay finds the same.

    A name to read is looked up in the folder's listing. One to write has only letters, digits and
    a point, as the machine's disk allows no others. The files that the user has `assigned` to
    names may be anywhere, and hide the folder's own.
    """

    def __init__(self, path: Path, files: Mapping[str, str | Path] | None = None) -> None:
        if not path.is_dir():
            raise Error(f"{path} is not a folder.")
        self.path = path.resolve()
        self.assigned: dict[str, Path] = {}
        self.units: list[int] = []  # those that have been assigned a file
        self._read: dict[str, bytes] = {}
        for name, file in (files or {}).items():
            self._assign(str(name).strip(), Path(file))

    def _assign(self, name: str, file: Path) -> None:
        if name.isascii() and name.isdecimal():
            if len(name) > 9 or int(name) > MAX_UNIT:
                raise Error(f"There is no unit {name[:20]}: they run from 0 to {MAX_UNIT}.")
            self.units.append(int(name))
            name = f"FOR{int(name):02}.DAT"
        try:
            name = file_name(name, long=True)[0]
        except Error as error:
            raise Error(f"{error}.") from None
        if file.is_dir() or not file.parent.is_dir():
            raise Error(f"{file} is a folder." if file.is_dir() else f"There is no {file.parent}.")
        # A pipe, such as /dev/fd/63, has no name but its link.
        file = file if is_stream(file) else file.resolve()
        if self.assigned.setdefault(name, file) != file:
            raise Error(f"{name} cannot be both {self.assigned[name]} and {file}.")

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
        """A link that leads out of the folder does not count."""
        if file := self.assigned.get(name):
            return [file] if file.exists() else []
        paths = self._listing.get(name, ())
        return [path for path in paths if path.is_file() and path.resolve().parent == self.path]

    def find(self, name: str) -> Path | None:
        paths = self._files_named(name)
        if len(paths) > 1 and paths[0].name != name:
            names = " and ".join(path.name for path in paths)
            raise Error(f"{names} are both {name} to the program. Rename one of them.")
        return (self.assigned.get(name) or paths[0].resolve()) if paths else None

    def __getitem__(self, name: str) -> bytes:
        if name not in self._read:
            path = self.find(name)
            if path is None:
                raise KeyError(name)
            self._read[name] = read_whole(path, MAX_DISK_BYTES)
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return isinstance(name, str) and bool(self._files_named(name))

    def __iter__(self) -> Iterator[str]:
        return (name for name in {**self._listing, **self.assigned} if name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def path_for(self, name: str) -> Path:
        return self.assigned.get(name, self.path / name)

    def unused_path(self, name: str) -> Path:
        """For a new file: its own path, or else that with .1, .2 and so on."""
        unused = first = self.path_for(name)
        taken = {path.name.upper() for path in first.parent.iterdir()}
        number = 0
        while unused.exists() if name in self.assigned else unused.name in taken:
            number += 1
            unused = first.with_name(f"{first.name}.{number}")
        return unused


def is_stream(path: Path) -> bool:
    """A pipe or a device, which is written to and never replaced."""
    return path.exists() and not (path.is_file() or path.is_dir())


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
