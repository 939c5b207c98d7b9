"""All the state of a machine that is outside its memory."""

from collections.abc import Mapping, Sequence
from datetime import datetime

from pyadvent.machine.arithmetic import Arithmetic
from pyadvent.machine.disk import Disk
from pyadvent.machine.io.statements import Statements
from pyadvent.machine.io.units import Units
from pyadvent.machine.library.routines import Library
from pyadvent.machine.notices import Notices
from pyadvent.machine.state import DevicesState
from pyadvent.machine.teletype import Teletype
from pyadvent.rules import DEFAULT, Rules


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
        self.arithmetic = Arithmetic(self.notices, rules)
        self.disk = Disk(disk)
        self.teletype = Teletype(rules, on_line=self.disk.begin_turn)
        self.units = Units(self.disk, memory, rules)
        statements = Statements
        if rules.accepts_fortran_77:
            from pyadvent.machine.io.f77.statements import Statements77 as statements
        self.io = statements(memory, formats, self.teletype, self.units, self.notices, rules)
        self.library = Library(
            memory, self.arithmetic, self.units, self.io, lambda: self.clock, seed, rules
        )

    @property
    def consulted(self) -> bool:
        """Whether the run so far has depended on the clock or the seed."""
        return self.library.consulted

    def use_memory(self, memory: list[int]) -> None:
        """For an engine that keeps the words somewhere else."""
        self.memory = memory
        for device in (self.units, self.io, self.library):
            device.use_memory(memory)

    def reseed(self, seed: int | None) -> None:
        self.library.reseed(seed)

    def snapshot(self) -> DevicesState:
        """It leaves out the paper and the notices that are still to be shown: take them first."""
        return DevicesState(
            self.clock,
            self.notices.snapshot(),
            self.teletype.snapshot(),
            self.disk.snapshot(),
            self.units.snapshot(),
            self.io.snapshot(),
            self.library.snapshot(),
        )

    def restore(self, state: DevicesState) -> None:
        self.clock = state.clock
        self.notices.restore(state.notices)
        self.teletype.restore(state.teletype)
        self.disk.restore(state.disk)
        self.units.restore(state.units)
        self.io.restore(state.io)
        self.library.restore(state.library)

    def restart(self) -> None:
        """Run the core image again: files are closed, and RAN goes on where it was."""
        self.notices.restore()
        self.disk.begin_turn()
        self.io.restart()
