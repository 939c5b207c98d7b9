"""Long work is a generator, which yields wherever it may be paused or closed."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")
Task = Generator[int, None, Result]
"""It yields the turn that it has reached, so that a shell can show progress."""


def complete(task: Task[Result]) -> Result:
    try:
        while True:
            next(task)
    except StopIteration as end:
        result: Result = end.value
        return result
