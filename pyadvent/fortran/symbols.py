"""The names of one program unit.

Where a variable lies depends on every unit, so until storage is laid out all addresses are 0. The
scope remembers each node that holds a Variable, and `bind` then puts the real ones in.
"""

from typing import NamedTuple

from pyadvent.fortran import tree
from pyadvent.fortran.conversions import INTEGER, LOGICAL, REAL
from pyadvent.fortran.diagnostics import Diagnostic, Mistake, Report, needs_77
from pyadvent.fortran.expressions import Scope, plural
from pyadvent.fortran.intrinsics import GENERIC_ONLY, warn_of_type
from pyadvent.fortran.tokens import NAME_LENGTH, Span, Tokens
from pyadvent.machine.library.signatures import FUNCTIONS, SUBROUTINES, library
from pyadvent.machine.variables import Bound, Type, Variable
from pyadvent.rules import Rules

_OF_FORTRAN_90 = ("TRIM", "LEN_TRIM", "ADJUSTL", "ACHAR", "IACHAR", "HUGE", "EPSILON", "MODULO")


class Mention(NamedTuple):
    """A place in the source, kept for an error that shows only later."""

    tokens: Tokens
    span: Span

    def diagnose(self, message: str, severity: str = "error") -> Diagnostic:
        return self.tokens.diagnose(message, self.span, severity)

    @property
    def where(self) -> str:
        diagnostic = self.diagnose("")
        return f"{diagnostic.file}:{diagnostic.line}"


class Heading(NamedTuple):
    """A PROGRAM, SUBROUTINE, FUNCTION, BLOCK DATA or ENTRY statement."""

    name: str
    kind: str  # that of the unit
    dummies: tuple[str | None, ...]  # None stands for a label
    mention: Mention


class Member(NamedTuple):
    """One name in a group of an EQUIVALENCE statement."""

    name: str
    subscripts: tuple[int, ...]
    mention: Mention
    first: int | None = None  # of a substring


class Globals:
    """What the units of a program share."""

    def __init__(self, report: Report, rules: Rules) -> None:
        self.report = report
        self.rules = rules
        self.routines: dict[str, Heading] = {}
        self.owners: dict[str, UnitScope] = {}  # of the routines
        # By their statement's text.
        self.parameters: dict[str, dict[str, tree.Constant | tree.Text]] = {}
        self.library = library(rules)
        self.constant_characters = 0  # in all its CHARACTER PARAMETERs
        self.formats: list[str] = []


