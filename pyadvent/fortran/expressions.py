"""The grammar of expressions. It builds the typed tree as it reads, asking a Scope about names.

Loosest first:  .XOR. .EQV. | .OR. | .AND. | .NOT. | relations | // | + - | * / | **
"""

from abc import ABC, abstractmethod

from pyadvent.errors import Error
from pyadvent.fortran import limits, tree
from pyadvent.fortran.conversions import (
    BITWISE,
    CHARACTER,
    COMPLEX,
    DOUBLE,
    INTEGER,
    LOGICAL,
    REAL,
    as_operand,
    as_text,
    combine,
    convert,
    negate,
    type_name,
)
from pyadvent.fortran.diagnostics import Mistake, needs_77, too_modern
from pyadvent.fortran.intrinsics import library_call
from pyadvent.fortran.tokens import Span, Tokens
from pyadvent.fortran.tree import Constant, Expression, Reference, Text
from pyadvent.fortran.walk import measure
from pyadvent.machine.reals import parse_double, parse_real
from pyadvent.machine.variables import Variable
from pyadvent.machine.words import pack, wrap
from pyadvent.rules import Rules

_NOT, _RELATION, _JOIN, SUM, _PRODUCT, _POWER = 4, 5, 6, 7, 8, 9
_OPERATORS = {  # spelling: precedence, operator
    ".XOR.": (1, ".XOR."),
    ".NEQV.": (1, ".XOR."),
    ".EQV.": (1, ".EQV."),
    ".OR.": (2, ".OR."),
    ".AND.": (3, ".AND."),
    **dict.fromkeys((".LT.", "<"), (_RELATION, ".LT.")),
    **dict.fromkeys((".LE.", "<="), (_RELATION, ".LE.")),
    **dict.fromkeys((".EQ.", "=="), (_RELATION, ".EQ.")),
    **dict.fromkeys((".NE.", ".NEQ.", "#"), (_RELATION, ".NE.")),
    **dict.fromkeys((".GE.", ">="), (_RELATION, ".GE.")),
    **dict.fromkeys((".GT.", ">"), (_RELATION, ".GT.")),
    "+": (SUM, "+"),
    "-": (SUM, "-"),
    "*": (_PRODUCT, "*"),
    "/": (_PRODUCT, "/"),
    **dict.fromkeys(("**", "^"), (_POWER, "**")),
}
_TRUTHS = {".TRUE.": -1, ".T.": -1, ".FALSE.": 0, ".F.": 0}
_LARGEST_INTEGER = 2**35 - 1


