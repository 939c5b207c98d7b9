"""A statement explained: each operation, in order, with its operands and its result.

Nothing here runs the program. What only running can tell, such as the result of RAN or of the
program's own function, is taken from the `results` of a replay, or else is left unknown.
"""

from collections.abc import Mapping
from typing import NamedTuple

from pyadvent.fortran import tree, walk
from pyadvent.fortran.evaluate import Read
from pyadvent.inspector.meanings import Meanings
from pyadvent.inspector.readings import Term, describe_string
from pyadvent.inspector.strings import Datum
from pyadvent.inspector.usage import is_masking
from pyadvent.machine.text import fit
from pyadvent.machine.variables import Type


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

    @property
    def is_complete(self) -> bool:
        return all(operation.result.value is not None for operation in self.workings)


Results = Mapping[tree.Expression, Datum]


def explain(
    statement: tree.Statement, read: Read, meanings: Meanings, results: Results | None = None
) -> Explanation:
    explainer = _Explainer(read, meanings, results or {})
    outcome = explainer.action(statement.action)
    return Explanation(explainer.operations, outcome)


class _Explainer:
    def __init__(self, read: Read, meanings: Meanings, results: Results) -> None:
        self.read, self.meanings, self.results = read, meanings, results
        self.operations: list[Operation] = []

    def action(self, action: tree.Action) -> str | None:
        match action:
            case tree.Assignment(target, value):
                new = self.visit(value)
                old = self.visit(target)
                result = new._replace(text=old.text, address=old.address, subject=old.subject)
                if new.string is not None and old.string is not None:
                    text = fit(new.string, len(old.string))
                    result = result._replace(value=describe_string(text), string=text)
                result = result._replace(characters=old.characters)
                self.operations.append(Operation("=", (old,), result, _has_pattern(old, new)))
            case tree.LogicalIf(condition, then):
                return self.logical_if(self.show(condition).word, then)
            case tree.BlockIf(condition) | tree.ElseIf(condition):
                return self.test(condition, "run this block", "skip this block")
            case tree.Else():
                return "No test above was true: run this block."
            case tree.DoWhile(_, condition):
                return self.test(condition, "run the loop's body", "leave the loop")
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
                for expression in walk.expressions(action):
                    constant = isinstance(expression, tree.Constant | tree.Text)
                    if not constant or self.meanings.evaluated(expression, self.read).meaning:
                        self.show(expression)
        return None

    def test(self, condition: tree.Expression, if_true: str, if_false: str) -> str | None:
        if (word := self.show(condition).word) is None:
            return None
        return f"True: {if_true}." if word < 0 else f"False: {if_false}."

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
        operator = _operator(expression)
        children = [
            each for each in walk.operands(expression) if not isinstance(each, tree.Routine)
        ]
        operands = tuple(self.visit(child) for child in children)
        if isinstance(expression, tree.Retype):
            return operands[0]
        result = self.meanings.evaluated(expression, self.read)
        if expression in self.results and not result.elements:
            words = self.results[expression]
            result = self.meanings.term(
                expression, words, result.address, self.read, result.characters
            )
        if operator:
            whole = all(child.type in (Type.INTEGER, Type.LOGICAL) for child in children)
            bitwise = is_masking(expression) or (whole and _has_pattern(*operands, result))
            operation = Operation(operator, operands, result, bitwise)
            if bitwise or operation not in self.operations:
                self.operations.append(operation)
        return result


def _has_pattern(*terms: Term) -> bool:
    """Whether any is a word that is shown as text or in octal."""
    return any(term.string is None and (term.value or "").startswith(("'", '"')) for term in terms)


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
