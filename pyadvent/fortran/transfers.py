"""The grammar of input and output statements."""

from collections.abc import Callable

from pyadvent.fortran import keywords, limits, tree
from pyadvent.fortran.conversions import INTEGER, LOGICAL, REAL, convert, retype, type_name
from pyadvent.fortran.diagnostics import Mistake, too_modern
from pyadvent.fortran.expressions import SUM, ExpressionParser
from pyadvent.fortran.labels import Labels
from pyadvent.fortran.symbols import UnitScope
from pyadvent.fortran.tokens import NAME_LENGTH, Span
from pyadvent.machine.faults import Fault
from pyadvent.machine.formats import FormatError, parse_format
from pyadvent.machine.io import options
from pyadvent.machine.words import unpack_all

Item = tree.Expression | tree.ImpliedDo
_Format = int | tree.Reference | str | tree.Namelist

_UNITS = {"TYPE": -1, "PUNCH": -2, "PRINT": -3, "ACCEPT": -4, "READ": -5, "REREAD": -6}
_READERS = ("READ", "ACCEPT", "REREAD", "DECODE")
_NUMBERS = ("UNIT", "RECORDSIZE", "RECL", "FILESIZE", "BLOCKSIZE", "BUFFERCOUNT", "PROTECTION")


def loop_control(parser: ExpressionParser) -> tree.Loop:
    """loop-control = name "=" expression "," expression [ "," expression ]"""
    tokens = parser.tokens
    index = parser.scalar()
    if index.type.words == 2 or index.type is LOGICAL:
        raise Mistake(f"a loop's index must be INTEGER or REAL, not {type_name(index.type)}")
    tokens.expect("=")
    first = parser.expression()
    tokens.expect(",")
    last = parser.expression()
    step: tree.Expression = _integer(1)
    if tokens.accept(","):
        start = tokens.start
        step = parser.expression()
        if isinstance(step, tree.Constant) and not any(step.words):
            raise Mistake("a loop's step cannot be zero", tokens.since(start))
    kind = REAL if index.type is REAL else INTEGER
    return tree.Loop(index, convert(first, kind), convert(last, kind), convert(step, kind))


def item_list(
    parser: ExpressionParser, leaf: Callable[[], tree.Expression], depth: int = 0
) -> tuple[list[Item], tree.Loop | None]:
    """items = item { "," item } [ "," loop-control ];  item = leaf | "(" items ")"

    The loop-control, which makes an implied DO, can come only inside parentheses.
    """
    tokens = parser.tokens
    items: list[Item] = []
    while True:
        if tokens.token != "(" or not _opens_list(parser):
            items.append(leaf())
        elif depth == limits.IMPLIED_DO_DEPTH:
            message = f"lists may nest at most {limits.IMPLIED_DO_DEPTH} deep"
            raise Mistake(message, (tokens.start, tokens.end))
        else:
            tokens.advance()
            inner, loop = item_list(parser, leaf, depth + 1)
            tokens.expect(")", "',' or ')'")
            items += [tree.ImpliedDo(tuple(inner), loop)] if loop else inner
        if not tokens.accept(","):
            return items, None
        at_control = tokens.next_character == "=" and not tokens.text.startswith("==", tokens.end)
        if depth and tokens.at_name and at_control:
            return items, loop_control(parser)


def _opens_list(parser: ExpressionParser) -> bool:
    """Whether this "(" begins a list, and not an expression or a complex constant."""
    text, start = parser.tokens.text, parser.tokens.end
    marks, end = parser.tokens.look_ahead(start)
    if "=" in marks:
        return True
    parts = text[start : end - 1].split(",") if marks == "," else [""]
    is_complex = all(part.lstrip("+-.")[:1].isdigit() for part in parts)
    return not is_complex and (bool(marks) or text[end : end + 1] in ",)")


def _integer(number: int) -> tree.Constant:
    return tree.Constant(INTEGER, str(number), (number,))


