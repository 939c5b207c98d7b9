"""A program is data: source files, disk files and a manifest."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Any, NamedTuple

from pyadvent.english.answers import Interpreter
from pyadvent.errors import Error
from pyadvent.fortran.source import Source
from pyadvent.programs.folder import Folder, Includes, decode
from pyadvent.programs.home import read_whole
from pyadvent.programs.manifest import Manifest

if TYPE_CHECKING:
    from pyadvent.fortran.tree import CheckedProgram
    from pyadvent.machine.image import Image
    from pyadvent.programs.lens import Lens
    from pyadvent.worlds import World

FORTRAN_SUFFIXES = (".for", ".f", ".f4", ".f40", ".f10", ".f66", ".ftn", ".f77", ".f90")
WORLD_SUFFIXES = (".world", ".txt", ".pen")
MAX_SOURCE_BYTES = 8 * 2**20  # only a bound on reading: the front end has a lower limit
EDITION_DIGITS = 16


class Setup(NamedTuple):
    """The machine at the PAUSE that ends set-up, where an operator would save the core image."""

    snapshot: Any
    count: int  # type: ignore[assignment]
    notices: tuple[str, ...]


class Program:
    """`files` are what the author wrote, and `sources` the FORTRAN that runs.

    They are the same but for a world. Only a program of the catalogue has an `edition`; any other
    travels inside its saves.
    """

    def __init__(
        self,
        name: str,
        files: Iterable[tuple[str, str]],
        disk: Mapping[str, bytes] | None = None,
        includes: Mapping[str, str] | None = None,
        manifest: Manifest | None = None,
        edition: str | None = None,
    ) -> None:
        self.name = name
        self.edition = edition
        self.files = tuple(Source(*file) for file in files)
        if not self.files:
            raise Error("A program needs at least one source file.")
        self.sources: Sequence[Source] = self.files
        self.disk: Mapping[str, bytes] = {} if disk is None else disk
        self.includes: Mapping[str, str] = {} if includes is None else includes
        self.manifest = manifest or Manifest()
        self.interpreter: Interpreter | None = None
        self.setup: Setup | None = None
        self.cached = False  # whether its image and set-up are in a cache
        self.world: World | None = None
        if self.files[0].name.lower().endswith(WORLD_SUFFIXES):
            self._build_world()

    @classmethod
    def from_paths(cls, paths: Sequence[str | Path], disk: str | Path | None = None) -> Program:
        """Source files of the host. The disk is the folder `disk`, or that of the first source."""
        sources = [Path(path) for path in paths]
        files = [(path.name, decode(read_whole(path, MAX_SOURCE_BYTES))) for path in sources]
        if not sources:
            raise Error("A program needs at least one source file.")
        beside = Folder(sources[0].parent)
        folder = beside if disk is None else Folder(Path(disk))
        return cls(sources[0].stem, files, folder, Includes(beside))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> Program:
        """Dropped files: sources are known by suffix, and the rest are on the disk.

        If no name says which they are, the first file is the source.
        """
        for suffixes in (FORTRAN_SUFFIXES, *WORLD_SUFFIXES):
            if names := [name for name in files if name.lower().endswith(suffixes)]:
                break
        else:
            names = list(files)[:1]
        if not names:
            raise Error("A program needs at least one source file.")
        if suffixes != FORTRAN_SUFFIXES:
            names = names[:1]
        disk = {name.upper(): data for name, data in files.items() if name not in names}
        sources = [(name, decode(files[name])) for name in names]
        return cls(PurePath(names[0]).stem, sources, disk, Includes(disk))

    def edited(
        self,
        files: Iterable[tuple[str, str]] | None = None,
        includes: Mapping[str, str] | None = None,
    ) -> Program:
        """A copy that is the user's own, with other sources or included files if they are given."""
        files = self.files if files is None else files
        includes = self.includes if includes is None else includes
        manifest = Manifest() if self.is_world else self.manifest
        return Program(self.name, files, self.disk, includes, manifest)

    @property
    def is_world(self) -> bool:
        return self.world is not None

    @property
    def for_players(self) -> bool:
        """Whether the run-time system's notices are of no use: they are for a program's author."""
        return self.is_world or (self.edition is not None and self.manifest.kind == "game")

    @property
    def title(self) -> str:
        return self.manifest.title or self.name

    @property
    def credits(self) -> str:
        return self.manifest.credits

    @property
    def included(self) -> dict[str, str]:
        """The files that compiling it has read besides `files`."""
        return dict(self.includes.used if isinstance(self.includes, Includes) else self.includes)

    @cached_property
    def image(self) -> Image[CheckedProgram]:
        """The compiled program. Raises SourceError."""
        from pyadvent.compiler import compile_program
        from pyadvent.programs import cache

        if self.edition and cache.recall(self):
            return self.image
        return compile_program(self.sources, self.includes)

    @cached_property
    def lens(self) -> Lens | None:
        """None also if the user has edited the program so that its lens no longer fits."""
        if not self.manifest.lens:
            return None
        from pyadvent.programs.lens import Lens, LensError

        try:
            return Lens(self.manifest.lens, self.image, self.disk)
        except LensError:
            if self.edition or self.is_world:
                raise
            return None

    def _build_world(self) -> None:
        from pyadvent import worlds

        manifest = self.manifest
        engine = manifest.engine or worlds.ENGINE
        built = worlds.build(self.files, self.includes, engine)
        if built is None:  # a .txt file that holds FORTRAN
            return
        self.world, self.sources, lens, self.interpreter = built
        self.disk = {}
        self.manifest = manifest._replace(
            title=manifest.title or self.world.title,
            credits=manifest.credits or self.world.credits,
            kind="game",
            engine=engine,
            lens=lens,
        )

    def __repr__(self) -> str:
        return f"<Program {self.name}>"


def edition_of(files: Iterable[tuple[str, str, str]], manifest: Manifest) -> str:
    """The hash of all that decides what a program does: each file's role, name and SHA-256."""
    lines = [" ".join(file) for file in files] + [f"pause {manifest.setup_pause}"]
    if manifest.line_seconds:
        lines.append(f"seconds {manifest.line_seconds}")
    if manifest.engine:
        lines.append(f"engine {manifest.engine}")
    return hashlib.sha256("\n".join(lines).encode()).hexdigest()[:EDITION_DIGITS]
