"""The grammar of OPEN and CLOSE."""

from pyadvent.fortran import tree
from pyadvent.fortran.conversions import (
    CHARACTER,
    INTEGER,
    retype,
)
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.expressions import ExpressionParser
from pyadvent.fortran.labels import Labels
from pyadvent.fortran.symbols import UnitScope
from pyadvent.fortran.tokens import Span
from pyadvent.machine.faults import Fault
from pyadvent.machine.io import options
from pyadvent.machine.words import unpack_all

_NUMBERS = ("UNIT", "RECORDSIZE", "RECL", "FILESIZE", "BLOCKSIZE", "BUFFERCOUNT", "PROTECTION")


def value_of(parser: ExpressionParser) -> tree.Expression:
    """value = array | expression. An item of an output list is one too."""
    item = parser.argument()
    if isinstance(item, tree.Routine):
        raise Mistake(f"{item.name} is a routine, and has no value to write")
    return item.operand if isinstance(item, tree.Unary) and item.operator == "()" else item


class FileControls:
    def __init__(self, parser: ExpressionParser, scope: UnitScope, labels: Labels) -> None:
        self.parser = parser
        self.tokens = parser.tokens
        self.scope = scope
        self.labels = labels

    def statement(self, verb: str) -> tree.Action:
        """file-control = ( "OPEN" | "CLOSE" ) "(" option { "," option } ")" """
        control = tree.FileControl(verb, {})
        start = self.tokens.start
        self.tokens.parenthesised(lambda: self._option(control))
        if "UNIT" not in control.options:
            raise Mistake(f"{verb} needs UNIT=", self.tokens.since(start))
        if "IOSTAT" in control.options and control.error is not None:
            control.options["ERR"] = ""  # so that an error is both stored and jumped on
        if isinstance(status := control.options.get("IOSTAT"), tree.Reference):
            if status.type is CHARACTER:
                raise Mistake("IOSTAT= needs an INTEGER variable", status.text)
            control.stores = ("IOSTAT",)
        return control

    def _option(self, control: tree.FileControl) -> None:
        """option = keyword [ "=" ( literal | argument | label ) ] | unit"""
        tokens = self.tokens
        checks = self.scope.shared.rules.checks_open_keywords
        start = tokens.start
        keyword = options.full_keyword(tokens.token) if checks else tokens.token
        stands_alone = options.WITHOUT_VALUE if checks else ("DIALOG",)
        if keyword in stands_alone and tokens.next_character in (",", ")"):
            tokens.name()
            if keyword == "DIALOG":
                control.asks = True
            else:
                control.options[keyword] = ""
        else:
            if tokens.at_name and tokens.next_character == "=":
                tokens.name()
                tokens.advance()
                if checks and keyword in stands_alone and keyword != "DIALOG":
                    raise Mistake(f"{keyword} takes no value")
            elif control.options:
                raise tokens.expected("an option, such as FILE=")
            else:
                keyword = "UNIT"
            self._keyword_value(control, keyword)
        if checks:
            self._warn_of_unsupported(control, keyword, tokens.since(start))

    def _keyword_value(self, control: tree.FileControl, keyword: str) -> None:
        if keyword in control.options:
            raise Mistake(f"{keyword}= comes twice in this statement")
        if keyword == "ERR":
            control.error = self.labels.target(self.tokens)
        elif keyword in _NUMBERS:
            control.options[keyword] = self.parser.integer()
        else:
            control.options[keyword] = self._option_value()

    def _warn_of_unsupported(self, control: tree.FileControl, keyword: str, span: Span) -> None:
        """Only a warning, since the program may never reach the statement."""
        verb, value = control.verb, control.options.get(keyword)
        rules = self.scope.rules
        is_null = isinstance(value, str) and "NULL".startswith(value.strip().upper() or "?")
        if (verb, keyword) == ("OPEN", "BLANK") and is_null and rules.recognises_77_io:
            self.scope.require_77("BLANK='NULL'", span)
            return
        try:
            options.check_keyword(verb, keyword)
            if keyword not in options.KEYWORDS[verb]:
                self.scope.warn(f"{keyword} belongs in OPEN, and has no effect in {verb}", span)
            elif isinstance(value, str) and options.KEYWORDS[verb][keyword]:
                options.full_value(verb, keyword, value.strip().upper())
        except Fault as fault:
            self.scope.warn(f"this will be an error if it is reached, as {fault.reason}", span)

    def _option_value(self) -> tree.Expression | str:
        value = value_of(self.parser)
        if isinstance(value, tree.Text):
            return value.value.rstrip(" ")
        if value.type is CHARACTER:
            return value
        if isinstance(value, tree.Reference):
            self.scope.addressed.add(value.variable.name)
            return value
        if isinstance(value, tree.Constant) and value.literal:
            return unpack_all(value.words).rstrip(" ")
        return retype(value, INTEGER)
