"""The grammar of executable statements: the second pass over a unit."""

import re
from collections.abc import Callable

from pyadvent.fortran import keywords, tree
from pyadvent.fortran.conversions import (
    COMPLEX,
    INTEGER,
    LOGICAL,
    as_operand,
    convert,
    retype,
)
from pyadvent.fortran.diagnostics import Mistake, needs_77, printable, too_modern
from pyadvent.fortran.labels import Labels
from pyadvent.fortran.symbols import UnitScope
from pyadvent.fortran.tokens import Tokens
from pyadvent.fortran.transfers import Transfers, loop_control
from pyadvent.machine.faults import Location
from pyadvent.machine.variables import Variable

_NEVER_CONDITIONAL = ("DO", "END", *keywords.BLOCK_PARTS)
_LOOKALIKES = ("DO", "INTEGER", "REAL", "LOGICAL", "COMPLEX", "CHARACTER")
_NAMES = re.compile(r"(?:[A-Z][A-Z0-9_$]*(?:,[A-Z][A-Z0-9_$]*)*)?")


def as_truth(value: tree.Expression) -> tree.Expression:
    return value if value.type is LOGICAL or value.type is INTEGER else retype(value, LOGICAL)


class Statements:
    """Reads one unit's actions and statement functions."""

    def __init__(self, scope: UnitScope, labels: Labels) -> None:
        self.scope = scope
        self.labels = labels
        self.tokens = scope.tokens
        self.parser = scope.parser(self.tokens)
        self._unlisted: list[tree.AssignedGoTo] = []
        self._rules: dict[str, Callable[[], tree.Action]] = {
            keywords.ASSIGNMENT: self._assignment,
            "ASSIGN": self._assign,
            "CALL": self._call,
            "CONTINUE": tree.Continue,
            "DO": self._do,
            "END": self._end,
            "GOTO": self._go_to,
            "IF": self._if,
            "PAUSE": lambda: tree.Pause(self._message("PAUSE ")),
            "RETURN": self._return,
            "STOP": lambda: tree.Stop(self._message("")),
        }

    def _begin(self, tokens: Tokens) -> None:
        self.tokens = self.scope.tokens = tokens
        self.parser.begin(tokens)

    def action(self, keyword: str, tokens: Tokens) -> tree.Action:
        self._begin(tokens)
        action = self._action(keyword)
        tokens.finish()
        return action

    def finish(self) -> None:
        assigned = tuple(sorted(self.labels.assigned))
        for action in self._unlisted:
            action.labels = assigned

    def _action(self, keyword: str) -> tree.Action:
        if rule := self._rules.get(keyword):
            return rule()
        return Transfers(self.parser, self.scope, self.labels).action(keyword)

    def is_statement_function(self, tokens: Tokens) -> bool:
        """For an assignment that comes before the first action."""
        if tokens.next_character != "(" or self.scope.is_array(tokens.peek()):
            return False
        return bool(_NAMES.fullmatch(tokens.text[tokens.end + 1 :].partition(")")[0]))

    def statement_function(self, tokens: Tokens, location: Location) -> None:
        """statement-function = name "(" [ name { "," name } ] ")" "=" expression"""
        self._begin(tokens)
        scope = self.scope
        name = scope.name(tokens)
        if name in scope.functions:
            raise Mistake(
                f"{name} is already defined, on line {scope.functions[name].location.line}"
            )
        if name in scope.variables or scope.other_use(name):
            raise Mistake(f"{name} is not an array: no DIMENSION statement gives it bounds")
        kind = scope.type_of(name)
        body: tree.Expression = tree.Constant(kind, "0", (0,) * kind.words)
        length = scope.length_of(name)
        try:
            if not tokens.accept_keyword("()"):
                tokens.parenthesised(lambda: self._function_dummy(name))
            tokens.expect("=")
            scope.defining = name
            body = convert(self.parser.expression(), kind)
            tokens.finish()
        finally:
            # Even with a mistake in it, the function is defined, and its uses give no more errors.
            dummies = tuple(scope.dummies.values())
            scope.functions[name] = tree.StatementFunction(name, dummies, body, location, length)
            scope.dummies = {}
            scope.defining = None

    def _function_dummy(self, function: str) -> None:
        scope = self.scope
        name = scope.name(self.tokens)
        if name in scope.dummies:
            raise Mistake(f"{name} comes twice in this statement")
        dummy = Variable(f"{function}.{name}", scope.type_of(name), 0, length=scope.length_of(name))
        scope.dummies[name] = scope.variables[dummy.name] = dummy

    def _assignment(self) -> tree.Action:
        """assignment = place "=" expression"""
        if self.tokens.token.startswith(_LOOKALIKES):
            self._warn_of_lookalike()
        target = self.parser.place()
        self.tokens.expect("=")
        return tree.Assignment(target, convert(self.parser.expression(), target.type))

    def _warn_of_lookalike(self) -> None:
        """`DO 10 I=1.5` and `INTEGER N=5` are assignments, and seldom meant as such."""
        tokens = self.tokens
        first_word = tokens.as_written(tokens.start)[0].split()[0].upper()
        if first_word in _LOOKALIKES and first_word != tokens.token:
            advice = "a loop needs a comma" if first_word == "DO" else "DATA gives a first value"
            message = f"blanks mean nothing, so this assigns to {tokens.peek()}: {advice}"
            self.scope.warn(message, (tokens.start, tokens.end))

    def _assign(self) -> tree.Action:
        """assign = "ASSIGN" label "TO" place"""
        label = self.labels.assign(self.tokens)
        if label in self.scope.format_labels:
            self.labels.assigned_formats[label] = self.scope.format_labels[label]
        if not self.tokens.accept_keyword("TO"):
            raise self.tokens.expected("TO")
        target = self.parser.place()
        as_operand(target)  # which refuses CHARACTER
        number = tree.Constant(INTEGER, str(label), (label,))
        return tree.Assignment(target, retype(number, target.type))

    def _go_to(self) -> tree.Action:
        """go-to = "GOTO" ( label | labels [ "," ] expression | place [ [ "," ] labels ] )"""
        tokens = self.tokens
        if tokens.token == "(":
            labels = self._labels()
            tokens.accept(",")
            return tree.ComputedGoTo(labels, self.parser.integer())
        if not tokens.at_name:
            return tree.GoTo(self.labels.target(tokens))
        is_array = self.scope.is_array(tokens.peek())
        selector = retype(self.parser.place() if is_array else self.parser.scalar(), INTEGER)
        if tokens.accept(",") or tokens.token == "(":
            return tree.AssignedGoTo(selector, self._labels(), listed=True)
        self._unlisted.append(tree.AssignedGoTo(selector, (), listed=False))
        return self._unlisted[-1]

    def _labels(self) -> tuple[int, ...]:
        """labels = "(" label { "," label } ")" """
        return tuple(self.tokens.parenthesised(lambda: self.labels.target(self.tokens)))

    def _if(self) -> tree.Action:
        """if = "IF" "(" expression ")" ( label "," label [ "," label ] | statement )"""
        value = self._condition()
        if self.tokens.at_digit:
            return self._branches(value)
        tokens = self.tokens
        start = tokens.start
        keyword = keywords.classify(tokens, start)
        action = None
        if keyword == "IF":
            inner = self._condition()
            action = self._branches(inner) if tokens.at_digit else None
        elif keyword not in keywords.NOT_EXECUTABLE and keyword not in _NEVER_CONDITIONAL:
            action = self._action(keyword)
        if action is None:
            what = (
                "another logical IF"
                if keyword == "IF"
                else keywords.BLOCK_PARTS.get(keyword, keyword)
            )
            raise Mistake(f"{what} cannot follow a logical IF", (start, start + len(keyword)))
        return tree.LogicalIf(as_truth(value), action)

    def _condition(self) -> tree.Expression:
        self.tokens.expect("(")
        start = self.tokens.start
        value = as_operand(self.parser.expression())
        if value.type is COMPLEX:
            raise Mistake("a COMPLEX value has no sign for IF to test", self.tokens.since(start))
        if self.tokens.token == "=":
            raise self.tokens.expected("')' (to compare, write .EQ.)")
        self.tokens.expect(")")
        return value

    def _branches(self, value: tree.Expression) -> tree.Action:
        tokens = self.tokens
        negative = self.labels.target(tokens)
        tokens.expect(",")
        zero = self.labels.target(tokens)
        positive = self.labels.target(tokens) if tokens.accept(",") else zero
        return tree.ArithmeticIf(value, negative, zero, positive)

    def _do(self) -> tree.Action:
        """do = "DO" label [ "," ] loop-control"""
        tokens = self.tokens
        if tokens.at_name and tokens.next_character == "=":
            raise Mistake(needs_77("DO without a label"), (0, 2))
        label = 0 if tokens.token == "WHILE" else self.labels.begin_loop(tokens)
        tokens.accept(",")
        if tokens.token == "WHILE" and tokens.next_character == "(":
            raise Mistake(needs_77("DO WHILE"), (0, tokens.end))
        return tree.Do(label, loop_control(self.parser))

    def _call(self) -> tree.Action:
        """call = "CALL" name [ "(" [ call-argument { "," call-argument } ] ")" ]"""
        tokens = self.tokens
        name = self.scope.name(tokens)
        span = tokens.name_span
        arguments = []
        if not tokens.accept_keyword("()") and tokens.token == "(":
            arguments = tokens.parenthesised(self._call_argument)
        tokens.name_span = span
        routine = self.scope.subroutine(name, len(arguments))
        if routine.library and any(isinstance(value, int | tree.Routine) for value in arguments):
            raise Mistake(f"{name} takes neither labels nor routines as arguments")
        associated = (
            arguments[2] if routine.library and name == "DEFINE" and arguments[2:] else None
        )
        if isinstance(associated, tree.Reference):
            self.scope.addressed.add(associated.variable.name)  # every transfer sets it
        return tree.Call(routine, tuple(arguments))

    def _call_argument(self) -> tree.Expression | int:
        """call-argument = argument | ( "$" | "&" | "*" ) label"""
        if self.tokens.token not in ("$", "&", "*"):
            return self.parser.argument()
        self.tokens.advance()
        return self.labels.target(self.tokens)

    def _return(self) -> tree.Action:
        """return = "RETURN" [ expression ]"""
        return tree.Return(self.parser.integer() if self.tokens.token else None)

    def _end(self) -> tree.Action:
        """end = "END" """
        if self.tokens.token:
            message = too_modern("END with the unit's kind", "Fortran 90", "write END alone")
            raise Mistake(message, (0, len(self.tokens.text)))
        return tree.Return()

    def _message(self, prefix: str) -> str:
        """message = [ literal | octal-digits ]"""
        tokens = self.tokens
        if not tokens.token:
            return ""
        if tokens.at_digit:
            return prefix + tokens.digits("a number").zfill(6)
        return printable(tokens.literal("a number, or a literal in quotes"))
