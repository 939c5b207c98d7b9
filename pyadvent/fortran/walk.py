"""Small questions about checked expressions."""

from collections.abc import Iterator, Sequence

from pyadvent.fortran import tree
from pyadvent.machine.variables import Type, Variable


def operands(expression: tree.Expression) -> tuple[tree.Expression, ...]:
    """The expressions directly inside one. A statement function's body is not among them."""
    match expression:
        case tree.Binary():
            return expression.left, expression.right
        case tree.Reference():
            if expression.substring:
                first, last = expression.substring
                return *expression.subscripts, first, *([last] if last else ())
            return expression.subscripts
        case tree.Unary() | tree.Convert() | tree.Retype():
            return (expression.operand,)
        case tree.FunctionCall() | tree.StatementFunctionCall():
            return expression.arguments
    return ()


def expressions(action: tree.Action) -> Iterator[tree.Expression]:
    """The outermost expressions of an action, as written. A logical IF has only its condition."""
    parts: Sequence[object] = ()
    match action:
        case tree.Assignment():
            parts = action.target, action.value
        case tree.ComputedGoTo() | tree.AssignedGoTo():
            parts = [action.selector]
        case tree.ArithmeticIf():
            parts = [action.value]
        case tree.LogicalIf() | tree.BlockIf() | tree.ElseIf() | tree.DoWhile():
            parts = [action.condition]
        case tree.Do(_, loop):
            parts = loop.first, loop.last, loop.step
        case tree.Call():
            parts = action.arguments
        case tree.Return():
            parts = [action.alternate]
        case tree.Transfer():
            loops = [item.loop for item in action.items if isinstance(item, tree.ImpliedDo)]
            ends = [end for loop in loops for end in (loop.first, loop.last)]
            parts = action.internal or action.unit, action.record, *action.items, *ends
            if isinstance(form := action.format, tree.Expression) and form.type is Type.CHARACTER:
                parts = *parts, form
        case tree.Position():
            parts = [action.unit]
        case tree.FileControl():
            parts = list(action.options.values())
    for part in parts:
        if isinstance(part, tree.Expression) and not isinstance(part, tree.Routine):
            yield part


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
