"""The lists of I/O statements.

An output list is gathered whole and then written, so a function in it can do I/O of its own. An
input list is read item by item, as later items can depend on earlier ones. Each of those reads has
a node to itself, which is run again after a wait for a line.
"""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Expression, Variable
from pyadvent.compiler.ir.graph import ReadVariable, Span, Stepped
from pyadvent.compiler.lowering import values
from pyadvent.compiler.lowering.builder import Builder
from pyadvent.compiler.lowering.calls import Calls
from pyadvent.compiler.lowering.io_exits import Exits, catches_error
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
from pyadvent.machine.io.statements import WAIT
from pyadvent.machine.variables import Type

Item = tree.Expression | tree.ImpliedDo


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


class Lists:
    def __init__(
        self, builder: Builder, memory: Memory, calls: Calls, loops: Loops, exits: Exits
    ) -> None:
        self._builder = builder
        self._memory = memory
        self._expressions = calls.expressions
        self._rules = calls.expressions.rules
        self._loops = loops
        self._exits = exits

    # Output

    def gather(self, action: tree.Transfer) -> Expression:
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
            arguments = output.items, output.words, self.text_or_texts(item)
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

    def read_list(self, action: tree.Transfer, unit: Expression | None) -> None:
        self._read_items(action.items, action, unit)
        status = self._exits.begin_attempt(unit)
        self._builder.runtime(op.END_READ, result=status)
        self._exits.end_attempt(action, status)

    def _read_items(
        self, items: Iterable[Item], action: tree.Transfer, unit: Expression | None
    ) -> None:
        # After END= or ERR=, programs look at the index to see how far an implied DO got.
        merge = action.end is None and not catches_error(action)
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
        status = self._exits.begin_attempt(unit)
        if variable:
            builder.here.append(ReadVariable(kind, variable, status))
        else:
            words = apply(op.SELECT, compare(op.EQUAL, status, WAIT), constant(0), block.words)
            writes = (Span(address, words),)
            builder.runtime(op.READ, kind, address, block.words, result=status, writes=writes)
        self._exits.end_attempt(action, status)

    def _read_texts(
        self, item: tree.Reference, action: tree.Transfer, unit: Expression | None
    ) -> None:
        from pyadvent.compiler.lowering.texts import text_span

        at, length, count = self.texts(item)
        status = self._exits.begin_attempt(unit)
        waits = compare(op.EQUAL, status, WAIT)
        written = text_span(at, apply(op.SELECT, waits, constant(0), exact_product(length, count)))
        self._builder.runtime(op.READ_TEXT, at, length, count, result=status, writes=(written,))
        self._exits.end_attempt(action, status)

    # Both

    def texts(self, reference: tree.Reference) -> tuple[Expression, Expression, Expression]:
        """A CHARACTER place, its length, and how many such lie end to end there."""
        at, length = self._expressions.texts.place(reference)
        if not _is_whole_array(reference):
            return at, length, constant(1)
        return at, length, self._builder.keep(self._expressions.elements(reference.variable))

    def text_or_texts(self, expression: tree.Expression) -> Expression:
        if isinstance(expression, tree.Reference) and _is_whole_array(expression):
            return apply(op.TEXTS_AT, *self.texts(expression))
        return self._expressions.value(expression)

    def _block(self, item: Item, merge: bool) -> _Block | None:
        """A whole array, or `(A(I),I=J,K)` if its elements may be merged."""
        builder, expressions = self._builder, self._expressions
        if isinstance(item, tree.Reference) and _is_whole_array(item):
            if item.type is Type.CHARACTER:
                return None
            return _Block(item.type, expressions.place(item), self.length(item))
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

    def length(self, reference: tree.Reference) -> Expression:
        if reference.subscripts:
            return constant(reference.type.words)
        return self._expressions.size(reference.variable)


def _is_whole_array(item: tree.Expression) -> bool:
    return isinstance(item, tree.Reference) and bool(
        item.variable.dimensions and not (item.subscripts or item.substring)
    )
