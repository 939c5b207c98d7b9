"""Long work is a generator, which yields wherever it may be paused or closed."""

from collections.abc import Callable, Generator
from typing import TypeVar

Result = TypeVar("Result")
Step = TypeVar("Step")
Progress = TypeVar("Progress")
Task = Generator[int, None, Result]
"""It yields the turn that it has reached, so that a shell can show progress."""


def complete(task: Generator[object, None, Result]) -> Result:
    try:
        while True:
            next(task)
    except StopIteration as end:
        result: Result = end.value
        return result


def reporting(
    task: Generator[Step, None, Result], progress: Callable[[Step], Progress]
) -> Generator[Progress, None, Result]:
    """The same work, with its progress told another way."""
    try:
        while True:
            yield progress(next(task))
    except StopIteration as end:
        result: Result = end.value
        return result
    finally:
        task.close()
