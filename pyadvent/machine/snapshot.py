"""The whole state of a machine between two runs."""

from datetime import datetime
from functools import lru_cache
from itertools import chain, zip_longest
from typing import Any, NamedTuple

from pyadvent.machine import state

PAGE = 256  # words
Pages = tuple[list[int], ...]  # snapshots share them, so none is ever changed


class Snapshot(NamedTuple):
    pages: Pages
    cells: list[Any]  # a word, a float, or an output list that is being gathered
    node: int
    stack: tuple[int, ...]
    status: str
    pause_text: str
    statements: int  # the machine's `count`
    charged: int
    devices: state.DevicesState


@lru_cache(8)
def page_slices(size: int) -> list[slice]:
    return [slice(at, at + PAGE) for at in range(0, size, PAGE)]


def paged(memory: list[int], earlier: Pages = ()) -> Pages:
    """A turn writes to few pages. Those that are as they were `earlier` take no more room."""
    pairs = zip_longest(page_slices(len(memory)), earlier)
    return tuple([old if (page := memory[part]) == old else page for part, old in pairs])


def to_plain(snapshot: Snapshot) -> Any:
    """As built-in types, which `marshal` takes."""
    return tuple(chain(*snapshot.pages)), *snapshot[1:-1], encode(snapshot.devices)


def from_plain(plain: Any) -> Snapshot:
    fields: list[Any] = [paged(list(plain[0])), *plain[1:-1], decode(plain[-1])]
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
