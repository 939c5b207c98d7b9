"""Runs the IR as its documentation defines it, with no help from the Python emitter.

It holds the IR to its claims too: each operand has the type that its opcode takes, each value is of
its type and within its range, and what is called pure gives no notice and no fault.
"""

import operator
from datetime import datetime

from pyadvent.compiler.ir import expressions, graph
from pyadvent.compiler.ir import opcodes as op
from pyadvent.machine.devices import Devices
from pyadvent.machine.faults import Fault
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.support import Support
from pyadvent.machine.text import load_text
from pyadvent.machine.words import wrap
from tests.compiler.plain import quotient

MEANINGS = {
    op.ADD: operator.add,
    op.SUBTRACT: operator.sub,
    op.MULTIPLY: operator.mul,
    op.NEGATE: operator.neg,
    op.ABSOLUTE: abs,
    op.MAXIMUM: max,
    op.MINIMUM: min,
    op.FLOOR_DIVIDE: operator.floordiv,
    op.DIVIDE_BY_CONSTANT: quotient,
    op.REMAINDER_BY_CONSTANT: lambda a, b: a - quotient(a, b) * b,
    op.BIT_AND: operator.and_,
    op.BIT_OR: operator.or_,
    op.BIT_XOR: operator.xor,
    op.BIT_NOT: operator.invert,
    op.LESS: operator.lt,
    op.LESS_EQUAL: operator.le,
    op.EQUAL: operator.eq,
    op.NOT_EQUAL: operator.ne,
    op.GREATER_EQUAL: operator.ge,
    op.GREATER: operator.gt,
    op.PAIRS_EQUAL: operator.eq,
    op.NOT: operator.not_,
    op.AND: operator.and_,
    op.OR: operator.or_,
    op.XOR: operator.ne,
    op.EQV: operator.eq,
    op.IS_TRUE: lambda word: word < 0,
    op.LOGICAL: operator.neg,
    op.DECODE_REAL: to_float,
    op.ENCODE_REAL: to_word,
    op.LIMIT_REAL: lambda real: to_float(to_word(real)),
    op.SMALL_TO_REAL: float,
    op.TRUNCATE: int,
    op.MAKE_PAIR: lambda *words: words,
    op.FIRST_WORD: operator.itemgetter(0),
    op.ELEMENT: lambda offset, base, floor: offset + base if offset + base >= floor else op.OUTSIDE,
    op.CONCATENATE: operator.add,
    op.TEXT_LENGTH: len,
    op.CHARACTER: chr,
    op.EMPTY_LIST: list,
    op.WORDS: lambda *words: words,
    op.SPAN: lambda *span: span,
    op.OPTIONS: lambda *parts: dict(zip(parts[::2], parts[1::2], strict=True)),
    op.IS_NONE: lambda value: value is None,
}
INTEGERS = (op.WORD, op.NUMBER, op.ADDRESS)
HELD_AS = {op.REAL: float, op.PAIR: tuple, op.TRUTH: bool, op.TEXT: str} | dict.fromkeys(
    INTEGERS, int
)


def fits(given, wanted):
    return wanted in (given, op.DATA) or (wanted is op.NUMBER and given in INTEGERS)


