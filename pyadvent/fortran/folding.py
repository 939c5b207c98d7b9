"""Working out expressions while compiling, for PARAMETER, bounds and DATA."""

from collections.abc import Callable

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.tokens import Span
from pyadvent.fortran.walk import measure
from pyadvent.machine.variables import Variable
from pyadvent.machine.words import MEMORY_WORDS
from pyadvent.rules import Rules

_Prepared = Callable[[Callable[[int], int]], int | tuple[int, int]]


class ConstantFolder:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._known: dict[int, int] = {}  # address: word, for the indexes of implied DOs
        self._prepared: dict[tree.Expression, _Prepared] = {}

    def set_index(self, index: Variable, value: int | None) -> None:
        """Gives the index of an implied DO a value, or takes it away."""
        address = index.address
        if index.indirect:  # it has a dummy's name, so it is given a word that nothing else has
            address = self._known[index.address] = MEMORY_WORDS + address
        if value is None:
            self._known.pop(address, None)
        else:
            self._known[address] = value

    def words(self, value: tree.Expression, span: Span | str | None = None) -> tuple[int, ...]:
        if isinstance(value, tree.Constant):
            return value.words
        try:
            if type(value) is tree.Reference and not (value.subscripts or value.variable.indirect):
                return (self._known[value.variable.address],)
            if value not in self._prepared:
                statement_functions: dict[str, tuple[int, int]] = {}
                measure(value, statement_functions)
                if statement_functions:
                    raise Mistake("a constant cannot call a statement function", span)
                from pyadvent.fortran.evaluate import prepare  # few programs need it

                self._prepared[value] = prepare(value, self.rules)
            words = self._prepared[value](self._known.__getitem__)
        except (KeyError, Error):
            raise Mistake(f"expected a constant, found {value.text}", span) from None
        return (words,) if isinstance(words, int) else words