class Transfers:
    """Reads one statement."""

    def __init__(self, parser: ExpressionParser, scope: UnitScope, labels: Labels) -> None:
        self.parser = parser
        self.tokens = parser.tokens
        self.scope = scope
        self.labels = labels

    def action(self, keyword: str) -> tree.Action:
        if keyword in keywords.POSITIONS:
            return tree.Position(keyword, self.parser.integer())
        if keyword == "FIND":
            return self._find()
        if keyword in ("OPEN", "CLOSE"):
            return self._file_control(keyword)
        if keyword == "DEFINEFILE":
            return self._define_file()
        return self._transfer(keyword)

    def _transfer(self, keyword: str) -> tree.Action:
        """transfer = keyword ( control [ "," ] [ items ] | format [ "," items ] )"""
        tokens = self.tokens
        transfer = tree.Transfer(keyword in _READERS, _integer(_UNITS.get(keyword, 0)), None, ())
        if keyword in ("ENCODE", "DECODE"):
            self._buffer_control(transfer)
        elif keyword in ("READ", "WRITE") and tokens.token == "(":
            self._control(transfer)
        else:
            if keyword == "WRITE":
                transfer.unit = _integer(_UNITS["PRINT"])
            transfer.format = self._format()
            if tokens.token not in ("", ","):
                raise tokens.expected("','")
        tokens.accept(",")
        if tokens.token:
            if isinstance(transfer.format, tree.Namelist):
                raise tokens.expected("the end of the statement, as a NAMELIST is its own list")
            leaf = self._input_item if transfer.reads else self._output_item
            transfer.items = tuple(item_list(self.parser, leaf)[0])
        return transfer

    def _control(self, transfer: tree.Transfer) -> None:
        """control = "(" unit [ ( "#" | "'" ) record ] [ "," format ] { "," exit } ")" """
        tokens = self.tokens
        tokens.expect("(")
        tokens.accept_keyword("UNIT=")
        if tokens.accept("*"):
            transfer.unit = _integer(_UNITS["ACCEPT" if transfer.reads else "TYPE"])
        else:
            transfer.unit = self.parser.integer(SUM)
        if tokens.accept("#"):
            transfer.record = self.parser.integer()
        while tokens.accept(","):
            is_format = tokens.accept_keyword("FMT=") or tokens.next_character != "="
            if is_format and transfer.format is None:
                transfer.format = self._format()
            else:
                self._exit(transfer)
        tokens.expect(")", "',' or ')'")

    def _buffer_control(self, transfer: tree.Transfer) -> None:
        """buffer-control = "(" expression "," format "," place { "," exit } ")" """
        tokens = self.tokens
        tokens.expect("(")
        transfer.unit = self.parser.integer()
        tokens.expect(",")
        transfer.format = self._format()
        if isinstance(transfer.format, tree.Namelist):
            raise Mistake("ENCODE and DECODE cannot use a NAMELIST")
        tokens.expect(",")
        transfer.buffer = self._addressed()
        while tokens.accept(","):
            self._exit(transfer)
        tokens.expect(")", "',' or ')'")

    def _exit(self, transfer: tree.Transfer) -> None:
        """exit = ( "END" | "ERR" ) "=" label"""
        tokens = self.tokens
        if tokens.accept_keyword("END="):
            transfer.end = self.labels.target(tokens)
        elif tokens.accept_keyword("ERR="):
            transfer.error = self.labels.target(tokens)
        elif tokens.token in ("IOSTAT", "REC"):
            advice = "use END= and ERR=" if tokens.token == "IOSTAT" else "write unit#record"
            raise Mistake(too_modern(f"{tokens.token}=", advice=advice), (tokens.start, tokens.end))
        else:
            raise tokens.expected("END= or ERR=")

    def _format(self) -> _Format:
        """format = label | "*" | array | namelist | literal"""
        tokens, scope = self.tokens, self.scope
        if tokens.at_digit:
            return scope.format_labels.get(self.labels.format(tokens), 0)
        if tokens.token == "*":
            return tokens.advance()
        if tokens.at_literal:
            span = (tokens.start, tokens.end)
            text = tokens.literal().strip()
            try:
                parse_format(text)
            except FormatError as error:
                raise Mistake(f"this literal is not a format: {error.reason}", span) from None
            scope.shared.formats.append(text)
            return len(scope.shared.formats) - 1
        if not tokens.at_name:
            raise tokens.expected("the label of a FORMAT, an array or '*'")
        if tokens.token[:NAME_LENGTH] in scope.namelists:
            return scope.namelists[scope.name(tokens)]
        return self._addressed()

    def _addressed(self) -> tree.Reference:
        place = self.parser.place(whole=True)
        self.scope.addressed.add(place.variable.name)
        return place

    def _input_item(self) -> tree.Expression:
        return self.parser.place(whole=True)

    def _output_item(self) -> tree.Expression:
        item = self.parser.argument()
        if isinstance(item, tree.Routine):
            raise Mistake(f"{item.name} is a routine, and has no value to write")
        return item.operand if isinstance(item, tree.Unary) and item.operator == "()" else item

    def _find(self) -> tree.Action:
        """find = "FIND" "(" unit ( "#" | "'" ) record ")". It only hurried the disk along."""
        tokens = self.tokens
        tokens.expect("(")
        unit = self.parser.integer(SUM)
        tokens.expect("#", "'#' and a record number")
        self.parser.integer()
        tokens.expect(")")
        return tree.Position("FIND", unit)

    def _file_control(self, verb: str) -> tree.Action:
        """file-control = ( "OPEN" | "CLOSE" ) "(" option { "," option } ")" """
        control = tree.FileControl(verb, {})
        start = self.tokens.start
        self.tokens.parenthesised(lambda: self._option(control))
        if "UNIT" not in control.options:
            raise Mistake(f"{verb} needs UNIT=", self.tokens.since(start))
        if "IOSTAT" in control.options and control.error is not None:
            control.options["ERR"] = ""  # so that an error is both stored and jumped on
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
        try:
            options.check_keyword(verb, keyword)
            if keyword not in options.KEYWORDS[verb]:
                self.scope.warn(f"{keyword} belongs in OPEN, and has no effect in {verb}", span)
            elif isinstance(value, str) and options.KEYWORDS[verb][keyword]:
                options.full_value(verb, keyword, value.strip().upper())
        except Fault as fault:
            self.scope.warn(f"this will be an error if it is reached, as {fault.reason}", span)

    def _option_value(self) -> tree.Expression | str:
        value = self._output_item()
        if isinstance(value, tree.Reference):
            self.scope.addressed.add(value.variable.name)
            return value
        if isinstance(value, tree.Constant) and value.literal:
            return unpack_all(value.words).rstrip(" ")
        return retype(value, INTEGER)

    def _define_file(self) -> tree.Action:
        """define-file = "DEFINE FILE" unit "(" records "," size "," letter "," name ")" """
        tokens = self.tokens
        unit = self.parser.scalar() if tokens.at_name else self.parser.constant("a unit number")
        tokens.expect("(")
        self.parser.integer()  # the disk's files grow as they need to
        tokens.expect(",")
        size = self.parser.integer()
        tokens.expect(",")
        if tokens.token not in ("U", "E", "L"):
            raise tokens.expected("U, E or L")
        tokens.advance()
        tokens.expect(",")
        arguments = (convert(unit, INTEGER), size, self._addressed())
        tokens.expect(")")
        return tree.Call(tree.Routine(INTEGER, "DEFINE", "DEFINE", library=True), arguments)