class Interpreter:
    """It stops at a wait when `lines` has run out. After a fault, `calls` has its statements."""

    def __init__(self, image, lines=()):
        self.ir = image.compiler().ir
        self.memory = list(self.ir.memory)
        self.slots = self.memory[: self.ir.private] + [0] * (self.ir.slots - self.ir.private)
        self.locals = {}
        self.count = 0
        self.calls = []
        self.devices = Devices(
            self.memory,
            image.contents.formats,
            disk={},
            clock=datetime(1977, 6, 4, 12),
            rules=image.rules,
        )
        self.support = Support(self.devices, self.memory, lambda statements: None)
        self.run(iter(lines))

    def words(self):
        return self.slots[: self.ir.private] + self.memory[self.ir.private :]

    def run(self, lines):
        node, stack = self.ir.start, []
        try:
            while node:
                self.count += node.begins
                for instruction in node.instructions:
                    self.execute(instruction)
                node = self.next_node(node.exit, stack, lines)
        except Fault:
            self.calls = [self.ir.statements[each.statement] for each in (*stack, node)]

    def next_node(self, exit, stack, lines):
        match exit:
            case graph.Jump(target):
                return target
            case graph.Branch(condition, yes, no):
                assert condition.type is op.TRUTH
                return yes if self.value(condition) else no
            case graph.Call(entry, back):
                stack.append(back)
                return entry
            case graph.Return():
                return stack.pop()
            case graph.Wait(retry) if (line := next(lines, None)) is not None:
                self.devices.teletype.type_line(line)
                return retry
            case graph.Stop(text):
                self.devices.io.stop(self.value(text))
            case graph.Fail(reason):
                raise Fault(self.value(reason))
        return None

    def execute(self, instruction):
        match instruction:
            case graph.Assign(variable, value):
                assert fits(value.type, variable.type)
                self.slots[variable.slot] = self.value(value)
            case graph.Store(address, value):
                assert address.type is op.ADDRESS and value.type in (op.WORD, op.PAIR)
                words = self.value(value) if value.type is op.PAIR else (self.value(value),)
                self.memory[self.span(self.value(address), len(words))] = words
            case graph.RuntimeCall(opcode, arguments, result):
                value = self.apply(opcode, arguments)
                if result:
                    assert result.type is opcode.result
                    self.slots[result.slot] = value
            case graph.ReadVariable(kind, variable, status):
                words = [self.value(variable)]
                self.slots[status.slot] = self.devices.io.read(self.value(kind), words, 0, 1)
                (self.slots[variable.slot],) = words
            case _:
                assert isinstance(instruction, graph.CheckSlice)

    def span(self, address, words):
        if address + words > len(self.memory):
            raise Fault("outside memory")
        return slice(address, address + words)

    def value(self, expression):
        notices = self.devices.notices.snapshot()
        try:
            value = self.unchecked_value(expression)
        except Fault:
            assert not expression.pure
            raise
        assert not expression.pure or self.devices.notices.snapshot() == notices
        assert expression.type is op.DATA or type(value) is HELD_AS[expression.type]
        assert expression.type not in INTEGERS or expression.low <= value <= expression.high
        assert expression.type is not op.TEXT or expression.low <= len(value) <= expression.high
        assert expression.type is not op.WORD or value == wrap(value)
        return value

    def unchecked_value(self, expression):
        match expression:
            case expressions.Constant(low=value) | expressions.Marker(value=value):
                return value
            case expressions.Variable(slot=slot):
                return self.slots[slot]
            case expressions.Local(number=number):
                return self.locals[number]
            case expressions.Data(index=index):
                return self.ir.data[index]
            case expressions.Let(bindings=bindings, body=body):
                for local, value in bindings:
                    self.locals[local.number] = self.value(value)
                return self.value(body)
        return self.apply(expression.opcode, expression.operands)

    def apply(self, opcode, operands):
        wanted = opcode.operands
        if opcode.variadic:
            wanted = (wanted + wanted[-1:] * len(operands))[: len(operands)]
        assert all(fits(x.type, type) for x, type in zip(operands, wanted, strict=True)), opcode
        if opcode is op.SELECT:
            return self.value(operands[1 if self.value(operands[0]) else 2])
        if opcode in (op.AND_THEN, op.OR_ELSE):
            return (all if opcode is op.AND_THEN else any)(map(self.value, operands))
        values = [self.value(operand) for operand in operands]
        if opcode is op.LOAD:
            return self.memory[self.span(*values, 1)][0]
        if opcode is op.LOAD_PAIR:
            return tuple(self.memory[self.span(*values, 2)])
        if opcode is op.LOAD_CHARACTER:
            return ord(load_text(self.memory, *values, 1))
        if opcode is op.WRAP_PRODUCT:
            return self.devices.arithmetic.integer_multiply(*values, 1)
        return (MEANINGS.get(opcode) or self.support.find(*opcode.routine[1:]))(*values)
