"""IR expressions → Python expressions, each with the brackets that it needs to be an operand.

A word, number or address is an int, a real is a float, a pair is a tuple, a truth is a bool and a
text is a str. Memory is the list `m`, and each slot is a closure cell. A slot that `holds_real` has
a float if arithmetic made its value, and otherwise a word, since to encode a real costs more than
to add one.

`w`, `r` and `c` are scratch variables, each read straight after it is set. The usual case of a
conditional is written last, where it needs no jump.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache

from pyadvent.compiler.ir import opcodes as op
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
from pyadvent.machine.image import FUEL_CELL, MEMORY_CELL, STORE_CELL, Link
from pyadvent.machine.reals import to_float
from pyadvent.machine.words import LARGEST, SMALLEST

# Python compares quickest with numbers of one digit, which is 30 bits. The few results that are
# larger go to a routine that does the exact check.
ONE_DIGIT = 2**30 - 1

_SIMPLE = (Constant, Variable, Local)  # their text can be repeated

_TEMPLATES = {
    op.ADD: "({} + {})",
    op.SUBTRACT: "({} - {})",
    op.MULTIPLY: "({} * {})",
    op.NEGATE: "(-{})",
    op.ABSOLUTE: "abs({})",
    op.FLOOR_DIVIDE: "({} // {})",
    op.SELECT: "({1} if {0} else {2})",
    # Python's ints act as two's complement of any width, so signed words need no masking.
    op.BIT_AND: "({} & {})",
    op.BIT_OR: "({} | {})",
    op.BIT_XOR: "({} ^ {})",
    op.BIT_NOT: "(~{})",
    op.PAIRS_EQUAL: "({} == {})",
    op.NOT: "(not {})",
    op.XOR: "({} != {})",
    op.EQV: "({} == {})",
    op.AND_THEN: "({} and {})",
    op.OR_ELSE: "({} or {})",
    op.IS_TRUE: "({} < 0)",
    op.LOGICAL: "(-1 if {} else 0)",
    op.ENCODE_REAL: "to_word({})",
    op.ARITHMETIC["real_negate"]: "(0.0 - {})",
    op.SMALL_TO_REAL: "({} + 0.0)",
    op.TRUNCATE: "int({})",
    op.MAKE_PAIR: "({}, {})",
    op.FIRST_WORD: "{}[0]",
    op.LOAD: "m[{}]",
    op.LOAD_PAIR: "(m[w := {}], m[w + 1])",
    op.CONCATENATE: "({} + {})",
    op.TEXT_LENGTH: "len({})",
    op.LOAD_CHARACTER: "(m[(w := {}) // 5] >> 29 - w % 5 * 7 & 127)",
    op.CHARACTER: "chr({})",
    op.EMPTY_LIST: "[]",
    op.SPAN: "({}, {})",
    op.IS_NONE: "({} is None)",
}
_RELATIONS = {
    op.LESS: "<",
    op.LESS_EQUAL: "<=",
    op.EQUAL: "==",
    op.NOT_EQUAL: "!=",
    op.GREATER_EQUAL: ">=",
    op.GREATER: ">",
}
_REAL_OPERATORS = {
    op.ARITHMETIC["real_add"]: "+",
    op.ARITHMETIC["real_subtract"]: "-",
    op.ARITHMETIC["real_multiply"]: "*",
}


class Expressions:
    """The expressions of one Python function. It records the names that they need bound."""

    def __init__(self, memory_words: int) -> None:
        self.cells = {"m": MEMORY_CELL, "fuel": FUEL_CELL}
        self.routines: set[Link] = set()
        self.loop_depth = 0  # in loops, some operations get code that is longer but quicker
        self.constants: dict[int, int] = {}  # by slot: the index of a loop that is being unrolled
        self._inlined = 0
        self._memory_words = memory_words

    def text(self, expression: Expression) -> str:
        if isinstance(expression, Operation):
            opcode = expression.opcode
            if template := _TEMPLATES.get(opcode):
                return template.format(*map(self.text, expression.operands))
            if write := _SPECIAL.get(opcode):
                return write(self, expression)
            return self.call(opcode, *map(self.text, expression.operands))
        if isinstance(expression, Constant):
            return _number(expression.low)
        if isinstance(expression, Variable):
            if expression.slot in self.constants:
                return _number(self.constants[expression.slot])
            name = self.cell(expression)
            return _by_form(name, "to_word({})", "{}") if expression.holds_real else name
        if isinstance(expression, Local):
            return f"a{expression.number}"
        if isinstance(expression, Let):
            bound = (
                f"({self.text(a)} := {self.text(b)}) is not None" for a, b in expression.bindings
            )
            return f"({self.text(expression.body)} if {' and '.join(bound)} else 0)"
        if isinstance(expression, Data):
            return f"data[{expression.index}]"
        assert isinstance(expression, Marker)
        return repr(expression.value)

    def cell(self, variable: Variable) -> str:
        name = _cell_name(variable.name, variable.slot)
        self.cells[name] = variable.slot
        return name

    def store_cell(self) -> str:
        self.cells["store"] = STORE_CELL
        return "store"

    def call(self, opcode: op.Opcode, *arguments: str) -> str:
        assert opcode.routine, opcode.name
        self.routines.add(opcode.routine)
        return f"{opcode.routine[0]}({', '.join(arguments)})"

    # Reals

    def word_or_float(self, word: Expression) -> str:
        """A word, left as a float if it is a real that has not been encoded yet."""
        if _may_be_float(word):
            assert isinstance(word, Variable)
            return self.cell(word)
        if _is_float(word):
            assert isinstance(word, Operation)
            return self.text(word.operands[0])
        return self.text(word)

    def _decode(self, operation: Operation) -> str:
        (word,) = operation.operands
        if isinstance(word, Constant):
            return f"({to_float(word.low)!r})"
        if _may_be_float(word):
            return _by_form(self.word_or_float(word), "{}", "floats[{}]")
        return f"floats[{self.text(word)}]"

    def _limit(self, operation: Operation) -> str:
        """The tests of range also tell the sign, so ABS needs no call, which pays for them."""
        (real,) = operation.operands
        negative, other = "w", "w"
        if isinstance(real, Operation) and real.opcode is op.LIBRARY_FUNCTIONS["ABS"]:
            (real,), negative, other = real.operands, "-w", "abs(w)"
        return (
            f"(w if (w := {self.text(real)}) > 1e-38 and w < 1e38"
            f" else {negative} if w < -1e-38 and w > -1e38"
            f" else floats[to_word({other})] if w else 0.0)"
        )

    def _real_arithmetic(self, operation: Operation) -> str:
        """Inline, it is the usual case of the routine: see `Arithmetic.real_add` for how it rounds.

        That saves an eighth of a matrix product's time but is slow to compile.
        """
        left, right = map(self.text, operation.operands)
        if self.loop_depth < 2:
            return self.call(operation.opcode, left, right)
        self._inlined += 1
        x, y = f"x{self._inlined}", f"y{self._inlined}"
        exact = f"(w := ({x} := {left}) {_REAL_OPERATORS[operation.opcode]} ({y} := {right}))"
        nearest = f"(r := (c := {exact} * 67108865.0) - (c - w))"
        no_tie = f"({nearest} == w or (c := w * 33554433.0) - (c - w) != w)"
        in_range = "(r > 1e-38 and r < 1e38 or r < -1e-38 and r > -1e38)"
        return f"(r if {no_tie} and {in_range} else {self.call(operation.opcode, x, y)})"

    # Truths

    def _relation(self, operation: Operation) -> str:
        a, b = operation.operands
        left, sign, right = (
            self.word_or_float(a),
            _RELATIONS[operation.opcode],
            self.word_or_float(b),
        )
        # A float and its word have the same sign, so either can be compared with zero.
        if (isinstance(b, Constant) and b.low == 0) or not (
            _may_be_float(a) or _may_be_float(b) or _is_float(a) != _is_float(b)
        ):
            return f"({left} {sign} {right})"
        return f"(compare_reals({left}, {right}) {sign} 0)"

    def _connective(self, operation: Operation) -> str:
        """Python's `and` and `or` can skip their right side, so they serve only if it is pure.

        In a loop, when the left side decides, only the impure parts of the right are evaluated.
        That saves about a tenth of a turn of Woods's Adventure.
        """
        is_and = operation.opcode is op.AND
        left, right = map(self.text, operation.operands)
        if operation.operands[1].pure:
            return f"({left} {'and' if is_and else 'or'} {right})"
        if not self.loop_depth:
            return f"({left} {'&' if is_and else '|'} {right})"
        parts = _impure_parts(operation.operands[1])
        false = " or ".join(map(self._for_effect, parts)) or "False"
        return (
            f"({right} if {left} else {false})"
            if is_and
            else f"(not ({false}) if {left} else {right})"
        )

    def _for_effect(self, part: Expression) -> str:
        """Text that gives the part's notices and faults, and is false."""
        text = f"{self.text(part)} is None"
        match part:
            case Operation(
                opcode=op.LOAD,
                operands=(
                    Operation(opcode=op.ELEMENT, operands=(Variable() as index, base, floor)),
                ),
            ):
                # Only a subscript that is outside memory needs its load.
                name, lowest = self.text(index), floor.low - base.low
                too_low = f"{name} < {lowest} or " if index.low < lowest else ""
                return f"({too_low}{name} >= {self._memory_words - base.low}) and {text}"
        return text

    # Integers

    def _wrap(self, operation: Operation) -> str:
        (exact,) = operation.operands
        if operation.opcode is op.WRAP:
            slow_path = self.call(op.WRAP, "w")
        else:
            slow_path = self.call(op.ARITHMETIC["integer_multiply"], "w", "1")
        parts = exact.operands if isinstance(exact, Operation) else (exact,)
        limit = LARGEST if any(map(_is_wide, parts)) else ONE_DIGIT
        can_rise, can_fall = exact.high > LARGEST, exact.low < SMALLEST
        text = self.text(exact)
        match exact:
            case Operation(opcode=op.ADD, operands=(Variable() as name, Constant() as step)) if (
                can_rise and not can_fall and not name.holds_real
            ):
                # As in N=N+1, which then needs no scratch variable.
                slow_path = self.call(op.WRAP, text)
                return f"({slow_path} if {self.text(name)} > {limit - step.low} else {text})"
        test = f"(w := {text}) " + (f"> {limit}" if can_rise else f"< -{limit}")
        if can_rise and can_fall:
            test += f" or w < -{limit}"
        return f"({slow_path} if {test} else w)"

    def _divide(self, operation: Operation) -> str:
        """Python's `//` and `%` round down, so they serve only if nothing is negative."""
        opcode, (left, right) = operation.opcode, map(self.text, operation.operands)
        sign = "//" if opcode is op.DIVIDE else "%"
        if isinstance(operation.operands[1], _SIMPLE):
            unusual = f"(w := {left}) < 0 or {right} <= 0"
            return f"({self.call(opcode, 'w', right)} if {unusual} else w {sign} {right})"
        if self.loop_depth and isinstance(operation.operands[0], _SIMPLE):
            unusual = f"(w := {right}) <= 0 or {left} < 0"
            return f"({self.call(opcode, left, 'w')} if {unusual} else {left} {sign} w)"
        return self.call(opcode, left, right)

    def _power(self, operation: Operation) -> str:
        """`2**N` is how FORTRAN IV names a bit, and a shift takes a fifth of the routine's time."""
        base, exponent = operation.operands
        left, right = self.text(base), self.text(exponent)
        if not (isinstance(base, Constant) and base.low == 2):
            return self.call(operation.opcode, left, right)
        if _is_shift(operation):
            return f"(1 << {right})"
        slow_path = self.call(operation.opcode, left, "w")
        return f"({slow_path} if (w := {right}) < 0 or w > 34 else 1 << w)"

    def _divide_by_constant(self, operation: Operation) -> str:
        dividend, divisor = operation.operands
        by = f"{'//' if operation.opcode is op.DIVIDE_BY_CONSTANT else '%'} {divisor.low}"
        if dividend.low >= 0:
            return f"({self.text(dividend)} {by})"
        return f"(-(-w {by}) if (w := {self.text(dividend)}) < 0 else w {by})"

    def _extreme(self, operation: Operation) -> str:
        function, sign = ("max", ">") if operation.opcode is op.MAXIMUM else ("min", "<")
        a, b = map(self.text, operation.operands)
        if all(isinstance(operand, _SIMPLE) for operand in operation.operands):
            return f"({a} if {a} {sign} {b} else {b})"
        if isinstance(operation.operands[1], Constant):
            return f"(w if (w := {a}) {sign} {b} else {b})"
        return f"{function}({a}, {b})"

    def _element(self, operation: Operation) -> str:
        """A list refuses an index that is too high, so only the floor has to be checked."""
        offset, base, floor = operation.operands
        text = self.text(offset)
        address = f"({text} + {_number(base.low)})" if base.low else text
        if offset.low + base.low >= floor.low:
            if isinstance(offset, Operation) and offset.opcode is op.ADD and base.low:
                left, right = map(self.text, offset.operands)
                return f"({left} + ({right} + {_number(base.low)}))"  # which may be a constant
            return address
        if isinstance(offset, _SIMPLE):
            return f"({op.OUTSIDE} if {text} < {floor.low - base.low} else {address})"
        return f"({op.OUTSIDE} if (w := {address}) < {floor.low} else w)"

    # Data for the run-time system

    def _words(self, operation: Operation) -> str:
        return f"({', '.join(map(self.text, operation.operands))},)"

    def _words_at(self, operation: Operation) -> str:
        address, count = map(self.text, operation.operands)
        call = self.call(op.WORDS_AT, address, count)
        is_simple = all(isinstance(operand, _SIMPLE) for operand in operation.operands)
        if not (self.loop_depth and is_simple and operation.operands[1].low > 0):
            return call
        return f"({call} if (w := {address} + {count}) > {self._memory_words} else m[{address}:w])"

    def _options(self, operation: Operation) -> str:
        texts = list(map(self.text, operation.operands))
        return f"{{{', '.join(map('{}: {}'.format, texts[::2], texts[1::2]))}}}"


