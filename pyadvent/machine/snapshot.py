"""The whole state of a machine between two runs."""

from datetime import datetime
from typing import Any, NamedTuple

from pyadvent.machine import state


class Snapshot(NamedTuple):
    memory: tuple[int, ...]
    cells: list[Any]  # a word, a float, or an output list that is being gathered
    node: int
    stack: tuple[int, ...]
    status: str
    pause_text: str
    statements: int  # the machine's `count`
    charged: int
    devices: state.DevicesState


def to_plain(snapshot: Snapshot) -> Any:
    """As built-in types, which `marshal` takes."""
    return *snapshot[:-1], encode(snapshot.devices)


def from_plain(plain: Any) -> Snapshot:
    fields = [*plain[:-1], decode(plain[-1])]
    return Snapshot(*fields)


def encode(value: object) -> Any:
    """A record of `state`, or a time, becomes a list that starts with the name of its type."""
    if isinstance(value, datetime):
        return ["datetime", value.isoformat()]
    if not isinstance(value, tuple):
        return value
    parts = tuple(map(encode, value))
    return parts if type(value) is tuple else [type(value).__name__, *parts]


def decode(plain: Any) -> Any:
    if isinstance(plain, tuple):
        return tuple(map(decode, plain))
    if not isinstance(plain, list):
        return plain
    name, *parts = plain
    make = datetime.fromisoformat if name == "datetime" else getattr(state, name)
    return make(*map(decode, parts))
