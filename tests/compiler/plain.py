"""A plain evaluation of a checked program, statement by statement, that shares nothing with the
compiler. It knows the statements that `random_programs` writes."""

import operator

from pyadvent.fortran import tree
from pyadvent.machine.arithmetic import Arithmetic
from pyadvent.machine.notices import Notices
from pyadvent.machine.reals import to_float, to_word
from pyadvent.machine.variables import Type
from pyadvent.machine.words import wrap

RELATIONS = {
    ".LT.": operator.lt,
    ".LE.": operator.le,
    ".EQ.": operator.eq,
    ".NE.": operator.ne,
    ".GE.": operator.ge,
    ".GT.": operator.gt,
}
BITWISE = {
    ".AND.": operator.and_,
    ".OR.": operator.or_,
    ".XOR.": operator.xor,
    ".EQV.": lambda a, b: ~(a ^ b),
}


def product(a, b):
    exact = a * b
    return (exact & 2**35 - 1) - (2**35 if exact < 0 else 0)


def quotient(a, b):
    if b == 0 or (a, b) == (-(2**35), -1):
        return a
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


INTEGER = {
    "+": lambda a, b: wrap(a + b),
    "-": lambda a, b: wrap(a - b),
    "*": product,
    "/": quotient,
}
REAL = {"+": "real_add", "-": "real_subtract", "*": "real_multiply", "/": "real_divide"}
LIBRARY = {
    "MOD": lambda a, b: a - quotient(a, b) * b,
    "IABS": lambda a: wrap(abs(a)),
    "MIN0": min,
    "MAX0": max,
}


class Plain:
    def __init__(self, program):
        self.memory = list(program.memory)
        self.count = 0
        self.written = []
        self.units = {unit.name: unit for unit in program.units}
        self.arithmetic = Arithmetic(Notices())
        self.bound = {}
        self.trips = {}
        self.run(program.main)

    def run(self, unit):
        statements = unit.statements
        labels = {statement.label: at for at, statement in enumerate(statements)}
        closes = {}
        for at, statement in enumerate(statements):
            if isinstance(statement.action, tree.Do):
                closes.setdefault(statement.action.label, []).insert(0, (at + 1, statement.action))
        at = 0
        while True:
            statement = statements[at]
            self.count += 1
            outcome = self.act(statement.action)
            if isinstance(outcome, tree.Return):
                return self.value(outcome.alternate) if outcome.alternate else 0
            if outcome:
                at = labels[outcome]
                continue
            at += 1
            for top, action in closes.get(statement.label, ()):
                trips, step = self.trips.get(action, (0, 0))
                address = self.address(action.loop.index)
                self.memory[address] = wrap(self.memory[address] + step)
                self.trips[action] = trips - 1, step
                if trips > 1:
                    at = top
                    break

    def act(self, action):
        """Gives a label to go to, a Return, or None."""
        match action:
            case tree.Assignment(target, value):
                word = self.value(value)
                self.memory[self.address(target)] = word
            case tree.LogicalIf(condition, inner):
                return self.act(inner) if self.value(condition) < 0 else None
            case tree.GoTo(label):
                return label
            case tree.ComputedGoTo(labels, selector):
                return dict(enumerate(labels, 1)).get(self.value(selector))
            case tree.ArithmeticIf(value, negative, zero, positive):
                word = self.value(value)
                return negative if word < 0 else positive if word else zero
            case tree.Do(loop=loop):
                self.trips[action] = self.begin(loop)
            case tree.Call(routine, arguments):
                labels = [argument for argument in arguments if isinstance(argument, int)]
                return dict(enumerate(labels, 1)).get(self.call(routine, arguments))
            case tree.Transfer(items=items):
                self.written += list(self.items(items))
            case tree.Return():
                return action
            case _:
                assert isinstance(action, tree.Continue)
        return None

    def begin(self, loop):
        first, last, step = map(self.value, (loop.first, loop.last, loop.step))
        self.memory[self.address(loop.index)] = first
        return max(1, quotient(last - first + step, step)), step

    def items(self, items):
        for item in items:
            if isinstance(item, tree.ImpliedDo):
                trips, step = self.begin(item.loop)
                for _ in range(trips):
                    yield from self.items(item.items)
                    self.memory[self.address(item.loop.index)] += step
            else:
                yield self.value(item)

    def call(self, routine, arguments):
        unit = self.units[routine.name]
        actuals = [
            (dummy, self.address(argument), None)
            if isinstance(argument, tree.Reference) and argument.variable not in self.bound
            else (dummy, None, self.value(argument))
            for dummy, argument in zip(unit.entries[0].dummies, arguments, strict=True)
            if dummy
        ]
        for dummy, address, word in actuals:
            if address is not None:
                word = address if dummy.dimensions else self.memory[address]
            self.memory[dummy.address] = word
        alternate = self.run(unit)
        for dummy, address, _ in actuals:
            if address is not None and not dummy.dimensions and is_touched(dummy, unit.statements):
                self.memory[address] = self.memory[dummy.address]
        return alternate

    def address(self, reference):
        variable = reference.variable
        address = (
            self.memory[variable.address]
            if variable.dummy and variable.dimensions
            else variable.address
        )
        stride = 1
        for subscript, (low, high) in zip(reference.subscripts, variable.dimensions, strict=False):
            address += (self.value(subscript) - low) * stride
            stride *= high - low + 1
        return address

    def value(self, expression):
        match expression:
            case tree.Constant(words=words):
                return words[0]
            case tree.Reference(variable=variable):
                if variable in self.bound:
                    return self.bound[variable]
                return self.memory[self.address(expression)]
            case tree.Retype(operand=operand) | tree.Unary(operator="()", operand=operand):
                return self.value(operand)
            case tree.Unary(operator=sign, operand=operand):
                return wrap(-self.value(operand)) if sign == "-" else ~self.value(operand)
            case tree.Convert(type=Type.REAL, operand=operand):
                return to_word(float(self.value(operand)))
            case tree.Convert(operand=operand):
                return self.arithmetic.real_to_integer(to_float(self.value(operand)))
            case tree.StatementFunctionCall(function=function, arguments=arguments):
                self.bound.update(
                    zip(function.dummies, list(map(self.value, arguments)), strict=True)
                )
                return self.value(function.body)
            case tree.FunctionCall(routine=routine, arguments=arguments):
                if routine.library:
                    return LIBRARY[routine.name](*map(self.value, arguments))
                self.call(routine, arguments)
                return self.memory[self.units[routine.name].entries[0].result.address]
        sign, a, b = expression.operator, self.value(expression.left), self.value(expression.right)
        if sign in RELATIONS:
            return -RELATIONS[sign](a, b)
        if sign in BITWISE:
            return BITWISE[sign](a, b)
        if expression.type is Type.REAL:
            return to_word(getattr(self.arithmetic, REAL[sign])(to_float(a), to_float(b)))
        return INTEGER[sign](a, b)


def is_touched(dummy, part):
    """Whether the dummy is assigned or passed on anywhere in this part of a tree."""

    def is_it(expression):
        return isinstance(expression, tree.Reference) and expression.variable == dummy

    match part:
        case list() | tuple():
            return any(is_touched(dummy, each) for each in part)
        case tree.Assignment(target=target) | tree.Loop(index=target) if is_it(target):
            return True
        case tree.Call() | tree.FunctionCall() if not part.routine.library and any(
            map(is_it, part.arguments)
        ):
            return True
    fields = getattr(part, "__dataclass_fields__", ())
    return any(is_touched(dummy, getattr(part, field)) for field in fields)
