"""The grammar of headings and specifications: the first of the two passes over a unit.

As on the PDP-10, a declaration holds for its whole unit, wherever in the unit it stands.
"""

from typing import NamedTuple

from pyadvent.fortran import limits, tree
from pyadvent.fortran.conversions import DOUBLE, INTEGER, REAL, convert, is_typeless, type_name
from pyadvent.fortran.diagnostics import Mistake, needs_77, too_modern
from pyadvent.fortran.expressions import Scope
from pyadvent.fortran.folding import ConstantFolder
from pyadvent.fortran.format_checks import check_format
from pyadvent.fortran.keywords import TYPES
from pyadvent.fortran.symbols import Heading, Member, Mention, UnitScope
from pyadvent.fortran.tokens import Tokens
from pyadvent.machine.formats import FormatError
from pyadvent.machine.library.signatures import library
from pyadvent.machine.variables import Bound, Type, Variable

_BYTES = {  # IBM's lengths, which DEC accepted. A word is never divided.
    Type.INTEGER: ("1", "2", "4"),
    Type.LOGICAL: ("1", "2", "4"),
    Type.REAL: ("4", "8"),
    Type.DOUBLE: ("8",),
    Type.COMPLEX: ("8",),
}


class Declared(NamedTuple):
    """A type as it is written."""

    type: Type
    length: str = ""  # in bytes
    characters: int = 0

    @property
    def is_part_of_word(self) -> bool:
        return self.length in ("1", "2")


class Constants(Scope):
    """The scope of an expression that is worked out while compiling."""

    def variable(self, name: str) -> Variable:
        raise Mistake(f"expected a constant, but {name} is not a PARAMETER")

    def is_array(self, name: str) -> bool:
        return False

    def function(self, name: str, argument_count: int) -> tree.Routine:
        signature = library(self.rules).functions.get(name)
        if not signature or not signature.pure:
            raise Mistake(f"expected a constant, but {name} is not an intrinsic function")
        return tree.Routine(signature.result, name, name, library=True)


