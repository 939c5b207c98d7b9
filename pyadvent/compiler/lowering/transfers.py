"""Input and output statements.

An output list is gathered whole and then written, so a function in it can do I/O of its own. An
input list is read item by item, as later items can depend on earlier ones. Each of those reads has
a node to itself, which is run again after a wait for a line.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Expression, Variable
from pyadvent.compiler.ir.graph import Branch, Node, ReadVariable, Span, Stepped, Wait
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.calls import Calls
from pyadvent.compiler.lowering.loops import Loops
from pyadvent.compiler.lowering.places import Memory, Place
from pyadvent.compiler.lowering.values import (
    apply,
    compare,
    constant,
    exact_difference,
    exact_product,
    exact_sum,
    marker,
)
from pyadvent.fortran import tree
from pyadvent.machine.io.statements import DONE, END, WAIT
from pyadvent.machine.variables import Type
from pyadvent.machine.words import CHARACTERS

Item = tree.Expression | tree.ImpliedDo

_TERMINAL_UNITS = (-4, -5, 5)
_FILE_VERBS = {"OPEN": op.OPEN, "CLOSE": op.CLOSE}


class _Block(NamedTuple):
    """Items of one type that lie side by side."""

    type: Type
    place: Place
    words: Expression


class _OutputList(NamedTuple):
    items: Variable
    words: Variable  # how many it has so far
    is_list_directed: bool


class Transfers:
    """The I/O statements of one unit."""

    def __init__(
        self, builder: Builder, memory: Memory, calls: Calls, loops: Loops, labels: dict[int, Node]
    ) -> None:
        self._builder = builder
        self._memory = memory
        self._calls = calls
        self._expressions = calls.expressions
        self._loops = loops
        self._labels = labels

    def transfer(self, action: tree.Transfer) -> None:
        builder = self._builder
        unit = self._kept_word(action.unit)
        if isinstance(action.format, tree.Namelist):
            self._namelist(action, action.format, unit)
            return
        record = self._kept_word(action.record) if action.record else marker(None)
        format: Expression
        if isinstance(action.format, tree.Reference):
            format = builder.runtime_value(op.FORMAT_AT, self._address(action.format))
        else:
            format = marker(action.format)
        if action.buffer:
            self._encode_or_decode(action, action.buffer, unit, format)
        elif action.reads:
            builder.runtime(op.BEGIN_READ, unit, format, *_catches(action), record)
            self._read_list(action, unit)
        else:
            builder.runtime(op.WRITE, unit, format, self._gather(action), record)

    def position(self, action: tree.Position) -> None:
        unit = self._expressions.word(action.unit)
        self._builder.runtime(op.POSITION, self._builder.add_data(action.verb), unit)

    def file_control(self, action: tree.FileControl) -> None:
        builder = self._builder
        operands: list[Expression] = []
        for keyword, option in action.options.items():
            value = self._option(option)
            operands += builder.add_data(keyword), value
        options = apply(op.OPTIONS, *operands)
        if action.asks:
            options = self._ask_for_file(builder.keep(options))
        opcode = _FILE_VERBS[action.verb]
        if action.error is None:
            builder.runtime(opcode, options, marker(False))
        else:
            worked = builder.runtime_value(opcode, options, marker(True))
            builder.jump_if(apply(op.NOT, worked), self._labels[action.error], "choice")

    def _option(self, option: tree.Expression | str) -> Expression:
        if isinstance(option, str):
            return self._builder.add_data(option)
        if isinstance(option, tree.Reference):
            return apply(op.SPAN, self._address(option), self._length(option))
        return self._kept_word(option)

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
        builder, actual = self._builder, self._calls.actual(buffer)
        if action.reads:
            address = self._calls.in_memory(actual).address
            _, catches_error = _catches(action)
            builder.runtime(op.BEGIN_DECODE, count, format, address, catches_error)
            self._read_list(action, None)
            return
        items = self._gather(action)
        place = self._calls.in_memory(actual)
        rounded_up = exact_sum(count, constant(CHARACTERS - 1))
        written = Span(place.address, apply(op.FLOOR_DIVIDE, rounded_up, constant(CHARACTERS)))
        builder.runtime(op.ENCODE, count, format, place.address, items, writes=(written,))
        self._calls.copy_back(actual, place)

    def _namelist(self, action: tree.Transfer, group: tree.Namelist, unit: Expression) -> None:
        builder = self._builder
        members = tuple((v.name, v.type.value, v.address, v.dimensions) for v in group.variables)
        arguments = unit, builder.add_data(group.name), builder.add_data(members)
        if not action.reads:
            builder.runtime(op.WRITE_NAMELIST, *arguments)
            return
        status = self._begin_attempt(unit)
        done = compare(op.EQUAL, status, DONE)
        writes = tuple(
            Span(values.address(v.address), apply(op.SELECT, done, constant(v.words), constant(0)))
            for v in group.variables
        )
        builder.runtime(
            op.READ_NAMELIST, *arguments, *_catches(action), result=status, writes=writes
        )
        self._end_attempt(action, status)

    def _kept_word(self, expression: tree.Expression) -> Expression:
        return self._builder.keep(self._expressions.word(expression))

    def _address(self, reference: tree.Reference) -> Expression:
        return self._calls.in_memory(self._calls.actual(reference)).address

    # Output

    def _gather(self, action: tree.Transfer) -> Expression:
        """The output list, as the run-time system takes it."""
        builder = self._builder
        if not action.items:
            return apply(op.EMPTY_LIST)
        output = _OutputList(builder.temporary(op.DATA), builder.temporary(), action.format == "*")
        builder.assign(output.items, apply(op.EMPTY_LIST))
        builder.assign(output.words, constant(0))
        self._put_items(action.items, output)
        return output.items

    def _put_items(self, items: Iterable[Item], output: _OutputList) -> None:
        for type, group in groupby(items, self._single_word_type):
            if type:
                words = [self._expressions.word(item) for item in group]  # type: ignore[arg-type]
                self._put(output, type.value, apply(op.WORDS, *words))
            else:
                for item in group:
                    self._put_item(item, output)

    def _put_item(self, item: Item, output: _OutputList) -> None:
        if block := self._block(item, merge=True):
            self._put(
                output, block.type.value, apply(op.WORDS_AT, block.place.address, block.words)
            )
        elif isinstance(item, tree.ImpliedDo):
            loop = self._loops.open(item.loop)
            self._put_items(item.items, output)
            self._loops.close(loop)
        elif isinstance(item, tree.Constant) and item.literal:
            self._put(
                output, "T" if output.is_list_directed else "I", self._builder.add_data(item.words)
            )
        else:
            value = self._expressions.value(item)
            words = value if value.type is op.PAIR else apply(op.WORDS, values.as_word(value))
            self._put(output, item.type.value, words)

    def _put(self, output: _OutputList, kind: str, words: Expression) -> None:
        arguments = output.items, output.words, marker(kind), words
        self._builder.runtime(op.PUT, *arguments, result=output.words)

    def _single_word_type(self, item: Item) -> Type | None:
        """The type of an item that is one word and calls nothing. Such neighbours go together."""
        if isinstance(item, tree.ImpliedDo) or _is_whole_array(item) or item.type.words == 2:
            return None
        literal = isinstance(item, tree.Constant) and item.literal
        return None if literal or self._expressions.is_split(item) else item.type

    # Input

    def _read_list(self, action: tree.Transfer, unit: Expression | None) -> None:
        self._read_items(action.items, action, unit)
        status = self._begin_attempt(unit)
        self._builder.runtime(op.END_READ, result=status)
        self._end_attempt(action, status)

    def _read_items(
        self, items: Iterable[Item], action: tree.Transfer, unit: Expression | None
    ) -> None:
        # After END= or ERR=, programs look at the index to see how far an implied DO got.
        merge = action.end is None and action.error is None
        for item in items:
            if block := self._block(item, merge):
                self._read(block, action, unit)
            elif isinstance(item, tree.ImpliedDo):
                loop = self._loops.open(item.loop)
                self._read_items(item.items, action, unit)
                self._loops.close(loop)
            else:
                assert isinstance(item, tree.Reference)
                place = self._memory.keep(self._expressions.place(item))
                self._read(_Block(item.type, place, constant(item.type.words)), action, unit)

    def _read(self, block: _Block, action: tree.Transfer, unit: Expression | None) -> None:
        builder, kind, (address, variable) = self._builder, marker(block.type.value), block.place
        status = self._begin_attempt(unit)
        if variable:
            builder.here.append(ReadVariable(kind, variable, status))
        else:
            words = apply(op.SELECT, compare(op.EQUAL, status, WAIT), constant(0), block.words)
            writes = (Span(address, words),)
            builder.runtime(op.READ, kind, address, block.words, result=status, writes=writes)
        self._end_attempt(action, status)

    def _begin_attempt(self, unit: Expression | None) -> Variable:
        """Starts the node that a wait comes back to. Gives the variable for its status."""
        retry = self._builder.go_on()
        if unit and (not isinstance(unit, Constant) or unit.low in _TERMINAL_UNITS):
            self._builder.unit.terminal_reads.append(retry)
        return self._builder.temporary()

    def _end_attempt(self, action: tree.Transfer, status: Variable) -> None:
        builder = self._builder
        retry, not_done, after = builder.here, builder.node(), builder.node()
        builder.close(Branch(compare(op.NOT_EQUAL, status, DONE), not_done, after), not_done)
        if action.end is not None:
            builder.jump_if(compare(op.EQUAL, status, END), self._labels[action.end], "choice")
        if action.error is not None:
            builder.jump_if(compare(op.GREATER, status, END), self._labels[action.error], "choice")
        builder.close(Wait(retry), after)

    # Both

    def _block(self, item: Item, merge: bool) -> _Block | None:
        """A whole array, or `(A(I),I=J,K)` if its elements may be merged."""
        builder, expressions = self._builder, self._expressions
        if isinstance(item, tree.Reference) and _is_whole_array(item):
            return _Block(item.type, expressions.place(item), self._length(item))
        if not (merge and isinstance(item, tree.ImpliedDo) and self._is_contiguous(item)):
            return None
        element, loop = item.items[0], item.loop
        index = self._memory.place(loop.index.variable).variable
        assert isinstance(element, tree.Reference) and index
        first, last = expressions.in_order((loop.first, loop.last), expressions.word)
        first, last = builder.keep(first), last if values.is_simple(last) else builder.keep(last)
        trips = exact_sum(exact_difference(last, first), constant(1))
        count = builder.keep(apply(op.MAXIMUM, trips, constant(1)))
        builder.assign(index, first)
        place = self._memory.keep(expressions.place(element))
        past = exact_sum(first, count)  # if this is too large for a word, the transfer is a fault
        builder.assign(values.with_range(index, past.low, past.high), past, observed=True)
        builder.note_store(Stepped(loop))
        return _Block(element.type, place, exact_product(count, constant(element.type.words)))

    def _is_contiguous(self, item: tree.ImpliedDo) -> bool:
        index, private = item.loop.index.variable, self._memory.private

        def is_fixed(subscript: tree.Expression) -> bool:
            if isinstance(subscript, tree.Reference) and not subscript.subscripts:
                return index.address != subscript.variable.address < private
            return isinstance(subscript, tree.Constant)

        match item.items, item.loop.step:
            case [tree.Reference(subscripts=[tree.Reference() as first, *others])], tree.Constant(
                words=(1,), type=Type.INTEGER
            ):
                return (
                    first.variable == index
                    and index.address < private
                    and all(map(is_fixed, others))
                )
        return False

    def _length(self, reference: tree.Reference) -> Expression:
        if reference.subscripts:
            return constant(reference.type.words)
        return self._expressions.size(reference.variable)


def _catches(action: tree.Transfer) -> tuple[Expression, Expression]:
    """Whether it has END=, and whether it has ERR=."""
    return marker(action.end is not None), marker(action.error is not None)


def _is_whole_array(item: tree.Expression) -> bool:
    return isinstance(item, tree.Reference) and bool(
        item.variable.dimensions and not item.subscripts
    )
