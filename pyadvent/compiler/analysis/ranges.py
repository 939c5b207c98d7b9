"""The range of an operation's result, from the ranges of its operands.

Ranges let a check for overflow, or for an address that is too low, be left out where it cannot
fail. An operation that has no rule here can give any word.

Rules that do not evaluate every operand skip an operation whose range is a single value. Saves
made under those rules depend on which are skipped, so a narrower rule must not apply to them.
"""

from collections.abc import Callable

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Expression
from pyadvent.machine.reals import HUGE
from pyadvent.machine.words import LARGEST, SMALLEST

Range = tuple[int, int]

ANY_WORD: Range = (SMALLEST, LARGEST)


def _product(a: Expression, b: Expression) -> Range:
    corners = a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high
    return min(corners), max(corners)


def _floor_quotient(dividend: Expression, divisor: Expression) -> Range:
    most = max(-dividend.low, dividend.high)
    return -most, most


def _quotient(dividend: Expression, divisor: Expression) -> Range:
    low, high = (
        bound // divisor.low if bound >= 0 else -(-bound // divisor.low)
        for bound in (dividend.low, dividend.high)
    )
    return low, high


def _remainder(dividend: Expression, divisor: Expression) -> Range:
    most = divisor.low - 1
    return 0 if dividend.low >= 0 else -most, most


def _bit_and(a: Expression, b: Expression) -> Range:
    if a.low == a.high and b.low == b.high:
        return a.low & b.low, a.low & b.low
    masks = [operand.high for operand in (a, b) if operand.low >= 0]
    return (0, min(masks)) if masks else ANY_WORD


def _bit_union(combine: Callable[[int, int], int]) -> Callable[[Expression, Expression], Range]:
    def rule(a: Expression, b: Expression) -> Range:
        if a.low == a.high and b.low == b.high:
            return combine(a.low, b.low), combine(a.low, b.low)
        if a.low >= 0 and b.low >= 0:
            return 0, (1 << max(a.high, b.high).bit_length()) - 1
        return ANY_WORD

    return rule


def _element(offset: Expression, base: Expression, floor: Expression) -> Range:
    low, high = offset.low + base.low, offset.high + base.low
    if low >= floor.low:
        return low, high
    return op.OUTSIDE if high < floor.low else floor.low, max(high, op.OUTSIDE)


RULES: dict[op.Opcode, Callable[..., Range]] = {
    op.ADD: lambda a, b: (a.low + b.low, a.high + b.high),
    op.SUBTRACT: lambda a, b: (a.low - b.high, a.high - b.low),
    op.MULTIPLY: _product,
    op.NEGATE: lambda a: (-a.high, -a.low),
    op.ABSOLUTE: lambda a: (0, max(-a.low, a.high)),
    op.MAXIMUM: lambda a, b: (max(a.low, b.low), max(a.high, b.high)),
    op.MINIMUM: lambda a, b: (min(a.low, b.low), min(a.high, b.high)),
    op.FLOOR_DIVIDE: _floor_quotient,
    op.SELECT: lambda _, a, b: (min(a.low, b.low), max(a.high, b.high)),
    op.DIVIDE_BY_CONSTANT: _quotient,
    op.REMAINDER_BY_CONSTANT: _remainder,
    op.BIT_AND: _bit_and,
    op.BIT_OR: _bit_union(int.__or__),
    op.BIT_XOR: _bit_union(int.__xor__),
    op.BIT_NOT: lambda a: (~a.high, ~a.low),
    op.LOGICAL: lambda _: (-1, 0),
    op.TRUNCATE: lambda _: (-int(HUGE), int(HUGE)),
    op.ELEMENT: _element,
}
