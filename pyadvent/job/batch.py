"""Run a program straight through, as a filter: no budget, and no history to grow."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta

from pyadvent.errors import Error
from pyadvent.job.copying import FileCopier
from pyadvent.machine.machine import Engine, Machine, Status
from pyadvent.machine.snapshot import Snapshot
from pyadvent.programs.folder import Folder
from pyadvent.programs.program import Program


class _EndOfInput:
    """Finds a program that would read again for ever, as it meets each end in the same state."""

    def __init__(self) -> None:
        self._times = 0
        self._state: Snapshot | None = None

    def check(self, machine: Machine) -> None:
        self._times += 1
        if self._times.bit_count() == 1:  # ever more rarely, as it copies all of memory
            state = machine.snapshot()._replace(statements=0, charged=0)
            if state == self._state:
                raise Error("The input has ended, but the program only asks for more.")
            self._state = state


def run_batch(
    program: Program,
    clock: datetime,
    seed: int | None,
    typed: Iterator[str | None],
    write: Callable[[str], None],
    notify: Callable[[str], None],
    engine: Engine | None = None,
) -> None:
    """`typed` gives None for a control-Z, and ends if no more can come.

    Files written are kept even after a fault.
    """
    machine = Machine(program.image, disk=program.disk, clock=clock, seed=seed, engine=engine)
    teletype, notices = machine.devices.teletype, machine.devices.notices
    copier = None
    if isinstance(program.disk, Folder):
        copier = FileCopier(program.disk, machine.devices)
        for unit in program.disk.units:
            machine.devices.units.assign(unit)
    status, interrupted, ended = Status.RUNNING, False, _EndOfInput()
    try:
        while status is not Status.FINISHED:
            try:
                status = machine.run(machine.slice)
            finally:
                write(teletype.take())
                for notice in notices.take():
                    notify(notice)
            if status in (Status.LINE, Status.PAUSE):
                line = next(typed, ended)
                if line is ended:
                    ended.check(machine)
                if not isinstance(line, str):
                    teletype.end_input()
                else:
                    machine.devices.clock += timedelta(seconds=program.manifest.line_seconds)
                    teletype.type_line(line)
    except Error:
        teletype.end_line()  # so that the message does not go on from a prompt
        write(teletype.take())
        raise
    except (BrokenPipeError, KeyboardInterrupt):
        interrupted = True  # these end the command without a message
        raise
    finally:
        if copier:
            remarks = copier.after_run()
            if interrupted and machine.devices.disk.written and status is not Status.FINISHED:
                remarks.append("The program was stopped early, and did not finish its files.")
            for remark in remarks:
                notify(remark)
