"""The whole state of a machine between two runs."""

from typing import Any, NamedTuple

from pyadvent.machine.devices import DevicesState


class Snapshot(NamedTuple):
    memory: tuple[int, ...]
    cells: list[Any]  # a word, a float, or an output list that is being gathered
    node: int
    stack: tuple[int, ...]
    status: str
    pause_text: str
    statements: int  # the machine's `count`
    charged: int
    devices: DevicesState


def to_plain(snapshot: Snapshot) -> Any:
    """As built-in types, which `marshal` takes."""
    return tuple(snapshot)


def from_plain(plain: Any) -> Snapshot:
    return Snapshot(*plain)
