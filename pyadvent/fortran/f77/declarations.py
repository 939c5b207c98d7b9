"""CHARACTER, SAVE, INTRINSIC, IMPLICIT NONE, and bounds that are expressions."""

from pyadvent.fortran import limits, tree
from pyadvent.fortran.conversions import CHARACTER, INTEGER, as_text
from pyadvent.fortran.declarations import Constants, Declarations, Declared
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.evaluate import prepare_text
from pyadvent.fortran.f77.expressions import ExpressionParser77
from pyadvent.fortran.f77.intrinsics import INTRINSICS
from pyadvent.fortran.f77.symbols import UnitScope77
from pyadvent.fortran.symbols import Member, Mention
from pyadvent.fortran.tokens import Tokens
from pyadvent.machine.text import fit
from pyadvent.machine.variables import ASSUMED, Bound, Variable


class _BoundNames(Constants):
    """The scope of a bound. Its variables may be declared later, so they are checked later."""

    def __init__(self, unit: UnitScope77) -> None:
        super().__init__(unit.rules)
        self.parser_class = ExpressionParser77
        self.unit = unit
        self.constants = unit.constants
        self.mentions: dict[str, Mention] = {}

    def name(self, tokens: Tokens) -> str:
        return self.unit.name(tokens)

    def variable(self, name: str) -> Variable:
        if self.unit.length_of(name):
            raise Mistake(f"{name} is in a bound, so it must be an INTEGER variable")
        self.mentions.setdefault(name, self.unit.mention())
        return Variable(name, INTEGER, 0)