class Scope(ABC):
    """What names mean. A method raises Mistake if the name cannot be used in that way."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.parser_class = ExpressionParser
        self.constants: dict[str, Constant | Text] = {}
        self.functions: dict[str, tree.StatementFunction] = {}
        self.dummies: dict[str, Variable] = {}  # of the statement function being defined
        self.measures: dict[str, tuple[int, int]] = {}
        self.references: list[Reference] = []

    @abstractmethod
    def variable(self, name: str) -> Variable: ...

    @abstractmethod
    def is_array(self, name: str) -> bool: ...

    @abstractmethod
    def function(self, name: str, argument_count: int) -> tree.Routine: ...

    def passed_routine(self, name: str) -> tree.Routine | None:
        """The routine that a bare name stands for as an argument, if it stands for one."""
        return None

    def length_of(self, name: str) -> int:
        """0 unless the name is of type CHARACTER."""
        return 0

    def check_arguments(self, name: str, arguments: tuple[Expression | int, ...]) -> None:
        return None

    def replaces_intrinsic(self, name: str, arguments: tuple[Expression, ...]) -> bool:
        """Whether a call of this name is not of the intrinsic function that has it."""
        return False

    def name(self, tokens: Tokens) -> str:
        return tokens.name()

    def parser(self, tokens: Tokens) -> "ExpressionParser":
        return self.parser_class(tokens, self)

    def peek(self, tokens: Tokens) -> str:
        return tokens.peek()

    def require_77(self, what: str, span: Span | None = None) -> None:
        if not self.rules.accepts_fortran_77:
            raise Mistake(needs_77(what), span)

    def warn(self, message: str, span: Span | str | None = None) -> None:
        return None


class ExpressionParser:
    def __init__(self, tokens: Tokens, scope: Scope) -> None:
        self.scope = scope
        self.begin(tokens)

    def begin(self, tokens: Tokens) -> None:
        """Turns to another statement."""
        self.tokens = tokens
        self.slash_ends = False  # in the bounds A(0/9), it does not divide
        self._nesting = 0.0
        self._calls_statement_function = False

    def expression(self, loosest: int = 0) -> Expression:
        """A whole expression, of a size that later stages can take. A literal stays whole."""
        start = self.tokens.start
        return self._bounded(self._operation(loosest), start)

    def integer(self, loosest: int = 0) -> Expression:
        return convert(self.expression(loosest), INTEGER)

    def argument(self) -> Expression:
        """argument = array | routine | expression"""
        start = self.tokens.start
        return self._bounded(self._argument(), start)

    def place(self, whole: bool = False) -> Reference:
        """place = name [ subscripts ]"""
        tokens = self.tokens
        start = tokens.start
        if not tokens.at_name:
            raise tokens.expected("a variable")
        name = self.scope.name(tokens)
        if tokens.token != "(":
            return self._variable(name, start, whole)
        if not self.scope.is_array(name):
            raise Mistake(f"{name} is not an array: no DIMENSION statement gives it bounds")
        element = self._element(name, start)
        self._bounded(element, start)
        return element

    def scalar(self) -> Reference:
        start = self.tokens.start
        return self._variable(self.scope.name(self.tokens), start, whole=False)

    def _bounded(self, value: Expression, start: int) -> Expression:
        # A character adds at most two levels, so most expressions need no measuring.
        if 2 * len(value.text) > limits.EXPRESSION_DEPTH or self._calls_statement_function:
            self._calls_statement_function = False
            depth, nodes = measure(value, self.scope.measures)
            if depth > limits.EXPRESSION_DEPTH:
                raise self._too_deep(start)
            if nodes > limits.EXPRESSION_NODES:
                raise Mistake(
                    "with its statement functions written out, this expression has over "
                    f"{limits.EXPRESSION_NODES:,} parts",
                    self.tokens.since(start),
                )
        return value

    def _too_deep(self, start: int) -> Mistake:
        message = f"this expression is over {limits.EXPRESSION_DEPTH} operations deep: split it"
        return Mistake(message, self.tokens.since(start))

    def _operation(self, loosest: int) -> Expression:
        """operation = operand { operator operation }"""
        tokens = self.tokens
        start = tokens.start
        left = self._operand(loosest)
        chained = 0
        while found := _OPERATORS.get(tokens.token):
            precedence, operator = found
            if operator == "/" and tokens.next_character == "/":
                precedence, operator = _JOIN, "//"
            elif operator == "/" and tokens.next_character == "=":
                message = too_modern("/=", "Fortran 90", "write .NE.")
                raise Mistake(message, (tokens.start, tokens.end + 1))
            if precedence < loosest or (operator == "/" and self.slash_ends):
                break
            span = (tokens.start, tokens.end)
            tokens.advance()
            if operator == "//":
                self.scope.require_77("joining text with //", (span[0], tokens.end))
                tokens.advance()
            from_right = operator == "**" and not tokens.rules.groups_powers_from_left
            right = self._nested(precedence if from_right else precedence + 1, 0.5)
            if precedence <= _RELATION and (left.type.words == 2 or right.type.words == 2):
                _check_wide_operands(operator, left, right, span)
            text = tokens.text[start : tokens.start]
            if operator == "//":
                left = tree.Binary(CHARACTER, text, operator, as_text(left), as_text(right))
            else:
                left = combine(operator, left, right, text)
            chained += 1
            if chained > limits.EXPRESSION_DEPTH:
                raise self._too_deep(start)
        return left

    def _nested(self, loosest: int, levels: float = 1) -> Expression:
        """All of the grammar's recursion comes through here."""
        if self._nesting + levels > limits.NESTING:
            message = f"this expression is nested over {limits.NESTING} deep: split it"
            raise Mistake(message, (self.tokens.start, self.tokens.end))
        self._nesting += levels
        value = self._operation(loosest)
        self._nesting -= levels
        return value

    def _operand(self, loosest: int) -> Expression:
        """operand = name-use | constant | group | ( "+" | "-" | ".NOT." ) operation"""
        tokens = self.tokens
        token, start = tokens.token, tokens.start
        if "A" <= token < "[":
            return self._name_use()
        if token == "(":
            return self._group()
        if token in ("+", "-"):
            tokens.advance()
            value = self._nested(max(loosest, _PRODUCT))
            if token == "+":
                return as_operand(value) if value.type is CHARACTER else value
            return negate(value, tokens.text[start : tokens.start])
        if token == ".NOT.":
            span = (start, tokens.end)
            tokens.advance()
            value = as_operand(self._nested(max(loosest, _NOT)))
            _check_wide_operands(token, value, value, span)
            return tree.Unary(LOGICAL, tokens.text[start : tokens.start], token, value)
        return self.constant("an expression")

    def _group(self) -> Expression:
        """group = "(" operation ")" | "(" number "," number ")" """
        tokens = self.tokens
        start = tokens.start
        slash_ends, self.slash_ends = self.slash_ends, False
        tokens.advance()
        value = self._nested(0)
        if tokens.token == "," and type(value) is Constant:
            tokens.advance()
            parts = [convert(part, REAL) for part in (value, self._nested(0))]
            words = tuple(part.words[0] for part in parts if type(part) is Constant)
            if len(words) < 2:
                message = "a complex constant is two real numbers: use CMPLX for other parts"
                raise Mistake(message, tokens.since(start))
            value = Constant(COMPLEX, tokens.text[start : tokens.end], words)
        tokens.expect(")")
        self.slash_ends = slash_ends
        return value

    def signed_constant(self) -> Expression:
        """signed-constant = [ "+" | "-" ] ( constant | group | parameter )"""
        tokens = self.tokens
        start = tokens.start
        negative = tokens.token in ("+", "-") and tokens.advance() == "-"
        value: Expression
        if tokens.peek() in self.scope.constants:
            value = self.scope.constants[tokens.name()]
        else:
            value = self._group() if tokens.token == "(" else self.constant("a constant")
        return negate(value, tokens.text[start : tokens.start]) if negative else value

    def constant(self, description: str) -> Constant | Text:
        """constant = integer | real | double | octal | literal | ".TRUE." | ".FALSE." """
        tokens = self.tokens
        token, span = tokens.token, (tokens.start, tokens.end)
        if tokens.at_digit or (token[:1] == "." and token[1:2].isdigit()):
            return _number(tokens.advance(), span, tokens.rules)
        if tokens.at_literal:
            return self._literal()
        if len(token) > 1 and token[0] == '"':
            return octal(tokens.advance()[1:], span)
        if token in _TRUTHS:
            return Constant(LOGICAL, token, (_TRUTHS[tokens.advance()],))
        raise tokens.expected(description)

    def _literal(self) -> Constant | Text:
        tokens = self.tokens
        token, start = tokens.token, tokens.start
        words = tuple(pack(tokens.literal()))
        if tokens.token in ("O", "X"):
            self.scope.require_77(f"a constant in the form '17'{tokens.token}", (start, tokens.end))
        return Constant(INTEGER, token, words, literal=True)

    def _name_use(self) -> Expression:
        """name-use = variable | parameter | array subscripts | function arguments"""
        tokens, scope = self.tokens, self.scope
        start = tokens.start
        name = scope.name(tokens)
        if tokens.token != "(":
            if name in scope.constants and name not in scope.dummies:
                return scope.constants[name]
            return self._variable(name, start, whole=False)
        if scope.is_array(name):
            return self._element(name, start)
        if name in scope.functions:
            return self._statement_function_call(scope.functions[name], start)
        return self._function_call(name, start)

    def _variable(self, name: str, start: int, whole: bool) -> Reference:
        scope = self.scope
        variable = scope.dummies.get(name) or scope.variable(name)
        if variable.dimensions and not whole:
            raise Mistake(f"{name} is an array, and needs a subscript here")
        reference = Reference(variable.type, self.tokens.text[start : self.tokens.start], variable)
        scope.references.append(reference)
        return reference

    def _element(self, name: str, start: int) -> Reference:
        """subscripts = "(" operation { "," operation } ")" """
        tokens = self.tokens
        variable = self.scope.variable(name)
        subscripts = tuple(tokens.parenthesised(self._subscript))
        check_subscript_count(name, len(variable.dimensions), len(subscripts), tokens.since(start))
        element = Reference(variable.type, tokens.text[start : tokens.start], variable, subscripts)
        self.scope.references.append(element)
        return element

    def _subscript(self) -> Expression:
        return convert(self._nested(0), INTEGER)

    def _statement_function_call(self, function: tree.StatementFunction, start: int) -> Expression:
        tokens = self.tokens
        values = [] if self._empty_list() else tokens.parenthesised(lambda: self._nested(0))
        if len(values) != len(function.dummies):
            wanted = plural(len(function.dummies), "argument")
            message = f"{function.name} takes {wanted}, not {len(values)}"
            if function.dummies or not tokens.rules.accepts_fortran_77:
                raise Mistake(message, tokens.since(start))
            # Before FORTRAN 77 every call had an argument, and DEC's compiler allowed the habit.
            self.scope.warn(f"{message}: none is evaluated", tokens.since(start))
        self._calls_statement_function = True
        arguments = tuple(map(convert, values, [dummy.type for dummy in function.dummies]))
        text = tokens.text[start : tokens.start]
        return tree.StatementFunctionCall(function.body.type, text, function, arguments)

    def _function_call(self, name: str, start: int) -> Expression:
        """arguments = "(" [ argument { "," argument } ] ")" """
        tokens = self.tokens
        name_span = tokens.name_span
        arguments = () if self._empty_list() else tuple(tokens.parenthesised(self._argument))
        tokens.name_span = name_span
        return self._call(name, arguments, tokens.text[start : tokens.start])

    def _call(self, name: str, arguments: tuple[Expression, ...], text: str) -> Expression:
        routine = self.scope.function(name, len(arguments))
        if routine.library:
            return library_call(routine, arguments, text, self.scope.warn)
        return tree.FunctionCall(routine.type, text, routine, arguments)

    def _empty_list(self) -> bool:
        return self.tokens.accept_keyword("()")

    def _argument(self) -> Expression:
        tokens, scope = self.tokens, self.scope
        start = tokens.start
        if tokens.at_name and tokens.next_character in ",)":
            name = scope.name(tokens)
            if name not in scope.dummies and (
                meaning := scope.constants.get(name) or scope.passed_routine(name)
            ):
                return meaning
            return self._variable(name, start, whole=True)
        value = self._nested(0)
        if type(value) is Reference and len(value.text) < tokens.start - start:
            return tree.Unary(value.type, tokens.text[start : tokens.start], "()", value)
        return value


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def check_subscript_count(name: str, dimensions: int, subscripts: int, span: Span) -> None:
    if subscripts not in (1, dimensions):
        has = plural(dimensions, "dimension")
        raise Mistake(f"{name} has {has}, but is given {subscripts} subscripts", span)


