"""What each size asks for."""

from typing import NamedTuple


class Grade(NamedTuple):
    rooms: int  # without the dark ones and the way out
    gates: int  # puzzles that bar a way
    depth: int  # puzzles in the chain that ends at each gate
    treasures: int
    herrings: int
    coded: bool = False  # notes must be worked out, and not only read


GRADES = {
    1: Grade(4, 1, 1, 1, 0),
    2: Grade(6, 2, 1, 1, 1),
    3: Grade(8, 2, 2, 2, 2),
    4: Grade(11, 3, 2, 2, 3),
    5: Grade(14, 4, 2, 3, 4),
    6: Grade(17, 4, 3, 3, 5, coded=True),
    7: Grade(20, 5, 3, 4, 6, coded=True),
    8: Grade(23, 6, 3, 4, 8, coded=True),
    9: Grade(26, 6, 4, 5, 10, coded=True),
    10: Grade(28, 7, 4, 6, 12, coded=True),
}
DEFAULT_SIZE = 3
MAX_SIZE = max(GRADES)
