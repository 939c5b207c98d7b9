"""A plain evaluation of a checked program, statement by statement, that shares nothing with the
compiler. It knows the statements that `random_programs` writes.

Every value is a word, a pair of words or a str. Every operand is evaluated, from left to right.
A scalar that passes by address really does, and a string is moved one character at a time.
"""

import operator

from pyadvent.fortran import tree
from pyadvent.machine.arithmetic import Arithmetic
from pyadvent.machine.library.functions import pure_function
from pyadvent.machine.notices import Notices
from pyadvent.machine.reals import double_bits, double_ratio, to_float, to_word
from pyadvent.machine.variables import ASSUMED, Type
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
VERBS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide", "**": "power_integer"}


class Failure(Exception):
    """What the machine calls a fault."""


class Integers:
    def __init__(self, notices):
        self.notices = notices

    def word(self, number):
        if wrap(number) != number:
            self.notices.overflow("INTEGER OVERFLOW")
        return wrap(number)

    def add(self, a, b):
        return self.word(a + b)

    def subtract(self, a, b):
        return self.word(a - b)

    def multiply(self, a, b):
        return (self.word(a * b) & 2**35 - 1) - (2**35 if a * b < 0 else 0)

    def divide(self, a, b):
        return self.word(quotient(a, b)) if b else self.divide_check(a)

    def remainder(self, a, b):
        return a - quotient(a, b) * b if b else self.divide_check(a)

    def divide_check(self, a):
        self.notices.overflow("INTEGER DIVIDE CHECK")
        return a


def quotient(a, b):
    return abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