class UnitScope(Scope):
    def __init__(self, shared: Globals, tokens: Tokens) -> None:
        super().__init__(shared.rules)
        self.shared = shared
        self.tokens = tokens  # the statement in hand
        self.headings: list[Heading] = []

        # What the declarations say
        self.implicit = dict.fromkeys("IJKLMN", INTEGER)
        self.types: dict[str, Type] = {}
        self.bounds: dict[str, tuple[tuple[Bound, Bound], ...]] = {}  # in order of declaration
        self.declared_at: dict[str, Mention] = {}  # of each array's bounds
        self.arguments: set[str] = set()
        self.results: set[str] = set()
        self.externals: set[str] = set()
        self.blocks: dict[str, list[str]] = {}
        self.common: dict[str, str] = {}
        self.equivalences: list[list[Member]] = []
        self.namelists: dict[str, tree.Namelist] = {}
        self.format_labels: dict[int, int] = {}  # label: index in the program's formats

        # What the statements use
        self.defining: str | None = None  # the statement function being read
        self.variables: dict[str, Variable] = {}
        self.addressed: set[str] = set()  # scalars that the run-time system reaches by address
        self.entry_bounds: dict[str, tuple[tree.Expression, set[str]]] = {}  # with their names
        self._dummy_routines: list[tree.Routine] = []
        self._spellings: dict[str, str] = {}

    def type_of(self, name: str) -> Type:
        return self.types.get(name) or self.implicit.get(name[0], REAL)

    def name(self, tokens: Tokens) -> str:
        written = tokens.token
        name = tokens.name()
        if len(written) >= NAME_LENGTH and self._spellings.setdefault(name, written) != written:
            earlier, self._spellings[name] = self._spellings[name], written
            if len(earlier) > NAME_LENGTH < len(written):
                self.warn(f"{written} and {earlier} are one name, as only six characters count")
        return name

    def warn(self, message: str, span: Span | str | None = None) -> None:
        report = self.shared.report
        if len(report.warnings) < report.limit:  # finding the place can take a while
            report.add(self.tokens.diagnose(message, span, "warning"))

    def mention(self) -> Mention:
        """The last name read."""
        return Mention(self.tokens, self.tokens.name_span)

    def is_array(self, name: str) -> bool:
        return name in self.bounds

    def other_use(self, name: str) -> str | None:
        """Why the name cannot be a variable, if it cannot."""
        for names, what in (
            (self.constants, "a PARAMETER"),
            (self.functions, "a statement function"),
            (self.externals, "an EXTERNAL routine"),
            (self.namelists, "a NAMELIST"),
        ):
            if name in names:
                return f"{name} is {what}, and cannot be used as a variable"
        return None

    def variable(self, name: str) -> Variable:
        if name in self.variables:
            return self.variables[name]
        if problem := self.other_use(name):
            raise Mistake(problem)
        variable = self.variables[name] = self.new_variable(name)
        return variable

    def new_variable(self, name: str) -> Variable:
        return Variable(
            name,
            self.type_of(name),
            0,
            self.bounds.get(name, ()),
            name in self.arguments,
            self.common.get(name),
        )

    def passed_routine(self, name: str) -> tree.Routine | None:
        if name not in self.externals:
            return None
        if name in self.arguments:
            return self._dummy_routine(name)
        functions, subroutines = self.shared.library
        library = name not in self.shared.routines and (name in functions or name in subroutines)
        if not library and name not in self.shared.routines:
            self._warn_undefined(name, as_function=False)
        kind = FUNCTIONS[name].result if library and name in functions else self.type_of(name)
        return tree.Routine(kind, name, name, library=library)

    def function(self, name: str, argument_count: int) -> tree.Routine:
        if name == self.defining:
            raise Mistake(f"{name} is not an array, and a statement function cannot call itself")
        if name in self.common or name in self.constants:
            raise Mistake(f"{name} is not an array: no DIMENSION statement gives it bounds")
        heading = self.shared.routines.get(name)
        if heading and heading.kind != "FUNCTION" and name not in self.arguments:
            raise Mistake(f"{name} is a SUBROUTINE, and has no value: use CALL")
        if heading and name not in self.arguments:
            here, there = self.type_of(name), self.shared.owners[name].type_of(name)
            if here is not there and {here, there} != {INTEGER, LOGICAL}:
                warn_of_type(self.warn, name, there, here)
        return self._routine(name, argument_count, as_function=True)

    def subroutine(self, name: str, argument_count: int) -> tree.Routine:
        if name in self.bounds or name in self.functions:
            what = "an array" if name in self.bounds else "a statement function"
            raise Mistake(f"{name} is {what}, and cannot be called")
        routine = self._routine(name, argument_count, as_function=False)
        if routine.library:
            writes, least = SUBROUTINES[name]
            if not least <= argument_count <= len(writes):
                wanted = f"{least} to " * (least < len(writes)) + plural(len(writes), "argument")
                outcome = "this call will be an error if it is reached"
                if argument_count > least:
                    outcome = "those that are left over are ignored"
                self.warn(f"{name} takes {wanted}, but is given {argument_count}: {outcome}")
        return routine

    def _routine(self, name: str, count: int, as_function: bool) -> tree.Routine:
        if name in self.arguments:
            return self._dummy_routine(name)
        heading = self.shared.routines.get(name)
        functions, subroutines = self.shared.library
        in_library = name in (functions if as_function else subroutines)
        if heading is None:
            if not in_library:
                self._warn_undefined(name, as_function)
        elif self.shared.owners[name] is self:
            raise Mistake(f"{name} cannot call itself: FORTRAN has no recursion")
        elif count != len(heading.dummies):
            takes = plural(len(heading.dummies), "argument")
            outcome = "the dummies that are left over keep the values that they had"
            if count > len(heading.dummies):
                outcome = "those that are left over are ignored"
            where = heading.mention.where
            self.warn(f"{name} takes {takes} ({where}), but is given {count}: {outcome}")
        library = in_library and heading is None
        return tree.Routine(self.type_of(name), name, name, library=library)

    def _dummy_routine(self, name: str) -> tree.Routine:
        self.externals.add(name)
        self.variables[name] = self.variables[name]._replace(routine=True, indirect=False)
        routine = tree.Routine(self.type_of(name), name, name, self.variables[name])
        self._dummy_routines.append(routine)
        return routine

    def _warn_undefined(self, name: str, as_function: bool) -> None:
        if name not in self.shared.report.undefined:
            self.shared.report.undefined.add(name)
            what = "is neither an array nor a function" if as_function else "is defined nowhere"
            if as_function and name in _OF_FORTRAN_90:
                what = "is a function of Fortran 90, and is defined nowhere"
            message = f"{name} {what}, so a call of it will be an error"
            is_later = name in FUNCTIONS or name in GENERIC_ONLY or name in SUBROUTINES
            is_known = any(name in known for known in self.shared.library)
            if is_later and not is_known and not self.rules.accepts_fortran_77:
                message = needs_77(f"a call of the library's {name}")
            self.warn(message)

    def bind(self, placed: dict[str, Variable]) -> None:
        self.variables = placed
        for reference in self.references:
            reference.variable = placed[reference.variable.name]
            reference.scope = placed
        for routine in self._dummy_routines:
            routine.dummy = placed[routine.name]
        for function in self.functions.values():
            function.dummies = tuple(placed[dummy.name] for dummy in function.dummies)
        for namelist in self.namelists.values():
            namelist.variables = tuple(placed[member.name] for member in namelist.variables)
