"""Names for addresses, and addresses and values for names."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from math import prod
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.diagnostics import SourceError
from pyadvent.fortran.evaluate import Read, address_of
from pyadvent.fortran.watch import check_expression, every_variable
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.strings import Characters, place_of
from pyadvent.machine.variables import ASSUMED, Bound, Type, Variable
from pyadvent.machine.words import CHARACTERS
from pyadvent.programs.program import Program

MAX_EXPRESSION = 300  # characters, so that a link can carry a full set of stops and watches


class Span(NamedTuple):
    """Some words of memory, by the name that they were asked for.

    A CHARACTER place has only some `characters` of them, and an array has so many to an `element`.
    """

    name: str
    address: int
    words: int = 1
    characters: Characters | None = None
    element: int = 0

    @classmethod
    def of_string(cls, name: str, characters: Characters, element: int = 0) -> "Span":
        words = max(1, len(characters.addresses))
        return cls(name, characters.address, words, characters, element or characters.length)


class Owner(NamedTuple):
    scope: str  # a routine's name, or a COMMON block's between slashes
    variable: Variable
    dummy: Variable | None = None  # if `variable` is where the argument for this one lies

    @property
    def is_pointer(self) -> bool:
        """Whether its own words only say what was passed."""
        return is_pointer(self.variable)

    @property
    def is_string(self) -> bool:
        return self.variable.type is Type.CHARACTER and not self.is_pointer

    @property
    def declared_type(self) -> str:
        length = self.variable.length
        suffix = "*(*)" if length == ASSUMED else f"*{length}" if length else ""
        return self.variable.type.name + suffix

    @property
    def type(self) -> Type:
        """How to read one of its words alone."""
        if self.is_pointer:
            return Type.INTEGER
        return Type.REAL if self.variable.type.words == 2 else self.variable.type

    def subscripts(self, address: int) -> list[int]:
        return self._subscripts((address - self.variable.address) // self.variable.type.words)

    def _subscripts(self, element: int) -> list[int]:
        variable, subscripts = self.variable, []
        for low, high in () if variable.dummy else variable.dimensions:
            element, step = divmod(element, int(high) - int(low) + 1)
            subscripts.append(int(low) + step)
        return subscripts

    def name(self, address: int) -> str:
        """Such as `A(2,1)`, `S(6:10)`, or `D+1` for the second word of a value that has two."""
        variable = self.variable
        if self.is_pointer:
            return variable.name if address == variable.address else f"LEN({variable.name})"
        if self.is_string:
            return self.strings(address)[0].name(Characters.of_word(address))
        word = (address - variable.address) % variable.type.words
        return _element_name(variable, self.subscripts(address)) + "+1" * word

    def strings(self, address: int) -> list["String"]:
        """The scalar, or the elements, with characters in that word."""
        if not self.is_string:
            return []
        whole, length = extent(self.variable), self.variable.length
        part = whole.common(Characters.of_word(address))
        elements = dict.fromkeys((at - whole.at) // length for at in range(part.at, part.end))
        return list(map(self.string, elements))

    def string(self, element: int) -> "String":
        start, length = extent(self.variable).at, self.variable.length
        return String(self, self._subscripts(element), Characters(start + element * length, length))


class String(NamedTuple):
    """A CHARACTER scalar or element."""

    owner: Owner
    subscripts: list[int]
    characters: Characters

    def name(self, within: Characters | None = None) -> str:
        """With a substring, if only part of it is `within` those."""
        name, whole = _element_name(self.owner.variable, self.subscripts), self.characters
        part = whole.common(within or whole)
        return name if part == whole else f"{name}({part.at - whole.at + 1}:{part.end - whole.at})"


class Symbols:
    def __init__(self, program: Program, listing: Listing) -> None:
        self._image = program.image
        self._listing = listing
        self._checked: dict[tuple[str, str], tree.Expression] = {}
        self._sharers: dict[int, list[Owner]] = {}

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
                elif not _is_hidden(variable.name):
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
        """The first name of each word. An array that lies over several variables comes last."""
        owners: list[Owner | None] = [None] * len(self._image.contents.memory)
        every = [Owner(scope, each) for scope, own in self.scopes.items() for each in own]
        starts = sorted({each.variable.address for each in every})

        def covers_others(owner: Owner) -> bool:
            start, words = owner.variable.address, owner.variable.words
            return bisect_left(starts, start + words) - bisect_right(starts, start) > 1

        for owner in sorted(every, key=covers_others)[::-1]:
            start, words = owner.variable.address, owner.variable.words
            owners[start : start + words] = [owner] * words
        return owners

    def owner(self, address: int) -> Owner | None:
        """None for the margins, and for words that hold literal arguments."""
        return self._owners[address] if 0 <= address < len(self._owners) else None

    def holder(self, address: int, calls: Sequence[int], read: Read) -> Owner | None:
        """Its owner or, of an argument that has no name of its own, the dummy that stands for it.

        `calls` are the statements under way.
        """
        if owner := self.owner(address):
            return owner
        for unit in (self._listing.locations[index].unit for index in reversed(calls)):
            for dummy in self.scopes[unit]:
                if dummy.indirect and not dummy.dimensions and read(dummy.address):
                    argument = _argument(dummy, read)
                    if argument.address <= address < argument.address + argument.words:
                        return Owner(unit, argument, dummy)
        return None

    def strings(self, address: int) -> list[String]:
        """Those with characters in a word, in their order there."""
        found = [each for owner in self._sharing(address) for each in owner.strings(address)]
        return sorted(found, key=lambda each: max(each.characters.at, CHARACTERS * address))

    def string_with(
        self, characters: Characters, calls: Sequence[int] = (), read: Read | None = None
    ) -> String | None:
        """The one that has all of them. If several do, the innermost routine's is preferred."""
        address = characters.address
        holder = self.holder(address, calls, read) if read else None
        strings = holder.strings(address) if holder and holder.dummy else self.strings(address)
        found = [each for each in strings if each.characters.common(characters) == characters]
        own = self._image.variables[self._listing.locations[calls[-1]].unit] if calls else {}
        found.sort(key=lambda each: own.get(each.owner.variable.name) != each.owner.variable)
        return found[0] if found else None

    def name(self, address: int) -> str:
        owner = self.owner(address)
        return owner.name(address) if owner else f"word {address:06o}"

    def unit_of(self, address: int) -> str | None:
        """A routine in which `name(address)` refers to this word."""
        owner = self.owner(address)
        return owner and self.unit_with(owner)

    def unit_with(self, owner: Owner) -> str | None:
        variable, units = owner.dummy or owner.variable, self._image.variables.items()
        return next((unit for unit, own in units if own.get(variable.name) == variable), None)

    def aliases(self, address: int) -> list[str]:
        """Every name that COMMON and EQUIVALENCE give the word, and each string's part of it."""
        names = [each.name(Characters.of_word(address)) for each in self.strings(address)]
        names += [each.name(address) for each in self._sharing(address) if not each.is_string]
        return list(dict.fromkeys(names))

    def _sharing(self, address: int) -> list[Owner]:
        if address not in self._sharers:
            self._sharers[address] = [
                Owner(scope, variable)
                for scope, variables in self.scopes.items()
                for variable in variables
                if variable.address <= address < variable.address + variable.words
            ]
        return self._sharers[address]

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
        if name in variables and "(" not in name:  # the one way to name a whole array
            return tree.Reference(variables[name].type, name, variables[name], (), variables)
        try:
            return check_expression(text, variables, unit.functions, constants, self._listing.rules)
        except SourceError as error:
            message = error.diagnostics[0].message
            raise Error(f"{message[:1].upper()}{message[1:]}.") from None

    @cached_property
    def everywhere(self) -> dict[str, Variable]:
        return every_variable(self._image.variables, self._image.main)

    def span(self, text: str, unit: str, read: Read) -> Span:
        """The words of a variable, an element, a substring or a whole array."""
        place = self.check(text, unit)
        if not isinstance(place, tree.Reference):
            raise Error(f"{place.text} is not a variable, an array or an element of one.")
        address, variable = address_of(place, read), place.variable
        read(address)
        elements = prod(
            _bound(high, place, read) - _bound(low, place, read) + 1
            for low, high in (() if place.subscripts else variable.dimensions)
        )
        room = Characters.of_word(0, len(self._owners))
        if has_assumed_size(variable) and not place.subscripts and (owner := self.owner(address)):
            elements, room = room.length, extent(owner.variable)
        if not (first := place_of(place, read)):
            words = min(elements * variable.type.words, room.addresses.stop - address)
            return Span(place.text, address, max(1, words))
        characters = first._replace(length=first.length * elements).common(room)
        if not characters.length:
            raise Error(f"{place.text} has no characters.")
        # It goes by the name of what it lies in, from which `restored` can find it again.
        string = self.string_with(characters)
        name = string.name(characters) if string else place.text
        if passed := self._array_at(characters):
            name = passed.name
        return Span.of_string(name, characters, first.length)

    def _array_at(self, characters: Characters) -> Variable | None:
        arrays = (each.variable for each in self._sharing(characters.address) if each.is_string)
        return next((v for v in arrays if v.dimensions and extent(v) == characters), None)

    def restored(self, name: str, address: int, words: int) -> Span:
        """The span of which a link has these three. A string's name gives its characters."""
        for owner in self._sharing(address):
            if owner.is_string and owner.variable.name == name.partition("(")[0]:
                with suppress(Error):
                    span = self.span(name, self.unit_with(owner) or "", lambda address: 0)
                    if span[:3] == (name, address, words):
                        return span
        return Span(name, address, words)


