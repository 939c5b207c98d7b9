"""The value of a checked expression, for a memory that is only read.

An expression is turned once into nested closures. Values are raw words throughout: an int, or a
pair of them. The arithmetic is the machine's own, with its notices switched off.
"""

import operator
from collections.abc import Callable
from typing import Any

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.walk import element_offset
from pyadvent.machine.arithmetic import Arithmetic
from pyadvent.machine.library.functions import pure_function
from pyadvent.machine.library.signatures import FUNCTIONS
from pyadvent.machine.notices import Notices
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.variables import Bound, Type

Read = Callable[[int], int]
Words = int | tuple[int, int]
_Frame = tuple[Any, ...]  # the arguments of the statement function under way
_Code = Callable[[Read, _Frame], Any]

_QUIET = Notices()
_QUIET.limit = 0
_ARITHMETIC = Arithmetic(_QUIET)
_VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "**": "power"}
_RELATIONS = {  # the words of reals are in the same order as their values
    ".LT.": operator.lt,
    ".LE.": operator.le,
    ".EQ.": operator.eq,
    ".NE.": operator.ne,
    ".GE.": operator.ge,
    ".GT.": operator.gt,
}
_BITWISE: dict[str, Callable[[int, int], int]] = {
    ".AND.": operator.and_,
    ".OR.": operator.or_,
    ".XOR.": operator.xor,
    ".EQV.": lambda a, b: ~(a ^ b),
}


def prepare(expression: tree.Expression) -> Callable[[Read], Words]:
    """A function from `read` to the expression's words. A whole array gives its first element.

    Raises Error if the expression calls anything but intrinsics and statement functions.
    """
    code = _Preparer({}, {}).value(expression)

    def run(read: Read) -> Words:
        try:
            words: Words = code(read, ())
        except IndexError:
            raise Error(f"{expression.text} reaches outside the program's memory") from None
        return words

    return run


def evaluate(expression: tree.Expression, read: Read) -> Words:
    return prepare(expression)(read)


def address_of(place: tree.Reference, read: Read) -> int:
    """Where the variable or element lies. For a dummy array, that is in the caller's array."""
    try:
        address: int = _Preparer({}, {}).address(place)(read, ())
    except IndexError:
        raise Error(f"{place.text} reaches outside the program's memory") from None
    return address


