"""The grammar of input and output statements."""

from collections.abc import Callable

from pyadvent.fortran import keywords, limits, tree
from pyadvent.fortran.conversions import (
    CHARACTER,
    DOUBLE,
    INTEGER,
    REAL,
    convert,
    type_name,
)
from pyadvent.fortran.diagnostics import Mistake, feature_of_77
from pyadvent.fortran.expressions import SUM, ExpressionParser
from pyadvent.fortran.file_controls import FileControls, value_of
from pyadvent.fortran.format_checks import check_format
from pyadvent.fortran.labels import Labels
from pyadvent.fortran.symbols import UnitScope
from pyadvent.fortran.tokens import Span
from pyadvent.machine.formats import FormatError

Item = tree.Expression | tree.ImpliedDo
_Format = int | tree.Expression | str | tree.Namelist | tree.AssignedFormat

_UNITS = {"TYPE": -1, "PUNCH": -2, "PRINT": -3, "ACCEPT": -4, "READ": -5, "REREAD": -6}
_READERS = ("READ", "ACCEPT", "REREAD", "DECODE")
_INTERNAL = (int, str, tree.Expression, tree.AssignedFormat)  # the formats of an internal file


def loop_control(parser: ExpressionParser) -> tree.Loop:
    """loop-control = name "=" expression "," expression [ "," expression ]"""
    tokens = parser.tokens
    index = parser.scalar()
    if index.type is DOUBLE:
        parser.scope.require_77("a loop whose index is DOUBLE PRECISION")
    elif index.type not in (INTEGER, REAL):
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
    kind = index.type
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
            return self._position(keyword)
        if keyword == "FIND":
            return self._find()
        if keyword in ("OPEN", "CLOSE"):
            return FileControls(self.parser, self.scope, self.labels).statement(keyword)
        if keyword == "INQUIRE":
            from pyadvent.fortran.inquiries import inquiry

            return inquiry(self.parser, self.scope, self.labels)
        if keyword == "DEFINEFILE":
            return self._define_file()
        return self._transfer(keyword)

    def _transfer(self, keyword: str) -> tree.Action:
        """transfer = keyword ( control [ "," ] [ items ] | format [ "," items ] )"""
        tokens = self.tokens
        transfer = tree.Transfer(keyword in _READERS, _integer(_UNITS.get(keyword, 0)), None, ())
        if keyword in ("ENCODE", "DECODE"):
            self._buffer_control(transfer)
        elif keyword in ("READ", "WRITE") and tokens.token == "(" and not self._at_format():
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
            leaf = self._input_item if transfer.reads else lambda: value_of(self.parser)
            transfer.items = tuple(item_list(self.parser, leaf)[0])
        if transfer.internal and (transfer.record or not isinstance(transfer.format, _INTERNAL)):
            raise Mistake("an internal file needs a format or '*', and takes no REC=")
        return transfer

    def _at_format(self) -> bool:
        """Whether this "(" begins a CHARACTER expression, as in `READ (F//G), X`."""
        tokens, start = self.tokens, self.tokens.start
        if not self.scope.rules.accepts_fortran_77:
            return False
        marks, end = tokens.look_ahead(tokens.end)
        if marks or not tokens.text.startswith((",", "//"), end):
            return False
        is_text = self.parser.expression().type is CHARACTER
        tokens.seek(start)
        return is_text

    def _control(self, transfer: tree.Transfer) -> None:
        """control = "(" specifier { "," specifier } ")"

        The unit needs no keyword if it comes first, nor does the format.
        """
        start = self.tokens.start
        given: set[str] = set()
        self.tokens.parenthesised(lambda: self._specifier(transfer, given))
        if "UNIT" not in given:
            raise Mistake("this statement needs a unit, as in UNIT=5", self.tokens.since(start))

    def _specifier(self, transfer: tree.Transfer, given: set[str]) -> None:
        """specifier = [ "UNIT=" ] unit | [ "FMT=" | "NML=" ] format | "REC=" expression | exit"""
        tokens = self.tokens
        span = (tokens.start, tokens.end)
        keyword = self._keyword() or ("FMT" if given else "UNIT")
        if not given and keyword != "UNIT":
            self.scope.require_77("a control list that does not begin with its unit", span)
        if keyword in ("REC", "NML"):
            self.scope.require_77(f"{keyword}=", span)
        if keyword in given and keyword not in ("END", "ERR"):
            raise Mistake(f"this statement has its {keyword}= already", span)
        given.add(keyword)
        if keyword == "UNIT":
            self._unit(transfer)
        elif keyword in ("FMT", "NML"):
            transfer.format = self._format()
        elif keyword == "REC":
            transfer.record = self.parser.integer()
        else:
            self._exit(transfer, keyword, span)

    def _keyword(self) -> str:
        """Takes `NAME=`, if it is next."""
        tokens = self.tokens
        if not tokens.at_name or tokens.next_character != "=":
            return ""
        keyword = tokens.advance()
        tokens.expect("=")
        return keyword

    def _unit(self, transfer: tree.Transfer) -> None:
        """unit = ( "*" | expression ) [ ( "#" | "'" ) expression ] | CHARACTER place"""
        tokens, scope = self.tokens, self.scope
        unit: tree.Expression
        name = scope.peek(tokens) if tokens.at_name else ""
        if tokens.accept("*"):
            unit = _integer(_UNITS["ACCEPT" if transfer.reads else "TYPE"])
        elif name and scope.length_of(name) and scope.is_array(name):
            unit = self.parser.place(whole=True)
        else:
            unit = self.parser.expression(SUM)
        if unit.type is CHARACTER:
            if not isinstance(unit, tree.Reference):
                raise Mistake("an internal file must be a variable, not a value", unit.text)
            transfer.internal = unit
        else:
            transfer.unit = convert(unit, INTEGER)
        if tokens.accept("#"):
            transfer.record = self.parser.integer()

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
        buffer = self._addressed()
        if buffer.type is not CHARACTER:
            transfer.buffer = buffer
        else:  # an internal file of so many characters, unless it says how many itself
            buffer.substring = buffer.substring or (_integer(1), transfer.unit)
            transfer.internal, transfer.unit = buffer, _integer(0)
        while tokens.accept(","):
            span = (tokens.start, tokens.end)
            self._exit(transfer, self._keyword(), span)
        tokens.expect(")", "',' or ')'")

    def _exit(self, action: tree.Transfer | tree.Position, keyword: str, span: Span) -> None:
        """exit = ( "END=" | "ERR=" ) label | "IOSTAT=" place"""
        if keyword == "END" and isinstance(action, tree.Transfer):
            action.end = self.labels.target(self.tokens)
        elif keyword == "ERR":
            action.error = self.labels.target(self.tokens)
        elif keyword == "IOSTAT":
            self.scope.require_77("IOSTAT=", span)
            action.status = self.parser.place()
            if action.status.type is not INTEGER:
                raise Mistake("IOSTAT= needs an INTEGER variable", action.status.text)
        else:
            self.tokens.seek(span[0])
            if not self.scope.rules.accepts_fortran_77:
                raise self.tokens.expected("END= or ERR=")
            others = "FMT=, REC=, END=, " if isinstance(action, tree.Transfer) else ""
            raise self.tokens.expected(f"UNIT=, {others}ERR= or IOSTAT=")

    def _position(self, verb: str) -> tree.Action:
        """position = verb ( expression | "(" specifier { "," specifier } ")" )"""
        tokens, start = self.tokens, self.tokens.start
        if tokens.token != "(" or not tokens.look_ahead(tokens.end)[0]:
            return tree.Position(verb, self.parser.integer())
        self.scope.require_77(f"{verb} with a control list", (start, len(tokens.text)))
        position, units = tree.Position(verb, _integer(0)), []

        def specifier() -> None:
            span = (tokens.start, tokens.end)
            keyword = self._keyword()
            if keyword == "UNIT" or (span[0] == start + 1 and not keyword):
                units.append(self.parser.integer())
            else:
                self._exit(position, keyword, span)

        tokens.parenthesised(specifier)
        if len(units) != 1:
            raise Mistake(f"{verb} needs one unit", tokens.since(start))
        position.unit = units[0]
        return position

    def _format(self) -> _Format:
        """format = label | "*" | namelist | literal | array | expression"""
        tokens, scope = self.tokens, self.scope
        start = tokens.start
        if tokens.at_digit:
            return scope.format_labels.get(self.labels.format(tokens), 0)
        if tokens.token == "*":
            return tokens.advance()
        if tokens.at_name and scope.peek(tokens) in scope.namelists:
            return scope.namelists[scope.name(tokens)]
        if tokens.at_literal and not tokens.text.startswith("//", tokens.end):
            return self._constant_format(tokens.literal(), tokens.since(start))
        if tokens.at_literal:
            scope.require_77("joining text with //", (tokens.end, tokens.end + 2))
        if not scope.rules.accepts_fortran_77:
            if not tokens.at_name:
                raise tokens.expected("the label of a FORMAT, an array or '*'")
            return self._addressed()
        value = value_of(self.parser)
        if isinstance(value, tree.Text):
            return self._constant_format(value.value, tokens.since(start))
        if value.type is CHARACTER:
            return value
        if not isinstance(value, tree.Reference):
            raise Mistake("expected the label of a FORMAT, a CHARACTER value or '*'", value.text)
        if value.type is INTEGER and not value.variable.dimensions:
            return tree.AssignedFormat(value, self.labels.assigned_formats)
        scope.addressed.add(value.variable.name)
        return value

    def _constant_format(self, text: str, span: Span) -> int:
        """FORTRAN 77 ignores what follows its closing parenthesis."""
        rules, formats = self.scope.rules, self.scope.shared.formats
        try:
            formats.append(check_format(text.strip(), rules, whole=not rules.accepts_fortran_77))
        except FormatError as error:
            lead = "" if feature_of_77(error.reason) else "this literal is not a format: "
            raise Mistake(lead + error.reason, span) from None
        return len(formats) - 1

    def _addressed(self) -> tree.Reference:
        place = self.parser.place(whole=True)
        self.scope.addressed.add(place.variable.name)
        return place

    def _input_item(self) -> tree.Expression:
        return self.parser.place(whole=True)

    def _find(self) -> tree.Action:
        """find = "FIND" "(" unit ( "#" | "'" | ",REC=" ) record ")"

        It only hurried the disk along.
        """
        tokens = self.tokens
        tokens.expect("(")
        unit = self.parser.integer(SUM)
        if tokens.accept_keyword(",REC="):
            self.scope.require_77("REC=")
        else:
            tokens.expect("#", "'#' and a record number")
        self.parser.integer()
        tokens.expect(")")
        return tree.Position("FIND", unit)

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
