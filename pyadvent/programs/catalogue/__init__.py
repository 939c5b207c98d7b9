"""The programs that we ship or know by hash: one folder each, with a manifest.toml.

Saves name the edition that they were played on, so a released one stays when its program changes.
`programs.keep` stores its files in kept/ by their hashes, and lists them in NAME/EDITION.json.
"""

from __future__ import annotations

import hashlib
import importlib.util
import json
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran.source import Source
from pyadvent.programs import editions
from pyadvent.programs.folder import decode
from pyadvent.programs.home import data_folder
from pyadvent.programs.manifest import read_manifest
from pyadvent.programs.program import Program
from pyadvent.rules import Rules, of_dialect

if TYPE_CHECKING:
    from pyadvent.programs.setup import SetupProgram

FOLDER = Path(__file__).parent
DEFAULT = "cave"
MANIFEST = "manifest.toml"
ROLES = ("source", "include", "disk")
SETUP_ROLES = ("source", "disk")  # a set-up program shares its game's includes


class File(NamedTuple):
    """A historic file has a hash and an address. Others are beside the manifest or in a package."""

    role: str
    name: str
    file: str = ""
    package: str = ""
    sha256: str = ""
    url: str = ""

    @property
    def published_name(self) -> str:
        return self.url.rpartition("/")[2]


class Previous(NamedTuple):
    """The program that this one was made from, and some lines to play on both."""

    name: str
    label: str  # ends "What changed since"
    commands: Sequence[str] = ()


class UnknownProgram(Error):
    """The catalogue has no such name, or no such edition."""


class MissingProgram(Error):
    """A historic program has yet to be imported. `files` are those to download."""

    def __init__(self, name: str, title: str, files: tuple[File, ...], notice: str = "") -> None:
        super().__init__(
            f"{title} is not part of pyadvent, and has not been imported. Download it with "
            f"`pyadvent import {name}`, or add your own copy with `pyadvent import PATH`."
            + (notice and f"\n{notice}")
        )
        self.name = name
        self.title = title
        self.files = files


