"""Small questions about checked expressions."""

from collections.abc import Sequence

from pyadvent.fortran import tree
from pyadvent.machine.variables import Variable


def operands(expression: tree.Expression) -> tuple[tree.Expression, ...]:
    """The expressions directly inside one. A statement function's body is not among them."""
    match expression:
        case tree.Binary():
            return expression.left, expression.right
        case tree.Reference():
            return expression.subscripts
        case tree.Unary() | tree.Convert() | tree.Retype():
            return (expression.operand,)
        case tree.FunctionCall() | tree.StatementFunctionCall():
            return expression.arguments
    return ()


def element_offset(array: Variable, subscripts: Sequence[int]) -> int:
    """In words, column by column. The array's bounds are numbers."""
    offset, stride = 0, array.type.words
    for subscript, (low, high) in zip(subscripts, array.dimensions, strict=False):
        offset += (subscript - int(low)) * stride
        stride *= int(high) - int(low) + 1
    return offset


def measure(expression: tree.Expression, bodies: dict[str, tuple[int, int]]) -> tuple[int, int]:
    """Its depth and its count of nodes, with statement functions written out.

    `bodies` remembers the measures of those functions, by name.
    """
    deepest = nodes = 0
    pending = [(expression, 1)]
    while pending:
        node, depth = pending.pop()
        nodes += 1
        if isinstance(node, tree.StatementFunctionCall):
            function = node.function
            if function.name not in bodies:
                bodies[function.name] = measure(function.body, bodies)
            body_depth, body_nodes = bodies[function.name]
            deepest = max(deepest, depth + body_depth)
            nodes += body_nodes
        deepest = max(deepest, depth)
        pending += [(operand, depth + 1) for operand in operands(node)]
    return deepest, nodes
