"""Recognise historic files by hash, loose or in archives, and keep them in the data folder.

Archives are read in memory and nothing is stored under a name that they give.
"""

import io
import os
import tarfile
import zipfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.home import read_whole, write_whole

MAX_FILE_BYTES = 2**20  # the largest historic file has about 120,000
MAX_ARCHIVE_BYTES = 256 * 2**20  # packed, and again for all that is unpacked from it
MAX_MEMBERS = 100_000
MAX_NESTING = 3
ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".gz", ".bz2", ".xz")


class Imported(NamedTuple):
    files: dict[str, bytes]  # those recognised, by SHA-256, as they are stored
    entries: list[catalogue.Entry]  # the programs that use them; each says what it still misses


def import_files(files: Iterable[tuple[str, bytes]]) -> Imported:
    """Keep the historic files among these names and contents, and pass over the rest."""
    entries = catalogue.entries()
    known = {file.sha256 for entry in entries for file in entry.files}
    found = {}
    for name, data in files:
        for member in _Unpacker().contents(name, data, MAX_NESTING):
            for text in as_published(member):
                if (digest := catalogue.sha256(text)) in known:
                    write_whole(catalogue.imported_path(digest), text)
                    found[digest] = text
    used = [entry for entry in entries if any(file.sha256 in found for file in entry.files)]
    return Imported(found, used)


def import_path(path: Path) -> Imported:
    """Import from a file, an archive or a whole folder of the host."""
    if path.is_dir():
        return import_files(_files_under(path))
    return import_files([(path.name, read_whole(path, MAX_ARCHIVE_BYTES))])


def as_published(data: bytes) -> set[bytes]:
    """What a file may have been before a tape or an editor changed its padding and line ends."""
    text = data.removeprefix(BOM_UTF8).replace(b"\0", b"").rstrip(b"\x1a")
    text = text.replace(b"\r", b"" if b"\n" in text else b"\n")
    return {text, text.rstrip(b"\n") + b"\n"}


def _files_under(folder: Path) -> Iterator[tuple[str, bytes]]:
    for parent, _, names in os.walk(folder):
        for name in names:
            path = Path(parent, name)
            if path.is_file() and os.access(path, os.R_OK) and path.stat().st_size <= _limit(name):
                yield name, read_whole(path, _limit(name))


def _limit(name: str) -> int:
    return MAX_ARCHIVE_BYTES if name.lower().endswith(ARCHIVE_SUFFIXES) else MAX_FILE_BYTES


class _Unpacker:
    """Counts what one archive unpacks to, so that a bomb is refused."""

    def __init__(self) -> None:
        self._bytes = 0
        self._members = 0

    def contents(self, name: str, data: bytes, nesting: int) -> Iterator[bytes]:
        if len(data) <= MAX_FILE_BYTES:
            yield data
        if nesting == 0:
            return
        try:
            for member, size, read in _members(data):
                self._count(name, size)
                if size <= _limit(member):
                    yield from self.contents(member, read(), nesting - 1)
        except _ARCHIVE_ERRORS as error:
            raise Error(f"Cannot unpack {name!a}: it is damaged or encrypted.") from error

    def _count(self, name: str, size: int) -> None:
        self._bytes += size
        self._members += 1
        if self._bytes > MAX_ARCHIVE_BYTES or self._members > MAX_MEMBERS:
            raise Error(
                f"{name!a} unpacks to more than {MAX_ARCHIVE_BYTES // 2**20} MB or "
                f"{MAX_MEMBERS:,} files. Unpack it yourself, and import the files."
            )


_ARCHIVE_ERRORS = (
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def _members(data: bytes) -> Iterator[tuple[str, int, Callable[[], bytes]]]:
    """Each member's name, size and a way to read it; nothing if `data` is no archive."""
    stream = io.BytesIO(data)
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(stream) as zipped:
            for info in zipped.infolist():
                yield info.filename, info.file_size, lambda: zipped.open(info).read(info.file_size)  # noqa: B023
    elif tarfile.is_tarfile(stream):
        with tarfile.open(fileobj=stream) as tar:
            for member in tar:
                if member.isfile() and (file := tar.extractfile(member)):
                    yield member.name, member.size, file.read