class Entry:
    """A program's present edition, or an old one: `kept` by its files' hashes, or in a `folder`."""

    def __init__(
        self, name: str, kept: Mapping[str, str] | None = None, folder: Path | None = None
    ) -> None:
        self.name = name
        self.folder = folder or FOLDER / name
        self._kept = kept
        table = tomllib.loads(self._read(File("", MANIFEST)).decode())
        self.files = tuple(File(role, **file) for role in ROLES for file in table.pop(role, ()))
        self._setup: dict[str, Any] = table.pop("setup", {})
        self.files += tuple(self._setup_files())
        self.previous = Previous(**table.pop("previous")) if "previous" in table else None
        self.manifest = read_manifest({"kind": "game", **table})
        self._program: Program | None = None

    def _setup_files(self) -> Iterator[File]:
        """One that has only a name is the game's file of that name, if it has one."""
        games = {file.name: file for file in self.files}
        for role in SETUP_ROLES:
            for keys in self._setup.get(role, ()):
                shared = games.get(keys["name"]) if len(keys) == 1 else None
                yield (shared or File("", **keys))._replace(role=f"setup.{role}")

    @property
    def historic(self) -> bool:
        return any(file.sha256 for file in self.files)

    @property
    def rules(self) -> Rules:
        """Those of a new game."""
        return of_dialect(self.manifest.dialect or "f66")

    @property
    def missing(self) -> tuple[File, ...]:
        """The historic files that have not been imported, or have been damaged since."""
        distinct = {file.sha256: file for file in self.files if file.sha256}
        return tuple(file for digest, file in distinct.items() if not is_imported(digest))

    @cached_property
    def edition(self) -> str:
        """That of a historic program is known before its files have been imported."""
        return self._edition_of({}) if self.historic else self.load().edition or ""

    def contents(self) -> dict[str, bytes]:
        """Its manifest, and the files that we ship, by name."""
        shipped = [File("", MANIFEST), *(file for file in self.files if not file.sha256)]
        return {file.name: self._read(file) for file in shipped}

    def load(self) -> Program:
        """The same Program each time, so that it is compiled once. Raises MissingProgram."""
        if self._program is None:
            if missing := self.missing:
                raise MissingProgram(self.name, self.manifest.title, missing, self.manifest.notice)
            sources = self._texts("source")
            program = Program(
                self.name,
                sources.items(),
                self._contents("disk"),
                self._texts("include"),
                self.manifest,
                setup=self._setup_program() if self._setup else None,
            )
            fortran = {name: text for name, (_, text) in zip(sources, program.sources, strict=True)}
            program.edition = self._edition_of(fortran)
            self._program = program.under(self.rules)
        return self._program

    def _setup_program(self) -> SetupProgram:
        from pyadvent.programs.setup import SetupProgram

        return SetupProgram(
            self.name,
            [Source(*source) for source in self._texts("setup.source").items()],
            self._texts("include"),
            self._contents("setup.disk"),
            self.manifest.clock,
            self._setup["makes"],
            self._setup["statements"],
        )

    def _contents(self, role: str) -> dict[str, bytes]:
        return {file.name: self._read(file) for file in self.files if file.role == role}

    def _texts(self, role: str) -> dict[str, str]:
        return {name: decode(data) for name, data in self._contents(role).items()}

    def _edition_of(self, fortran: Mapping[str, str]) -> str:
        """`fortran` is what the sources are translated to, by which a world is known."""

        def hash_of(file: File) -> str:
            if file.sha256 or file.role.endswith("disk"):
                return file.sha256 or sha256(self._read(file))
            return editions.code_hash(fortran.get(file.name) or decode(self._read(file)))

        files = [(file.role, file.name, hash_of(file)) for file in self.files]
        if self._setup:
            files += [("setup.makes", name, self.manifest.clock) for name in self._setup["makes"]]
        return editions.edition_of(files, self.manifest)

    def _path(self, file: File) -> Path:
        if file.sha256:
            return imported_path(file.sha256)
        if self._kept:
            return kept_path(self._kept[file.name])
        beside = self.folder / (file.file or file.name)
        if not file.package or beside.is_file():
            return beside
        package = importlib.util.find_spec(file.package)
        if package is None or package.origin is None:
            raise Error(f"{self.name} needs the Python package {file.package}. Install it.")
        return Path(package.origin).with_name(beside.name)

    def _read(self, file: File) -> bytes:
        path = self._path(file)
        try:
            # Git may check files out with CRLF, which must not make another edition.
            return path.read_bytes().replace(b"\r\n", b"\n")
        except OSError as error:
            raise Error(f"Cannot read {path}: {error.strerror}.") from error


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def imported_path(digest: str) -> Path:
    return data_folder() / "imported" / digest


def kept_path(digest: str) -> Path:
    return FOLDER / "kept" / digest


def kept_list(name: str, edition: str) -> Path:
    return FOLDER / name / f"{edition}.json"


def is_imported(digest: str) -> bool:
    try:
        return sha256(imported_path(digest).read_bytes()) == digest
    except OSError:
        return False


def names() -> list[str]:
    return sorted(path.parent.name for path in FOLDER.glob(f"*/{MANIFEST}"))


def entries() -> list[Entry]:
    """The whole catalogue, in the order in which to show it."""
    return sorted(map(entry, names()), key=lambda entry: (entry.manifest.order, entry.name))


@cache
def entry(name: str) -> Entry:
    if name not in names():
        raise UnknownProgram(f"The catalogue has no {name!a}. It has {', '.join(names())}.")
    return Entry(name)


@cache
def edition(name: str, wanted: str) -> Entry:
    current = entry(name)
    if current.edition == wanted:
        return current
    if wanted in editions_of(name):
        return Entry(name, json.loads(kept_list(name, wanted).read_bytes()))
    raise UnknownProgram(f"This version of pyadvent does not have that edition of {name}.")


def editions_of(name: str) -> list[str]:
    """The present edition of a program, and then those that are kept."""
    return [entry(name).edition, *(path.stem for path in entry(name).folder.glob("*.json"))]


def load(name: str = DEFAULT) -> Program:
    return entry(name).load()


def present_line(program: Program, file: str, line: int) -> int:
    """Where a line that a link of the first release names is now, after changes to comments."""
    text = {**dict(program.sources), **program.included}.get(file)
    return line if text is None else editions.present_line(program.edition, file, text, line)
