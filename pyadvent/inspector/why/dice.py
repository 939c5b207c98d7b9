"""Finds the random numbers behind a statement, and what they were compared with."""

from collections.abc import Collection, Iterator
from itertools import chain
from typing import NamedTuple

from pyadvent.fortran import tree
from pyadvent.inspector.kinds import callee
from pyadvent.inspector.readings import describe
from pyadvent.inspector.why.dependence import Dependence
from pyadvent.inspector.why.operands import LOGICAL_OPERATORS, Operand, Run
from pyadvent.inspector.why.reasons import Dice
from pyadvent.inspector.why.recording import NONE
from pyadvent.machine.reals import to_float
from pyadvent.machine.variables import Type

_DEEPEST = 6  # stores between a roll and its use
_NEEDED = {
    ".LT.": "under {}",
    ".LE.": "{} or under",
    ".EQ.": "{}",
    ".NE.": "anything but {}",
    ".GE.": "{} or over",
    ".GT.": "over {}",
}
_DENIED = dict(zip(_NEEDED, (".GE.", ".GT.", ".NE.", ".EQ.", ".LT.", ".LE."), strict=True))
_BY_SIGNS = {(-1,): ".LT.", (-1, 0): ".LE.", (-1, 1): ".NE.", (0, 1): ".GE.", (1,): ".GT."}
_REVERSED = {".LT.": ".GT.", ".LE.": ".GE.", ".GE.": ".LE.", ".GT.": ".LT."}


class _Roll(NamedTuple):
    sides: int | None  # it is a fraction of this; None if it has since been worked on


