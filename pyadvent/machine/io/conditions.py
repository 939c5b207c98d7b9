"""Waiting for input, and the limits that keep one statement from running for ever."""

from collections.abc import Callable
from typing import Any

from pyadvent.machine.faults import NO_DESCRIPTOR, DataError, Fault, Misuse

MAX_ITEMS = 1 << 20  # words in one statement's list: four times all of memory
MAX_STEPS = 1 << 22  # descriptors obeyed by one statement
MAX_OUTPUT = 1 << 23  # characters written by one statement
FREE_EFFORT = 100  # descriptors that a statement may obey without using up any of the slice


class Wait(Exception):
    """The transfer needs a line that has not been typed yet, and can go on once it has."""


def too_many_steps() -> Fault:
    return Fault(f"one statement may obey at most {MAX_STEPS:,} format descriptors")


def no_descriptor() -> Fault:
    reason = "items are left in the list, but the format has no data descriptor for them"
    return Misuse(reason, NO_DESCRIPTOR)


def succeeds(action: Callable[[Any], None], options: object, catches_error: bool) -> bool:
    try:
        action(options)
    except DataError:
        if not catches_error:
            raise
        return False
    return True
