"""Tries one line after another from where a job stands, with no journal and no checkpoints."""

from collections.abc import Callable
from datetime import datetime, timedelta

from pyadvent.english.answers import Answer
from pyadvent.errors import Error
from pyadvent.job import lines
from pyadvent.job.budget import Budget
from pyadvent.job.job import Job
from pyadvent.machine.machine import RUNNING, SLICE, Machine
from pyadvent.machine.rewinding import RewindingMachine
from pyadvent.programs.program import Program


class Trials:
    """It has a machine of its own, and only reads the job. Any job of its program will do."""

    def __init__(self, program: Program) -> None:
        self.machine = RewindingMachine(program.image, disk=program.disk, clock=datetime.min)
        self._line_time = timedelta(seconds=program.manifest.line_seconds)
        self._budget = Budget()

    def start_from(self, job: Job, adjust: Callable[[Machine], None]) -> None:
        """The job must be waiting for a line. `adjust` may change words before the trials."""
        self._budget, self.machine.engine = job.budget, job.machine.engine
        self.machine.restore(job.machine.snapshot())
        adjust(self.machine)
        self.machine.mark()

    def translate(self, job: Job, line: str) -> str | None:
        """What the job would send for a line. None if it would cost no turn, or be refused."""
        try:
            line = lines.check(line)
            sent = job.interpreter(line, self.machine) if job.interpreter else line
            return None if isinstance(sent, Answer) else lines.check(sent)
        except Error:
            return None

    def play(self, sent: str) -> bool:
        """Runs a turn, and stays at its end until `machine.rewind`. False if a job would have
        taken it back, for a fault or for its budget."""
        machine, budget = self.machine, self._budget
        devices = machine.devices
        if self._line_time:
            devices.clock += self._line_time
        work = machine.work
        devices.teletype.type_line(sent)
        try:
            while machine.run(min(SLICE, budget.statements)) is RUNNING:
                if budget.passed(machine.work - work, devices.teletype.pending):
                    return False
        except Error:
            return False
        return True
