"""How likely a branch was to go as it did, judged by its form.

This is static branch prediction, after Ball and Larus. A check that nearly always passes, such as
`IF (POWER.EQ.0)`, explains little by passing. One that held against the odds explains much.
"""

from math import prod
from typing import NamedTuple

from pyadvent.fortran import tree
from pyadvent.inspector.why.dependence import Dependence
from pyadvent.inspector.why.operands import Operand, Run
from pyadvent.inspector.why.recording import NONE

EQUAL = 0.2  # that two numbers are equal
NEGATIVE = 0.3  # that a number is under zero, or not over it
TRUE = 0.4  # that a flag or a bit is set
EVEN = 0.5
_AT_REST = 0.45  # that a variable is zero: it tells little, though it is not routine
_DEEPEST = 4  # stores that a flag is followed through


class Likelihood(NamedTuple):
    least: float  # of the least likely test that the outcome needed
    whole: float  # of all that it needed, together


def likelihood(dependence: Dependence, run: Run) -> Likelihood:
    tests = _needed(dependence, run.condition, 0) if run.condition else []
    tests.append(_of_way(run, _next_label(dependence, run)))
    return Likelihood(min(tests), prod(tests))


def _next_label(dependence: Dependence, run: Run) -> int | None:
    recording = dependence.recording
    if (after := recording.later(run.steps[-1])) == NONE:
        return None
    return dependence.listing.statements[recording.steps[after].statement].label


def _of_way(run: Run, label: int | None) -> float:
    match run.action:
        case tree.ArithmeticIf(_, negative, zero, positive):
            ways = (negative, (1 - EQUAL) / 2), (zero, EQUAL), (positive, (1 - EQUAL) / 2)
            return sum(share for way, share in ways if way == label)
        case tree.ComputedGoTo(labels):
            taken = 1 <= run.operands[0].word <= len(labels)
        case tree.AssignedGoTo():
            taken = True
        case tree.Call(_, arguments) if any(isinstance(each, int) for each in arguments):
            taken = label in arguments
        case tree.Transfer(end=end, error=error) if end or error:
            taken = label is not None and label in (end, error)
        case tree.FileControl(error=error) if error:
            taken = label == error
        case _:
            return 1
    return EQUAL if taken else 1 - EQUAL


def _needed(dependence: Dependence, condition: Operand, depth: int) -> list[float]:
    """The likelihood of each test that had to come out as it did."""
    test, holds = condition.inner, condition.is_true
    match test.expression:
        case tree.Unary(operator=".NOT."):
            return _needed(dependence, test.operands[0], depth)
        case tree.Binary(operator=".AND." | ".OR." as operator):
            ways = [_needed(dependence, each, depth) for each in test.settling()] or [[EVEN]]
            if holds == (operator == ".AND."):
                return [chance for way in ways for chance in way]
            return max(ways, key=min)  # either would have done
        case tree.Binary(operator=operator):
            chance = _of_relation(operator, *test.operands)
            if not any(each.word for each in test.operands):
                return [max(chance if holds else 1 - chance, _AT_REST)]
        case _:
            value = dependence.assigned(test) if depth < _DEEPEST else None
            if value and not value.is_constant:
                return _needed(dependence, value, depth + 1)
            chance = TRUE
    return [chance if holds else 1 - chance]


def _of_relation(operator: str, left: Operand, right: Operand) -> float:
    is_constant = isinstance(right.inner.expression, tree.Constant)
    with_zero = is_constant and not right.word
    if operator in (".EQ.", ".NE."):
        is_mask = left.inner.operator == ".AND." or left.inner.text.startswith("IAND(")
        equal = 1 - TRUE if is_mask and with_zero else EQUAL
        return equal if operator == ".EQ." else 1 - equal
    less = EVEN
    if with_zero:
        less = NEGATIVE
    elif is_constant and right.word > 0 and not left.word:
        less = 1 - NEGATIVE  # zero is what most variables hold when nothing is happening
    return less if operator in (".LT.", ".LE.") else 1 - less
