"""CHARACTER constants, substrings, and calls of the generic functions."""

from pyadvent.fortran import tree
from pyadvent.fortran.conversions import CHARACTER, INTEGER
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.expressions import ExpressionParser, octal
from pyadvent.fortran.f77.intrinsics import INTRINSICS, intrinsic_call
from pyadvent.fortran.tokens import Span
from pyadvent.fortran.tree import Constant, Expression, Reference, Text
from pyadvent.machine.variables import ASSUMED

_RADIXES = {"O": (8, "an octal", "0 to 7"), "X": (16, "a hexadecimal", "0 to 9 and A to F")}


class ExpressionParser77(ExpressionParser):
    def place(self, whole: bool = False) -> Reference:
        """place = name [ subscripts ] [ substring ]"""
        start = self.tokens.start
        if not self.tokens.at_name:
            return super().place(whole)
        place, name = self._scalar_substring(), self.tokens.peek()
        if place is None:
            is_indexed = self.tokens.next_character == "(" and not self.scope.is_array(name)
            if is_indexed and self.scope.length_of(name):
                raise Mistake(f"{name} is not an array: one character of it is {name}(I:I)")
            place = super().place(whole)
        self._bounded(place, start)
        return place

    def _name_use(self) -> Expression:
        return self._scalar_substring() or super()._name_use()

    def _scalar_substring(self) -> Reference | None:
        """If the name at the cursor begins one. `F(1:2)` is, but `F(1)` is a call."""
        tokens, scope = self.tokens, self.scope
        start = tokens.start
        name = scope.name(tokens)
        is_text = scope.dummies[name].length if name in scope.dummies else scope.length_of(name)
        if is_text and tokens.token == "(" and ":" in tokens.look_ahead(tokens.end)[0]:
            return self._substring(self._variable(name, start, whole=False), start)
        tokens.seek(start)
        return None

    def _element(self, name: str, start: int) -> Reference:
        element = super()._element(name, start)
        if element.type is CHARACTER and self.tokens.token == "(":
            return self._substring(element, start)
        return element

    def _substring(self, place: Reference, start: int) -> Reference:
        """substring = "(" [ operation ] ":" [ operation ] ")" """
        tokens = self.tokens
        tokens.expect("(")
        first = Constant(INTEGER, "1", (1,)) if tokens.token == ":" else self._subscript()
        tokens.expect(":")
        last = None if tokens.token == ")" else self._subscript()
        tokens.expect(")")
        place.substring, place.text = (first, last), tokens.text[start : tokens.start]
        return place

    def _literal(self) -> Constant | Text:
        """literal = hollerith | quoted [ "O" | "X" ]"""
        tokens = self.tokens
        if not tokens.at_quote:
            return super()._literal()
        token, start = tokens.token, tokens.start
        value = tokens.literal()
        if tokens.token in _RADIXES:
            return _in_radix(value.strip().upper(), tokens.advance(), tokens.since(start))
        return Text(CHARACTER, token, value)

    def _call(self, name: str, arguments: tuple[Expression, ...], text: str) -> Expression:
        scope = self.scope
        if name in INTRINSICS and not scope.replaces_intrinsic(name, arguments):
            return intrinsic_call(name, arguments, text, scope.warn)
        call = super()._call(name, arguments, text)
        scope.check_arguments(name, arguments)
        if call.type is CHARACTER and isinstance(call, tree.FunctionCall):
            call.length = scope.length_of(name)
            if call.length == ASSUMED:
                raise Mistake(f"{name} is called here, so its length cannot be (*)")
        return call


def _in_radix(digits: str, letter: str, span: Span) -> Constant:
    radix, kind, allowed = _RADIXES[letter]
    if not digits or digits.strip("0123456789ABCDEF"[:radix]):
        raise Mistake(f"{kind} number has only the digits {allowed}", span)
    if radix == 8:
        return octal(digits, span)
    if len(digits.lstrip("0")) > 9:
        raise Mistake(f"{kind} number has at most 9 digits, as a word has 36 bits", span)
    return octal(f"{int(digits, radix):o}", span)