class Declarations:
    """Reads one unit's declarations into its scope."""

    def __init__(self, scope: UnitScope) -> None:
        self.scope = scope
        self.tokens = scope.tokens
        self._constants = Constants(scope.rules)
        self._constants.constants = scope.constants
        self._namelists: dict[str, list[str]] = {}
        self._stored: dict[str, Mention] = {}  # names that must turn out to be variables
        self._adjustable: list[tuple[str, str, Mention]] = []  # array, bound
        self._declared: dict[str, Declared] = {}  # by name
        self._implied: dict[str, Declared] = {}  # by first letter
        self._rules = {
            "IMPLICIT": self._implicit,
            "DIMENSION": self._dimension,
            "COMMON": self._common,
            "EQUIVALENCE": self._equivalence,
            "EXTERNAL": self._external,
            "PARAMETER": self._parameter,
            "NAMELIST": self._namelist,
            "FORMAT": self._format,
        }

    def read(self, keyword: str, tokens: Tokens) -> None:
        self.tokens = self.scope.tokens = tokens
        if keyword in TYPES:
            self._type_statement(Declared(TYPES[keyword]))
        else:
            self._rules[keyword]()
        tokens.finish()

    def heading(self, kind: str, tokens: Tokens, entry: bool = False) -> None:
        """heading = [ type ] keyword name [ length ] [ "(" [ dummy { "," dummy } ] ")" ]"""
        scope = self.scope
        self.tokens = scope.tokens = tokens
        result = None
        if kind == "FUNCTION" and not entry and not tokens.accept_keyword("FUNCTION"):
            result = self._type()
            tokens.accept_keyword("FUNCTION")
        name = scope.name(tokens) if tokens.token or kind != "BLOCK DATA" else "DAT."
        mention = scope.mention()
        scope.headings.append(Heading(name, kind, (), mention))
        if kind == "FUNCTION":
            self._stored[name] = mention
            scope.results.add(name)
            if result:
                self._give_type(name, self._length(result))
        if kind in ("SUBROUTINE", "FUNCTION"):
            if not tokens.accept_keyword("()") and tokens.token == "(":
                seen = {name}
                dummies = tuple(tokens.parenthesised(lambda: self._dummy(seen)))
                scope.headings[-1] = Heading(name, kind, dummies, mention)
            first = scope.shared.routines.setdefault(name, scope.headings[-1])
            scope.shared.owners.setdefault(name, scope)
            if first is not scope.headings[-1]:
                raise Mistake(f"{name} is already defined, at {first.mention.where}", mention.span)
        tokens.finish()

    def _dummy(self, seen: set[str]) -> str | None:
        """dummy = name | "*" | "$" | "&" """
        if self.tokens.token in ("*", "$", "&"):
            self.tokens.advance()
            return None
        name = self.scope.name(self.tokens)
        if name in seen:
            raise Mistake(f"{name} comes twice in this statement")
        seen.add(name)
        self.scope.arguments.add(name)
        self._stored.setdefault(name, self.scope.mention())
        return name

    def _type(self) -> Declared:
        """type = ( "INTEGER" | "REAL" | "LOGICAL" | "DOUBLE PRECISION" | "COMPLEX" ) [ length ]"""
        for keyword, kind in TYPES.items():
            start = self.tokens.start
            if self.tokens.accept_keyword(keyword):
                if kind is Type.CHARACTER:
                    self.scope.require_77(keyword, self.tokens.since(start))
                return self._length(Declared(kind))
        raise self.tokens.expected("a type")

    def _length(self, declared: Declared) -> Declared:
        """length = "*" digits"""
        tokens, kind = self.tokens, declared.type
        start = tokens.start
        if not tokens.accept("*"):
            return declared
        length = tokens.digits("a length in bytes")
        if length not in _BYTES[kind]:
            choices = " or ".join(_BYTES[kind])
            raise Mistake(f"the length of {type_name(kind)} must be {choices}", tokens.since(start))
        return Declared(DOUBLE if kind is REAL and length == "8" else kind, length)

    def _implicit(self) -> None:
        """implicit = "IMPLICIT" type "(" letters { "," letters } ")" { "," ... }"""
        tokens = self.tokens
        while True:
            declared = self._type()
            for letters in tokens.parenthesised(self._letters):
                self._imply(letters, declared)
            if not tokens.accept(","):
                return

    def _imply(self, letters: list[str], declared: Declared) -> None:
        self.scope.implicit.update(dict.fromkeys(letters, declared.type))
        self._implied.update(dict.fromkeys(letters, declared))

    def _letters(self) -> list[str]:
        """letters = letter [ "-" letter ]"""
        start = self.tokens.start
        first = self._letter()
        last = self._letter() if self.tokens.accept("-") else first
        if last < first:
            raise Mistake("a range of letters must run forwards", self.tokens.since(start))
        return [chr(code) for code in range(ord(first), ord(last) + 1)]

    def _letter(self) -> str:
        if len(self.tokens.token) != 1:
            raise self.tokens.expected("a letter")
        return self.tokens.name("a letter")

    def _type_statement(self, declared: Declared) -> None:
        """type-statement = type typed-name { "," typed-name }"""
        declared = self._length(declared)
        if self.tokens.token == "(":
            advice = "write it after a *, as in CHARACTER*10 or REAL*8"
            message = too_modern("a length or kind in parentheses", "Fortran 90", advice)
            raise Mistake(message, (self.tokens.start, self.tokens.look_ahead(self.tokens.end)[1]))
        self.tokens.separated(lambda: self._typed_name(declared))

    def _typed_name(self, declared: Declared) -> None:
        """typed-name = name [ length ] [ bounds ] [ length ]"""
        name = self.scope.name(self.tokens)
        span = self.tokens.name_span
        declared = self._length(declared)
        if self.tokens.token == "(":
            self._bounds(name)
            declared = self._length(declared)
        self.tokens.name_span = span
        self._give_type(name, declared)
        if self.tokens.token in ("/", "="):
            raise self.tokens.expected("',' (a first value goes in a DATA statement)")

    def _give_type(self, name: str, declared: Declared) -> None:
        self._declared[name] = declared
        earlier = self.scope.types.setdefault(name, declared.type)
        if earlier is not declared.type:
            raise Mistake(f"{name} is already declared {type_name(earlier)}")

    def _dimension(self) -> None:
        """dimension = "DIMENSION" name bounds { "," name bounds }"""
        self.tokens.separated(lambda: self._bounds(self.scope.name(self.tokens)))

    def _bounds(self, name: str) -> None:
        """bounds = "(" range { "," range } ")" """
        scope = self.scope
        mention = scope.mention()
        if name in scope.bounds:
            raise Mistake(f"{name} already has bounds, at {scope.declared_at[name].where}")
        # Even if the bounds are wrong, the name is an array, so that its uses give no more errors.
        start = self.tokens.start
        commas = self.tokens.look_ahead(start + 1)[0].count(",")
        scope.bounds[name] = ((1, 1),) * (commas + 1)
        scope.declared_at[name] = self._stored[name] = mention
        bounds = tuple(self.tokens.parenthesised(lambda: self._range(name)))
        if len(bounds) > limits.DIMENSIONS:
            message = f"an array may have at most {limits.DIMENSIONS} dimensions"
            raise Mistake(message, self.tokens.since(start))
        scope.bounds[name] = bounds

    def _range(self, array: str) -> tuple[Bound, Bound]:
        """range = [ bound ( "/" | ":" ) ] bound"""
        tokens = self.tokens
        start = tokens.start
        low: Bound = 1
        high = self._bound(array)
        if tokens.token in ("/", ":"):
            tokens.advance()
            low, high = high, self._bound(array)
        return self._checked_range(low, high, start)

    def _checked_range(self, low: Bound, high: Bound, start: int) -> tuple[Bound, Bound]:
        if isinstance(low, int) and isinstance(high, int) and high < low:
            raise Mistake(f"the bounds {low} to {high} leave no elements", self.tokens.since(start))
        return low, high

    def _bound(self, array: str) -> Bound:
        """bound = constant-expression | name"""
        tokens = self.tokens
        is_parameter = tokens.peek() in self.scope.constants
        if tokens.at_name and tokens.next_character in ",)/:" and not is_parameter:
            name = self.scope.name(tokens)
            self._adjustable.append((array, name, self.scope.mention()))
            return name
        if tokens.token == "*" and tokens.next_character == ")":
            raise Mistake(needs_77("* as a bound"), (tokens.start, tokens.end))
        return self._integer(slash_ends=True)

    def _integer(self, slash_ends: bool = False) -> int:
        parser = self._constants.parser(self.tokens)
        parser.slash_ends = slash_ends
        return self._folded(parser.integer()).words[0]

    def _folded(self, value: tree.Expression) -> tree.Constant:
        if isinstance(value, tree.Constant):
            return value
        words = ConstantFolder(self.scope.rules).words(value, value.text)
        return tree.Constant(value.type, f"({value.text})", words)

    def _common(self) -> None:
        """common = "COMMON" [ block ] declarator { ( "," | [ "," ] block ) declarator }"""
        tokens, scope = self.tokens, self.scope
        block = ""
        while True:
            if tokens.accept("/"):
                block = "" if tokens.token == "/" else tokens.name("the name of a block")
                tokens.expect("/")
            name = scope.name(tokens)
            if name in scope.common:
                raise Mistake(f"{name} is already in COMMON")
            self._stored[name] = scope.mention()
            scope.common[name] = block
            scope.blocks.setdefault(block, []).append(name)
            if tokens.token == "(":
                self._bounds(name)
            if not tokens.accept(",") and tokens.token != "/":
                return

    def _equivalence(self) -> None:
        """equivalence = "EQUIVALENCE" "(" member { "," member } ")" { "," ... }"""
        tokens = self.tokens
        self.scope.equivalences += tokens.separated(lambda: tokens.parenthesised(self._member))

    def _member(self) -> Member:
        """member = name [ "(" constant-expression { "," constant-expression } ")" ]"""
        tokens = self.tokens
        name = self.scope.name(tokens)
        mention = self._stored[name] = self.scope.mention()
        subscripts = []
        if tokens.token == "(":
            subscripts = tokens.parenthesised(self._integer)
        return Member(name, tuple(subscripts), mention)

    def _external(self) -> None:
        """external = "EXTERNAL" [ "*" | "&" ] name { "," ... }"""
        tokens = self.tokens
        while True:
            if tokens.token in ("*", "&"):
                tokens.advance()
            self.scope.externals.add(self.scope.name(tokens))
            if not tokens.accept(","):
                return

    def _parameter(self) -> None:
        """parameter = "PARAMETER" ( definitions | "(" definitions ")" )

        In DEC's form the name takes its value's type. In parentheses, the value takes the name's.
        """
        tokens, scope = self.tokens, self.scope
        typed = tokens.token == "("
        # An included list of plain numbers is read once, not once for each unit.
        known = scope.shared.parameters.get(tokens.text)
        is_new = known and scope.constants.keys().isdisjoint(known)
        if known and is_new and (not typed or all(map(self._has_type_of, known.items()))):
            scope.constants.update(known)
            tokens.seek(len(tokens.text))
            return
        definitions = tokens.parenthesised if typed else tokens.separated
        names = definitions(lambda: self._definition(typed))
        parts = tokens.text.removesuffix(")").split(",")
        if not tokens.token and all(
            part.partition("=")[2].lstrip('-"').isdigit() for part in parts
        ):
            scope.shared.parameters[tokens.text] = {name: scope.constants[name] for name in names}

    def _has_type_of(self, definition: tuple[str, tree.Constant | tree.Text]) -> bool:
        name, value = definition
        return self.scope.type_of(name) is value.type

    def _definition(self, typed: bool) -> str:
        """definition = name "=" constant-expression"""
        scope, tokens = self.scope, self.tokens
        name = scope.name(tokens)
        if name in scope.constants:
            raise Mistake(f"{name} is already a PARAMETER")
        tokens.expect("=")
        value = self._constants.parser(tokens).expression()
        scope.constants[name] = self._named_constant(name, value, typed)
        return name

    def _named_constant(
        self, name: str, value: tree.Expression, typed: bool
    ) -> tree.Constant | tree.Text:
        value = self._folded(convert(value, self.scope.type_of(name)) if typed else value)
        if is_typeless(value) and not typed:
            return value
        return tree.Constant(value.type, name, value.words)

    def _namelist(self) -> None:
        """namelist = "NAMELIST" "/" name "/" name { "," name } { [ "," ] "/" name "/" ... }"""
        tokens, scope = self.tokens, self.scope
        while True:
            tokens.expect("/")
            group = scope.name(tokens)
            scope.namelists[group] = tree.Namelist(group, ())
            members = self._namelists.setdefault(group, [])
            tokens.expect("/")
            while True:
                members.append(scope.name(tokens))
                self._stored[members[-1]] = scope.mention()
                if not tokens.accept(",") or tokens.token == "/":
                    break
            if not tokens.token:
                return

    def _format(self) -> None:
        """format = label "FORMAT" "(" ... ")", whose inside is the run-time system's grammar"""
        tokens, shared = self.tokens, self.scope.shared
        if tokens.label is None:
            raise Mistake("a FORMAT needs a label, or nothing can use it", (0, len("FORMAT")))
        self.scope.format_labels[tokens.label] = len(shared.formats)
        if tokens.token != "(":
            raise tokens.expected("'('")
        text, offset = tokens.as_written(tokens.start)
        shared.formats.append(text)
        tokens.seek(len(tokens.text))
        try:
            if not text.isascii():
                where = next(n for n, character in enumerate(text) if not character.isascii())
                raise FormatError("the PDP-10 has only the 7-bit characters of ASCII", where)
            check_format(text, self.scope.rules)
        except FormatError as error:
            at = offset + error.offset
            shared.report.add(tokens.card.diagnose("error", error.reason, at, at + 1))

    def finish(self) -> None:
        """Makes the variables, now that every type is known, and checks what had to wait."""
        scope, report = self.scope, self.scope.shared.report
        for name, mention in self._stored.items():
            routine = (
                name in scope.arguments and name in scope.externals and name not in scope.bounds
            )
            if routine and name not in scope.common:
                scope.variables[name] = scope.new_variable(name)._replace(
                    routine=True, indirect=False
                )
            elif problem := self._conflict(name):
                report.add(mention.diagnose(problem))
                scope.variables[name] = Variable(
                    name, scope.type_of(name), 0, scope.bounds.get(name, ())
                )
            else:
                scope.variable(name)
        for array, name, mention in self._adjustable:
            if array not in scope.arguments:
                problem = f"{name} is not a PARAMETER, and only a dummy array has variable bounds"
            elif not scope.variables[array].dummy:
                problem = ""  # its conflict is reported, but it must still be laid out
            elif name not in scope.arguments and name not in scope.common:
                problem = f"{name} is a bound, so it must be an argument or in COMMON"
            elif scope.type_of(name) is not INTEGER or name in scope.bounds:
                problem = f"{name} is a bound, so it must be an INTEGER variable"
            else:
                continue
            if problem:
                report.add(mention.diagnose(problem))
            placeholder = ((1, 1),) * len(scope.bounds[array])
            scope.variables[array] = scope.variables[array]._replace(dimensions=placeholder)
        for group, members in self._namelists.items():
            scope.namelists[group].variables = tuple(scope.variables[name] for name in members)
            scope.addressed.update(members)
            for name in members:
                if name in scope.arguments:
                    report.add(
                        self._stored[name].diagnose(f"the dummy {name} cannot be in a NAMELIST")
                    )
        self._warn_of_partial_words()

    def _warn_of_partial_words(self) -> None:
        """IBM's programs took words apart by laying shorter elements over them."""
        for member in (member for group in self.scope.equivalences for member in group):
            declared = self._declared.get(member.name) or self._implied.get(member.name[0])
            if declared and declared.is_part_of_word:
                message = (
                    f"{member.name} is {type_name(declared.type)}*{declared.length}, but takes "
                    "whole words here, so this EQUIVALENCE does not divide a word into parts"
                )
                self.scope.shared.report.add(member.mention.diagnose(message, "warning"))

    def _conflict(self, name: str) -> str | None:
        scope = self.scope
        if name in scope.arguments and name in scope.common:
            return f"{name} is a dummy argument, and cannot be in COMMON"
        if name in scope.results and (name in scope.bounds or name in scope.arguments):
            return f"{name} holds the function's value, and cannot be an array or an argument"
        return scope.other_use(name)
