"""The grammar of INQUIRE."""

from pyadvent.fortran import tree
from pyadvent.fortran.conversions import INTEGER, as_text, type_name
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.expressions import ExpressionParser
from pyadvent.fortran.labels import Labels
from pyadvent.fortran.symbols import UnitScope
from pyadvent.machine.io.f77.files import ANSWERS

_STORED = {**ANSWERS, "IOSTAT": INTEGER}
_SYNONYMS = {"RECORDSIZE": "RECL"}


def inquiry(parser: ExpressionParser, scope: UnitScope, labels: Labels) -> tree.FileControl:
    """inquiry = "INQUIRE" "(" specifier { "," specifier } ")" """
    control = tree.FileControl("INQUIRE", {})
    tokens, options = parser.tokens, control.options

    def specifier() -> None:
        """specifier = [ "UNIT=" ] expression | "FILE=" expression | "ERR=" label | answer"""
        span = (tokens.start, tokens.end)
        if tokens.at_name and tokens.next_character == "=":
            keyword = tokens.advance()
            keyword = _SYNONYMS.get(keyword, keyword)
            tokens.expect("=")
        elif options:
            raise tokens.expected("a keyword, such as EXIST=")
        else:
            keyword = "UNIT"
        if keyword in options:
            raise Mistake(f"{keyword}= comes twice in this statement", span)
        if keyword == "ERR":
            control.error = labels.target(tokens)
        elif keyword == "UNIT":
            options[keyword] = parser.integer()
        elif keyword == "FILE":
            options[keyword] = as_text(parser.expression())
        elif keyword in _STORED:
            place = options[keyword] = parser.place()
            if place.type is not _STORED[keyword]:
                wanted = type_name(_STORED[keyword])
                raise Mistake(f"{keyword}= needs a variable that is {wanted}", place.text)
            scope.addressed.add(place.variable.name)
            control.stores += (keyword,)
        else:
            raise Mistake(f"INQUIRE does not support {keyword}: it has {', '.join(ANSWERS)}", span)

    start = tokens.start
    tokens.parenthesised(specifier)
    if ("UNIT" in options) == ("FILE" in options):
        raise Mistake("INQUIRE needs either a unit or FILE=", tokens.since(start))
    if "IOSTAT" in options and control.error is not None:
        options["ERR"] = ""  # so that an error is both stored and jumped on
    return control
