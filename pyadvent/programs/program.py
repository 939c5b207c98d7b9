"""A program is data: source files, disk files, a manifest and a row of the rules.

`translation` turns a world into FORTRAN, and `executable` holds all that is compiled or cached.
"""

from __future__ import annotations

import copy
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from pyadvent.errors import Error
from pyadvent.fortran.source import Source
from pyadvent.programs.executable import Executable
from pyadvent.programs.folder import Folder, Includes, decode
from pyadvent.programs.home import read_whole
from pyadvent.programs.manifest import Manifest
from pyadvent.programs.translation import translate
from pyadvent.rules import DEFAULT, Rules, of_dialect

if TYPE_CHECKING:
    from pyadvent.fortran.choice import Choice
    from pyadvent.fortran.tree import CheckedProgram
    from pyadvent.machine.image import Image
    from pyadvent.programs.lens import Lens
    from pyadvent.programs.setup import SetupDisk, SetupProgram

MAX_SOURCE_BYTES = 8 * 2**20  # only a bound on reading: the front end has a lower limit


class Program:
    """`files` are what the author wrote, and `sources` the FORTRAN that runs.

    They are the same but for a world. Only a program of the catalogue has an `edition`; any other
    travels inside its saves. With a `setup`, the `disk` also has the files that it makes.
    """

    def __init__(
        self,
        name: str,
        files: Iterable[tuple[str, str]],
        disk: Mapping[str, bytes] | None = None,
        includes: Mapping[str, str] | None = None,
        manifest: Manifest | None = None,
        edition: str | None = None,
        setup: SetupProgram | None = None,
    ) -> None:
        self.name = name
        self.edition = edition
        self.files = tuple(Source(*file) for file in files)
        if not self.files:
            raise Error("A program needs at least one source file.")
        self.includes = RecordedIncludes({} if includes is None else includes)
        translation = translate(self.files, self.includes, manifest or Manifest())
        self.sources, self.manifest, self.world, self.interpreter = translation
        self._given: Mapping[str, bytes] = {} if disk is None or self.world else disk
        self._setup = setup
        self._by_rules: dict[Rules, Program] = {}

    @classmethod
    def from_paths(
        cls,
        paths: Sequence[str | Path],
        disk: str | Path | None = None,
        files: Mapping[str, str | Path] | None = None,
    ) -> Program:
        """Source files of the host. The disk is the folder `disk`, or that of the first source.

        `files` puts files from anywhere on it, each under a name or a unit's number.
        """
        from pyadvent.programs.sources import not_included

        sources = [Path(path) for path in paths]
        if not sources:
            raise Error("A program needs at least one source file.")
        for folder_given in filter(Path.is_dir, sources):
            raise Error(f"{folder_given} is a folder. Name the source files that are in it.")
        texts = [(path.name, decode(read_whole(path, MAX_SOURCE_BYTES))) for path in sources]
        texts = not_included(texts)
        beside = Folder(sources[0].parent, files)
        folder = beside if disk is None else Folder(Path(disk), files)
        return cls(PurePath(texts[0][0]).stem, texts, folder, Includes(beside))

    @classmethod
    def from_files(cls, files: Mapping[str, bytes]) -> Program:
        """Dropped files. If none seems to be a source, the first is. The rest are on the disk."""
        from pyadvent.programs.sources import find_sources

        names = find_sources(files) or list(files)[:1]
        if not names:
            raise Error("A program needs at least one source file.")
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

    @cached_property
    def rules(self) -> Rules:
        """The newest row of the dialect that its manifest names, or else that its text needs.

        A program that came from `under` has the row that was asked for.
        """
        if self.manifest.dialect or self.is_world:
            rules = of_dialect(self.manifest.dialect or DEFAULT.dialect)
        else:
            rules = self.choice.rules
        self._by_rules.setdefault(rules, self)
        return rules

    @cached_property
    def choice(self) -> Choice:
        """The dialect that its text needs, and the `reason`. It reads the whole program."""
        from pyadvent.fortran.choice import choose

        return choose(self.sources, self.includes)

    @property
    def newest_rules(self) -> Rules:
        """Those of a new game, also if this one was opened under an older row."""
        return of_dialect(self.rules.dialect)

    def in_dialect(self, dialect: str | None) -> Program:
        """The program as its user has chosen to compile it. None leaves it as it is.

        Your own program keeps the choice in its manifest, and so in its saves and edited copies.
        """
        if dialect is None:
            return self
        rules = of_dialect(dialect)
        if self.is_world and rules.accepts_fortran_77 < self.rules.accepts_fortran_77:
            raise Error(f"A world is compiled to FORTRAN 77, so it cannot run as {rules.dialect}.")
        if self.edition or self.is_world:
            return self.under(rules)
        manifest = self.manifest._replace(dialect=rules.dialect)
        return Program(self.name, self.files, self.disk, self.includes, manifest)

    def under(self, rules: Rules) -> Program:
        """The same program under another row of the rules. Each is made, and compiled, once."""
        if rules not in self._by_rules:
            other = copy.copy(self)
            other.rules = rules
            for made_under_rules in ("executable", "disk", "_setup_disk"):
                vars(other).pop(made_under_rules, None)
            self._by_rules.setdefault(rules, other)  # another thread may have been quicker
        return self._by_rules[rules]

    @cached_property
    def disk(self) -> Mapping[str, bytes]:
        return self._given if self._setup_disk is None else self._setup_disk

    @cached_property
    def _setup_disk(self) -> SetupDisk | None:
        return self._setup.disk_under(self.rules, self._given) if self._setup else None

    def setting_up(self) -> Generator[float, None, None]:
        """Run its set-up program in slices, if that is still to do. Yields the fraction done.

        Otherwise it runs in one piece, when one of its files is first read.
        """
        if self._setup_disk is not None:
            yield from self._setup_disk.making()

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
        """They end with its owner's notice, if it has one."""
        return f"{self.manifest.credits} {self.manifest.notice}".strip()

    @property
    def included(self) -> dict[str, str]:
        """The files that compiling it has read besides `files`."""
        return dict(self.includes.offered if self.edition else self.includes.used)

    @cached_property
    def executable(self) -> Executable:
        name = self.name if self.edition else None
        return Executable(self.sources, self.includes, self.disk, self.manifest, self.rules, name)

    @property
    def image(self) -> Image[CheckedProgram]:
        """The compiled program. Raises SourceError."""
        return self.executable.image

    @property
    def lens(self) -> Lens | None:
        return self.executable.lens

    def __copy__(self) -> Program:
        """Else `copy` would go by way of `pickling`, which gives back this very Program."""
        other = Program.__new__(Program)
        vars(other).update(vars(self))
        return other

    def __repr__(self) -> str:
        return f"<Program {self.name}>"


class RecordedIncludes(Mapping[str, str]):
    """The files that a program may include. Only those that it has `used` go into a save."""

    def __init__(self, offered: Mapping[str, str]) -> None:
        self.offered: Mapping[str, str] = (
            offered.offered if isinstance(offered, RecordedIncludes) else offered
        )
        self.used: dict[str, str] = {}

    def __getitem__(self, name: str) -> str:
        return self.used.setdefault(name, self.offered[name])

    def __contains__(self, name: object) -> bool:
        return name in self.offered

    def __iter__(self) -> Iterator[str]:
        return iter(self.offered)

    def __len__(self) -> int:
        return len(self.offered)
