"""How likely a branch was to go as it did, judged by its form alone.

This is static branch prediction, after Ball and Larus. A check that nearly always passes, such as
`IF (POWER.EQ.0)`, explains little by passing. One that held against the odds explains much.
"""

from pyadvent.fortran import tree
from pyadvent.inspector.why.operands import Run

EQUAL = 0.2  # that two numbers are equal
POSITIVE = 0.7  # that a number is over zero
TRUE = 0.4  # that a flag or a bit is set
EVEN = 0.5


def likelihood(run: Run, next_label: int | None) -> float:
    """`next_label` is that of the statement that ran next."""
    chance = 1.0
    if run.condition:
        chance = _truth(run.condition.expression)
        if run.action is None:
            return 1 - chance
    match run.action:
        case tree.ArithmeticIf(_, negative, zero, positive):
            ways = (negative, (1 - EQUAL) / 2), (zero, EQUAL), (positive, (1 - EQUAL) / 2)
            chance *= sum(share for label, share in ways if label == next_label)
        case tree.ComputedGoTo(labels) if not 1 <= run.operands[0].word <= len(labels):
            chance *= 1 - EQUAL
        case tree.ComputedGoTo() | tree.AssignedGoTo():
            chance *= EQUAL
        case tree.Call(_, arguments) if any(isinstance(each, int) for each in arguments):
            chance *= EQUAL if next_label in arguments else 1 - EQUAL
        case tree.Transfer(end=end, error=error) if end or error:
            chance *= EQUAL if next_label and next_label in (end, error) else 1 - EQUAL
        case tree.FileControl(error=error) if error:
            chance *= EQUAL if next_label == error else 1 - EQUAL
    return chance


def _truth(condition: tree.Expression) -> float:
    match condition:
        case tree.StatementFunctionCall(function=function):
            return _truth(function.body)
        case tree.Unary(operator=".NOT.", operand=operand):
            return 1 - _truth(operand)
        case tree.Binary(operator=".AND.", left=left, right=right):
            return _truth(left) * _truth(right)
        case tree.Binary(operator=".OR.", left=left, right=right):
            return 1 - (1 - _truth(left)) * (1 - _truth(right))
        case tree.Binary(operator=".EQ." | ".NE." as operator):
            equal = 1 - TRUE if _is_mask(condition.left) and _is_zero(condition.right) else EQUAL
            return equal if operator == ".EQ." else 1 - equal
        case tree.Binary(operator=operator, right=right):
            if _is_zero(right):
                return POSITIVE if operator in (".GT.", ".GE.") else 1 - POSITIVE
            return EVEN
    return TRUE


def _is_zero(expression: tree.Expression) -> bool:
    return isinstance(expression, tree.Constant) and not any(expression.words)


def _is_mask(expression: tree.Expression) -> bool:
    if isinstance(expression, tree.Retype):
        return _is_mask(expression.operand)
    return isinstance(expression, tree.Binary) and expression.operator == ".AND."