_SPECIAL: dict[op.Opcode, Callable[[Expressions, Operation], str]] = {
    op.DECODE_REAL: Expressions._decode,
    op.LIMIT_REAL: Expressions._limit,
    **dict.fromkeys(_REAL_OPERATORS, Expressions._real_arithmetic),
    **dict.fromkeys(_RELATIONS, Expressions._relation),
    op.AND: Expressions._connective,
    op.OR: Expressions._connective,
    op.WRAP: Expressions._wrap,
    op.WRAP_PRODUCT: Expressions._wrap,
    op.DIVIDE: Expressions._divide,
    op.REMAINDER: Expressions._divide,
    op.ARITHMETIC["integer_power"]: Expressions._power,
    op.DIVIDE_BY_CONSTANT: Expressions._divide_by_constant,
    op.REMAINDER_BY_CONSTANT: Expressions._divide_by_constant,
    op.MAXIMUM: Expressions._extreme,
    op.MINIMUM: Expressions._extreme,
    op.ELEMENT: Expressions._element,
    op.WORDS: Expressions._words,
    op.WORDS_AT: Expressions._words_at,
    op.OPTIONS: Expressions._options,
}


@lru_cache(maxsize=4096)
def _cell_name(name: str, slot: int) -> str:
    """For example `LOC_17` for a private scalar, and `t_940` for a temporary."""
    letters = "".join(filter(str.isalnum, name.encode("ascii", "ignore").decode()))
    return f"{letters.lstrip('0123456789') or 't'}_{slot}"


