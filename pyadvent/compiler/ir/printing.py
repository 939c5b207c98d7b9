"""The IR as text, for people to read."""

from collections.abc import Iterable, Iterator
from typing import assert_never

from pyadvent.compiler.ir import graph
from pyadvent.compiler.ir.expressions import (
    Constant,
    Data,
    Expression,
    Let,
    Local,
    Marker,
    Operation,
    Variable,
)
from pyadvent.compiler.ir.opcodes import ADDRESS


def format_program(program: graph.Program) -> str:
    """The nodes in the order of their statements, each of which is quoted where it begins."""
    return "\n".join(_Printer(program).lines())


class _Printer:
    def __init__(self, program: graph.Program) -> None:
        self._program = program

    def lines(self) -> Iterator[str]:
        program = self._program
        names = {
            node: name for unit in program.units.values() for name, node in unit.entries.items()
        }
        for node in sorted(program.nodes, key=lambda node: node.statement):
            if node in names:
                yield f"entry {names[node]}"
            elif node.begins:
                place = program.statements[node.statement]
                yield f"; line {place.line}: {' '.join(place.text.split())}"
            texts = [*map(self._instruction, node.instructions), self._exit(node.exit)]
            yield f"{node.number:4}: {texts[0]}"
            yield from (f"{'':6}{text}" for text in texts[1:])

    def _instruction(self, instruction: graph.Instruction) -> str:
        text = self._expression
        match instruction:
            case graph.Assign(variable, value):
                return f"{self._target(variable)} = {text(value)}"
            case graph.Store(address, value):
                return f"store {text(address)}, {text(value)}"
            case graph.RuntimeCall(opcode, arguments, result, writes):
                target = f"{self._target(result)} = " if result else ""
                spans = "".join(f" writes({self._list(span)})" for span in writes)
                return f"{target}runtime {opcode.name}({self._list(arguments)}){spans}"
            case graph.ReadVariable(kind, variable, status):
                return f"{self._target(status)} = read {text(kind)} into {text(variable)}"
            case graph.CheckSlice():
                return "check_slice"
        assert_never(instruction)

    def _exit(self, exit: graph.Exit) -> str:
        text = self._expression
        match exit:
            case graph.Jump(target):
                return f"jump {target.number}"
            case graph.Branch(condition, yes, no):
                return f"if {text(condition)} jump {yes.number} else {no.number}"
            case graph.Call(entry, back, direct):
                return (
                    f"{'call' if direct else 'call_by_run_loop'} {entry.number} then {back.number}"
                )
            case graph.Return():
                return "return"
            case graph.Wait(retry, pause_text):
                return (
                    f"{f'pause {text(pause_text)}' if pause_text else 'wait'} then {retry.number}"
                )
            case graph.Stop(message):
                return f"stop {text(message)}"
            case graph.Fail(reason):
                return f"fail {text(reason)}"
        assert_never(exit)

    def _target(self, variable: Variable) -> str:
        return f"{self._expression(variable)}: {variable.type.value}"

    def _list(self, expressions: Iterable[Expression]) -> str:
        return ", ".join(map(self._expression, expressions))

    def _expression(self, expression: Expression) -> str:
        match expression:
            case Constant(type=type, low=value):
                return f"@{value}" if type is ADDRESS else str(value)
            case Variable(name=name, slot=slot):
                return name or f"t{slot}"
            case Local(number=number):
                return f"a{number}"
            case Operation(opcode=opcode, operands=operands):
                return f"{opcode.name}({self._list(operands)})"
            case Let(bindings=bindings, body=body):
                bound = (" = ".join(map(self._expression, binding)) for binding in bindings)
                return f"(let {', '.join(bound)} in {self._expression(body)})"
            case Data(index=index):
                return repr(self._program.data[index])
        assert isinstance(expression, Marker)
        return repr(expression.value)
