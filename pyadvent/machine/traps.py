"""Ends a run at its first store into any of some words. It needs no compiler.

Fast code loads from the cell `m` and stores through the cell `store`, which usually holds the same
list. With a `Traps` there instead, it checks each address. A private scalar has a cell of its own,
so in a copy of each region that stores into one, that instruction is changed to one that raises,
much as a debugger plants a breakpoint.
"""

from collections.abc import Collection
from opcode import EXTENDED_ARG, opmap

from pyadvent.machine.faults import OUTSIDE_MEMORY, Fault
from pyadvent.machine.image import Region

_STORE_CELL = opmap["STORE_DEREF"]
_RAISE = bytes((opmap["RAISE_VARARGS"], 1))

Trapped = TypeError  # which is what Python makes of raising a word


class Traps:
    """It is also the `Observer` of any trace meanwhile."""

    __slots__ = ("_memory", "_slots", "_watched", "store")

    def __init__(self, memory: list[int], private: int, words: Collection[int]) -> None:
        self._memory = memory
        self._slots = {address for address in words if address < private}
        self._watched = [False] * len(memory)
        for address in words:
            self._watched[address] = True
        self.store = self if len(self._slots) < len(words) else memory

    def __setitem__(self, address: int, word: int) -> None:
        try:
            if self._watched[address]:
                raise Trapped
        except IndexError:
            raise Fault(OUTSIDE_MEMORY) from None
        self._memory[address] = word

    def statement(self, index: int) -> bool:
        return False

    def wrote(self, address: int, count: int) -> None:
        if True in self._watched[address : address + count]:
            raise Trapped

    def planted(self, region: Region) -> Region | None:
        """None if the region can stay as it is."""
        if self._slots.isdisjoint(region.cells):
            return None
        code = region.code
        cells = enumerate(region.cells, code.co_nlocals)  # they are numbered after the locals
        trapped = {number for number, slot in cells if slot in self._slots}
        # Each instruction is two bytes. One before it can give a higher byte of its argument.
        program, opcodes, at = bytearray(code.co_code), code.co_code[::2], 0
        while (at := opcodes.find(_STORE_CELL, at + 1)) > 0:
            is_wide = opcodes[at - 1] == EXTENDED_ARG
            if program[2 * at + 1] + 256 * is_wide * program[2 * at - 1] in trapped:
                program[2 * at : 2 * at + 2] = _RAISE
                if is_wide:
                    program[2 * at - 1] = 0
        if program == code.co_code:
            return None
        return region._replace(code=code.replace(co_code=bytes(program)))