class Plain:
    """After a fault, `calls` has the lines of the statements that were under way."""

    def __init__(self, program, lines=()):
        self.memory = list(program.memory)
        self.size = len(self.memory)  # after these words come those of values that are passed
        self.private = program.private
        self.rules = program.rules
        self.lines = iter(lines)
        self.count = 0
        self.written = []
        self.calls = []
        self.entries = {e.name: (unit, e) for unit in program.units for e in unit.entries}
        self.notices = Notices()
        self.integers = Integers(self.notices)
        self.arithmetic = Arithmetic(self.notices, program.rules)
        self.bound = {}
        self.trips = {}
        try:
            self.run(program.main, 0)
        except Failure:
            return
        self.notices.sum_up()
        self.notices.say("EXIT")

    def run(self, unit, at):
        statements = unit.statements
        labels = {statement.label: at for at, statement in enumerate(statements)}
        closes = {}
        for top, statement in enumerate(statements, 1):
            if isinstance(statement.action, tree.Do | tree.DoWhile):
                closes.setdefault(statement.action.label, []).insert(0, (top, statement.action))
        while True:
            statement = statements[at]
            self.count += 1
            self.calls.append(statement.location.line)
            outcome = self.act(statement.action)
            self.calls.pop()
            if isinstance(outcome, tree.Return):
                return self.value(outcome.alternate) if outcome.alternate else 0
            if outcome:
                at = labels[outcome]
                continue
            action, ended = statement.action, closes.get(statement.label, [])
            if outcome is False and isinstance(action, tree.BlockIf | tree.ElseIf):
                at = next_clause(statements, at)
                continue
            if outcome is False:  # a loop makes no trip, so only those round it can end here
                at, ended = labels[action.label], closes[action.label]
                ended = ended[[each for _, each in ended].index(action) + 1 :]
            at += 1
            for top, loop in ended:
                if isinstance(loop, tree.DoWhile):
                    at = top - 1
                    break
                if self.step(loop.loop):
                    at = top
                    break
            while isinstance(statements[at].action, tree.ElseIf | tree.Else):
                at = next_clause(statements, at)

    def act(self, action):
        """Gives a label to go to, a Return, False to skip a block or a loop, or None."""
        match action:
            case tree.Assignment(target, value) if target.type is Type.CHARACTER:
                text = self.value(value)
                self.store_text(self.characters(target), text)
            case tree.Assignment(target, value):
                words = self.value(value)
                self.store(self.address(target), words)
            case tree.LogicalIf(condition, inner):
                return self.act(inner) if self.value(condition) < 0 else None
            case tree.GoTo(label):
                return label
            case tree.ComputedGoTo(labels, selector):
                return dict(enumerate(labels, 1)).get(self.value(selector))
            case tree.ArithmeticIf(value, negative, zero, positive):
                word = self.value(value)[0] if value.type.words == 2 else self.value(value)
                return negative if word < 0 else positive if word else zero
            case tree.Do(loop=loop):
                return None if self.begin(loop) else False
            case tree.BlockIf(test) | tree.ElseIf(test) | tree.DoWhile(condition=test):
                return None if self.value(test) < 0 else False
            case tree.Call(tree.Routine(name="ERRSET"), [limit]):
                self.notices.limit = self.value(limit)
            case tree.Call(tree.Routine(name="OVERFL"), [answer]):
                self.memory[self.address(answer)] = 1 if self.notices.overflowed else 2
                self.notices.overflowed = False
            case tree.Call(routine, arguments):
                labels = [argument for argument in arguments if isinstance(argument, int)]
                return dict(enumerate(labels, 1)).get(self.call(routine, arguments))
            case tree.Transfer(reads=True):
                return self.read(action)
            case tree.Transfer(items=items):
                self.written += [self.value(item) for item in self.items(items)]
            case tree.Return():
                return action
            case _:
                assert isinstance(action, tree.Continue | tree.Else)
        return None

    def begin(self, loop):
        """Whether it makes a first trip."""
        first, last, step = map(self.value, (loop.first, loop.last, loop.step))
        self.store(self.address(loop.index), first)
        type = loop.index.type
        if type is Type.INTEGER:
            trips = quotient(last - first + step, step)
        else:
            span = self.combine(type, "add", self.combine(type, "subtract", last, first), step)
            ratio = self.combine(type, "divide", span, step)
            trips = int(to_float(ratio)) if type is Type.REAL else quotient(*double_ratio(ratio))
        self.trips[loop] = trips, last, step
        return trips > 0 or not self.rules.do_may_not_run

    def step(self, loop):
        """Whether it makes another trip."""
        trips, last, step = self.trips[loop]
        address, type = self.address(loop.index), loop.index.type
        index = self.load(address, type)
        if not self.rules.do_tests_before_stepping:
            self.store(address, self.combine(type, "add", index, step))
            self.trips[loop] = trips - 1, last, step
            return trips > 1
        if isinstance(loop.last, tree.Reference) and not loop.last.subscripts:
            last = self.value(loop.last)
        index = index + step if type is Type.INTEGER else self.combine(type, "add", index, step)
        if goes_on := index <= last if step > 0 else index >= last:
            self.store(address, index)
        return goes_on

    def combine(self, type, verb, a, b):
        if type is Type.INTEGER:
            return getattr(self.integers, verb)(a, b)
        if type is Type.REAL:
            return to_word(self.routine(type, verb)(to_float(a), to_float(b)))
        return self.routine(type, verb)(a, b)

    def items(self, items):
        for item in items:
            if isinstance(item, tree.ImpliedDo):
                goes_on = self.begin(item.loop)
                while goes_on:
                    yield from self.items(item.items)
                    goes_on = self.step(item.loop)
            else:
                yield item

    def read(self, action):
        for item in self.items(action.items):
            address = self.address(item)
            is_whole_array = item.variable.dimensions and not item.subscripts
            for offset in range(item.variable.words if is_whole_array else 1):
                line = next(self.lines)
                if line.isalpha() and action.error:
                    return action.error
                if line.isalpha():
                    raise Failure
                word = int(line) if item.type is Type.INTEGER else to_word(float(line))
                self.store(address + offset, (word, 0) if item.type.words == 2 else word)
        return None

    def call(self, routine, arguments):
        if self.rules.passes_scalars_by_address:
            return self.call_by_address(routine, arguments)[0]
        unit, entry = self.entries[routine.name]
        actuals = [
            (dummy, self.address(argument), None)
            if isinstance(argument, tree.Reference) and argument.variable not in self.bound
            else (dummy, None, self.value(argument))
            for dummy, argument in zip(entry.dummies, arguments, strict=True)
            if dummy
        ]
        for dummy, address, words in actuals:
            if address is not None:
                words = address if dummy.dimensions else self.load(address, dummy.type)
            self.store(dummy.address, words)
        alternate = self.run(unit, entry.start)
        for dummy, address, _ in actuals[:: -1 if self.rules.copies_back_in_reverse else 1]:
            if address is not None and not dummy.dimensions and is_touched(dummy, unit.statements):
                self.store(address, self.load(dummy.address, dummy.type))
        return alternate

    def call_by_address(self, routine, arguments, length=0):
        """Gives what the routine's RETURN did, and the place of a CHARACTER result."""
        unit, entry = self.entries[routine.name]
        pairs = zip(entry.dummies, arguments, strict=True)
        passed = [(dummy, self.argument(argument)) for dummy, argument in pairs if dummy]
        room = None
        if entry.result and entry.result.type is Type.CHARACTER:
            length = length if entry.result.length == ASSUMED else entry.result.length
            passed.append((entry.result, room := self.new_text(" " * length)))
        for dummy, words in passed:
            self.store(dummy.address, words)
        return self.run(unit, entry.start), room

    def argument(self, argument):
        is_place = isinstance(argument, tree.Reference) and argument.variable not in self.bound
        if argument.type is Type.CHARACTER:
            return self.characters(argument) if is_place else self.new_text(self.value(argument))
        if is_place:
            return self.address(argument)
        words = self.value(argument)
        self.memory += (0, 0)
        self.store(len(self.memory) - 2, words)
        return len(self.memory) - 2

    def new_text(self, text):
        place = 5 * len(self.memory), len(text)
        self.memory += [0] * len(text)
        self.store_text(place, text)
        return place

    def characters(self, reference):
        """Its place: a character address and a length."""
        variable = reference.variable
        at, length = 5 * variable.address + variable.offset, variable.length
        if variable in self.bound:
            at, length = self.new_text(self.bound[variable])
        elif variable.indirect:
            at, passed = self.memory[variable.address : variable.address + 2]
            length = passed if length == ASSUMED else length
        for subscript, (low, _) in zip(reference.subscripts, variable.dimensions, strict=False):
            at += (self.value(subscript) - low) * length
        if not reference.substring:
            return at, length
        first, last = reference.substring
        first, last = self.value(first), self.value(last) if last else length
        return at + first - 1, max(last - first + 1, 0)

    def load_text(self, place):
        each = [divmod(at, 5) for at in range(place[0], sum(place))]
        return "".join(chr(self.memory[word] >> 29 - 7 * at & 127) for word, at in each)

    def store_text(self, place, text):
        for at, character in enumerate(fitted(text, place[1]), place[0]):
            word, shift = self.memory[at // 5], 29 - at % 5 * 7
            self.memory[at // 5] = wrap(word & ~(127 << shift) | ord(character) << shift)

    def load(self, address, type):
        return (
            tuple(self.memory[address : address + 2]) if type.words == 2 else self.memory[address]
        )

    def store(self, address, words):
        words = words if isinstance(words, tuple) else (words,)
        self.memory[address : address + len(words)] = words

    def address(self, reference):
        variable = reference.variable
        address = (
            self.memory[variable.address]
            if variable.indirect or (variable.dummy and variable.dimensions)
            else variable.address
        )
        stride = variable.type.words
        for subscript, (low, high) in zip(reference.subscripts, variable.dimensions, strict=False):
            address += (self.value(subscript) - low) * stride
            stride *= high - low + 1
        if reference.subscripts and not self.private <= address < self.size:
            raise Failure
        return address

    def value(self, expression):
        match expression:
            case tree.Constant(words=words):
                return words if expression.type.words == 2 else words[0]
            case tree.Text(value=text):
                return text
            case tree.Reference(type=Type.CHARACTER):
                return self.load_text(self.characters(expression))
            case tree.Reference(variable=variable):
                if variable in self.bound:
                    return self.bound[variable]
                return self.load(self.address(expression), expression.type)
            case tree.Retype(type=Type.DOUBLE, operand=operand):
                return self.value(operand), 0
            case tree.Retype(operand=operand) | tree.Unary(operator="()", operand=operand):
                return self.value(operand)
            case tree.Unary(operator=".NOT.", operand=operand):
                return ~self.value(operand)
            case tree.Unary(type=Type.INTEGER, operand=operand):
                return self.integers.subtract(0, self.value(operand))
            case tree.Unary(type=type, operand=operand):
                return self.apply(self.routine(type, "negate"), type, operand)
            case tree.Convert(type=type, operand=operand):
                return self.apply(self.routine(operand.type, f"to_{type.name}"), type, operand)
            case tree.StatementFunctionCall(function=function, arguments=arguments):
                given = list(map(self.value, arguments))
                for dummy, value in zip(function.dummies, given, strict=True):
                    self.bound[dummy] = fitted(value, dummy.length) if dummy.length else value
                value = self.value(function.body)
                return fitted(value, function.length) if function.length else value
            case tree.FunctionCall(routine=routine, arguments=arguments) if routine.library:
                return self.apply(self.library(routine.name), expression.type, *arguments)
            case tree.FunctionCall(Type.CHARACTER, _, routine, arguments, length):
                _, room = self.call_by_address(routine, arguments, length)
                return fitted(self.load_text(room), length)
            case tree.FunctionCall(routine=routine, arguments=arguments):
                self.call(routine, arguments)
                return self.memory[self.entries[routine.name][1].result.address]
        return self.binary(expression.operator, expression.left, expression.right)

    def binary(self, sign, left, right):
        if sign in VERBS and left.type is not Type.INTEGER:
            return self.apply(self.routine(left.type, VERBS[sign]), left.type, left, right)
        a, b = self.value(left), self.value(right)
        if sign in VERBS:
            return getattr(self.integers, VERBS[sign])(a, b)
        if sign in BITWISE:
            return BITWISE[sign](a, b)
        if sign == "//":
            return a + b
        if left.type is Type.CHARACTER:
            a, b = fitted(a, len(a + b)), fitted(b, len(a + b))
        if left.type is Type.DOUBLE:
            a, b = double_bits(a), double_bits(b)
        return -RELATIONS[sign](a, b)

    def routine(self, type, verb):
        return getattr(self.arithmetic, f"{type.name}_{verb}".lower())

    def library(self, name):
        own = {"MOD": self.integers.remainder, "IABS": lambda a: self.integers.word(abs(a))}
        return own.get(name) or pure_function(name, self.arithmetic)

    def apply(self, routine, type, *operands):
        """The machine's arithmetic takes and gives a REAL as a float."""
        result = routine(
            *[to_float(self.value(x)) if x.type is Type.REAL else self.value(x) for x in operands]
        )
        return to_word(result) if type is Type.REAL else result


def is_touched(dummy, part):
    """Whether the dummy is assigned, read into or passed on anywhere in this part of a tree."""

    def is_it(expression):
        return isinstance(expression, tree.Reference) and expression.variable == dummy

    match part:
        case list() | tuple():
            return any(is_touched(dummy, each) for each in part)
        case tree.Assignment(target=target) | tree.Loop(index=target) if is_it(target):
            return True
        case tree.Transfer(reads=True, items=items) if any(map(is_it, items)):
            return True
        case tree.Call(arguments=arguments) if any(map(is_it, arguments)):
            return True
        case tree.FunctionCall() if not part.routine.library and any(map(is_it, part.arguments)):
            return True
    fields = getattr(part, "__dataclass_fields__", ())
    return any(is_touched(dummy, getattr(part, field)) for field in fields)


def fitted(text, length):
    return (text + " " * length)[:length]


def next_clause(statements, at):
    """The ELSE IF, ELSE or END IF that follows the clause at this position."""
    depth = 0
    while True:
        action = statements[at := at + 1].action
        if not depth and isinstance(action, tree.ElseIf | tree.Else | tree.EndIf):
            return at
        depth += isinstance(action, tree.BlockIf) - isinstance(action, tree.EndIf)
