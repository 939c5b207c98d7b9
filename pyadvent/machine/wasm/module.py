"""A compiled module, and the layout of its memory. The compiler and the engine both follow this.

A module imports nothing. It exports its memory, and a function `run` of no arguments:

    0         the table that decodes reals
    REGISTERS what the engine and `run` tell each other
    SLOTS     the private scalars and temporaries; then as many second words, for pairs
    words_at  the program's words, each an i64

A slot says what it holds. An integer of less than `SLOT_LIMIT` is itself. A float is its bits,
which no such integer shares, save that zero is held as -0.0. A pair is its first word plus
`PAIR_ZERO`. `IN_CELL` stands for anything else, such as a text, which stays in Python's cell.
"""

from typing import NamedTuple

REGISTERS = 8192
# The registers, by their positions. Each is an i64.
FUEL = 0
ENTRY = 1  # where to start: a value of `Module.entries`
EXIT = 2  # why it ended: an index into `Module.exits`, or RETURNED
OVERFLOWS = 3  # integer overflows whose notices are still to be given
SEED = 4  # RAN's
DRAWN = 5  # whether RAN has been called
UNWOUND = 6  # how many calls were under way. The node that each returns to follows, innermost first
MOST_CALLS = 57
FIRST_SLOT = UNWOUND + 1 + MOST_CALLS
SLOTS = REGISTERS + 8 * FIRST_SLOT

RETURNED = -1
SLOT_LIMIT = 1 << 52
IN_CELL = 0x7FF << 52  # an infinity
PAIR_ZERO = 0xFFF << 51  # a NaN
FLOAT_ZERO = -(1 << 63)


class Exit(NamedTuple):
    """Where Python takes over."""

    node: int
    done: int | None  # how many of its instructions have run; None if the node has not begun
    statements: int  # that have begun, but are not yet taken from the fuel


class Module(NamedTuple):
    binary: bytes
    units: frozenset[str]  # those that it has code for
    is_whole: bool  # they are all that there are
    entries: dict[int, int]  # by the nodes at which a run can come in
    exits: list[Exit]


def words_at(slots: int) -> int:
    return SLOTS + 16 * slots
