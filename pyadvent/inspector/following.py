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
from pyadvent.fortran.evaluate import address_of
from pyadvent.inspector.inspector import Inspector
from pyadvent.inspector.strings import Characters, Datum, datum_of, first_word, place_of

Use = Literal["typed", "written", "read"]


class Shown(NamedTuple):
    """A word, and what the statement does with it."""

    address: int
    use: Use | None = None
    becomes: Datum | None = None  # if it is written, and the value can be told without running
    characters: Characters | None = None  # of a string: those that are used, or the one chosen


class Follower:
    def __init__(self, inspector: Inspector) -> None:
        self._inspector = inspector
        self._last: Shown | None = None

    def shown(self) -> Shown:
        inspector, used = self._inspector, self._used()
        if (address := inspector.chosen) is None:
            shown = used[0] if used else self._last or self._fallback()
            self._last = Shown(shown.address, characters=shown.characters)
            return shown
        wanted, character = Characters.of_word(address), None
        if inspector.chosen_character in range(wanted.at, wanted.end):
            wanted = character = Characters(inspector.chosen_character or 0, 1)
        for each in used:
            part = (each.characters or Characters.of_word(each.address)).common(wanted)
            if part.length:
                return each._replace(address=address)
        return Shown(address, characters=character)

    def _used(self) -> list[Shown]:
        """The words that the statement uses, the most telling first."""
        job, listing = self._inspector.job, self._inspector.listing
        if not (job.running or job.waiting == "line"):
            return []
        statement = listing.statements[job.machine.calls[-1]]
        action, values = statement.action, []
        if isinstance(action, tree.LogicalIf):
            values.append(action.condition)
            if job.waiting or first_word(self._datum(action.condition) or 0) < 0:
                action = action.action
        values += _values(action)

        used = []
        target, value = _written(action)
        if target and (shown := self._place(target, "typed" if job.waiting else "written")):
            used.append(shown._replace(becomes=self._datum(value) if value else None))
        result = listing.units[statement.location.unit].entries[0].result
        if isinstance(action, tree.Return) and result:
            values.insert(0, tree.Reference(result.type, result.name, result))
        places = [
            (self._rank(place, depth, shown.address), shown)
            for place, depth in _references(values)
            if (shown := self._place(place, "read"))
        ]
        places.sort(key=itemgetter(0))
        return used + [shown for _, shown in places]

    def _rank(self, place: tree.Reference, depth: int, address: int) -> tuple[int, ...]:
        """Text comes first and a subscript last. Elements beat scalars, and all beat zero."""
        word = self._inspector.job.machine.read(address)
        value = self._inspector.meanings.stored(address, word).value or ""
        return not value.startswith("'"), depth, not place.subscripts, not word

    def _place(self, place: tree.Reference, use: Use) -> Shown | None:
        machine = self._inspector.job.machine
        with suppress(Error):
            if 0 <= (address := address_of(place, machine.read)) < machine.size:
                return Shown(address, use, characters=place_of(place, machine.read))
        return None

    def _datum(self, expression: tree.Expression) -> Datum | None:
        """None if only running the program can tell it."""
        job = self._inspector.job
        with suppress(Error):
            return datum_of(expression, job.machine.read, job.program.rules)
        return None

    def _fallback(self) -> Shown:
        """With none on show yet, the first variable that holds something."""
        job, scopes = self._inspector.job, self._inspector.symbols.scopes
        main_first = chain(scopes[job.program.image.main], *scopes.values())
        addresses = [each.address for each in main_first]
        return Shown(next(filter(job.machine.read, addresses), addresses[0] if addresses else 0))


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
        case tree.Transfer():
            return action.buffer or action.internal, None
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
            return [value, *walk.operands(target)]
        case tree.Transfer():
            return list(filter(None, [action.internal]) if action.reads else _items(action.items))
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