def _number(number: int) -> str:
    return str(number) if number >= 0 else f"({number})"


def _by_form(name: str, from_float: str, from_word: str) -> str:
    return f"({from_float.format(name)} if type({name}) is float else {from_word.format(name)})"


def _may_be_float(word: Expression) -> bool:
    return isinstance(word, Variable) and word.holds_real


def _is_float(word: Expression) -> bool:
    return isinstance(word, Operation) and word.opcode is op.ENCODE_REAL


def _is_shift(operation: Operation) -> bool:
    """Whether it is a power of 2 that cannot overflow."""
    if operation.opcode is not op.ARITHMETIC["integer_power"]:
        return False
    base, exponent = operation.operands
    return base.low == base.high == 2 and exponent.low >= 0 and exponent.high < 35


def _impure_parts(expression: Expression) -> Iterator[Expression]:
    """What must be evaluated for its notices and faults, if its value is not needed."""
    if expression.pure:
        return
    if isinstance(expression, Operation) and (expression.opcode.pure or _is_shift(expression)):
        for operand in expression.operands:
            yield from _impure_parts(operand)
    else:
        yield expression


def _is_wide(operand: Expression) -> bool:
    """A mask or a large constant shows that the program works with whole words here."""
    if isinstance(operand, Constant):
        return abs(operand.low) > ONE_DIGIT
    return ONE_DIGIT < operand.high - operand.low < LARGEST
