"""Names for addresses, and addresses and values for names."""

from functools import cached_property
from math import prod
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.diagnostics import SourceError
from pyadvent.fortran.evaluate import Read, address_of
from pyadvent.fortran.watch import check_expression, every_variable
from pyadvent.inspector.listing import Listing
from pyadvent.machine.variables import Bound, Type, Variable
from pyadvent.programs.program import Program

MAX_EXPRESSION = 300  # characters, so that a link can carry a full set of stops and watches


class Span(NamedTuple):
    """Some words of memory, by the name that they were asked for."""

    name: str
    address: int
    words: int = 1


class Owner(NamedTuple):
    scope: str  # a routine's name, or a COMMON block's between slashes
    variable: Variable

    @property
    def is_pointer(self) -> bool:
        """Whether its one word only says which array or routine was passed."""
        variable = self.variable
        return variable.routine or (variable.dummy and bool(variable.dimensions))

    @property
    def type(self) -> Type:
        """How to read one of its words alone."""
        if self.is_pointer:
            return Type.INTEGER
        return Type.REAL if self.variable.type.words == 2 else self.variable.type

    def subscripts(self, address: int) -> list[int]:
        variable, subscripts = self.variable, []
        element = (address - variable.address) // variable.type.words
        for low, high in () if variable.dummy else variable.dimensions:
            element, step = divmod(element, int(high) - int(low) + 1)
            subscripts.append(int(low) + step)
        return subscripts

    def name(self, address: int) -> str:
        """Such as `A(2,1)`, or `D+1` for the second word of a value that has two."""
        variable, subscripts = self.variable, ",".join(map(str, self.subscripts(address)))
        word = (address - variable.address) % variable.type.words
        return variable.name + (subscripts and f"({subscripts})") + "+1" * word


class Symbols:
    def __init__(self, program: Program, listing: Listing) -> None:
        self._image = program.image
        self._listing = listing
        self._checked: dict[tuple[str, str], tree.Expression] = {}
        self._aliases: dict[int, list[str]] = {}

    @cached_property
    def scopes(self) -> dict[str, list[Variable]]:
        """Each routine's own variables, then each COMMON block's under all the names they have."""
        own: dict[str, list[Variable]] = {}
        blocks: dict[str, dict[tuple[int, str], Variable]] = {}
        for unit, variables in self._image.variables.items():
            own[unit] = []
            for variable in variables.values():
                if variable.common is not None:
                    block = blocks.setdefault(f"/{variable.common}/", {})
                    block.setdefault((variable.address, variable.name), variable)
                elif "." not in variable.name:  # a statement function's dummy is never stored
                    own[unit].append(variable)
            own[unit].sort(key=lambda variable: (not variable.dummy, variable.name))
        for name, block in blocks.items():
            own[name] = sorted(block.values(), key=lambda variable: variable.address)
        return own

    def seen_from(self, scope: str) -> dict[str, list[Variable]]:
        """A routine's variables and the COMMON blocks as it declares them; or one block."""
        groups = {scope: self.scopes[scope]}
        shared = [v for v in self._image.variables.get(scope, {}).values() if v.common is not None]
        for variable in sorted(shared, key=lambda variable: variable.address):
            groups.setdefault(f"/{variable.common}/", []).append(variable)
        return groups

    @cached_property
    def _owners(self) -> list[Owner | None]:
        owners: list[Owner | None] = [None] * len(self._image.contents.memory)
        for scope, variables in reversed(self.scopes.items()):
            for variable in reversed(variables):
                start, words = variable.address, variable.words
                owners[start : start + words] = [Owner(scope, variable)] * words
        return owners

    def owner(self, address: int) -> Owner | None:
        """None for the margins, and for words that hold literal arguments."""
        return self._owners[address] if 0 <= address < len(self._owners) else None

    def name(self, address: int) -> str:
        owner = self.owner(address)
        return owner.name(address) if owner else f"word {address:06o}"

    def unit_of(self, address: int) -> str | None:
        """A routine in which `name(address)` refers to this word."""
        owner, units = self.owner(address), self._image.variables.items()
        return next((unit for unit, own in units if owner and owner.variable in own.values()), None)

    def aliases(self, address: int) -> list[str]:
        """Every name that COMMON and EQUIVALENCE give the word."""
        if address not in self._aliases:
            names = [
                Owner(scope, variable).name(address)
                for scope, variables in self.scopes.items()
                for variable in variables
                if variable.address <= address < variable.address + variable.words
            ]
            self._aliases[address] = list(dict.fromkeys(names))
        return self._aliases[address]

    def check(self, text: str, unit: str) -> tree.Expression:
        """An expression as `unit` reads it. It may also name what the main program has, any
        variable in COMMON, and another routine's variable as `GETIN.A`."""
        if len(text) > MAX_EXPRESSION:
            raise Error(f"An expression can have at most {MAX_EXPRESSION} characters here.")
        if (text, unit) not in self._checked:
            self._checked[text, unit] = self._check(text, self._listing.units[unit])
        return self._checked[text, unit]

    def _check(self, text: str, unit: tree.Unit) -> tree.Expression:
        constants = {k: v for k, v in unit.constants.items() if k not in unit.variables}
        variables = {k: v for k, v in self.everywhere.items() if k not in constants}
        variables |= unit.variables
        name = "".join(text.split()).upper()
        if name in variables:  # the one way to name a whole array
            return tree.Reference(variables[name].type, name, variables[name], (), variables)
        try:
            return check_expression(text, variables, unit.functions, constants)
        except SourceError as error:
            message = error.diagnostics[0].message
            raise Error(f"{message[:1].upper()}{message[1:]}.") from None

    @cached_property
    def everywhere(self) -> dict[str, Variable]:
        return every_variable(self._image.variables, self._image.main)

    def span(self, text: str, unit: str, read: Read) -> Span:
        """The words of a variable, an element or a whole array."""
        place = self.check(text, unit)
        if not isinstance(place, tree.Reference):
            raise Error(f"{place.text} is not a variable, an array or an element of one.")
        address, variable = address_of(place, read), place.variable
        read(address)
        words = variable.type.words
        if not place.subscripts:
            words *= prod(
                _bound(high, place, read) - _bound(low, place, read) + 1
                for low, high in variable.dimensions
            )
        return Span(place.text, address, max(1, min(words, len(self._owners) - address)))


def _bound(bound: Bound, place: tree.Reference, read: Read) -> int:
    if isinstance(bound, int):
        return bound
    return read(place.scope[bound].address) if place.scope and bound in place.scope else 1
