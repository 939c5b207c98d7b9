"""Fast code that reports a few chosen statements and stores, so that a search need not trace.

It calls `probe`, a `machine.Listener`, and tests addresses in that listener's `watched`.
"""

from collections.abc import Container

from pyadvent.compiler.ir import opcodes as op
from pyadvent.compiler.ir.expressions import Constant, Variable
from pyadvent.compiler.ir.graph import (
    Assign,
    Instruction,
    Node,
    ReadVariable,
    RuntimeCall,
    Store,
)
from pyadvent.compiler.python.nodes import Function
from pyadvent.machine.image import Probes


class ProbedFunction(Function):
    """`copies_back` are the stores that give an argument back after a routine of the program."""

    def __init__(
        self,
        heads: list[Node],
        memory_words: int,
        probes: Probes,
        copies_back: Container[Instruction],
    ) -> None:
        super().__init__(heads, memory_words, traced=False)
        self._probes = probes
        self._copies_back = copies_back

    def instructions(self, node: Node) -> list[str]:
        texts = super().instructions(node)
        if node.begins and node.statement in self._probes.statements:
            return [f"probe.statement({node.statement})", *texts]
        return texts

    def report(self, variable: Variable) -> list[str]:
        return [f"probe.wrote({variable.slot}, 1)"] if variable.slot in self._probes.slots else []

    def _instruction(self, instruction: Instruction, node: Node) -> list[str]:
        texts, text = super()._instruction(instruction, node), self.expressions.text
        match instruction:
            case Assign(variable, value, observed=True) if variable.slot in self._probes.slots:
                if instruction not in self._copies_back:
                    return texts + self.report(variable)
                # Its value is a dummy's, which can be read twice.
                return [f"probe.copying({node.statement}, {variable.slot}, {text(value)})", *texts]
            case ReadVariable(variable=variable):
                return texts + self.report(variable)
            case Store() if self._probes.memory:
                return [self._probed_store(instruction, node)]
            case RuntimeCall(writes=writes) if self._probes.memory:
                return texts + [f"probe.wrote({text(at)}, {text(words)})" for at, words in writes]
        return texts

    def _probed_store(self, store: Store, node: Node) -> str:
        address, value = map(self.expressions.text, (store.address, store.value))
        if store.value.type is op.PAIR:
            return f"m[w := {address}], m[w + 1] = {value}; probe.wrote(w, 2)"
        if store in self._copies_back:
            report = f"probe.copying({node.statement}, w, v)"
            return f"v = {value}; watched[w := {address}] and {report}; m[w] = v"
        if isinstance(store.address, Constant):
            return f"m[{address}] = {value}; watched[{address}] and probe.wrote({address}, 1)"
        return f"m[w := {address}] = {value}; watched[w] and probe.wrote(w, 1)"
