"""Some of a program's units → a module. `machine.wasm.module` has the layout of its memory."""

from collections import Counter
from collections.abc import Iterable

from pyadvent.compiler.ir.graph import Call, Program
from pyadvent.compiler.wasm import binary as w
from pyadvent.compiler.wasm.binary import Code, i64
from pyadvent.compiler.wasm.frame import TAKEN_BACK, register
from pyadvent.compiler.wasm.functions import STOPPED, Callee, Plan, has_code, unit_function
from pyadvent.compiler.wasm.reals import decoding_table
from pyadvent.machine.wasm import module
from pyadvent.machine.wasm.module import Exit, Module
from pyadvent.rules import Rules

_SMALL_UNIT = 50  # statements
LONGEST_UNIT = 4000  # Its compiling takes a second, cannot be stopped, and then grows faster.
_FUNCTION = 32  # an entry has its label below this bit, and its function above


def compile_module(program: Program, rules: Rules, names: Iterable[str]) -> Module:
    """A call of any other unit leaves for Python."""
    names = frozenset(names)
    plans = [Plan(unit) for name, unit in program.units.items() if name in names]
    callees = {
        node: Callee(function, label)
        for function, plan in enumerate(plans)
        for node, label in plan.labels.items()
    }
    exits: list[Exit] = []
    functions = [unit_function(program, rules, plan, callees, exits) for plan in plans]
    size = module.words_at(program.slots) + 8 * len(program.memory)
    entries = {
        node.number: function << _FUNCTION | label
        for node, (function, label) in callees.items()
        if plans[function].has_code[node]
    }
    binary = w.assemble(functions, _run(len(functions)), size, decoding_table())
    return Module(binary, names, len(plans) == len(program.units), entries, exits)


def needs(program: Program, numbers: Iterable[int]) -> tuple[set[str], int]:
    """Of a run through these nodes: the units to compile, and how often it would need Python.

    A short run can miss a call that is made now and then, so small callees are taken as well.
    A very long unit is left to Python.
    """
    times = Counter(map(program.node, numbers))
    sizes = Counter(place.unit for place in program.statements)
    names = {node: program.unit_of(node).name for node in times}
    units = {name for name in names.values() if sizes[name] <= LONGEST_UNIT}
    calls = {
        (program.unit_of(node).name, program.unit_of(node.exit.entry).name)
        for node in program.nodes
        if isinstance(node.exit, Call)
    }
    while more := {b for a, b in calls if a in units and sizes[b] <= _SMALL_UNIT} - units:
        units |= more
    in_python = (node for node in times if names[node] not in units or not has_code(node))
    return units, sum(times[node] for node in in_python)


def _run(functions: int) -> Code:
    code = Code()
    emit, value = code.emit, code.local(w.I64)
    entry, fuel, exit, overflows = map(
        register, (module.ENTRY, module.FUEL, module.EXIT, module.OVERFLOWS)
    )
    called = code.open(w.BLOCK, w.I64)
    for _ in range(functions):
        code.open(w.BLOCK)
    emit(w.load_at(entry), i64(_FUNCTION), w.SHR_U, w.TO_I32, w.br_table(range(functions)))
    for function in range(functions):
        code.close()
        emit(w.load_at(entry), w.TO_I32, w.load_at(fuel), w.CALL, w.unsigned(function))
        emit(code.br(called))
    code.close()
    emit(value.tee, i64(STOPPED), w.NE)
    code.open(w.IF)
    emit(w.store_at(fuel, value.get), w.store_at(exit, i64(module.RETURNED)), w.RETURN)
    code.close()
    taken_back = w.load_at(exit) + i64(TAKEN_BACK) + w.SHR_U
    emit(w.store_at(overflows, w.load_at(overflows) + taken_back + w.SUB))
    emit(w.store_at(exit, w.load_at(exit) + w.TO_I32 + w.FROM_I32))
    return code
