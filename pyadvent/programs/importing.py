"""Recognise historic files by hash, loose or in archives, and keep them in the data folder.

Archives are read in memory and nothing is stored under a name that they give.
"""

import io
import os
import tarfile
import zipfile
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.home import read_whole, write_whole
from pyadvent.programs.sources import ARCHIVE_SUFFIXES

MAX_FILE_BYTES = 2**20  # the largest historic file has about 120,000
MAX_ARCHIVE_BYTES = 256 * 2**20  # packed, and again for all that is unpacked from it
MAX_MEMBERS = 100_000
MAX_NESTING = 3


class Imported(NamedTuple):
    files: dict[str, bytes]  # those recognised, by SHA-256, as they are stored
    entries: list[catalogue.Entry]  # the programs that use them; each says what it still misses
    unknown: list[str]  # the names of those given in which nothing was recognised


def import_files(files: Iterable[tuple[str, bytes]]) -> Imported:
    """Keep the historic files among these names and contents, and pass over the rest.

    An archive that cannot be unpacked is an error only if nothing at all is found.
    """
    entries = catalogue.entries()
    known = {file.sha256 for entry in entries for file in entry.files}
    found: dict[str, bytes] = {}
    problem, unknown = None, []
    for name, data in files:
        own: dict[str, bytes] = {}
        try:
            for member in _Unpacker().contents(name, data, MAX_NESTING):
                texts = {catalogue.sha256(text): text for text in as_published(member)}
                own |= {digest: texts[digest] for digest in texts.keys() & known}
        except Error as error:
            problem = error
        found |= own
        unknown += [] if own else [name]
    if problem and not found:
        raise problem
    for digest, text in found.items():
        write_whole(catalogue.imported_path(digest), text)
    used = [entry for entry in entries if any(file.sha256 in found for file in entry.files)]
    return Imported(found, used, unknown)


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
            for member, size, file in _members(data):
                self._count(name, size)
                if size <= _limit(member):
                    yield from self.contents(member, file.read(size), nesting - 1)
        except Error:
            raise
        except Exception as error:  # each format and compression has errors of its own
            raise Error(f"Cannot unpack {name!a}: it is damaged or encrypted.") from error

    def _count(self, name: str, size: int) -> None:
        self._bytes += size
        self._members += 1
        if self._bytes > MAX_ARCHIVE_BYTES or self._members > MAX_MEMBERS:
            raise Error(
                f"{name!a} unpacks to more than {MAX_ARCHIVE_BYTES // 2**20} MB or "
                f"{MAX_MEMBERS:,} files. Unpack it yourself, and import the files."
            )


def _members(data: bytes) -> Iterator[tuple[str, int, IO[bytes]]]:
    """Each member's name, size and contents; nothing if `data` is no archive."""
    stream = io.BytesIO(data)
    if data.startswith(b"PK\3\4"):
        with zipfile.ZipFile(stream) as zipped:
            for info in zipped.infolist():
                with zipped.open(info) as member:
                    yield info.filename, info.file_size, member
        return
    try:
        tar = tarfile.open(fileobj=stream, tarinfo=_TarHeader)  # noqa: SIM115
    except tarfile.TarError:
        return
    with tar:
        for entry in tar:
            file = tar.extractfile(entry) if entry.isfile() else None
            yield entry.name, entry.size, file or io.BytesIO()


class _TarHeader(tarfile.TarInfo):
    """tarfile reads a long name or an extended header whole, before any member can be counted."""

    def _proc_member(self, tar: tarfile.TarFile) -> tarfile.TarInfo:  # its hook for subclasses
        if self.type in b"LKxgX" and self.size > MAX_FILE_BYTES:
            raise ValueError("a header is too large")
        return super()._proc_member(tar)  # type: ignore[misc, no-any-return]
