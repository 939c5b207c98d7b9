"""IR expressions → code that leaves their values on the stack.

A word, number or address is an i64, a real is an f64 and a truth is an i32. A pair is held in
locals. This module reads slots and memory, and `operations` has the code for each opcode.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, cast

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Let, Local, Operation, Variable
from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm import integers
from pyadvent.compiler.wasm.binary import i32, i64
from pyadvent.compiler.wasm.doubles import Doubles, Pair, Words
from pyadvent.compiler.wasm.elementary import Elementary
from pyadvent.compiler.wasm.frame import Copy, Frame
from pyadvent.compiler.wasm.integers import LARGE, Integers
from pyadvent.compiler.wasm.reals import Reals
from pyadvent.machine.wasm.module import FLOAT_ZERO, PAIR_ZERO
from pyadvent.machine.words import CHARACTERS
from pyadvent.rules import Rules

TYPES = {op.WORD: w.I64, op.NUMBER: w.I64, op.ADDRESS: w.I64, op.REAL: w.F64, op.TRUTH: w.I32}


def parts(expression: Expression) -> Iterator[Expression]:
    """It, and all that is in it. A part is followed by its own parts."""
    work = [expression]
    while work:
        yield (part := work.pop())
        if isinstance(part, Operation):
            work += part.operands
        elif isinstance(part, Let):
            work += [part.body, *(value for _, value in part.bindings)]


def reads(expression: Expression) -> Iterator[Copy]:
    """The copies that would serve it. A temporary changes its type, so is never decoded."""
    is_decoded = False
    for part in parts(expression):
        if isinstance(part, Variable):
            yield Copy(part.slot, is_decoded and part.holds_real and bool(part.name))
        is_decoded = isinstance(part, Operation) and part.opcode is op.DECODE_REAL


Write = Callable[["Expressions", Operation], Any]


class Operations(NamedTuple):
    """How each opcode is written, by where it leaves its value."""

    templates: Mapping[op.Opcode, bytes]  # the code that follows the operands, where that is all
    on_stack: Mapping[op.Opcode, Write]
    as_bits: Mapping[op.Opcode, Write]  # a real in an i64, since that is where it is rounded
    pairs: Mapping[op.Opcode, Write]


class Expressions:
    def __init__(self, frame: Frame, rules: Rules, operations: Operations) -> None:
        self._operations = operations
        self.integers = Integers(frame)
        self.reals = Reals(frame)
        self.elementary = Elementary(frame, self.reals)
        self.doubles = Doubles(frame)
        self.frame = frame
        self.code = frame.code
        self.emit = frame.emit
        self.truncates = rules.truncates_to_real
        self._bound: dict[int, Any] = {}  # by each Local's number, as `held` gave it

    def value(self, expression: Expression) -> None:
        if isinstance(expression, Operation):
            opcode = expression.opcode
            if template := self._operations.templates.get(opcode):
                self.operands(expression)
                self.emit(template)
            elif write := self._operations.on_stack.get(opcode):
                write(self, expression)
            else:
                self._operations.as_bits[opcode](self, expression)
                self.emit(w.AS_FLOAT)
        elif isinstance(expression, Constant):
            self.emit(i64(expression.low))
        elif isinstance(expression, Variable):
            self._variable(expression)
        elif isinstance(expression, Local):
            self.emit(self._bound[expression.number])
        else:
            self.value(self._body(expression))

    def pair(self, expression: Expression) -> Pair:
        if isinstance(expression, Operation):
            return cast(Pair, self._operations.pairs[expression.opcode](self, expression))
        if isinstance(expression, Variable):
            first = self.frame.held(self.frame.read(expression.slot), i64(PAIR_ZERO), w.SUB)
            return Words(first, self.frame.held(w.load_at(self.frame.second(expression.slot))))
        if isinstance(expression, Local):
            return cast(Pair, self._bound[expression.number])
        return self.pair(self._body(expression))

    def bits(self, real: Expression) -> None:
        if isinstance(real, Operation) and (write := self._operations.as_bits.get(real.opcode)):
            write(self, real)
        else:
            self.value(real)
            self.emit(w.AS_BITS)

    def _body(self, let: Expression) -> Expression:
        assert isinstance(let, Let)
        for local, value in let.bindings:
            self._bound[local.number] = self.held(value)
        return let.body

    def operands(self, operation: Operation) -> None:
        for operand in operation.operands:
            self.value(operand)

    def held(self, expression: Expression) -> Any:
        """Evaluates it. Gives code that gets its value any number of times, or else a Pair."""
        if isinstance(expression, Constant):
            return i64(expression.low)
        if expression.type is op.PAIR:
            return self.pair(expression)
        self.value(expression)
        return self.frame.held(type=TYPES[expression.type])

    # Slots

    def _variable(self, variable: Variable) -> None:
        self.emit(self.frame.read(variable.slot))
        if variable.holds_real:
            self.reals.held_as_word()
        elif variable.type is op.REAL:
            self.emit(w.AS_FLOAT)
        elif variable.type is op.TRUTH:
            self.emit(w.TO_I32)
        elif may_be_large(variable):
            self.integers.check_size(self.frame.held())

    def assign(self, variable: Variable, value: Expression) -> None:
        frame = self.frame
        if variable.holds_real and isinstance(value, Variable) and value.holds_real:
            self.emit(frame.read(value.slot))
        elif variable.holds_real and (real := encoded(value)):
            self.bits(real)
        elif value.type is op.REAL:
            self.bits(value)
            bits = frame.held()
            self.emit(i64(FLOAT_ZERO), bits, bits, w.EQZ, w.SELECT)
        elif value.type is op.PAIR:
            first, second = self.doubles.words(self.pair(value))
            self.emit(w.store_at(frame.second(variable.slot), second))
            self.emit(first, i64(PAIR_ZERO), w.ADD)
        else:
            self.value(value)
            if value.type is op.TRUTH:
                self.emit(w.FROM_I32)
            elif may_be_large(value):
                self.integers.check_size(frame.held())
        frame.assign(variable.slot)
        decoded = Copy(variable.slot, is_decoded=True)
        if variable.holds_real and variable.name and encoded(value):
            self.emit(frame.read(variable.slot), w.AS_FLOAT)
            frame.keep(decoded)
        elif decoded in frame.copied:
            self.copy(decoded)

    def copy(self, copy: Copy) -> None:
        self.emit(self.frame.read(copy.slot))
        if copy.is_decoded:
            self.reals.held_as_real()
        self.frame.keep(copy)

    # Memory

    def _address(self, address: Expression, size: int) -> tuple[bytes, int]:
        """Leaves unless it is below `size`. It is the value of the code given, plus the number."""
        offset, base, floor = address, 0, 0
        if isinstance(address, Operation) and address.opcode is op.ELEMENT:
            offset, base, floor = address.operands[0], *(x.low for x in address.operands[1:])
        if isinstance(offset, Constant) and floor <= offset.low + base < size:
            return i64(0), offset.low + base
        self.value(offset)
        above_floor = self.frame.held(i64(base - floor), w.ADD)
        if offset.low + base < floor or offset.high + base >= size:
            self.frame.leave_if(above_floor, i64(max(size - floor, 0)), w.GE_U)
        return above_floor, floor

    def _word_address(self, address: Expression, words: int = 1) -> tuple[bytes, int]:
        """The operand and the offset for a load or a store."""
        index, first = self._address(address, self.frame.words - words + 1)
        return index + w.TO_I32 + i32(3) + w.I32_SHL, self.frame.words_at + 8 * first

    def load(self, operation: Operation) -> None:
        index, offset = self._word_address(operation.operands[0])
        self.emit(index, w.load(offset))

    def load_pair(self, operation: Operation) -> Words:
        index, offset = self._word_address(operation.operands[0], 2)
        return Words(*(self.frame.held(index, w.load(offset + at)) for at in (0, 8)))

    def store(self, address: Expression, value: Expression) -> None:
        is_pair = value.type is op.PAIR
        words = self.doubles.words(self.pair(value)) if is_pair else [self.held(value)]
        index, offset = self._word_address(address, len(words))
        for at, word in enumerate(words):
            self.emit(index, word, w.store(offset + 8 * at))

    def element(self, operation: Operation) -> None:
        offset, base, floor = operation.operands
        self.value(offset)
        self.emit(i64(base.low), w.ADD)
        if offset.low + base.low < floor.low:
            address = self.frame.held()
            self.emit(address, i64(op.OUTSIDE), address, i64(floor.low), w.GE, w.SELECT)

    def _character_place(self, place: Expression) -> tuple[bytes, bytes]:
        """Code for its word's offset among the words, and for how far it is shifted in that."""
        held = self.frame.held
        index, first = self._address(place, CHARACTERS * self.frame.words)
        at = held(index, i64(first), w.ADD)
        word = held(at, i64(CHARACTERS), w.DIV_U)
        shift = held(word, i64(CHARACTERS), w.MUL, at, w.SUB, i64(7), w.MUL, i64(29), w.ADD)
        return word + w.TO_I32 + i32(3) + w.I32_SHL, shift

    def load_character(self, operation: Operation) -> None:
        index, shift = self._character_place(operation.operands[0])
        self.emit(index, w.load(self.frame.words_at), shift, w.SHR, i64(127), w.AND)

    def store_character(self, place: Expression, code: Expression) -> None:
        character, (index, shift) = self.held(code), self._character_place(place)
        words = self.frame.words_at
        self.emit(index, index, w.load(words), i64(127), shift, w.SHL, integers.COMPLEMENT, w.AND)
        self.emit(character, shift, w.SHL, w.OR, integers.AS_WORD, w.store(words))


def may_be_large(number: Expression) -> bool:
    return max(-number.low, number.high) >= LARGE


def encoded(word: Expression) -> Expression | None:
    """The real that it encodes."""
    if isinstance(word, Operation) and word.opcode is op.ENCODE_REAL:
        return word.operands[0]
    return None
