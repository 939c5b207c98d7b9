"""The value of a checked expression, for a memory that is only read.

An expression is turned once into nested closures. Values are raw words throughout: an int, or a
pair of them, and a str for CHARACTER. The arithmetic is the machine's own, without its notices.
"""

import operator
from collections.abc import Callable
from functools import cache
from typing import Any

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.walk import element_offset
from pyadvent.machine.arithmetic import Arithmetic
from pyadvent.machine.library.functions import pure_function
from pyadvent.machine.library.signatures import FUNCTIONS
from pyadvent.machine.notices import Notices
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.variables import Bound, Type, Variable
from pyadvent.machine.words import CHARACTERS, pack_word
from pyadvent.rules import DEFAULT, Rules

Read = Callable[[int], int]
Words = int | tuple[int, int]
Frame = tuple[Any, ...]  # the arguments of the statement function under way
Code = Callable[[Read, Frame], Any]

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


def prepare(expression: tree.Expression, rules: Rules = DEFAULT) -> Callable[[Read], Words]:
    """A function from `read` to the expression's words. A whole array gives its first element.

    A CHARACTER expression gives the word that begins with it: `prepare_text` gives all of it.
    Raises Error if the expression calls anything but intrinsics and statement functions.
    """
    if expression.type is Type.CHARACTER:
        text = prepare_text(expression, rules)
        return lambda read: pack_word(text(read)[:CHARACTERS])
    return guarded(Preparer(rules).value(expression), expression)


def prepare_text(expression: tree.Expression, rules: Rules = DEFAULT) -> Callable[[Read], str]:
    """Likewise, to the characters of a CHARACTER expression."""
    return guarded(Preparer(rules).value(expression), expression)


def evaluate(expression: tree.Expression, read: Read, rules: Rules = DEFAULT) -> Words:
    return prepare(expression, rules)(read)


def guarded(code: Code, expression: tree.Expression) -> Callable[[Read], Any]:
    def run(read: Read) -> Any:
        try:
            return code(read, ())
        except IndexError:
            raise Error(f"{expression.text} reaches outside the program's memory") from None

    return run


def address_of(place: tree.Reference, read: Read) -> int:
    """Where the variable or element begins. A dummy that is passed by address is the caller's."""
    if place.type is Type.CHARACTER:
        return characters_of(place, read)[0] // CHARACTERS
    address: int = guarded(Preparer(DEFAULT).address(place), place)(read)
    return address


def characters_of(place: tree.Reference, read: Read) -> tuple[int, int]:
    """The character address and the length of a CHARACTER variable, element or substring."""
    from pyadvent.fortran.text_values import extent

    found: tuple[int, int] = guarded(extent(Preparer(DEFAULT), place), place)(read)
    return found


@cache
def _arithmetic(rules: Rules) -> Arithmetic:
    quiet = Notices()
    quiet.limit = 0
    return Arithmetic(quiet, rules)


