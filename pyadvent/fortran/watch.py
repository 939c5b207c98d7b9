"""Expressions typed at a program that is already compiled: peeks, watches and lenses."""

from collections.abc import Mapping
from types import MappingProxyType

from pyadvent.fortran import limits, tree
from pyadvent.fortran.cards import Card, Line
from pyadvent.fortran.conversions import CHARACTER, as_operand
from pyadvent.fortran.diagnostics import Diagnostic, Mistake, Report, SourceError
from pyadvent.fortran.expressions import Scope
from pyadvent.fortran.tokens import Tokens, split_statements
from pyadvent.machine.library.signatures import library
from pyadvent.machine.variables import Bound, Variable
from pyadvent.rules import DEFAULT, Rules

_FILE = "expression"
_NO_FUNCTIONS: Mapping[str, tree.StatementFunction] = MappingProxyType({})


def check_expression(
    text: str,
    variables: Mapping[str, Variable],
    functions: Mapping[str, tree.StatementFunction] = _NO_FUNCTIONS,
    constants: Mapping[str, tree.Constant | tree.Text] = MappingProxyType({}),
    rules: Rules = DEFAULT,
) -> tree.Expression:
    """Raises SourceError. A dotted name such as `PCT.N` works if `variables` has it."""
    scope = _Watched(variables, functions, rules)
    scope.constants.update(constants)
    if len(text) > limits.WATCH_CHARACTERS:
        message = f"an expression may have at most {limits.WATCH_CHARACTERS:,} characters"
        raise SourceError([Diagnostic(_FILE, 0, 0, 0, "error", message)])
    text = text.replace("\r", " ").replace("\n", " ")
    card = Card(_FILE, None, 0, Line(1, text, 0, text))
    tokens, *others = split_statements(card, Report(), rules)
    try:
        tokens.seek(0)
        result = scope.parser(tokens).expression()
        if tokens.token == "=":
            raise tokens.expected("an operator (to compare, write .EQ.)")
        if tokens.token:
            raise tokens.expected("an operator")
        if others:
            raise Mistake("expected one expression, with no ';'", (tokens.end, tokens.end))
    except Mistake as mistake:
        raise SourceError([tokens.diagnose(mistake.message, mistake.span)]) from None
    for reference in scope.references:
        reference.scope = scope.variables
    return result if result.type is CHARACTER else as_operand(result)


def every_variable(units: Mapping[str, Mapping[str, Variable]], main: str) -> dict[str, Variable]:
    """What is in the main program or in COMMON by its own name, and everything as `GETIN.A`."""
    names = {}
    for unit, variables in units.items():
        prefix = f"{unit.rstrip('.')}."
        for name, variable in variables.items():
            # An adjustable array's bounds are its own routine's variables, from any unit.
            bounds = [(_in(prefix, low), _in(prefix, high)) for low, high in variable.dimensions]
            names[prefix + name] = variable._replace(dimensions=tuple(bounds))
            if variable.common is not None:
                names.setdefault(name, variable)
    return {**names, **units[main]}


def _in(prefix: str, bound: Bound) -> Bound:
    return bound if isinstance(bound, int) else prefix + bound


class _Watched(Scope):
    def __init__(
        self,
        variables: Mapping[str, Variable],
        functions: Mapping[str, tree.StatementFunction],
        rules: Rules,
    ) -> None:
        super().__init__(rules)
        if rules.accepts_fortran_77:
            from pyadvent.fortran.f77.expressions import ExpressionParser77

            self.parser_class = ExpressionParser77
        self.variables = variables
        self.functions.update(functions)

    def name(self, tokens: Tokens) -> str:
        start = tokens.start
        name = tokens.name()
        if tokens.token == ".":  # and not the start of an operator
            tokens.advance()
            name = f"{name}.{tokens.name()}"
            tokens.name_span = tokens.since(start)
        return name

    def is_array(self, name: str) -> bool:
        return name in self.variables and bool(self.variables[name].dimensions)

    def length_of(self, name: str) -> int:
        return self.variables[name].length if name in self.variables else 0

    def variable(self, name: str) -> Variable:
        if name not in self.variables:
            raise Mistake(f"there is no variable {name} here")
        return self.variables[name]

    def function(self, name: str, argument_count: int) -> tree.Routine:
        signature = library(self.rules).functions.get(name)
        if signature and signature.pure:
            return tree.Routine(signature.result, name, name, library=True)
        if name in self.variables:
            raise Mistake(f"{name} is not an array")
        raise Mistake(f"there is no array {name} here, and only intrinsic functions can be called")
