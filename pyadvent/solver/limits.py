"""How searches are paused, raced and stopped.

Each is a generator that yields the work done since it last yielded, in units of about one turn of
a game. Only the outermost loop looks at the clock, so answers do not depend on the machine's speed
until the time runs out.
"""

from __future__ import annotations

from collections.abc import Generator
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")
Work = Generator[int, None, Result]

BATCH = 200  # work between pauses


class Limits(NamedTuple):
    seconds: float = 6
    megabytes: float = 256  # for the states that searches keep


USUAL = Limits()


class OutOfMemory(Exception):
    """A search has kept as many states as it may."""


def within(work: int | None, task: Work[Result]) -> Work[Result | None]:
    """The task's result, or None if it needs more work than this, or more memory than it has."""
    spent = reported = 0
    result: Result | None = None
    try:
        while work is None or spent < work:
            spent += next(task)
            if spent - reported >= BATCH:
                yield spent - reported
                reported = spent
    except StopIteration as end:
        result = end.value
    except OutOfMemory:
        pass
    finally:
        task.close()
    yield spent - reported
    return result


def race(*entries: tuple[int, Work[Result | None]], head_start: int = 0) -> Work[Result | None]:
    """The first result that is not None. Each task comes with its share of the work.

    The first does `head_start` of it before the others begin.
    """
    spent = {within(None, task): 0.0 for _, task in entries}
    spent[next(iter(spent))] = -head_start / entries[0][0]
    shares = dict(zip(spent, (share for share, _ in entries), strict=True))
    try:
        while spent:
            task = min(spent, key=spent.__getitem__)
            try:
                done = next(task)
            except StopIteration as end:
                result: Result | None = end.value
                if result is not None:
                    return result
                del spent[task]
            else:
                spent[task] += done / shares[task]
                yield done
    finally:
        for task in spent:
            task.close()
    return None
