"""Which word the panel shows: the chosen one, or else the one that tells most about the statement.

That is the word which the statement is about to write or, failing that, the most telling one that
it reads. A statement that uses no word leaves the last one on show.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from operator import itemgetter
from typing import Literal, NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree, walk
from pyadvent.fortran.evaluate import Read, address_of, evaluate
from pyadvent.inspector.inspector import Inspector

Use = Literal["typed", "written", "read"]


class Shown(NamedTuple):
    """A word, and what the statement does with it."""

    address: int
    use: Use | None = None
    becomes: int | None = None  # if it is written, and the value can be told without running


class Follower:
    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self._last: int | None = None

    def shown(self) -> Shown:
        inspector, used = self._inspector, self._used()
        address = inspector.chosen
        if address is None:
            address = self._last = used[0].address if used else self._fallback()
        return next((each for each in used if each.address == address), Shown(address))

    def _used(self) -> list[Shown]:
        """The words that the statement uses, the most telling first."""
        job, listing = self._inspector.job, self._inspector.listing
        if not (job.running or job.waiting == "line"):
            return []
        read, statement = job.machine.read, listing.statements[job.machine.calls[-1]]
        action, values = statement.action, []
        if isinstance(action, tree.LogicalIf):
            values.append(action.condition)
            if job.waiting or (_first_word(action.condition, read) or 0) < 0:
                action = action.action
        values += _values(action)

        used = []
        target, value = _written(action)
        if target and (address := self._address(target)) is not None:
            becomes = _first_word(value, read) if value else None
            used.append(Shown(address, "typed" if job.waiting else "written", becomes))
        entry = listing.units[statement.location.unit].entries[0]
        if isinstance(action, tree.Return) and entry.result:
            used.append(Shown(entry.result.address, "read"))
        places = [
            (self._rank(place, depth, address), address)
            for place, depth in _references(values)
            if (address := self._address(place)) is not None
        ]
        places.sort(key=itemgetter(0))
        return used + [Shown(address, "read") for _, address in places]

    def _rank(self, place: tree.Reference, depth: int, address: int) -> tuple[int, ...]:
        """Text comes first and a subscript last. Elements beat scalars, and all beat zero."""
        word = self._inspector.job.machine.read(address)
        value = self._inspector.meanings.stored(address, word).value or ""
        return not value.startswith("'"), depth, not place.subscripts, not word

    def _address(self, place: tree.Reference) -> int | None:
        machine = self._inspector.job.machine
        with suppress(Error):
            if (address := address_of(place, machine.read)) < machine.size:
                return address
        return None

    def _fallback(self) -> int:
        """With none on show yet, the first variable that holds something."""
        if self._last is not None:
            return self._last
        job, scopes = self._inspector.job, self._inspector.symbols.scopes
        main_first = chain(scopes[job.program.image.main], *scopes.values())
        addresses = [each.address for each in main_first]
        return next(filter(job.machine.read, addresses), addresses[0] if addresses else 0)


def _first_word(expression: tree.Expression, read: Read) -> int | None:
    """None if only running the program can tell it."""
    try:
        value = evaluate(expression, read)
    except Error:
        return None
    return value[0] if isinstance(value, tuple) else value


def _written(action: tree.Action) -> tuple[tree.Reference | None, tree.Expression | None]:
    """The first word that an action writes, and the value that it gives it."""
    match action:
        case tree.Assignment(target, value):
            return target, value
        case tree.Do(_, loop):
            return loop.index, loop.first
        case tree.Transfer(reads=True):
            first = next(_items(action.items), None)
            return first if isinstance(first, tree.Reference) else None, None
        case tree.Transfer(buffer=buffer):
            return buffer, None
    return None, None


def _items(items: Iterable[tree.Expression | tree.ImpliedDo]) -> Iterator[tree.Expression]:
    """An implied DO has not set its index yet, so its arrays stand for their first elements."""
    for item in items:
        if not isinstance(item, tree.ImpliedDo):
            yield item
            continue
        for inner in _items(item.items):
            if isinstance(inner, tree.Reference):
                yield tree.Reference(inner.type, inner.text, inner.variable)


def _values(action: tree.Action) -> list[tree.Expression]:
    """What an action reads."""
    match action:
        case tree.Assignment(target, value):
            return [value, *target.subscripts]
        case tree.Transfer():
            return [] if action.reads else list(_items(action.items))
    return list(walk.expressions(action))


def _references(
    expressions: Iterable[tree.Expression], depth: int = 0
) -> Iterator[tuple[tree.Reference, int]]:
    """From left to right, each with the number of subscripts that it lies within."""
    for expression in expressions:
        if isinstance(expression, tree.Reference):
            yield expression, depth
        inside = depth + isinstance(expression, tree.Reference)
        yield from _references(walk.operands(expression), inside)