class Preparer:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.arithmetic = _arithmetic(rules)
        self.dummies: dict[str, int] = {}  # name: position in the frame
        self.bodies: dict[str, Code] = {}  # of the statement functions met so far

    def value(self, node: tree.Expression) -> Code:
        if node.type is Type.CHARACTER:
            from pyadvent.fortran.text_values import text

            if code := text(self, node):
                return code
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
                return self._apply(self._method(node.type, "negate"), node.type, node.operand)
            case tree.Convert():
                method = self._method(node.operand.type, f"to_{node.type.name.lower()}")
                return self._apply(method, node.type, node.operand)
            case tree.Retype():
                return self._retype(node)
            case tree.StatementFunctionCall():
                return self.statement_function_call(node)
            case tree.FunctionCall(routine=routine):
                if routine.library and FUNCTIONS[routine.name].pure:
                    function = pure_function(routine.name, self.arithmetic)
                    return self._apply(function, node.type, *node.arguments)
                raise Error(f"{routine.name} cannot be called here, as it could change the program")
        raise Error(f"{node.text} is a routine, and has no value")

    def _load(self, place: tree.Reference) -> Code:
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

    def address(self, place: tree.Reference) -> Code:
        variable = place.variable
        home, size = variable.address, variable.type.words
        if variable.indirect:
            return self.locator(place, lambda read: (self.passed_address(variable, read), size))
        if variable.dummy and variable.dimensions:
            return self.locator(place, lambda read: (read(home), size))
        return self.locator(place, lambda read: (home, size))

    def passed_address(self, variable: Variable, read: Read) -> int:
        """What an indirect variable's own word holds."""
        if address := read(variable.address):
            return address
        raise Error(f"{variable.name} has no value until its routine is called")

    def locator(self, place: tree.Reference, origin: Callable[[Read], tuple[int, int]]) -> Code:
        """`origin` gives the address of the first element, and the size of each."""
        variable = place.variable
        steps = [
            (self.value(subscript), _bound(low, place), _bound(high, place))
            for subscript, (low, high) in zip(place.subscripts, variable.dimensions, strict=False)
        ]

        def locate(read: Read, frame: Frame) -> int:
            address, stride = origin(read)
            for subscript, low, high in steps:
                first = low(read)
                address += (subscript(read, frame) - first) * stride
                stride *= high(read) - first + 1
            if address < 0:
                raise IndexError(address)
            return address

        return locate

    def _binary(self, node: tree.Binary) -> Code:
        kind = node.left.type
        if node.operator in _VERBS:
            verb = _VERBS[node.operator] + "_integer" * (node.right.type is not kind)
            return self._apply(self._method(kind, verb), kind, node.left, node.right)
        left, right = self.value(node.left), self.value(node.right)
        if node.operator in _BITWISE:
            bits = _BITWISE[node.operator]
            return lambda read, frame: bits(left(read, frame), right(read, frame))
        holds = _RELATIONS[node.operator]
        if kind is Type.DOUBLE or kind is Type.CHARACTER:
            compare = self._comparison(kind)
            return lambda read, frame: -holds(compare(left(read, frame), right(read, frame)), 0)
        return lambda read, frame: -holds(left(read, frame), right(read, frame))

    def _comparison(self, kind: Type) -> Callable[[Any, Any], int]:
        if kind is Type.DOUBLE:
            return self.arithmetic.double_compare
        from pyadvent.machine.text import compare

        return compare

    def _apply(self, function: Callable[..., Any], result: Type, *nodes: tree.Expression) -> Code:
        """A call of the machine's arithmetic, in which a REAL travels as a float."""
        operands = [self._decoded(node) for node in nodes]
        if result is Type.REAL:
            return lambda read, frame: to_word(function(*[code(read, frame) for code in operands]))
        if len(operands) == 2:
            left, right = operands
            return lambda read, frame: function(left(read, frame), right(read, frame))
        return lambda read, frame: function(*[code(read, frame) for code in operands])

    def _decoded(self, node: tree.Expression) -> Code:
        code = self.value(node)
        return (lambda read, frame: to_float(code(read, frame))) if node.type is Type.REAL else code

    def _retype(self, node: tree.Retype) -> Code:
        operand = self.value(node.operand)
        if node.operand.type.words == node.type.words:
            return operand
        if node.type.words == 1:
            return lambda read, frame: operand(read, frame)[0]
        return lambda read, frame: (operand(read, frame), 0)

    def statement_function_call(self, node: tree.StatementFunctionCall) -> Code:
        function = node.function
        if function.name not in self.bodies:
            inner = Preparer(self.rules)
            inner.dummies = {dummy.name: number for number, dummy in enumerate(function.dummies)}
            inner.bodies = self.bodies
            self.bodies[function.name] = inner.value(function.body)
        body = self.bodies[function.name]
        arguments = [self.value(argument) for argument in node.arguments]
        return lambda read, frame: body(read, tuple([code(read, frame) for code in arguments]))

    def _method(self, kind: Type, verb: str) -> Callable[..., Any]:
        method: Callable[..., Any] = getattr(self.arithmetic, f"{kind.name.lower()}_{verb}")
        return method


def _fixed_address(place: tree.Reference) -> int:
    """The address if it depends on nothing in memory, or else -1. A lens reads many of these."""
    variable = place.variable
    numbers = [each.words[0] for each in place.subscripts if isinstance(each, tree.Constant)]
    is_passed = variable.indirect or (variable.dummy and variable.dimensions)
    if is_passed or len(numbers) < len(place.subscripts):
        return -1
    return variable.address + element_offset(variable, numbers)


def _bound(bound: Bound, place: tree.Reference) -> Callable[[Read], int]:
    if isinstance(bound, int):
        return lambda read: bound
    assert place.scope is not None
    address = place.scope[bound].address
    return lambda read: read(address)