class Declarations77(Declarations):
    scope: UnitScope77

    def __init__(self, scope: UnitScope77) -> None:
        super().__init__(scope)
        self._constants.parser_class = ExpressionParser77
        self._saved: dict[str, Mention] = {}
        self._bound_references: list[tree.Reference] = []
        self._rules |= {
            "IMPLICITNONE": self._implicit_none,
            "INTRINSIC": self._intrinsic,
            "SAVE": self._save,
        }

    # Types

    def _length(self, declared: Declared) -> Declared:
        """length = "*" ( digits | "(" constant-expression ")" | "(*)" )"""
        tokens = self.tokens
        if declared.type is not CHARACTER:
            return super()._length(declared)
        start = tokens.start
        if not tokens.accept("*"):
            return declared._replace(characters=declared.characters or 1)
        if tokens.accept_keyword("(*)"):
            return declared._replace(characters=ASSUMED)
        if tokens.accept("("):
            length = self._integer()
            tokens.expect(")")
        else:
            length = int(tokens.digits("a length").lstrip("0")[:12] or 0)
        if not 0 < length <= limits.CHARACTER_LENGTH:
            message = f"a length must be from 1 to {limits.CHARACTER_LENGTH:,}"
            raise Mistake(message, tokens.since(start))
        return declared._replace(characters=length)

    def _type_statement(self, declared: Declared) -> None:
        """type-statement = type [ "," ] typed-name { "," typed-name }"""
        has_length = self.tokens.token == "*"
        declared = self._length(declared)
        if has_length and declared.type is CHARACTER:
            self.tokens.accept(",")
        super()._type_statement(declared)

    def _give_type(self, name: str, declared: Declared) -> None:
        super()._give_type(name, declared)
        if self.scope.lengths.setdefault(name, declared.characters) != declared.characters:
            raise Mistake(f"{name} already has another length")

    def _imply(self, letters: list[str], declared: Declared) -> None:
        super()._imply(letters, declared)
        self.scope.implicit_lengths |= dict.fromkeys(letters, declared.characters)

    def _implicit_none(self) -> None:
        self.scope.implicit_none = True

    # Bounds

    def _range(self, array: str) -> tuple[Bound, Bound]:
        """range = [ bound ":" ] ( bound | "*" ). A last bound of `*` is taken as the first."""
        tokens, scope = self.tokens, self.scope
        start = tokens.start
        low: Bound = 1
        high = None if tokens.token == "*" else self._bound(array)
        if high is not None and tokens.accept(":"):
            low, high = high, None if tokens.token == "*" else self._bound(array)
        if high is not None:
            return self._checked_range(low, high, start)
        span = (tokens.start, tokens.end)
        tokens.advance()
        if tokens.token != ")":
            raise Mistake("only an array's last bound can be *", span)
        scope.assumed_size.add(array)
        return low, low

    def _bound(self, array: str) -> Bound:
        """bound = expression"""
        scope, names = self.scope, _BoundNames(self.scope)
        start = self.tokens.start
        value = names.parser(self.tokens).integer()
        if not names.mentions:
            return self._folded(value).words[0]
        self._adjustable += [(array, name, mention) for name, mention in names.mentions.items()]
        hidden = f"({self.tokens.text[start : self.tokens.start]})".replace(".", "")
        while hidden in scope.entry_bounds and scope.entry_bounds[hidden][0].text != value.text:
            hidden = f"({hidden})"
        scope.variables[hidden] = Variable(hidden, INTEGER, 0)
        scope.entry_bounds[hidden] = value, set(names.mentions)
        self._bound_references += names.references
        return hidden

    # Other statements

    def _member(self) -> Member:
        """member = name [ subscripts ] [ "(" [ constant ] ":" [ constant ] ")" ]"""
        tokens = self.tokens
        name = self.scope.name(tokens)
        mention = self._stored[name] = self.scope.mention()
        subscripts, first = [], None
        if tokens.token == "(" and ":" not in tokens.look_ahead(tokens.end)[0]:
            subscripts = tokens.parenthesised(self._integer)
        if tokens.accept("("):
            first = 1 if tokens.token == ":" else self._integer()
            tokens.expect(":")
            if tokens.token != ")":
                self._integer()
            tokens.expect(")")
        return Member(name, tuple(subscripts), mention, first)

    def _intrinsic(self) -> None:
        """intrinsic = "INTRINSIC" name { "," name }"""
        self.tokens.separated(self._intrinsic_name)

    def _intrinsic_name(self) -> None:
        name = self.scope.name(self.tokens)
        if name in INTRINSICS:
            self.scope.intrinsics.add(name)
        elif any(name in routines for routines in self.scope.shared.library):
            self.scope.externals.add(name)
        else:
            raise Mistake(f"{name} is not an intrinsic function: for your own, use EXTERNAL")

    def _save(self) -> None:
        """save = "SAVE" [ saved { "," saved } ]. It does nothing: every variable is kept."""
        if self.tokens.token:
            self.tokens.separated(self._saved_item)

    def _saved_item(self) -> None:
        """saved = name | "/" name "/" """
        if self.tokens.accept("/"):
            self.tokens.name("the name of a block")
            self.tokens.expect("/")
        else:
            name = self.scope.name(self.tokens)
            self._saved[name] = self.scope.mention()

    def _has_type_of(self, definition: tuple[str, tree.Constant | tree.Text]) -> bool:
        is_untyped = self.scope.implicit_none and definition[0] not in self.scope.types
        return not is_untyped and super()._has_type_of(definition)

    def _named_constant(
        self, name: str, value: tree.Expression, typed: bool
    ) -> tree.Constant | tree.Text:
        scope, shared = self.scope, self.scope.shared
        if typed:
            scope.typed.add(name)
        if (scope.type_of(name) if typed else value.type) is not CHARACTER:
            return super()._named_constant(name, value, typed)
        text = prepare_text(as_text(value), scope.rules)(lambda address: 0)  # it has no variables
        length = scope.length_of(name) if typed else ASSUMED
        length = len(text) if length == ASSUMED else length
        shared.constant_characters += length
        if length > limits.CONSTANT_LENGTH:
            message = f"a CHARACTER constant may have at most {limits.CONSTANT_LENGTH:,} characters"
            raise Mistake(message, name)
        if shared.constant_characters > limits.CONSTANT_CHARACTERS:
            most = limits.CONSTANT_CHARACTERS
            raise Mistake(f"PARAMETERs may have at most {most:,} characters in all", name)
        return tree.Text(CHARACTER, name, fit(text, length))

    def finish(self) -> None:
        super().finish()
        scope = self.scope
        problems = [
            (mention, f"{name} is a dummy argument, and cannot be saved")
            for name, mention in self._saved.items()
            if name in scope.arguments
        ]
        problems += [
            (scope.declared_at[name], f"{name} needs a size: only a dummy array can have a bound *")
            for name in sorted(scope.assumed_size - scope.arguments)
        ]
        problems += [
            (heading.mention, "a function's entries must all be CHARACTER, or none of them")
            for heading in scope.headings
            if heading.kind == "FUNCTION"
            and bool(scope.length_of(heading.name)) != bool(scope.length_of(scope.headings[0].name))
        ]
        for mention, message in problems:
            scope.shared.report.add(mention.diagnose(message))
        for reference in self._bound_references:
            if reference.variable.name in scope.variables:
                scope.references.append(reference)
