"""Input and output statements.

An output list is gathered whole and then written, so a function in it can do I/O of its own. An
input list is read item by item, as later items can depend on earlier ones. Each of those reads has
a node to itself, which is run again after a wait for a line.

With IOSTAT=, every way out of a statement leads to one node, which stores the outcome and
then takes END= or ERR=.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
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
from pyadvent.machine import variables
from pyadvent.machine.io.statements import DONE, END, ERROR, WAIT
from pyadvent.machine.variables import Type
from pyadvent.machine.words import CHARACTERS

Item = tree.Expression | tree.ImpliedDo
_Catching = tree.Transfer | tree.Position

_TERMINAL_UNITS = (-4, -5, 5)
_FILE_VERBS = {"OPEN": op.OPEN, "CLOSE": op.CLOSE, "INQUIRE": op.INQUIRE}


class _Block(NamedTuple):
    """Items of one type that lie side by side."""

    type: Type
    place: Place
    words: Expression


class _OutputList(NamedTuple):
    items: Variable
    words: Variable  # how many it has so far
    is_list_directed: bool
    joins_items: bool  # neighbours may share a run; DEC's lists count the equal ones in a run


class _Outcome(NamedTuple):
    """Where a statement with IOSTAT= ends, and how it got there."""

    node: Node
    status: Variable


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
        self._rules = calls.expressions.rules
        self._outcome: _Outcome | None = None  # of the statement being lowered

    def transfer(self, action: tree.Transfer) -> None:
        with self._reporting(action):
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
            self._call(action, op.BEGIN_READ, unit, format, *_catches(action), record)
            self._read_list(action, unit)
        else:
            self._call(action, op.WRITE, unit, format, self._gather(action), record)

    def _internal(self, action: tree.Transfer, file: tree.Reference) -> None:
        from pyadvent.compiler.lowering.texts import text_span

        builder, (at, length, count) = self._builder, self._texts(file)
        arguments = at, length, count, self._format(action)
        if action.reads:
            self._call(action, op.BEGIN_INTERNAL, *arguments, *_catches(action))
            self._read_list(action, None)
            return
        items, stored = self._gather(action), builder.temporary()
        writes = (text_span(at, apply(op.MAXIMUM, stored, constant(0))),)
        catches_error = _catches(action)[1]
        builder.runtime(
            op.WRITE_INTERNAL, *arguments, items, catches_error, result=stored, writes=writes
        )
        if _catches_error(action):
            status, failed = self._status(), compare(op.LESS, stored, 0)
            builder.assign(status, apply(op.SELECT, failed, constant(ERROR), constant(DONE)))
            self._leave_on_condition(action, status)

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
            return builder.runtime_value(op.FORMAT_TEXT, self._text_or_texts(format))
        assert isinstance(format, tree.Reference)
        return builder.runtime_value(op.FORMAT_AT, self._address(format))

    def position(self, action: tree.Position) -> None:
        with self._reporting(action):
            unit = self._expressions.word(action.unit)
            self._call(action, op.POSITION, self._builder.add_data(action.verb), unit)

    # END=, ERR= and IOSTAT=

    @contextmanager
    def _reporting(self, action: _Catching) -> Iterator[None]:
        if not action.status:
            yield
            return
        builder = self._builder
        node, status = self._outcome = _Outcome(builder.node(), builder.temporary())
        yield
        self._outcome = None
        builder.go_on(node)
        at_end, failed = compare(op.EQUAL, status, END), compare(op.GREATER, status, END)
        sign = apply(op.SELECT, failed, constant(1), constant(0))
        place = self._expressions.place(action.status)
        self._memory.store(place, apply(op.SELECT, at_end, constant(-1), sign))
        self._leave_on_condition(action, status)

    def _status(self) -> Variable:
        return self._outcome.status if self._outcome else self._builder.temporary()

    def _leave_on_condition(self, action: _Catching, status: Variable) -> None:
        builder = self._builder
        if self._outcome:
            builder.jump_if(compare(op.GREATER, status, WAIT), self._outcome.node)
            return
        if isinstance(action, tree.Transfer) and action.end is not None:
            builder.jump_if(compare(op.EQUAL, status, END), self._labels[action.end], "choice")
        if action.error is not None:
            builder.jump_if(compare(op.GREATER, status, END), self._labels[action.error], "choice")

    def _call(
        self,
        action: _Catching,
        opcode: op.Opcode,
        *arguments: Expression,
        writes: tuple[Span, ...] = (),
    ) -> None:
        """Calls a routine whose errors only FORTRAN 77 can catch."""
        if self._rules.accepts_fortran_77 and _catches_error(action):
            status = self._status()
            self._builder.runtime(op.CAUGHT[opcode], *arguments, result=status, writes=writes)
            self._leave_on_condition(action, status)
        else:
            self._builder.runtime(opcode, *arguments, writes=writes)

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
            return apply(op.SPAN, self._address(option), self._length(option))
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
            _, catches_error = _catches(action)
            self._call(action, op.BEGIN_DECODE, count, format, address, catches_error)
            self._read_list(action, None)
            return
        items = self._gather(action)
        place = self._calls.in_memory(actual)
        rounded_up = exact_sum(count, constant(CHARACTERS - 1))
        written = Span(place.address, apply(op.FLOOR_DIVIDE, rounded_up, constant(CHARACTERS)))
        self._call(action, op.ENCODE, count, format, place.address, items, writes=(written,))
        self._calls.copy_back(actual, place)

    def _namelist(self, action: tree.Transfer, group: tree.Namelist, unit: Expression) -> None:
        builder = self._builder
        members = tuple(map(_member, group.variables))
        arguments = unit, builder.add_data(group.name), builder.add_data(members)
        if not action.reads:
            self._call(action, op.WRITE_NAMELIST, *arguments)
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
        is_listed = action.format == "*"
        joins_items = not (is_listed and self._rules.lists_as_dec_does)
        output = _OutputList(
            builder.temporary(op.DATA), builder.temporary(), is_listed, joins_items
        )
        builder.assign(output.items, apply(op.EMPTY_LIST))
        builder.assign(output.words, constant(0))
        self._put_items(action.items, output)
        return output.items

    def _put_items(self, items: Iterable[Item], output: _OutputList) -> None:
        for type, group in groupby(items, self._single_word_type):
            if type and output.joins_items:
                words = [self._expressions.word(item) for item in group]  # type: ignore[arg-type]
                self._put(output, type.value, apply(op.WORDS, *words))
            else:
                for item in group:
                    self._put_item(item, output)

    def _put_item(self, item: Item, output: _OutputList) -> None:
        if block := self._block(item, merge=output.joins_items):
            self._put(
                output, block.type.value, apply(op.WORDS_AT, block.place.address, block.words)
            )
        elif isinstance(item, tree.ImpliedDo):
            loop = self._loops.open(item.loop)
            self._put_items(item.items, output)
            self._loops.close(loop)
        elif item.type is Type.CHARACTER:
            arguments = output.items, output.words, self._text_or_texts(item)
            self._builder.runtime(op.PUT_TEXTS, *arguments, result=output.words)
        elif isinstance(item, tree.Constant) and item.literal:
            if output.joins_items:
                kind = "T" if output.is_list_directed else "I"
                self._put(output, kind, self._builder.add_data(item.words))
            else:  # without the blanks that fill its last word
                text = item.text[1:-1].replace("''", "'")
                self._put(output, "A", self._builder.add_data((text,)))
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
        if item.type is Type.CHARACTER:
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
        merge = action.end is None and not _catches_error(action)
        for item in items:
            if block := self._block(item, merge):
                self._read(block, action, unit)
            elif isinstance(item, tree.ImpliedDo):
                loop = self._loops.open(item.loop)
                self._read_items(item.items, action, unit)
                self._loops.close(loop)
            elif item.type is Type.CHARACTER:
                assert isinstance(item, tree.Reference)
                self._read_texts(item, action, unit)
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

    def _read_texts(
        self, item: tree.Reference, action: tree.Transfer, unit: Expression | None
    ) -> None:
        from pyadvent.compiler.lowering.texts import text_span

        at, length, count = self._texts(item)
        status = self._begin_attempt(unit)
        waits = compare(op.EQUAL, status, WAIT)
        written = text_span(at, apply(op.SELECT, waits, constant(0), exact_product(length, count)))
        self._builder.runtime(op.READ_TEXT, at, length, count, result=status, writes=(written,))
        self._end_attempt(action, status)

    def _begin_attempt(self, unit: Expression | None) -> Variable:
        """Starts the node that a wait comes back to. Gives the variable for its status."""
        retry = self._builder.go_on()
        if unit and (not isinstance(unit, Constant) or unit.low in _TERMINAL_UNITS):
            self._builder.unit.terminal_reads.append(retry)
        return self._status()

    def _end_attempt(self, action: tree.Transfer, status: Variable) -> None:
        builder = self._builder
        retry, not_done, after = builder.here, builder.node(), builder.node()
        builder.close(Branch(compare(op.NOT_EQUAL, status, DONE), not_done, after), not_done)
        self._leave_on_condition(action, status)
        builder.close(Wait(retry), after)

    # Both

    def _texts(self, reference: tree.Reference) -> tuple[Expression, Expression, Expression]:
        """A CHARACTER place, its length, and how many such lie end to end there."""
        at, length = self._expressions.texts.place(reference)
        if not _is_whole_array(reference):
            return at, length, constant(1)
        return at, length, self._builder.keep(self._expressions.elements(reference.variable))

    def _text_or_texts(self, expression: tree.Expression) -> Expression:
        if isinstance(expression, tree.Reference) and _is_whole_array(expression):
            return apply(op.TEXTS_AT, *self._texts(expression))
        return self._expressions.value(expression)

    def _block(self, item: Item, merge: bool) -> _Block | None:
        """A whole array, or `(A(I),I=J,K)` if its elements may be merged."""
        builder, expressions = self._builder, self._expressions
        if isinstance(item, tree.Reference) and _is_whole_array(item):
            if item.type is Type.CHARACTER:
                return None
            return _Block(item.type, expressions.place(item), self._length(item))
        if not (merge and isinstance(item, tree.ImpliedDo) and self._is_contiguous(item)):
            return None
        element, loop = item.items[0], item.loop
        index = self._memory.place(loop.index.variable).variable
        assert isinstance(element, tree.Reference) and index
        first, last = expressions.in_order((loop.first, loop.last), expressions.word)
        first, last = builder.keep(first), last if values.is_simple(last) else builder.keep(last)
        trips = exact_sum(exact_difference(last, first), constant(1))
        count = builder.keep(
            apply(op.MAXIMUM, trips, constant(int(not self._rules.do_may_not_run)))
        )
        builder.assign(index, first)
        place = self._memory.keep(expressions.place(element))
        past = exact_sum(first, count)  # if this is too large for a word, the transfer is a fault
        if self._rules.do_tests_before_stepping:
            past = exact_difference(past, constant(1))
        builder.assign(values.with_range(index, past.low, past.high), past, observed=True)
        builder.note_store(Stepped(loop))
        return _Block(element.type, place, exact_product(count, constant(element.type.words)))

    def _is_contiguous(self, item: tree.ImpliedDo) -> bool:
        index = item.loop.index.variable

        def is_private(variable: variables.Variable) -> bool:
            return variable.address < self._memory.private and not variable.indirect

        def is_fixed(subscript: tree.Expression) -> bool:
            if isinstance(subscript, tree.Reference) and not subscript.subscripts:
                variable = subscript.variable
                return variable.address != index.address and is_private(variable)
            return isinstance(subscript, tree.Constant)

        match item.items, item.loop.step:
            case [
                tree.Reference(subscripts=[tree.Reference() as first, *others], type=type)
            ], tree.Constant(words=(1,), type=Type.INTEGER):
                return (
                    type is not Type.CHARACTER
                    and first.variable == index
                    and is_private(index)
                    and all(map(is_fixed, others))
                )
        return False

    def _length(self, reference: tree.Reference) -> Expression:
        if reference.subscripts:
            return constant(reference.type.words)
        return self._expressions.size(reference.variable)


def _catches(action: tree.Transfer) -> tuple[Expression, Expression]:
    """Whether it catches the end of a file, and whether it catches an error.

    To FORTRAN 77, a direct-access record that is not there is an error.
    """
    catches_end = action.end is not None or bool(action.status and not action.record)
    return marker(catches_end), marker(_catches_error(action))


def _catches_error(action: _Catching) -> bool:
    return action.error is not None or action.status is not None


def _member(variable: variables.Variable) -> tuple[str, str, int, object]:
    """A variable of a NAMELIST, as `machine.io.statements.Members` has it."""
    kind, address = variable.type.value, variable.address
    if variable.type is Type.CHARACTER:
        kind, address = f"{kind}{variable.length}", CHARACTERS * address + variable.offset
    return variable.name, kind, address, variable.dimensions


def _is_whole_array(item: tree.Expression) -> bool:
    return isinstance(item, tree.Reference) and bool(
        item.variable.dimensions and not (item.subscripts or item.substring)
    )
