"""What is worked out from a program once, and shared by every job that runs it."""

from __future__ import annotations

import hashlib
import marshal
import sys
import zlib
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from pyadvent.compiler import compile_program, load_image
from pyadvent.errors import Error
from pyadvent.fortran.source import Source
from pyadvent.machine.image import Image
from pyadvent.machine.machine import Machine
from pyadvent.machine.snapshot import Snapshot, from_plain, to_plain
from pyadvent.programs import cache
from pyadvent.programs.manifest import Manifest
from pyadvent.rules import Rules

if TYPE_CHECKING:
    from pyadvent.fortran.tree import CheckedProgram
    from pyadvent.programs.lens import Lens

PIECE = 24_576  # bytes: within zlib's reach of the same place in the row before


class Setup(NamedTuple):
    """The machine at the PAUSE that ends set-up, where an operator would save the core image."""

    snapshot: Snapshot
    count: int  # type: ignore[assignment]
    notices: tuple[str, ...]
    stored: int = -1  # a bit for each word that it may have stored into; a cache has the exact ones


class _Stores:
    def __init__(self) -> None:
        self.words: set[int] = set()

    def statement(self, index: int) -> bool:
        return False

    def wrote(self, address: int, count: int) -> None:
        self.words.update(range(address, address + count))


class Executable:
    """A program's compiled code, its lens and, once a job has passed it, the end of its set-up.

    Only a program of the catalogue, which has a `catalogue_name`, is cached between processes.
    """

    def __init__(
        self,
        sources: Sequence[Source],
        includes: Mapping[str, str],
        disk: Mapping[str, bytes],
        manifest: Manifest,
        rules: Rules,
        catalogue_name: str | None,
    ) -> None:
        self._sources, self._includes, self._disk = sources, includes, disk
        self._manifest = manifest
        self._catalogue_name = catalogue_name
        self._in_cache = False
        self.rules = rules
        self.setup: Setup | None = None

    @cached_property
    def image(self) -> Image[CheckedProgram]:
        """Raises SourceError."""
        if self._catalogue_name:
            for data in cache.read(self._catalogue_name, self._cache_key):
                if image := self._load(data):
                    return image
        return compile_program(self._sources, self._includes, self.rules)

    @cached_property
    def lens(self) -> Lens | None:
        """None also if the user has edited the program so that its lens no longer fits."""
        if not self._manifest.lens:
            return None
        from pyadvent.programs.lens import Lens, LensError

        try:
            return Lens(self._manifest.lens, self.image, self._disk)
        except LensError:
            if self._catalogue_name or self._manifest.engine:
                raise
            return None

    def save_to_cache(self) -> None:
        if self._catalogue_name and not self._in_cache:
            self._in_cache = True
            cache.write(self._catalogue_name, self._cache_key, export([self], level=1))

    def _find_stores_of_setup(self) -> None:
        """So that a search for a word's last writer seldom has to trace the set-up."""
        if self.setup and self.setup.stored < 0:
            stores = _Stores()
            machine = Machine(self.image, disk=self._disk, clock=self.setup.snapshot.devices.clock)
            machine.trace(self.setup.count, stores)
            self.setup = self.setup._replace(stored=sum(1 << address for address in stores.words))

    @cached_property
    def _text_hash(self) -> str:
        """Unlike an edition it covers comments too, since compiled code holds line numbers."""
        digest = hashlib.sha256(self._manifest.setup_pause.encode())
        for name, text in (*self._sources, *self._includes.items()):
            digest.update(f"{name} {len(text)} {text}".encode())
        # Compiled code owes nothing to the disk, but the machine at the set-up PAUSE does.
        for name, data in self._disk.items() if self._manifest.setup_pause else ():
            digest.update(f"{name} {len(data)} ".encode() + data)
        return digest.hexdigest()[:16]

    @property
    def _cache_key(self) -> str:
        return f"{self._text_hash}-{zlib.crc32(repr(self.rules).encode()):08x}"

    @property
    def _label(self) -> bytes:
        return f"{self._text_hash} {sys.implementation.cache_tag}\n".encode()

    def _load(self, data: bytes) -> Image[CheckedProgram] | None:
        """None unless `export` gave the data for this text under these rules."""
        if not data.startswith(self._label):
            return None
        try:
            pieces = marshal.loads(zlib.decompress(data[len(self._label) :]))
            row = b"".join([piece for names, piece in pieces if self.rules.name in names])
            code, setup = marshal.loads(row)
            image = load_image(code, self._sources, self._includes, self.rules)
        except (zlib.error, EOFError, Error):  # damaged, or without this row
            return None
        self.setup = setup and Setup(from_plain(setup[0]), *setup[1:])
        self._in_cache = True
        return Image(image.contents._replace(rules=self.rules), image.compiler)


def export(executables: Sequence[Executable], level: int) -> bytes:
    """One program under several rows of the rules, as a cache that zlib packs at this level.

    Rows that give the same code and state are stored once. Others are nearly the same, but zlib
    looks back only 32 KB. With their pieces interleaved, the cave's second adds a tenth to the
    size, where it would double it.
    """
    for executable in executables:
        executable._find_stores_of_setup()
    rows = {}
    waiting = list(executables)
    while waiting:
        first = waiting[0]
        alike = [other for other in waiting if _are_alike(first, other)]
        waiting = [other for other in waiting if other not in alike]
        setup = first.setup and (to_plain(first.setup.snapshot), *first.setup[1:])
        names = tuple(other.rules.name for other in alike)
        rows[names] = marshal.dumps((first.image.to_bytes(), setup))
    starts = range(0, max(map(len, rows.values())), PIECE)
    pieces = [(names, row[at : at + PIECE]) for at in starts for names, row in rows.items()]
    return executables[0]._label + zlib.compress(marshal.dumps(pieces), level)


def _are_alike(one: Executable, other: Executable) -> bool:
    contents = other.image.contents._replace(rules=one.rules)
    return one is other or (one.setup == other.setup and one.image.contents == contents)
