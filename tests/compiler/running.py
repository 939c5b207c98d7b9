"""Ways to run a small program on a bare machine."""

from datetime import datetime
from textwrap import dedent
from typing import NamedTuple

from pyadvent.compiler import compile_program
from pyadvent.fortran.tree import Source
from pyadvent.machine.faults import Fault
from pyadvent.machine.machine import Machine, Status
from pyadvent.rules import DEFAULT


def compiled(text, rules=DEFAULT):
    return compile_program([Source("t.for", text)], rules=rules)


def fortran(text):
    """Source from lines such as `10 CONTINUE`, with no care for columns."""
    lines = []
    for line in dedent(text).strip().splitlines():
        label, _, rest = line.partition(" ")
        lines.append(f"{label}\t{rest}" if label.isdigit() else f"\t{line}")
    return "\n".join(lines) + "\n"


def machine_for(image):
    return Machine(image, disk={}, clock=datetime(1977, 6, 4, 12))


def finish(machine, lines=(), advance=lambda machine: machine.run(100_000)):
    """Runs to the end, or until a line is wanted and none is left. Gives the paper."""
    lines = list(lines)
    while (status := advance(machine)) is not Status.FINISHED:
        if status is not Status.RUNNING:
            if not lines:
                break
            machine.devices.teletype.type_line(lines.pop(0))
    return machine.devices.teletype.take()


def in_wasm(machine):
    machine.engine = "wasm"
    return machine.run(100_000)


def printed(text, lines=(), rules=DEFAULT):
    """The words that the program prints, which every kind of code must agree on."""
    image = compiled(fortran(text), rules)
    paper = finish(fast := machine_for(image), lines)
    for advance in (lambda machine: machine.trace(1000), in_wasm):
        assert finish(other := machine_for(image), lines, advance) == paper
        assert (other.words(), other.count) == (fast.words(), fast.count)
    return listed(paper)


def listed(paper):
    """Its words, less the commas that list-directed output puts between them."""
    return [word.removesuffix(",") for word in paper.split()]


class Outcome(NamedTuple):
    """A fault abandons a run in mid-statement, so it has its lines and no final state."""

    printed: list[int]
    notices: list[str]
    fault_lines: list[int]
    words: list[int] | None = None
    count: int | None = None


def outcome(image, lines=(), advance=lambda machine: machine.run(100_000), swaps_machines=False):
    machine, spare, lines = machine_for(image), machine_for(image), iter(lines)
    printed, notices, fault_lines, status = [], [], [], Status.RUNNING
    while status is not Status.FINISHED and not fault_lines:
        if swaps_machines:
            spare.restore(machine.snapshot())
            machine, spare = spare, machine
        if status is Status.LINE:
            machine.devices.teletype.type_line(next(lines))
        try:
            status = advance(machine)
        except Fault as fault:
            fault_lines = [place.line for place in reversed(fault.calls)]
        printed += map(int, machine.devices.teletype.take().split())
        notices += machine.devices.notices.take()
    if fault_lines:
        return Outcome(printed, notices, fault_lines)
    return Outcome(printed, notices, [], machine.words(), machine.count)
