"""CHARACTER expressions and assignments.

A value is whole before any of it is stored, so an assignment may overlap its target. A text that
is known to have one character is handled by its code, which needs no string.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Data, Expression, Local, Operation
from pyadvent.compiler.ir.graph import Fail, PassedIn, Span
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.places import Memory, Place, without_constant
from pyadvent.compiler.lowering.values import apply, constant, exact_difference, exact_sum
from pyadvent.fortran import tree
from pyadvent.fortran.storage import is_place
from pyadvent.machine.text import LONGEST, SHORT
from pyadvent.machine.variables import ASSUMED, Variable
from pyadvent.machine.words import CHARACTERS, pack

# An expression of unknown length that is passed has room for at least so many characters, and for
# so many for each part that is a CHARACTER*(*).
LEAST_ROOM = 1000

_ORDERS = {"LGE": op.GREATER_EQUAL, "LGT": op.GREATER, "LLE": op.LESS_EQUAL, "LLT": op.LESS}
_ZERO, _ONE, _FIVE = constant(0), constant(1), constant(CHARACTERS)

_Hold = Callable[[Expression], Expression]  # makes a value safe to use twice


class TextPlace(NamedTuple):
    at: Expression  # a character address
    length: Expression


class _Expressions(Protocol):
    known: dict[int, Expression]

    def value(self, expression: tree.Expression) -> Expression: ...
    def word(self, expression: tree.Expression) -> Expression: ...
    def is_split(self, expression: tree.Expression) -> bool: ...
    def in_order(
        self, expressions: Sequence[tree.Expression], lower: Callable[[tree.Expression], Expression]
    ) -> list[Expression]: ...
    def bind(self, value: Expression, bindings: list[tuple[Local, Expression]]) -> Expression: ...
    def subscripted(
        self, reference: tree.Reference, offset: Expression, base: int, stride: Expression
    ) -> tuple[Expression, int]: ...


class Texts:
    """The CHARACTER values and places of one unit."""

    def __init__(self, builder: Builder, memory: Memory, expressions: _Expressions) -> None:
        self._builder = builder
        self._memory = memory
        self._expressions = expressions

    # Values

    def literal(self, text: str) -> Expression:
        return Data(op.TEXT, len(text), len(text), True, self._builder.add_data(text).index)

    def reference(self, reference: tree.Reference) -> Expression:
        expressions = self._expressions
        if not reference.substring and (known := expressions.known.get(reference.variable.address)):
            return known
        if expressions.is_split(reference):
            return self.load(self.place(reference))
        bindings: list[tuple[Local, Expression]] = []
        text = self.load(self._locate(reference, lambda value: expressions.bind(value, bindings)))
        if code := self._code(text):
            return _character(values.let(bindings, code))
        return values.let(bindings, text)

    def load(self, place: TextPlace) -> Expression:
        at, length = place
        is_short = length.high <= SHORT
        is_inside = at.high + length.high <= CHARACTERS * len(self._memory.words)
        pure = at.pure and length.pure and is_inside and is_short
        if _is_one(length):
            return _character(Operation(op.WORD, 0, 127, pure, op.LOAD_CHARACTER, (at,)))
        self._builder.here.slow |= not is_short
        low, high = (min(max(end, 0), op.OUTSIDE) for end in (length.low, length.high))
        return Operation(op.TEXT, low, high, pure, op.LOAD_TEXT, (at, length))

    def concatenate(self, left: Expression, right: Expression) -> Expression:
        low, high, pure = left.low + right.low, left.high + right.high, left.pure and right.pure
        if high > LONGEST:
            return Operation(
                op.TEXT, min(low, LONGEST), LONGEST, False, op.JOIN_TEXTS, (left, right)
            )
        return Operation(op.TEXT, low, high, pure, op.CONCATENATE, (left, right))

    def fit(self, text: Expression, length: int) -> Expression:
        if length == ASSUMED or text.low == text.high == length:
            return text
        self._builder.here.slow |= length > SHORT
        pure = text.pure and length <= SHORT
        return Operation(op.TEXT, length, length, pure, op.FIT_TEXT, (text, constant(length)))

    def relation(self, opcode: op.Opcode, left: Expression, right: Expression) -> Expression:
        if (first := self._code(left)) and (second := self._code(right)):
            return apply(opcode, first, second)
        return values.compare(opcode, apply(op.COMPARE_TEXTS, left, right), 0)

    def function(self, name: str, arguments: Sequence[Expression]) -> Expression:
        """A function of the library that takes or gives CHARACTER."""
        first = arguments[0]
        if name == "CHAR":
            return _character(apply(op.BIT_AND, first, constant(127)))
        if name == "LEN":
            return _length_of(first)
        if name in _ORDERS:
            return self.relation(_ORDERS[name], *arguments)
        if name == "ICHAR" and (code := self._code(first)):
            return code
        pure = all(argument.pure for argument in arguments)
        most = 127 if name == "ICHAR" else first.high + 1
        return Operation(op.WORD, 0, most, pure, op.LIBRARY_FUNCTIONS[name], tuple(arguments))

    def _code(self, text: Expression) -> Expression | None:
        """That of a text which plainly has one character."""
        if isinstance(text, Operation) and text.opcode is op.CHARACTER:
            return text.operands[0]
        if isinstance(text, Data) and text.low == 1:
            return constant(ord(str(self._builder.data[text.index])))
        return None

    # Places

    def length(self, variable: Variable) -> Expression:
        """That of the variable, or of each of its elements."""
        if variable.length == ASSUMED and variable.indirect:
            return self._memory.load(self._memory.length_word(variable))
        return constant(variable.length)

    def place(self, reference: tree.Reference) -> TextPlace:
        """It stays the same to the end of the statement. A whole array gives its first element."""
        keep = self._builder.keep
        at, length = self._locate(reference, keep)
        return TextPlace(keep(_within_bounds(at)), keep(_within_bounds(length)))

    def _locate(self, reference: tree.Reference, hold: _Hold) -> TextPlace:
        memory, expressions, variable = self._memory, self._expressions, reference.variable
        length = self.length(variable)
        offset: Expression = _ZERO
        base = CHARACTERS * variable.address + variable.offset
        if variable.indirect:
            offset, base = memory.load(memory.place(variable)), 0
        elif known := expressions.known.get(variable.address):
            (offset, length), base = self._in_room(known, _room(reference)), 0
        if reference.subscripts:
            offset, base = expressions.subscripted(reference, offset, base, length)
        if reference.substring:
            if not offset.pure or expressions.is_split(reference):
                offset = hold(offset)
            first, shift, length = self._substring(*reference.substring, length, hold)
            offset, base = exact_sum(offset, first), base + shift - 1
        floor = constant(CHARACTERS * memory.private)
        return TextPlace(apply(op.ELEMENT, offset, constant(base), floor), length)

    def _substring(
        self, first: tree.Expression, last: tree.Expression | None, whole: Expression, hold: _Hold
    ) -> tuple[Expression, int, Expression]:
        """Its first position, as a value and a constant to add, and its length."""
        expressions = self._expressions
        first, shift = without_constant(first)
        if not last:
            start, end = hold(expressions.word(first)), whole
            return start, shift, exact_sum(exact_difference(end, start), constant(1 - shift))
        last, last_shift = without_constant(last)
        extra = constant(last_shift - shift + 1)
        if first.text == last.text and "'" not in first.text and not expressions.is_split(first):
            return expressions.word(first), shift, extra
        start, end = expressions.in_order((first, last), expressions.word)
        start = hold(start)
        return start, shift, exact_sum(exact_difference(end, start), extra)

    # Stores

    def assign(self, target: tree.Reference, expression: tree.Expression) -> None:
        text, keep = self._expressions.value(expression), self._builder.keep
        is_fixed = not (target.subscripts or target.substring)
        if self._expressions.is_split(target) or not (text.pure or is_fixed):
            text = _character(keep(code)) if (code := self._code(text)) else keep(text)
        self.store(self.place(target), text)

    def store(self, place: TextPlace, text: Expression) -> None:
        at, length = place
        writes = (text_span(at, length),)
        if _is_one(length) and (code := self._code(text)):
            self._builder.runtime(op.STORE_CHARACTER, at, code, writes=writes)
        else:
            self._builder.here.slow |= length.high > SHORT
            self._builder.runtime(op.STORE_TEXT, at, length, text, writes=writes)

    # Calls

    def argument(self, argument: tree.Expression) -> TextPlace:
        """Its place. One that has none is given argument words."""
        if is_place(argument):
            return self.place(argument)
        if isinstance(argument, tree.Text):
            address = self._memory.reserve([*pack(argument.value), 0])
            return TextPlace(constant(CHARACTERS * address), constant(len(argument.value)))
        place = self._in_room(self._expressions.value(argument), _room(argument))
        self._builder.note_store(PassedIn(argument))
        return place

    def room_for_result(self, result: Variable, expected: int) -> TextPlace:
        """Tells a function where to leave its value. The caller expects so many characters."""
        place = self._new_room(expected if result.length == ASSUMED else result.length)
        self.bind(result, place, None)
        return place

    def _new_room(self, length: int) -> TextPlace:
        """Argument words for so many characters."""
        address = self._memory.reserve([0] * -(-length // CHARACTERS))
        return TextPlace(constant(CHARACTERS * address), constant(length))

    def _in_room(self, text: Expression, most: int) -> TextPlace:
        builder = self._builder
        most = text.high if text.low == text.high else min(text.high, max(most, LEAST_ROOM))
        text = builder.keep(text)
        length = builder.keep(_length_of(text))
        if text.high > most:
            reason = f"a CHARACTER expression that is passed here has over {most:,} characters"
            builder.exit_if(
                values.compare(op.GREATER, length, most), Fail(builder.add_data(reason))
            )
        place = TextPlace(self._new_room(most).at, length)
        self.store(place, text)
        return place

    def first_word(self, place: TextPlace) -> Place:
        """What a dummy that is not CHARACTER is given."""
        return Place(self._memory.element(_word_of(place.at), 0))

    def over_words(self, place: Place, words: int) -> TextPlace:
        """What a CHARACTER dummy is given for an argument that is not."""
        at = _within_bounds(values.exact_product(place.address, _FIVE))
        return TextPlace(at, constant(CHARACTERS * words))

    def bind(self, dummy: Variable, place: TextPlace, argument: object) -> None:
        memory = self._memory
        for word, value in zip(
            (memory.place(dummy), memory.length_word(dummy)), place, strict=True
        ):
            memory.store(word, value)
            if isinstance(argument, tree.Expression):
                self._builder.note_store(PassedIn(argument))


def text_span(at: Expression, characters: Expression) -> Span:
    """The words in which these characters lie."""
    first = _word_of(at)
    if characters.low == characters.high == 1:
        return Span(first, _ONE)
    end = _word_of(exact_sum(at, exact_sum(characters, constant(CHARACTERS - 1))))
    words = exact_difference(end, first)
    if characters.low <= 0:
        words = apply(op.SELECT, values.compare(op.GREATER, characters, 0), words, _ZERO)
    return Span(first, words)


def _word_of(at: Expression) -> Expression:
    if isinstance(at, Constant):
        return constant(at.low // CHARACTERS)
    return apply(op.FLOOR_DIVIDE, at, _FIVE)


def _within_bounds(number: Expression) -> Expression:
    """A place or a length as a word from 0 to OUTSIDE. Any more is as far outside memory."""
    if number.low < 0:
        number = apply(op.MAXIMUM, number, _ZERO)
    if number.high > op.OUTSIDE:
        return apply(op.MINIMUM, number, constant(op.OUTSIDE))
    return apply(op.ADD, number, _ZERO) if number.type is op.ADDRESS else number


def _is_one(length: Expression) -> bool:
    return isinstance(length, Constant) and length.low == 1


def _character(code: Expression) -> Expression:
    return Operation(op.TEXT, 1, 1, code.pure, op.CHARACTER, (code,))


def _length_of(text: Expression) -> Expression:
    if text.pure and text.low == text.high:
        return constant(text.low)
    return Operation(op.WORD, text.low, text.high, text.pure, op.TEXT_LENGTH, (text,))


def _room(expression: tree.Expression) -> int:
    """The most characters that it can have, if its substrings keep within their bounds."""
    match expression:
        case tree.Binary(left=left, right=right):
            return _room(left) + _room(right)
        case tree.Unary(operand=operand):
            return _room(operand)
        case tree.Text(value=text):
            return len(text)
        case (
            tree.Reference(variable=Variable(length=length))
            | tree.StatementFunctionCall(function=tree.StatementFunction(length=length))
            | tree.FunctionCall(length=length)
        ):
            return LEAST_ROOM if length == ASSUMED else max(length, 1)
    raise AssertionError(expression)
