"""Input and output statements.

An output list is gathered whole and then written, so a function in it can do I/O of its own. An
input list is read item by item, as later items can depend on earlier ones; each of those calls has
a node to itself, at which the run waits if a line must be typed.
"""

from collections.abc import Iterable
from itertools import groupby

from pyadvent.compiler.calls import Calls
from pyadvent.compiler.graph import Builder, Node
from pyadvent.compiler.loops import Loops
from pyadvent.compiler.places import Memory, Place
from pyadvent.compiler.values import Form, Value, as_word, constant, exact_product
from pyadvent.fortran import tree
from pyadvent.machine.variables import Type

Item = tree.Expression | tree.ImpliedDo

WAIT, END = 1, 2  # the statuses of a read; after them comes ERROR
_TERMINAL_UNITS = (-4, -5, 5)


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
        unit = builder.keep(self._expressions.word(action.unit))
        if isinstance(action.format, tree.Namelist):
            self._namelist(action, action.format, unit)
            return
        record = builder.keep(self._expressions.word(action.record)).text if action.record else None
        format = repr(action.format)
        if isinstance(action.format, tree.Reference):
            address = self._calls.address(self._calls.actuals([action.format])[0]).address
            format = builder.keep(Value(f"io.format_at({address.text})")).text
        if action.buffer:
            self._internal(action, action.buffer, unit, format)
        elif action.reads:
            catches = f"{action.end is not None}, {action.error is not None}"
            self._io(f"io.begin_read({unit.text}, {format}, {catches}, {record})")
            self._read_list(action, unit)
        else:
            runs = self._gather(action)
            self._io(f"write({unit.text}, {format}, {runs}, {record})")

    def position(self, action: tree.Position) -> None:
        unit = self._expressions.word(action.unit)
        self._io(f"io.position({self._builder.constant(action.verb)}, {unit.text})")

    def file_control(self, action: tree.FileControl) -> None:
        builder, options = self._builder, []
        for keyword, option in action.options.items():
            if isinstance(option, str):
                value = builder.constant(option)
            elif isinstance(option, tree.Reference):
                place = self._calls.address(self._calls.actuals([option])[0])
                value = f"({place.address.text}, {self._length(option).text})"
            else:
                value = builder.keep(self._expressions.word(option)).text
            options.append(f"{builder.constant(keyword)}: {value}")
        given = f"{{{', '.join(options)}}}"
        if action.asks:
            given = self._ask_for_file(builder.keep(Value(given)).text)
        call = f"io.{action.verb.lower()}, {given}, {action.error is not None}"
        builder.here.slow = True
        if action.error is None:
            builder.step(f"attempt({call})")
        else:
            builder.jump_if(f"not attempt({call})", self._labels[action.error])

    def _ask_for_file(self, options: str) -> str:
        builder = self._builder
        self._io(f"io.ask_for_file({options})")
        builder.heads.append(attempt := builder.go_on())
        answered, waiting = builder.temporary(), builder.node()
        self._io(f"{answered} = io.with_typed_file({options})")
        waiting.ending = f"wait({attempt.number})"
        builder.jump_if(f"not {answered}", waiting)
        return answered

    def _io(self, line: str) -> None:
        self._builder.step(line)
        self._builder.here.slow = True

    def _internal(
        self, action: tree.Transfer, buffer: tree.Reference, count: Value, format: str
    ) -> None:
        """ENCODE and DECODE."""
        (actual,) = self._calls.actuals([buffer])
        runs = "" if action.reads else self._gather(action)
        place = self._calls.address(actual)
        arguments = f"{count.text}, {format}, {place.address.text}"
        if action.reads:
            self._io(f"io.begin_decode({arguments}, {action.error is not None})")
            self._read_list(action, None)
        else:
            self._io(f"io.encode({arguments}, {runs})")
            self._builder.wrote(place.address.text, f"({count.text} + 4) // 5")
            self._calls.take_back(actual, place)

    def _namelist(self, action: tree.Transfer, group: tree.Namelist, unit: Value) -> None:
        builder = self._builder
        members = tuple((v.name, v.type.value, v.address, v.dimensions) for v in group.variables)
        arguments = f"{unit.text}, {builder.constant(group.name)}, {builder.constant(members)}"
        if not action.reads:
            self._io(f"io.write_namelist({arguments})")
            return
        catches = f"{action.end is not None}, {action.error is not None}"
        status = self._begin_attempt(unit)
        self._io(f"{status} = io.read_namelist({arguments}, {catches})")
        self._end_attempt(action, status)
        for variable in group.variables:
            builder.wrote(variable.address, variable.words)

    # Output

    def _gather(self, action: tree.Transfer) -> str:
        """Builds the list of (kind, words) that the run-time system takes, and gives its name."""
        if not action.items:
            return "()"
        runs, total = self._builder.temporary(), self._builder.temporary()
        self._builder.step(f"{runs} = []; {total} = 0")
        self._put(action.items, f"{total} = put({runs}, {total}", action.format == "*")
        return runs

    def _put(self, items: Iterable[Item], put: str, listed: bool) -> None:
        expressions = self._expressions
        for type, group in groupby(items, self._plain_type):
            if type:
                words = [expressions.word(item).text for item in group]  # type: ignore[arg-type]
                self._io(f"{put}, {type.value!r}, ({', '.join(words)},))")
                continue
            for item in group:
                if run := self._run(item, True):
                    type, place, length = run
                    self._io(f"{put}, {type.value!r}, words({place.address.text}, {length.text}))")
                elif isinstance(item, tree.ImpliedDo):
                    loop = self._loops.open(item.loop, steady=False)
                    self._put(item.items, put, listed)
                    self._loops.close(loop)
                elif isinstance(item, tree.Constant) and item.literal:
                    kind = "T" if listed else "I"
                    self._io(f"{put}, {kind!r}, {self._builder.constant(item.words)})")
                else:
                    value = expressions.value(item)
                    text = value.text if value.form is Form.PAIR else f"({as_word(value).text},)"
                    self._io(f"{put}, {item.type.value!r}, {text})")

    def _plain_type(self, item: Item) -> Type | None:
        """The type of an item that is one word and calls nothing: neighbours go as one run."""
        if isinstance(item, tree.ImpliedDo) or _is_whole_array(item) or item.type.words == 2:
            return None
        literal = isinstance(item, tree.Constant) and item.literal
        return None if literal or self._expressions.is_heavy(item) else item.type

    # Input

    def _read_list(self, action: tree.Transfer, unit: Value | None) -> None:
        self._get(action.items, action, unit)
        status = self._begin_attempt(unit)
        self._io(f"{status} = io.end_read()")
        self._end_attempt(action, status)

    def _get(self, items: Iterable[Item], action: tree.Transfer, unit: Value | None) -> None:
        builder, memory = self._builder, self._memory
        # After END= or ERR=, programs look at the index to see how far an implied DO got.
        merge = action.end is None and action.error is None
        for item in items:
            if run := self._run(item, merge):
                type, place, length = run
            elif isinstance(item, tree.ImpliedDo):
                loop = self._loops.open(item.loop, steady=False)
                self._get(item.items, action, unit)
                self._loops.close(loop)
                continue
            else:
                assert isinstance(item, tree.Reference)
                type, length = item.type, constant(item.type.words)
                place = memory.keep(self._expressions.place(item))
            status = self._begin_attempt(unit)
            if place.cell:
                old = as_word(memory.load(place))
                self._io(f"w = [{old.text}]; {status} = io.read({type.value!r}, w, 0, 1)")
                builder.step(f"{place.cell} = w[0]")
            else:
                self._io(f"{status} = read({type.value!r}, {place.address.text}, {length.text})")
            builder.wrote(place.address.text, f"0 if {status} == {WAIT} else {length.text}")
            self._end_attempt(action, status)

    def _begin_attempt(self, unit: Value | None) -> str:
        node = self._builder.go_on()
        if unit and (not unit.is_constant or unit.low in _TERMINAL_UNITS):
            self._builder.heads.append(node)
        return self._builder.temporary()

    def _end_attempt(self, action: tree.Transfer, status: str) -> None:
        builder = self._builder
        attempt, trouble, after = builder.here, builder.node(), builder.node()
        builder.branch(status, trouble, after)
        builder.here = trouble
        if action.end is not None:
            builder.jump_if(f"{status} == {END}", self._labels[action.end])
        if action.error is not None:
            builder.jump_if(f"{status} > {END}", self._labels[action.error])
        builder.end(f"wait({attempt.number})")
        builder.here = after

    # Both

    def _run(self, item: Item, merge: bool) -> tuple[Type, Place, Value] | None:
        """A whole array, or `(A(I),I=J,K)` if it may be merged: words that lie side by side."""
        builder, expressions = self._builder, self._expressions
        if isinstance(item, tree.Reference) and _is_whole_array(item):
            return item.type, expressions.place(item), self._length(item)
        if not (merge and isinstance(item, tree.ImpliedDo) and self._is_side_by_side(item)):
            return None
        element, loop = item.items[0], item.loop
        assert isinstance(element, tree.Reference)
        index = self._memory.place(loop.index.variable)
        first, last = expressions.in_order((loop.first, loop.last), expressions.word)
        first, last = builder.keep(first), last if last.is_simple else builder.keep(last)
        trips = f"({last.text} - {first.text} + 1 if {last.text} > {first.text} else 1)"
        count = builder.keep(Value(trips))
        builder.step(f"{index.cell} = {first.text}")
        place = self._memory.keep(expressions.place(element))
        self._memory.store(index, Value(f"{first.text} + {count.text}"))
        return element.type, place, exact_product(count, constant(element.type.words))

    def _is_side_by_side(self, item: tree.ImpliedDo) -> bool:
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

    def _length(self, reference: tree.Reference) -> Value:
        if reference.subscripts:
            return constant(reference.type.words)
        return self._expressions.size(reference.variable)


def _is_whole_array(item: tree.Expression) -> bool:
    return isinstance(item, tree.Reference) and bool(
        item.variable.dimensions and not item.subscripts
    )
