"""Python functions → code objects, each with what it must have bound."""

from collections.abc import Iterable
from itertools import islice
from types import CodeType

from pyadvent.compiler.python.nodes import Function
from pyadvent.machine.image import CODE_FILE, Region

_FUNCTIONS_AT_ONCE = 16  # Python's time for nested functions grows with their number squared


def source(function: Function) -> str:
    """As people would write it, with nothing about its cells."""
    return f"def {function.signature}:\n{_body(function, 1)}"


def compile_functions(functions: Iterable[Function]) -> dict[int, Region]:
    """By the numbers of their heads.

    Each is nested in a function that never runs, which makes the cells its free variables.
    """
    regions = {}
    functions = iter(functions)
    while batch := list(islice(functions, _FUNCTIONS_AT_ONCE)):
        cells = sorted({name for function in batch for name in function.expressions.cells})
        text = f"def cells({', '.join(cells)}):\n{''.join(map(_nested, batch))}"
        (outer,) = _code_in(compile(text, CODE_FILE, "exec"))
        for function, code in zip(batch, _code_in(outer), strict=True):
            region = Region(
                code,
                statements=tuple([line.statement for line in function.lines]),
                cells=tuple([function.expressions.cells[name] for name in code.co_freevars]),
                routines=tuple(sorted(function.expressions.routines)),
                callees=tuple(function.callees.items()),
            )
            for head in function.heads:
                regions[head.number] = region._replace(defaults=(head.number,) * code.co_argcount)
    return regions


def _nested(function: Function) -> str:
    cells = ", ".join(function.expressions.cells)
    return f"\tdef {function.signature}:\n\t\tnonlocal {cells}\n{_body(function, 2)}\n"


def _body(function: Function, depth: int) -> str:
    return "\n".join(["\t" * (depth + line.depth) + line.text for line in function.lines])


def _code_in(code: CodeType) -> list[CodeType]:
    return [constant for constant in code.co_consts if isinstance(constant, CodeType)]
