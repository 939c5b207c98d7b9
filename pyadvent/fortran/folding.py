"""Working out expressions while compiling, for PARAMETER, bounds and DATA."""

from collections.abc import Callable

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.tokens import Span
from pyadvent.fortran.walk import measure
from pyadvent.rules import Rules

_Prepared = Callable[[Callable[[int], int]], int | tuple[int, int]]


class ConstantFolder:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.known: dict[int, int] = {}  # address: word, for the indexes of implied DOs
        self._prepared: dict[tree.Expression, _Prepared] = {}

    def words(self, value: tree.Expression, span: Span | str | None = None) -> tuple[int, ...]:
        if isinstance(value, tree.Constant):
            return value.words
        try:
            if isinstance(value, tree.Reference) and not value.subscripts:
                return (self.known[value.variable.address],)
            if value not in self._prepared:
                statement_functions: dict[str, tuple[int, int]] = {}
                measure(value, statement_functions)
                if statement_functions:
                    raise Mistake("a constant cannot call a statement function", span)
                from pyadvent.fortran.evaluate import prepare  # few programs need it

                self._prepared[value] = prepare(value, self.rules)
            words = self._prepared[value](self.known.__getitem__)
        except (KeyError, Error):
            raise Mistake(f"expected a constant, found {value.text}", span) from None
        return (words,) if isinstance(words, int) else words
