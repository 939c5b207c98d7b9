"""What a program's values mean, by those of its notes that fit it."""

from collections.abc import Sequence
from functools import cached_property

from pyadvent.fortran import tree
from pyadvent.fortran.watch import every_variable
from pyadvent.inspector.explanation import Term
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.readings import describe
from pyadvent.inspector.symbols import Symbols
from pyadvent.machine.variables import Variable
from pyadvent.programs.notes import Dice, Kind, VariableNote, notes_of
from pyadvent.programs.program import Program


class Meanings:
    def __init__(self, program: Program, listing: Listing, symbols: Symbols) -> None:
        self._program, self._listing, self._symbols = program, listing, symbols
        self.notes = notes_of(program)

    @cached_property
    def dice(self) -> Dice:
        return self.notes.dice

    @cached_property
    def _variables(self) -> dict[str, Variable]:
        image = self._program.image
        return every_variable(image.variables, image.main)

    @cached_property
    def seed_addresses(self) -> list[int]:
        return [self._variables[n].address for n in self.dice.seeds if n in self._variables]

    @cached_property
    def _noted(self) -> dict[int, VariableNote]:
        known = self._variables
        return {known[n].address: note for n, note in self.notes.variables.items() if n in known}

    def term(
        self, expression: tree.Expression, value: int | Sequence[int], address: int | None = None
    ) -> Term:
        words = (value,) if isinstance(value, int) else value
        kind = None
        if isinstance(expression, tree.Reference):
            kind = self._noted.get(expression.variable.address, VariableNote()).holds
        shown = describe(words, expression.type)
        return Term(expression.text, words[0], shown, address, self._name(kind, words[0]))

    def stored(self, address: int, word: int) -> Term:
        owner = self._symbols.owner(address)
        if owner is None:
            return Term(self._symbols.name(address), word, describe([word]), address)
        kind = self._noted.get(owner.variable.address, VariableNote()).holds
        shown = describe([word], owner.type)
        return Term(owner.name(address), word, shown, address, self._name(kind, word))

    def section(self, statement: int) -> str | None:
        return None

    def _name(self, kind: Kind | None, word: int) -> str | None:
        lens = self._program.lens
        return lens.static.rooms.get(word) if kind and lens and kind.like == "room" else None