class _Preparer:
    def __init__(self, dummies: dict[str, int], bodies: dict[str, _Code]) -> None:
        self.dummies = dummies  # name: position in the frame
        self.bodies = bodies  # of the statement functions met so far

    def value(self, node: tree.Expression) -> _Code:
        match node:
            case tree.Constant():
                words = node.words[0] if node.type.words == 1 else node.words[:2]
                return lambda read, frame: words
            case tree.Reference():
                return self._load(node)
            case tree.Binary():
                return self._binary(node)
            case tree.Unary(operator="()"):
                return self.value(node.operand)
            case tree.Unary(operator=".NOT."):
                operand = self.value(node.operand)
                return lambda read, frame: ~operand(read, frame)
            case tree.Unary():
                return self._apply(_method(node.type, "negate"), node.type, node.operand)
            case tree.Convert():
                method = _method(node.operand.type, f"to_{node.type.name.lower()}")
                return self._apply(method, node.type, node.operand)
            case tree.Retype():
                return self._retype(node)
            case tree.StatementFunctionCall():
                return self._statement_function_call(node)
            case tree.FunctionCall(routine=routine):
                if routine.library and FUNCTIONS[routine.name].pure:
                    function = pure_function(routine.name, _ARITHMETIC)
                    return self._apply(function, node.type, *node.arguments)
                raise Error(f"{routine.name} cannot be called here, as it could change the program")
        raise Error(f"{node.text} is a routine, and has no value")

    def _load(self, place: tree.Reference) -> _Code:
        variable = place.variable
        if variable.name in self.dummies:
            position = self.dummies[variable.name]
            return lambda read, frame: frame[position]
        address = self.address(place)
        if variable.type.words == 1 and (fixed := _fixed_address(place)) >= 0:
            return lambda read, frame: read(fixed)
        if variable.type.words == 1:
            return lambda read, frame: read(address(read, frame))
        return lambda read, frame: (read(first := address(read, frame)), read(first + 1))

    def address(self, place: tree.Reference) -> _Code:
        variable = place.variable
        home, size = variable.address, variable.type.words
        indirect = variable.dummy and bool(variable.dimensions)
        steps = [
            (self.value(subscript), _bound(low, place), _bound(high, place))
            for subscript, (low, high) in zip(place.subscripts, variable.dimensions, strict=False)
        ]

        def locate(read: Read, frame: _Frame) -> int:
            address, stride = read(home) if indirect else home, size
            for subscript, low, high in steps:
                first = low(read)
                address += (subscript(read, frame) - first) * stride
                stride *= high(read) - first + 1
            if address < 0:
                raise IndexError(address)
            return address

        return locate

    def _binary(self, node: tree.Binary) -> _Code:
        kind = node.left.type
        if node.operator in _VERBS:
            verb = _VERBS[node.operator] + "_integer" * (node.right.type is not kind)
            return self._apply(_method(kind, verb), kind, node.left, node.right)
        left, right = self.value(node.left), self.value(node.right)
        if node.operator in _BITWISE:
            bits = _BITWISE[node.operator]
            return lambda read, frame: bits(left(read, frame), right(read, frame))
        holds = _RELATIONS[node.operator]
        if kind is Type.DOUBLE:
            compare = _ARITHMETIC.double_compare
            return lambda read, frame: -holds(compare(left(read, frame), right(read, frame)), 0)
        return lambda read, frame: -holds(left(read, frame), right(read, frame))

    def _apply(self, function: Callable[..., Any], result: Type, *nodes: tree.Expression) -> _Code:
        """A call of the machine's arithmetic, in which a REAL travels as a float."""
        operands = [self._decoded(node) for node in nodes]
        if result is Type.REAL:
            return lambda read, frame: to_word(function(*[code(read, frame) for code in operands]))
        if len(operands) == 2:
            left, right = operands
            return lambda read, frame: function(left(read, frame), right(read, frame))
        return lambda read, frame: function(*[code(read, frame) for code in operands])

    def _decoded(self, node: tree.Expression) -> _Code:
        code = self.value(node)
        return (lambda read, frame: to_float(code(read, frame))) if node.type is Type.REAL else code

    def _retype(self, node: tree.Retype) -> _Code:
        operand = self.value(node.operand)
        if node.operand.type.words == node.type.words:
            return operand
        if node.type.words == 1:
            return lambda read, frame: operand(read, frame)[0]
        return lambda read, frame: (operand(read, frame), 0)

    def _statement_function_call(self, node: tree.StatementFunctionCall) -> _Code:
        function = node.function
        if function.name not in self.bodies:
            dummies = {dummy.name: position for position, dummy in enumerate(function.dummies)}
            self.bodies[function.name] = _Preparer(dummies, self.bodies).value(function.body)
        body = self.bodies[function.name]
        arguments = [self.value(argument) for argument in node.arguments]
        return lambda read, frame: body(read, tuple([code(read, frame) for code in arguments]))


def _method(kind: Type, verb: str) -> Callable[..., Any]:
    method: Callable[..., Any] = getattr(_ARITHMETIC, f"{kind.name.lower()}_{verb}")
    return method


def _fixed_address(place: tree.Reference) -> int:
    """The address if it depends on nothing in memory, or else -1. A lens reads many of these."""
    variable = place.variable
    numbers = [each.words[0] for each in place.subscripts if isinstance(each, tree.Constant)]
    if (variable.dummy and variable.dimensions) or len(numbers) < len(place.subscripts):
        return -1
    return variable.address + element_offset(variable, numbers)


def _bound(bound: Bound, place: tree.Reference) -> Callable[[Read], int]:
    if isinstance(bound, int):
        return lambda read: bound
    assert place.scope is not None
    address = place.scope[bound].address
    return lambda read: read(address)
