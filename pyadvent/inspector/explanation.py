"""A statement explained: each operation, in order, with its operands and its result.

Nothing here runs the program. What only running can tell, such as the result of RAN or of the
program's own function, is left unknown, and so is whatever depends on it.
"""

from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree, walk
from pyadvent.fortran.evaluate import Read, address_of, evaluate
from pyadvent.inspector.readings import describe
from pyadvent.machine.variables import Type

BRIEF = 60  # characters
_BITWISE = (".AND.", ".OR.", ".XOR.", ".EQV.", ".NOT.")


class Term(NamedTuple):
    """A sub-expression. `word` and `value` are None when it is unknown."""

    text: str
    word: int | None
    value: str | None
    address: int | None = None
    meaning: str | None = None  # of the value, such as a room's name
    subject: str | None = None  # what an element's subscript means

    @property
    def shown(self) -> str:
        """Such as `11 · Debris room`, with a long message cut short."""
        meaning = self.meaning and shorten(self.meaning, BRIEF, placeholder="…")
        return " · ".join(filter(None, (self.value or "?", meaning)))


class Operation(NamedTuple):
    """One operation. Without an operator, it only shows a value that the statement uses.

    With the operator `=`, the operand is what the target holds now and the result what it will.
    """

    operator: str
    operands: tuple[Term, ...]
    result: Term
    bitwise: bool  # whether to show its bits, aligned


class Explanation(NamedTuple):
    workings: list[Operation]  # in the order of evaluation
    outcome: str | None  # where control goes, if the statement chooses


def explain(statement: tree.Statement, read: Read) -> Explanation:
    explainer = _Explainer(read)
    outcome = explainer.action(statement.action)
    return Explanation(explainer.operations, outcome)


class _Explainer:
    def __init__(self, read: Read) -> None:
        self.read = read
        self.operations: list[Operation] = []

    def action(self, action: tree.Action) -> str | None:
        match action:
            case tree.Assignment(target, value):
                new = self.visit(value)
                old = self.visit(target)
                result = new._replace(text=old.text, address=old.address)
                self.operations.append(Operation("=", (old,), result, _has_pattern(old, new)))
            case tree.LogicalIf(condition, then):
                return self.logical_if(self.show(condition).word, then)
            case tree.ArithmeticIf(value, negative, zero, positive):
                word = self.show(value).word
                if word is not None:
                    sign = (word > 0) - (word < 0)
                    name = ("zero", "positive", "negative")[sign]
                    return f"It is {name}: go to {(zero, positive, negative)[sign]}."
            case tree.ComputedGoTo(labels, selector):
                word = self.show(selector).word
                if word is not None and 1 <= word <= len(labels):
                    return f"Take label number {word} of the list: go to {labels[word - 1]}."
                if word is not None:
                    return "The list has no such label: go on to the next statement."
            case tree.GoTo(label):
                return f"Go to {label}."
            case _:
                for expression in _used(action):
                    if not isinstance(expression, tree.Constant):
                        self.show(expression)
        return None

    def logical_if(self, condition: int | None, then: tree.Action) -> str | None:
        if condition is None:
            return None
        if condition >= 0:
            return "False: go on to the next statement."
        return f"True. {self.action(then) or 'The rest of the line is carried out.'}"

    def show(self, expression: tree.Expression) -> Term:
        """Visit it, and list it even if it is a bare name."""
        result = self.visit(expression)
        if all(operation.result != result for operation in self.operations):
            self.operations.append(Operation("", (), result, _has_pattern(result)))
        return result

    def visit(self, expression: tree.Expression) -> Term:
        operator, children = _operator(expression), _values(walk.operands(expression))
        operands = tuple(self.visit(child) for child in children)
        if isinstance(expression, tree.Retype):
            return operands[0]
        result = term(expression, self.read)
        if operator:
            whole = all(child.type in (Type.INTEGER, Type.LOGICAL) for child in children)
            bitwise = _is_masking(expression) or (whole and _has_pattern(*operands, result))
            operation = Operation(operator, operands, result, bitwise)
            if bitwise or operation not in self.operations:
                self.operations.append(operation)
        return result


def term(expression: tree.Expression, read: Read) -> Term:
    try:
        address = address_of(expression, read) if isinstance(expression, tree.Reference) else None
        result = evaluate(expression, read)
    except Error:
        return Term(expression.text, None, None)
    value = result if isinstance(result, tuple) else (result,)
    shown = describe(value, Type.INTEGER if _is_masking(expression) else expression.type)
    if isinstance(expression, tree.Reference) and expression.variable.dimensions:
        shown += "" if expression.subscripts else ", …"  # a whole array, by its first element
    return Term(expression.text, value[0], shown, address)


def _is_masking(expression: tree.Expression) -> bool:
    """Whether it applies a logical operator to numbers, giving bits and not a truth value."""
    if isinstance(expression, tree.Retype):
        return expression.type is Type.LOGICAL
    return _operator(expression) in _BITWISE and any(
        operand.type is not Type.LOGICAL or _is_masking(operand)
        for operand in walk.operands(expression)
    )


def _has_pattern(*terms: Term) -> bool:
    """Whether any is shown as text or in octal."""
    return any((term.value or "").startswith(("'", '"')) for term in terms)


def _operator(expression: tree.Expression) -> str:
    """Empty for a constant, a variable or an array element."""
    match expression:
        case tree.Binary() | tree.Unary():
            return expression.operator.strip("()")
        case tree.Convert():
            return expression.type.name
        case tree.FunctionCall():
            return expression.routine.name
        case tree.StatementFunctionCall():
            return expression.function.name
    return ""


def _values(items: Iterable[object]) -> list[tree.Expression]:
    """Those that have a value: not labels, routines or implied DOs."""
    return [
        item
        for item in items
        if isinstance(item, tree.Expression) and not isinstance(item, tree.Routine)
    ]


def _used(action: tree.Action) -> Iterator[tree.Expression]:
    match action:
        case tree.AssignedGoTo(selector):
            yield selector
        case tree.Do(_, loop):
            yield from (loop.first, loop.last, loop.step)
        case tree.Call(_, arguments):
            yield from _values(arguments)
        case tree.Return(alternate):
            yield from _values([alternate])
        case tree.Transfer():
            yield from _values([action.unit, action.record, *action.items])
            for item in action.items:
                if isinstance(item, tree.ImpliedDo):
                    yield from (item.loop.first, item.loop.last)
        case tree.Position(_, unit):
            yield unit
        case tree.FileControl(_, options):
            yield from _values(options.values())
