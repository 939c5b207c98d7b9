"""Every choice that the generator makes.

Of the `random` module, only `random()` is promised to give the same numbers in every Python.
"""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: int) -> None:
        self._random = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def one_in(self, odds: int) -> bool:
        return self.below(odds) == 0

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, options: Iterable[T]) -> list[T]:
        left = list(options)
        return [left.pop(self.below(count)) for count in range(len(left), 0, -1)]
