"""A unit's names: their lengths, which are intrinsic, and that each has a type."""

from pyadvent.fortran import tree
from pyadvent.fortran.conversions import CHARACTER, is_literal, type_name
from pyadvent.fortran.diagnostics import Mistake
from pyadvent.fortran.f77.expressions import ExpressionParser77
from pyadvent.fortran.f77.intrinsics import EXTENSIONS, intrinsic_call
from pyadvent.fortran.symbols import Globals, Mention, UnitScope
from pyadvent.fortran.tokens import Tokens
from pyadvent.machine.library.signatures import FUNCTIONS
from pyadvent.machine.variables import ASSUMED, Variable

_IN_FULL = {"RELEASE": "RELEAS", "OVERFLOW": "OVERFL"}  # as programs spelt the library's names


class UnitScope77(UnitScope):
    def __init__(self, shared: Globals, tokens: Tokens) -> None:
        super().__init__(shared, tokens)
        self.parser_class = ExpressionParser77
        self.lengths: dict[str, int] = {}  # by name
        self.implicit_lengths: dict[str, int] = {}  # by first letter
        self.intrinsics: set[str] = set()
        self.assumed_size: set[str] = set()
        self.implicit_none = False
        self.typed: set[str] = set()  # what must have a type, besides the variables
        self.first_mentions: dict[str, Mention] = {}

    def name(self, tokens: Tokens) -> str:
        name = super().name(tokens)
        if name not in self.first_mentions:
            self.first_mentions[name] = Mention(tokens, tokens.name_span)
        return name

    def length_of(self, name: str) -> int:
        if self.type_of(name) is not CHARACTER:
            return 0
        return self.lengths[name] if name in self.types else self.implicit_lengths[name[0]]

    def other_use(self, name: str) -> str | None:
        if name in self.intrinsics:
            return f"{name} is an INTRINSIC function, and cannot be used as a variable"
        return super().other_use(name)

    def new_variable(self, name: str) -> Variable:
        variable, length = super().new_variable(name), self.length_of(name)
        if length:
            indirect = variable.dummy or name in self.results
        else:
            is_scalar = variable.dummy and not variable.dimensions
            indirect = is_scalar and self.rules.passes_scalars_by_address
        return variable._replace(length=length, indirect=indirect)

    def replaces_intrinsic(self, name: str, arguments: tuple[tree.Expression, ...]) -> bool:
        if name in self.intrinsics:
            return False
        taken = (self.arguments, self.externals, self.results, self.common, self.constants)
        if name == self.defining or any(name in names for names in taken):
            return True
        heading = self.shared.routines.get(name)
        if heading is None or heading.kind != "FUNCTION":
            return False
        if name in EXTENSIONS or not self.rules.external_is_own or not _fits(name, arguments):
            return True
        where = heading.mention.where
        self.warn(f"this is the library's {name}: for the one at {where}, declare it EXTERNAL")
        return False

    def passed_routine(self, name: str) -> tree.Routine | None:
        if name not in self.intrinsics:
            return super().passed_routine(name)
        if name not in FUNCTIONS:
            raise Mistake(f"{name} stands for several functions: pass the one that you mean")
        return tree.Routine(FUNCTIONS[name].result, name, name, library=True)

    def function(self, name: str, argument_count: int) -> tree.Routine:
        owner = None if name in self.arguments else self.shared.owners.get(name)
        if owner and name in owner.results:
            here, there = self.type_of(name), owner.type_of(name)
            if (here is CHARACTER) != (there is CHARACTER):
                raise Mistake(f"{name} is {type_name(there)}, but {type_name(here)} here")
        routine = super().function(name, argument_count)
        if not routine.library:
            self.typed.add(name)
        return routine

    def subroutine(self, name: str, argument_count: int) -> tree.Routine:
        is_own = name in self.shared.routines or name in self.arguments
        return super().subroutine(name if is_own else _IN_FULL.get(name, name), argument_count)

    def check_arguments(self, name: str, arguments: tuple[tree.Expression | int, ...]) -> None:
        """A CHARACTER argument is passed in another way than a number, so they cannot be mixed."""
        if name in self.arguments or name not in self.shared.routines:
            return
        owner = self.shared.owners[name]
        for dummy, given in zip(self.shared.routines[name].dummies, arguments, strict=False):
            if not dummy or isinstance(given, int | tree.Routine | tree.Text) or is_literal(given):
                continue
            if (given.type is CHARACTER) != (owner.type_of(dummy) is CHARACTER):
                wanted = f"{name}'s {dummy} is {type_name(owner.type_of(dummy))}"
                self.warn(f"{given.text} is {type_name(given.type)}, but {wanted}", given.text)

    def finish(self, declared_well: bool) -> None:
        """Checks what could be known only when every name had been used."""
        report = self.shared.report
        names = self.typed | self.functions.keys()
        for name, variable in self.variables.items():
            if not variable.routine and name not in self.entry_bounds:
                names.add(name.rpartition(".")[2])
            if variable.length == ASSUMED and not (variable.indirect or variable.routine):
                self._refuse_assumed_length(name.rpartition(".")[2])
        for name, function in self.functions.items():
            if function.length == ASSUMED:
                self._refuse_assumed_length(name)
        for name in (
            sorted(names - self.types.keys()) if self.implicit_none and declared_well else ()
        ):
            message = f"{name} needs a type, as this unit has IMPLICIT NONE"
            report.add(self.first_mentions[name].diagnose(message))

    def _refuse_assumed_length(self, name: str) -> None:
        message = f"{name} needs a length: (*) is for an argument, a function or a PARAMETER"
        self.shared.report.add(self.first_mentions[name].diagnose(message))


def _fits(name: str, arguments: tuple[tree.Expression, ...]) -> bool:
    """Whether the intrinsic function takes such arguments. If not, it cannot be what is meant."""
    doubts: list[str] = []
    try:
        intrinsic_call(name, arguments, name, doubts.append)
    except Mistake:
        return False
    return not doubts
