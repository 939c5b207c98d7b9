"""The function that is being written: its locals, its slots, and its exits to Python.

Code is written a *step* at a time: an instruction, or a branch's condition. A step handles the
usual case. In any other it *leaves*, having changed nothing, and Python runs that step again. So
faults and notices have one source. The exception is an integer overflow, which some programs make
on every trip of a loop: it is counted here, and taken back if the step leaves after all.

Every slot is written through to memory, so that leaving has nothing to save. A local can hold a
copy, for reading.
"""

from collections import defaultdict
from typing import NamedTuple

from pyadvent.compiler.ir.graph import Program
from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm.binary import Code, Local, i64
from pyadvent.machine.wasm import module
from pyadvent.machine.wasm.module import Exit

TAKEN_BACK = 32  # an exit's value has its index below this bit, and above it overflows to take back


def register(position: int) -> int:
    return module.REGISTERS + 8 * position


class Copy(NamedTuple):
    """What a local has of a slot: its bits, or the value of its REAL."""

    slot: int
    is_decoded: bool = False


class Frame:
    def __init__(self, program: Program, exits: list[Exit]) -> None:
        self.code = Code(w.I32, w.I64)
        self.emit = self.code.emit
        self.label, self.fuel = self.code.parameters
        self.words = len(program.memory)
        self.words_at = module.words_at(program.slots)
        self.exit_block = 0  # a branch to it leaves, by the exit whose value it carries
        self.copied: set[Copy] = set()  # those that are up to date
        self._seconds = module.SLOTS + 8 * program.slots
        self._exits = exits
        self._locals: dict[Copy, Local] = {}
        self._scratch: dict[bytes, list[Local]] = defaultdict(list)
        self._taken: dict[bytes, int] = {}
        self._exit = Exit(0, None, 0)
        self._exit_index: int | None = None
        self._exit_value: Local | None = None  # once the step can have overflowed
        self._overflowing_exit = self.code.local(w.I64)
        self._step_start = 0

    def begin_step(self, exit: Exit) -> None:
        self._exit, self._exit_index, self._exit_value = exit, None, None
        self._step_start = len(self.code.bytes)
        self._taken = {}

    def scratch(self, type: bytes = w.I64) -> Local:
        """A local for the rest of this step."""
        locals, taken = self._scratch[type], self._taken.get(type, 0)
        if taken == len(locals):
            locals.append(self.code.local(type))
        self._taken[type] = taken + 1
        return locals[taken]

    def hold(self, type: bytes = w.I64) -> Local:
        """Moves the value on the stack to a new local."""
        local = self.scratch(type)
        self.emit(local.set)
        return local

    def held(self, *value: bytes, type: bytes = w.I64) -> bytes:
        """Runs this code, and holds the value on the stack. Gives the code that gets it."""
        self.emit(*value)
        return self.hold(type).get

    # Exits

    def _exit_constant(self) -> bytes:
        if self._exit_index is None:
            self._exit_index = len(self._exits)
            self._exits.append(self._exit)
        return i64(self._exit_index)

    def leave(self) -> None:
        value = self._exit_value.get if self._exit_value else self._exit_constant()
        self.emit(value, self.code.br(self.exit_block))

    def leave_if(self, *condition: bytes) -> None:
        self.emit(*condition)
        self.code.open(w.IF)
        self.leave()
        self.code.close()

    def count_overflow(self) -> None:
        if not self._exit_value:
            self._exit_value, start = self._overflowing_exit, self._step_start
            self.code.bytes[start:start] = self._exit_constant() + self._exit_value.set
        address, value = register(module.OVERFLOWS), self._exit_value
        self.emit(w.store_at(address, w.load_at(address) + i64(1) + w.ADD))
        self.emit(value.get, i64(1 << TAKEN_BACK), w.ADD, value.set)

    # Slots

    def local(self, copy: Copy) -> Local:
        if copy not in self._locals:
            self._locals[copy] = self.code.local(w.F64 if copy.is_decoded else w.I64)
        return self._locals[copy]

    def read(self, slot: int) -> bytes:
        if (copy := Copy(slot)) in self.copied:
            return self.local(copy).get
        return w.load_at(module.SLOTS + 8 * slot)

    def second(self, slot: int) -> int:
        """Where it has the second word of a pair."""
        return self._seconds + 8 * slot

    def keep(self, copy: Copy) -> None:
        """From the stack."""
        self.emit(self.local(copy).set)
        self.copied.add(copy)

    def assign(self, slot: int) -> None:
        """From the stack."""
        self.keep(Copy(slot))
        self.emit(w.store_at(module.SLOTS + 8 * slot, self.read(slot)))
