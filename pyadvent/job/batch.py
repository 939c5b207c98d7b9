"""Run a program straight through, as a filter: no budget, and no history to grow."""

from collections.abc import Callable, Iterator, Mapping
from datetime import datetime, timedelta

from pyadvent.errors import Error
from pyadvent.job.timeline import SLICE
from pyadvent.machine.machine import Machine, Status
from pyadvent.programs.folder import Folder
from pyadvent.programs.program import Program


def run_batch(
    program: Program,
    clock: datetime,
    seed: int | None,
    typed: Iterator[str | None],
    write: Callable[[str], None],
    notify: Callable[[str], None],
) -> None:
    """`typed` gives None at the end of input. Files written are kept even after a fault."""
    machine = Machine(program.image, disk=program.disk, clock=clock, seed=seed)
    teletype, notices = machine.devices.teletype, machine.devices.notices
    status = Status.RUNNING
    try:
        while status is not Status.FINISHED:
            try:
                status = machine.run(SLICE)
            finally:
                write(teletype.take())
                for notice in notices.take():
                    notify(notice)
            if status in (Status.LINE, Status.PAUSE):
                if (line := next(typed)) is None:
                    teletype.end_input()
                else:
                    machine.devices.clock += timedelta(seconds=program.manifest.line_seconds)
                    teletype.type_line(line)
    except Error:
        teletype.end_line()  # so that the message does not go on from a prompt
        write(teletype.take())
        raise
    finally:
        for notice in copy_out(program.disk, machine, last=True):
            notify(notice)


def copy_out(files: Mapping[str, bytes], machine: Machine, *, last: bool = False) -> list[str]:
    """Write the virtual disk's new files among `files`, if those are a folder of the host."""
    if not isinstance(files, Folder):
        return []
    disk, units = machine.devices.disk, machine.devices.units
    return files.keep(disk.written, disk.named, units.unfinished(), last=last)
