"""Declare what the page may ask of Python.

A handler is a function in an *area*, which is a module of this package. It takes the session and
then the page's parameters. Its annotations are the protocol: `sitebuild/protocol.py` generates the
page's client from them, and lists the types that can be sent.
"""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

Progress = TypeVar("Progress")
Result = TypeVar("Result")
Task = Generator[Progress, None, Result]

_Request = TypeVar("_Request", bound=Callable[..., object])
_Task = TypeVar("_Task", bound=Callable[..., Task[object, object]])


class Handler(NamedTuple):
    function: Callable[..., object]
    is_task: bool


HANDLERS: dict[str, Handler] = {}  # by "area.function", filled as each area is imported


def request(function: _Request) -> _Request:
    """Declare a quick handler. It is answered at once, even between two slices of a task."""
    _register(Handler(function, is_task=False))
    return function


def task(function: _Task) -> _Task:
    """Declare long work: a generator that yields its progress often, and returns its result.

    One task runs at a time. To cancel it is to close it, so it tidies up in `finally`.
    """
    _register(Handler(function, is_task=True))
    return function


def _register(handler: Handler) -> None:
    area = handler.function.__module__.rpartition(".")[2]
    HANDLERS[f"{area}.{handler.function.__name__}"] = handler