def _check_wide_operands(operator: str, left: Expression, right: Expression, span: Span) -> None:
    for operand in (left, right):
        if operand.type.words == 2 and (operator in BITWISE or operator == ".NOT."):
            message = f"{operator} works on one word, and a {type_name(operand.type)} has two"
            raise Mistake(message, span)
        if operand.type is COMPLEX and operator not in (".EQ.", ".NE."):
            raise Mistake("COMPLEX values have no order: only .EQ. and .NE. compare them", span)


def octal(digits: str, span: Span) -> Constant:
    significant = digits.lstrip("-0")
    if "8" in digits or "9" in digits:
        raise Mistake("an octal number has only the digits 0 to 7", span)
    if len(significant) > 12:
        raise Mistake("an octal number has at most 12 digits, as a word has 36 bits", span)
    return Constant(INTEGER, f'"{digits}', (wrap(int(digits, 8)),))


def _number(token: str, span: Span, rules: Rules) -> Constant:
    if token.isdigit():
        significant = token.lstrip("0") or "0"
        if len(significant) > 11 or int(significant) > _LARGEST_INTEGER:
            raise Mistake(f"too large for a word: the largest INTEGER is {_LARGEST_INTEGER}", span)
        return Constant(INTEGER, token, (int(significant),))
    try:
        if "D" in token:
            return Constant(DOUBLE, token, parse_double(token))
        double = parse_double(token)  # whose first word is the real, cut
        word = double[0] if rules.truncates_to_real else parse_real(token)
        return Constant(
            REAL, token, (word,), double=double if rules.widens_real_constants else None
        )
    except Error:
        raise Mistake("too large for a word: the largest REAL is 1.7E38", span) from None
