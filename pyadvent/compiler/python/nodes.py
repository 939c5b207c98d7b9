"""A node's instructions and exit → lines of Python.

A function returns to the run loop the number of the next node, 0 if its unit has returned, or -1
if the run has stopped. `enter`, `finish`, `wait`, `pause`, `stop` and `fail` are the run loop's.
"""

from typing import NamedTuple, assert_never

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Variable
from pyadvent.compiler.ir.graph import (
    Assign,
    Branch,
    Call,
    CheckSlice,
    Fail,
    Instruction,
    Jump,
    Node,
    ReadVariable,
    Return,
    RuntimeCall,
    Stop,
    Store,
    Wait,
)
from pyadvent.compiler.python.expressions import Expressions
from pyadvent.machine.io.statements import WAIT


class Line(NamedTuple):
    depth: int
    text: str
    statement: int


class Function:
    """One Python function that is being written. Traced code reports its stores to `wrote`."""

    def __init__(self, heads: list[Node], memory_words: int, traced: bool) -> None:
        self.heads = heads
        name = f"{'traced' if traced else 'region'}_{heads[0].number}"
        self.signature = f"{name}(at)" if len(heads) > 1 else f"{name}()"
        self.lines: list[Line] = []
        self.expressions = Expressions(memory_words)
        self.callees: dict[str, int] = {}
        self._traced = traced

    def instructions(self, node: Node) -> list[str]:
        self.expressions.loop_depth = 0 if self._traced else node.loop_depth
        return [text for each in node.instructions for text in self._instruction(each, node)]

    def report(self, variable: Variable) -> list[str]:
        """What probed code adds where a private scalar has been set."""
        return []

    def _instruction(self, instruction: Instruction, node: Node) -> list[str]:
        if isinstance(instruction, Assign):
            return self._assign(instruction)
        if isinstance(instruction, Store):
            return [self._store(instruction)]
        if isinstance(instruction, RuntimeCall):
            return self._runtime_call(instruction)
        if isinstance(instruction, ReadVariable):
            return self._read_variable(instruction)
        if isinstance(instruction, CheckSlice):
            return [] if self._traced else [f"if fuel < 0: return {node.number}"]
        assert_never(instruction)

    def _assign(self, assign: Assign) -> list[str]:
        expressions, variable = self.expressions, assign.variable
        write = expressions.word_or_float if variable.holds_real else expressions.text
        text = f"{expressions.cell(variable)} = {write(assign.value)}"
        return [text, f"wrote({variable.slot}, 1)"] if self._traced and assign.observed else [text]

    def _store(self, store: Store) -> str:
        address, value = map(self.expressions.text, (store.address, store.value))
        memory = "m" if self._traced else self.expressions.store_cell()
        if store.value.type is op.PAIR:
            text = f"{memory}[w := {address}], {memory}[w + 1] = {value}"
            return f"{text}; wrote(w, 2)" if self._traced else text
        if self._traced:
            return f"m[w := {address}] = {value}; wrote(w, 1)"
        return f"{memory}[{address}] = {value}"

    def _runtime_call(self, call: RuntimeCall) -> list[str]:
        expressions, text = self.expressions, self.expressions.text
        target = f"{expressions.cell(call.result)} = " if call.result else ""
        texts = [target + expressions.call(call.opcode, *map(text, call.arguments))]
        for address, words in call.writes:
            report = f"wrote({text(address)}, {text(words)})"
            if not self._traced:
                report = f"if {expressions.store_cell()} is not m: store.{report}"
            texts.append(report)
        return texts

    def _read_variable(self, read: ReadVariable) -> list[str]:
        """The run-time system reads into a list, so the variable is put in one."""
        expressions, variable = self.expressions, read.variable
        status = expressions.cell(read.status)
        call = expressions.call(op.READ_INTO, expressions.text(read.kind), "w", "0", "1")
        texts = [
            f"w = [{expressions.text(variable)}]; {status} = {call}",
            f"{expressions.cell(variable)} = w[0]",
        ]
        if self._traced:
            texts.append(f"wrote({variable.slot}, 0 if {status} == {WAIT} else 1)")
        return texts

    def condition(self, node: Node) -> str:
        assert isinstance(node.exit, Branch)
        self.expressions.loop_depth = 0 if self._traced else node.loop_depth
        return self.expressions.text(node.exit.condition)

    def direct_call(self, call: Call) -> str:
        """True if the run has stopped inside the routine."""
        name = f"routine_{call.entry.number}"
        self.callees[name] = call.entry.number
        return f"(w := {name}()) and finish(w, {call.back.number})"

    def exit_value(self, node: Node) -> str:
        """What to return to the run loop, for it to take the node's exit."""
        text = self.expressions.text
        match node.exit:
            case Jump(target):
                return str(target.number)
            case Branch(_, yes, no):
                return f"{yes.number} if {self.condition(node)} else {no.number}"
            case Call(entry, back):
                return f"enter({entry.number}, {back.number})"
            case Return():
                return "0" if self._traced else "False"  # the 0 that is quickest to test
            case Wait(retry, pause_text):
                if pause_text:
                    return f"pause({retry.number}, {text(pause_text)})"
                return f"wait({retry.number})"
            case Stop(message):
                return f"stop({node.number}, {text(message)})"
            case Fail(reason):
                return f"fail({text(reason)})"
        assert_never(node.exit)


def traced_function(node: Node, memory_words: int) -> Function:
    """One node alone. The run loop does the counting."""
    function = Function([node], memory_words, traced=True)
    texts = [*function.instructions(node), f"return {function.exit_value(node)}"]
    function.lines = [Line(0, text, node.statement) for text in texts]
    return function
