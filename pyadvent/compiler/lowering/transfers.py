"""Input and output statements. `io_lists` has their lists, and `io_exits` their ways out."""

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Expression
from pyadvent.compiler.ir.graph import Node, Span, Wait
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.calls import Calls
from pyadvent.compiler.lowering.io_exits import Exits, catches, catches_error
from pyadvent.compiler.lowering.io_lists import Lists
from pyadvent.compiler.lowering.loops import Loops
from pyadvent.compiler.lowering.places import Memory
from pyadvent.compiler.lowering.values import (
    apply,
    compare,
    constant,
    exact_sum,
    marker,
    negate,
)
from pyadvent.fortran import tree
from pyadvent.machine import variables
from pyadvent.machine.io.statements import DONE
from pyadvent.machine.variables import Type
from pyadvent.machine.words import CHARACTERS

_FILE_VERBS = {"OPEN": op.OPEN, "CLOSE": op.CLOSE, "INQUIRE": op.INQUIRE}


class Transfers:
    """The I/O statements of one unit."""

    def __init__(
        self, builder: Builder, memory: Memory, calls: Calls, loops: Loops, labels: dict[int, Node]
    ) -> None:
        self._builder = builder
        self._calls = calls
        self._expressions = calls.expressions
        self._labels = labels
        self._exits = Exits(builder, memory, calls, labels)
        self._lists = Lists(builder, memory, calls, loops, self._exits)

    def transfer(self, action: tree.Transfer) -> None:
        with self._exits.reporting(action):
            if action.internal:
                self._internal(action, action.internal)
            elif isinstance(action.format, tree.Namelist):
                self._namelist(action, action.format, self._kept_word(action.unit))
            else:
                self._external(action)

    def _external(self, action: tree.Transfer) -> None:
        unit = self._kept_word(action.unit)
        record = self._kept_word(action.record) if action.record else marker(None)
        format = self._format(action)
        if action.buffer:
            self._encode_or_decode(action, action.buffer, unit, format)
        elif action.reads:
            self._exits.call(action, op.BEGIN_READ, unit, format, *catches(action), record)
            self._lists.read_list(action, unit)
        else:
            self._exits.call(action, op.WRITE, unit, format, self._lists.gather(action), record)

    def _internal(self, action: tree.Transfer, file: tree.Reference) -> None:
        from pyadvent.compiler.lowering.texts import text_span

        builder, (at, length, count) = self._builder, self._lists.texts(file)
        arguments = at, length, count, self._format(action)
        if action.reads:
            self._exits.call(action, op.BEGIN_INTERNAL, *arguments, *catches(action))
            self._lists.read_list(action, None)
            return
        items, stored = self._lists.gather(action), builder.temporary()
        writes = (text_span(at, apply(op.MAXIMUM, stored, constant(0))),)
        builder.runtime(
            op.WRITE_INTERNAL, *arguments, items, catches(action)[1], result=stored, writes=writes
        )
        if catches_error(action):
            status, failure = self._exits.status(), negate(stored)
            builder.assign(status, apply(op.MAXIMUM, failure, constant(DONE)))
            self._exits.leave_on_condition(action, status)

    def _format(self, action: tree.Transfer) -> Expression:
        builder, format = self._builder, action.format
        assert not isinstance(format, tree.Namelist)
        if isinstance(format, tree.AssignedFormat):
            label = self._expressions.word(format.selector)
            return builder.runtime_value(
                op.ASSIGNED_FORMAT, label, builder.add_data(format.formats)
            )
        if not isinstance(format, tree.Expression):
            return marker(format)
        if format.type is Type.CHARACTER:
            return builder.runtime_value(op.FORMAT_TEXT, self._lists.text_or_texts(format))
        assert isinstance(format, tree.Reference)
        return builder.runtime_value(op.FORMAT_AT, self._address(format))

    def position(self, action: tree.Position) -> None:
        with self._exits.reporting(action):
            unit = self._expressions.word(action.unit)
            self._exits.call(action, op.POSITION, self._builder.add_data(action.verb), unit)

    # Files

    def file_control(self, action: tree.FileControl) -> None:
        builder = self._builder
        operands: list[Expression] = []
        writes: list[Span] = []
        for keyword, option in action.options.items():
            if keyword in action.stores and isinstance(option, tree.Reference):
                value, written = self._place_for_answer(option)
                writes.append(written)
            else:
                value = self._option(option)
            operands += builder.add_data(keyword), value
        options = apply(op.OPTIONS, *operands)
        if action.asks:
            options = self._ask_for_file(builder.keep(options))
        worked = None if action.error is None else builder.temporary(op.TRUTH)
        arguments = options, marker(worked is not None)
        builder.runtime(_FILE_VERBS[action.verb], *arguments, result=worked, writes=tuple(writes))
        if worked and action.error is not None:
            builder.jump_if(apply(op.NOT, worked), self._labels[action.error], "choice")

    def _option(self, option: tree.Expression | str) -> Expression:
        if isinstance(option, str):
            return self._builder.add_data(option)
        if option.type is Type.CHARACTER:
            return self._builder.keep(self._expressions.value(option))
        if isinstance(option, tree.Reference):
            return apply(op.SPAN, self._address(option), self._lists.length(option))
        return self._kept_word(option)

    def _place_for_answer(self, variable: tree.Reference) -> tuple[Expression, Span]:
        if variable.type is not Type.CHARACTER:
            address = self._address(variable)
            return apply(op.SPAN, address, constant(1)), Span(address, constant(1))
        from pyadvent.compiler.lowering.texts import text_span

        at, length = self._expressions.texts.place(variable)
        return apply(op.SPAN, at, length), text_span(at, length)

    def _ask_for_file(self, options: Expression) -> Expression:
        builder = self._builder
        builder.runtime(op.ASK_FOR_FILE, options)
        builder.unit.terminal_reads.append(retry := builder.go_on())
        answered = builder.runtime_value(op.WITH_TYPED_FILE, options)
        builder.exit_if(apply(op.IS_NONE, answered), Wait(retry))
        return answered

    def _encode_or_decode(
        self, action: tree.Transfer, buffer: tree.Reference, count: Expression, format: Expression
    ) -> None:
        actual = self._calls.actual(buffer)
        if action.reads:
            address = self._calls.in_memory(actual).address
            self._exits.call(action, op.BEGIN_DECODE, count, format, address, catches(action)[1])
            self._lists.read_list(action, None)
            return
        items = self._lists.gather(action)
        place = self._calls.in_memory(actual)
        rounded_up = exact_sum(count, constant(CHARACTERS - 1))
        written = Span(place.address, apply(op.FLOOR_DIVIDE, rounded_up, constant(CHARACTERS)))
        self._exits.call(action, op.ENCODE, count, format, place.address, items, writes=(written,))
        self._calls.copy_back(actual, place)

    def _namelist(self, action: tree.Transfer, group: tree.Namelist, unit: Expression) -> None:
        builder = self._builder
        members = tuple(map(_member, group.variables))
        arguments = unit, builder.add_data(group.name), builder.add_data(members)
        if not action.reads:
            self._exits.call(action, op.WRITE_NAMELIST, *arguments)
            return
        status = self._exits.begin_attempt(unit)
        done = compare(op.EQUAL, status, DONE)
        writes = tuple(
            Span(values.address(v.address), apply(op.SELECT, done, constant(v.words), constant(0)))
            for v in group.variables
        )
        builder.runtime(
            op.READ_NAMELIST, *arguments, *catches(action), result=status, writes=writes
        )
        self._exits.end_attempt(action, status)

    def _kept_word(self, expression: tree.Expression) -> Expression:
        return self._builder.keep(self._expressions.word(expression))

    def _address(self, reference: tree.Reference) -> Expression:
        return self._calls.in_memory(self._calls.actual(reference)).address


def _member(variable: variables.Variable) -> tuple[str, str, int, object]:
    """A variable of a NAMELIST, as `machine.io.statements.Members` has it."""
    kind, address = variable.type.value, variable.address
    if variable.type is Type.CHARACTER:
        kind, address = f"{kind}{variable.length}", CHARACTERS * address + variable.offset
    return variable.name, kind, address, variable.dimensions
