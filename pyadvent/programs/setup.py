"""A set-up program makes files that its game then reads. It runs once, and they are cached.

It sees only its own disk and a fixed clock, so its files are the same on every machine, and no
save need hold them. It runs under the game's rules, at midnight on the manifest's date, and shares
the game's INCLUDE files. It fails if it asks for input, or leaves one of its files unwritten. An
edited copy of the game has the finished files as its own, and no set-up program.
"""

from __future__ import annotations

import hashlib
import marshal
import zlib
from collections.abc import Generator, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from pyadvent.compiler import compile_program
from pyadvent.errors import Error
from pyadvent.fortran.source import Source
from pyadvent.machine.machine import Machine, Status
from pyadvent.programs import cache
from pyadvent.rules import Rules

SLICE = 10_000  # statements
MAX_STATEMENTS = 200_000_000
LINES_QUOTED = 5  # of what a set-up that failed has printed


class SetupProgram(NamedTuple):
    game: str  # its name in the catalogue
    sources: Sequence[Source]
    includes: Mapping[str, str]
    disk: Mapping[str, bytes]
    clock: str
    makes: Sequence[str]
    statements: int  # about how many it runs, by which its progress is told

    def disk_under(self, rules: Rules, given: Mapping[str, bytes]) -> SetupDisk:
        return SetupDisk(self, rules, given)


class SetupDisk(Mapping[str, bytes]):
    """A game's disk: the files that it is given, and those that its set-up program makes.

    Reading one of those runs set-up to its end. A shell that shows progress runs `making` first.
    """

    def __init__(self, setup: SetupProgram, rules: Rules, given: Mapping[str, bytes]) -> None:
        self._setup, self._rules, self._given = setup, rules, given
        self._names = list(dict.fromkeys([*given, *setup.makes]))
        self._made: dict[str, bytes] | None = None

    def __getitem__(self, name: str) -> bytes:
        if name not in self._setup.makes:
            return self._given[name]
        for _ in self.making():
            pass
        assert self._made is not None
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def making(self) -> Generator[float, None, None]:
        """Yields the fraction that is done, or nothing if the files are at hand.

        If it is closed early, nothing is kept.
        """
        if self._made is None:
            self._made = self._cached()
        if self._made is None:
            self._made = made = yield from self._running()
            packed = zlib.compress(marshal.dumps(made), 1)
            cache.write(self._setup.game, self._key, self._key.encode() + packed)

    def _running(self) -> Generator[float, None, dict[str, bytes]]:
        setup = self._setup
        yield 0
        image = compile_program(setup.sources, setup.includes, self._rules)
        machine = Machine(image, disk=setup.disk, clock=datetime.fromisoformat(setup.clock))
        while (status := machine.run(SLICE)) is Status.RUNNING and machine.work < MAX_STATEMENTS:
            yield min(machine.count / setup.statements, 1)
        written = machine.devices.disk.written
        if status is Status.RUNNING:
            problem = f"ran {MAX_STATEMENTS:,} statements without ending"
        elif status is not Status.FINISHED:
            problem = "asked for input"
        elif lacking := [name for name in setup.makes if name not in written]:
            problem = f"did not write {', '.join(lacking)}"
        else:
            return {name: written[name] for name in setup.makes}
        printed = machine.devices.teletype.take().splitlines()[-LINES_QUOTED:]
        raise Error("\n".join([f"The set-up program of {setup.game} {problem}.", *printed]))

    def _cached(self) -> dict[str, bytes] | None:
        label = self._key.encode()
        for data in cache.read(self._setup.game, self._key):
            if data.startswith(label):
                try:
                    made: dict[str, bytes] = marshal.loads(zlib.decompress(data[len(label) :]))
                except zlib.error:  # its checksum has found the damage
                    continue
                return made
        return None

    @cached_property
    def _key(self) -> str:
        """Of all that decides the files. The cache adds the build of the interpreter."""
        _, sources, includes, disk, clock, makes, _ = self._setup
        inputs = list(map(tuple, sources)), dict(includes), dict(disk), clock, list(makes)
        # Version 2 of marshal gives equal values the same bytes.
        digest = hashlib.sha256(marshal.dumps((inputs, tuple(self._rules)), 2))
        return f"setup-{digest.hexdigest()[:16]}"
