"""All the state of a machine that is outside its memory."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from pyadvent.machine.arithmetic import Arithmetic
from pyadvent.machine.disk import Disk
from pyadvent.machine.io.statements import Statements
from pyadvent.machine.io.units import Units
from pyadvent.machine.library.routines import Library
from pyadvent.machine.notices import Notices
from pyadvent.machine.teletype import Teletype
from pyadvent.rules import DEFAULT, Rules

DevicesState = tuple[Any, ...]


class Devices:
    """`disk` holds files by upper-case name, and is asked for one only when it is read."""

    def __init__(
        self,
        memory: list[int],
        formats: Sequence[str],
        *,
        disk: Mapping[str, bytes],
        clock: datetime,
        seed: int | None = None,
        rules: Rules = DEFAULT,
    ) -> None:
        self.rules = rules
        self.memory = memory
        self.clock = clock
        self.notices = Notices()
        self.arithmetic = Arithmetic(self.notices)
        self.teletype = Teletype()
        self.disk = Disk(disk)
        self.units = Units(self.disk, memory)
        self.io = Statements(memory, formats, self.teletype, self.units, self.notices)
        self.library = Library(
            memory, self.arithmetic, self.units, self.io, lambda: self.clock, seed
        )

    @property
    def consulted(self) -> bool:
        """Whether the run so far has depended on the clock or the seed."""
        return self.library.consulted

    def reseed(self, seed: int | None) -> None:
        self.library.reseed(seed)

    def snapshot(self) -> DevicesState:
        """Immutable plain data. Paper and notices are no part of it: take them first."""
        return (
            self.clock.isoformat(),
            self.notices.snapshot(),
            self.teletype.snapshot(),
            self.disk.snapshot(),
            self.units.snapshot(),
            self.io.snapshot(),
            self.library.snapshot(),
        )

    def restore(self, state: DevicesState) -> None:
        clock, notices, teletype, disk, units, io, library = state
        self.clock = datetime.fromisoformat(clock)
        self.notices.restore(notices)
        self.teletype.restore(teletype)
        self.disk.restore(disk)
        self.units.restore(units)
        self.io.restore(io)
        self.library.restore(library)

    def restart(self) -> None:
        """Run the core image again: files are closed, and RAN goes on where it was."""
        self.notices.restore()
        self.io.restart()