class DiceFinder:
    """`routines` are the program's own that give a random number below their argument."""

    def __init__(self, dependence: Dependence, routines: Collection[str]) -> None:
        self._dependence = dependence
        self._routines = routines

    def of_test(self, run: Run) -> tuple[Dice, ...]:
        """Those that decided where it went.

        What was needed is what led this way. But if the IF only left something undone, such as
        counting a hit, it is what would have done that.
        """
        found: list[Dice] = []
        if run.condition:
            untaken = self._dependence.listing.action(run.statement.index)
            leaves = isinstance(untaken, tree.GoTo | tree.Return | tree.Stop | tree.DoWhile)
            met = leaves or self._dependence.chose(run)
            found += self._tested(run.condition, met, 0)
        match run.action:
            case tree.ArithmeticIf(tree.Binary(operator="-"), negative, zero, positive):
                sign = (run.operands[0].word > 0) - (run.operands[0].word < 0)
                labels = {-1: negative, 0: zero, 1: positive}
                signs = tuple(each for each in labels if labels[each] == labels[sign])
                found += self._compared(_BY_SIGNS.get(signs, ".EQ."), run.operands[0], True, 0)
            case tree.ArithmeticIf() | tree.ComputedGoTo():
                found += self._used(run.operands[0], fresh=False)
        return tuple(dict.fromkeys(found))

    def of_run(self, run: Run) -> tuple[Dice, ...]:
        """Those of its test, and those that went into what it stored, passed or printed."""
        found = list(self.of_test(run))
        for operand in run.operands:
            if operand.expression.type is Type.LOGICAL:
                found += self._tested(operand, operand.is_true, 0)
            elif not isinstance(run.action, tree.ArithmeticIf | tree.ComputedGoTo):
                found += self._used(operand, isinstance(run.action, tree.Assignment))
        return tuple(dict.fromkeys(found))

    def _used(self, operand: Operand, fresh: bool) -> Iterator[Dice]:
        """Rolls that are not compared. An assignment shows only those that it makes itself."""
        calls = [part for part in operand.parts() if self._rolled(part)]
        if self._roll(operand, 0) and (calls or not fresh or operand.inner.returned != NONE):
            calls = [operand]
        for call in calls:
            yield Dice(_shown(call))

    def _tested(self, condition: Operand, met: bool, depth: int) -> list[Dice]:
        """A roll is left out if the rest of the condition would have settled it anyway."""
        test = condition.inner
        if test.operator in LOGICAL_OPERATORS:
            found = [self._tested(each, met, depth) for each in test.settling()]
            return [] if test.is_settled_twice and not all(found) else list(chain(*found))
        if test.operator in _NEEDED:
            needed = test.operator if test.is_true == met else _DENIED[test.operator]
            return list(self._compared(needed, test, met, depth))
        value = self._stored(test, depth)
        return self._tested(value, met, depth + 1) if value else []

    def _compared(self, operator: str, test: Operand, met: bool, depth: int) -> Iterator[Dice]:
        left, right = test.operands
        if not (roll := self._roll(left, depth)):
            left, right, operator = right, left, _REVERSED.get(operator, operator)
            if not (roll := self._roll(left, depth)):
                return
        needed = _NEEDED[operator].format(_shown(right, left))
        yield Dice(_shown(left, right), needed, met, _scale(operator, left, right, roll.sides))

    def _roll(self, operand: Operand, depth: int, stored: bool = False) -> _Roll | None:
        """Whether it is a random number. A total to which one was added earlier is not."""
        for inner in operand.layers():
            if roll := self._rolled(inner):
                return roll if operand.expression.type is inner.expression.type else _Roll(None)
        if operand.expression.type is Type.CHARACTER:
            return None
        if inner.address is not None:
            value = self._stored(inner, depth)
            is_variable = inner.returned == NONE
            return self._roll(value, depth + 1, is_variable) if value else None
        rolls = [self._roll(each, depth, stored) for each in inner.operands]
        others = [each for each, roll in zip(inner.operands, rolls, strict=True) if not roll]
        if stored and inner.operator not in ("*", "/") and not all(map(_is_constant, others)):
            return None
        return _Roll(None) if any(rolls) else None

    def _rolled(self, operand: Operand) -> _Roll | None:
        call = operand.expression
        if operand.words is None:
            return None
        if is_library_ran(call):
            return _Roll(1)
        if not isinstance(call, tree.FunctionCall | tree.StatementFunctionCall):
            return None
        if callee(call) not in self._routines:
            return None
        is_whole = call.type is Type.INTEGER and operand.operands and operand.operands[0].word > 0
        return _Roll(operand.operands[0].word if is_whole else None)

    def _stored(self, operand: Operand, depth: int) -> Operand | None:
        return self._dependence.assigned(operand) if depth < _DEEPEST else None


def is_library_ran(call: tree.Expression) -> bool:
    return (
        isinstance(call, tree.FunctionCall) and call.routine.library and call.routine.name == "RAN"
    )


def _is_constant(operand: Operand) -> bool:
    return not any(isinstance(part.expression, tree.Reference) for part in operand.parts())


def _number(operand: Operand) -> float:
    return operand.word if operand.expression.type is Type.INTEGER else to_float(operand.word)


def _shown(operand: Operand, other: Operand | None = None) -> str:
    """A real has three digits, or as many more as tell it from the other."""
    number = _number(operand)
    if isinstance(number, int):
        return str(number)
    for digits in range(3, 9):
        text = f"{float(f'{number:.{digits}g}'):.9g}"
        if not other or _number(other) == number or text != f"{_number(other):.{digits}g}":
            return text
    return describe([operand.word], Type.REAL)


def _scale(
    operator: str, roll: Operand, bound: Operand, sides: int | None
) -> tuple[float, float, float] | None:
    if not sides or operator == ".NE.":
        return None
    width = roll.expression.type is Type.INTEGER  # of one number on the scale
    low, high = _number(bound), _number(bound) + width
    start = {".LT.": 0, ".LE.": 0, ".GT.": high}.get(operator, low)
    end = {".GT.": sides, ".GE.": sides, ".LT.": low}.get(operator, high)
    rolled, start, end = (
        min(max(each / sides, 0.0), 1.0) for each in (_number(roll) + width / 2, start, end)
    )
    return rolled, start, end