def is_pointer(variable: Variable) -> bool:
    return variable.routine or variable.indirect or (variable.dummy and bool(variable.dimensions))


def has_assumed_size(variable: Variable) -> bool:
    """Whether it is a dummy `A(*)`, which FORTRAN IV wrote as `A(1)`."""
    return variable.dummy and any(low == high for low, high in variable.dimensions[-1:])


def declared_name(variable: Variable) -> str:
    """With its bounds, such as `A(0…N+1,1…*)`."""
    ranges = [[_written(bound) for bound in bounds] for bounds in variable.dimensions]
    if has_assumed_size(variable):
        ranges[-1][1] = "*"
    return variable.name + (f"({','.join(map('…'.join, ranges))})" if ranges else "")


def _written(bound: Bound) -> str:
    text = str(bound)
    return text[1:-1] if text.startswith("(") else text


def _is_hidden(name: str) -> bool:
    """A statement function's dummy is never stored, and `(N+1)` only holds an array's bound."""
    return "." in name or name.startswith("(")


def _element_name(variable: Variable, subscripts: Sequence[int]) -> str:
    return variable.name + (f"({','.join(map(str, subscripts))})" if subscripts else "")


def extent(variable: Variable) -> Characters:
    """All that it takes up at its own address."""
    if variable.type is not Type.CHARACTER or is_pointer(variable):
        return Characters.of_word(variable.address, variable.words)
    start = CHARACTERS * variable.address + variable.offset
    return Characters(start, variable.length * variable.elements)


def _argument(dummy: Variable, read: Read) -> Variable:
    """A scalar that is passed by address, as if it were declared where it now lies."""
    if dummy.type is not Type.CHARACTER:
        return dummy._replace(address=read(dummy.address), indirect=False)
    address, offset = divmod(read(dummy.address), CHARACTERS)
    length = read(dummy.address + 1) if dummy.length == ASSUMED else dummy.length
    return dummy._replace(address=address, offset=offset, length=length, indirect=False)


def _bound(bound: Bound, place: tree.Reference, read: Read) -> int:
    if isinstance(bound, int):
        return bound
    return read(place.scope[bound].address) if place.scope and bound in place.scope else 1
