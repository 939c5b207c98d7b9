"""A program's values as a person would read them, by those of its notes that fit it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import Read, address_of, evaluate
from pyadvent.inspector.kinds import Calls, Kinds, Sense
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.readings import LARGE, Term, Use, describe, describe_string, quoted
from pyadvent.inspector.sections import Sections
from pyadvent.inspector.strings import Characters, Datum, datum_of, first_word, place_of
from pyadvent.inspector.symbols import Owner, String, Symbols
from pyadvent.inspector.usage import Usage, is_masking, is_truth
from pyadvent.machine.variables import Type, Variable
from pyadvent.machine.words import unpack
from pyadvent.programs.glossary import Glossary
from pyadvent.programs.notes import FILE, Dice, Kind, Notes, RoutineNote, VariableNote, notes_of
from pyadvent.programs.program import Program

PREVIEWED = 8  # elements of an array
_USES = {"text": Use.TEXT, "mask": Use.OCTAL}


class Meanings:
    """Nothing is read or worked out until it is asked for."""

    def __init__(
        self, program: Program, listing: Listing, symbols: Symbols, read: Read | None = None
    ) -> None:
        """`read` gives the memory in which the program keeps its texts."""
        self._program, self._listing, self._symbols = program, listing, symbols
        self._glossary = Glossary(program, read)

    @cached_property
    def notes(self) -> Notes:
        return notes_of(self._program)

    @property
    def dice(self) -> Dice:
        return self.notes.dice

    @cached_property
    def seed_addresses(self) -> list[int]:
        known = self._symbols.everywhere
        return [known[name].address for name in self.dice.seeds if name in known]

    @cached_property
    def problem(self) -> str | None:
        """What is wrong with the user's own notes. Ours may have been outrun by an edit."""
        misfit = next(self.misfits(), None) if self.notes.own else None
        return self.notes.problem or (misfit and f"{FILE} does not fit the program: {misfit}.")

    def misfits(self) -> Iterator[str]:
        """The notes that name what the program does not have."""
        notes, known = self.notes, self._symbols.everywhere
        yield from (f"variables.{n} is no variable" for n in notes.variables if n not in known)
        yield from (f"dice.seeds has {n}, no variable" for n in notes.dice.seeds if n not in known)
        routines = self._kinds.dummies
        yield from (f"routines.{n} is no routine" for n in notes.routines if n not in routines)
        yield from (f"dice has {n}, no routine" for n in notes.dice.rolls if n not in routines)
        for name, kind in notes.kinds.items():
            if kind.typed_by and kind.typed_by not in routines:
                yield f"kinds.{name}.typed_by is no routine"
            try:
                if kind.at:
                    self._glossary.place(kind, 1)
            except Error as error:
                yield f"kinds.{name} has no text `at` its `words` ({error})"
        yield from (f"sections.{n.unit}.{n.at} is no statement" for n in self.sections.missing)
        for section in self.sections.listed:
            own = self._program.image.variables[section.unit]
            key = f"sections.{section.note.unit}.{section.note.at}.holds"
            yield from (f"{key}.{n} is no variable" for n in section.note.holds if n not in own)

    # Places and names

    @cached_property
    def sections(self) -> Sections:
        return Sections(self.notes.sections, self._listing)

    def section(self, statement: int) -> str | None:
        """The title of the section that a statement is in."""
        section = self.sections.holding(statement)
        return section and section.note.title

    def about(self, address: int, characters: Characters | None = None) -> str | None:
        """What the variable that has this word, or these characters of it, is for."""
        string = characters and self._symbols.string_with(characters)
        owner = string.owner if string else self._symbols.owner(address)
        return owner and self.about_variable(owner.dummy or owner.variable)

    def about_variable(self, variable: Variable) -> str | None:
        return self._kinds.note(variable).about or None

    def about_routine(self, name: str) -> str | None:
        return self.notes.routines.get(name, RoutineNote()).about or None

    # Values

    def value(self, text: str, unit: str, read: Read, calls: Calls = ()) -> Term:
        """Of an expression that the user has typed."""
        expression = self._symbols.check(text, unit)
        return self._evaluated(
            expression, read, self._kinds.own(expression, self._kinds.local(calls))
        )

    def evaluated(self, expression: tree.Expression, read: Read) -> Term:
        """Of a node of the listing. It is unknown if only running the program can tell it."""
        return self._evaluated(expression, read, self._kinds.sense(expression))

    def term(
        self,
        expression: tree.Expression,
        value: Datum,
        address: int | None = None,
        read: Read | None = None,
        characters: Characters | None = None,
    ) -> Term:
        """Of a node of the listing, given the words that it had and, for an element, where.

        With `read`, the 1 in PROP(BIRD).EQ.1 is known to be one of the bird's states.
        """
        if isinstance(value, str):
            return self._string(expression.text, value, characters)
        words = (value,) if isinstance(value, int) else value
        if read and address is None and isinstance(expression, tree.Reference):
            with suppress(Error):
                address = address_of(expression, read)
        return self._term(expression, words, address, self._kinds.sense(expression), read)

    def stored(self, address: int, word: int, calls: Calls = (), read: Read | None = None) -> Term:
        """Of a word of memory. With `read`, an argument's word goes by its dummy's name."""
        symbols = self._symbols
        owner = symbols.holder(address, calls, read) if read else symbols.owner(address)
        if owner is None:
            literal = abs(word) >= LARGE and word in self._usage.literals
            value = describe([word], use=Use.TEXT if literal else Use.NUMBER)
            return Term(self._symbols.name(address), word, value, address)
        if owner.is_string:
            return Term(self._parts_of(address, owner), word, quoted(unpack(word)), address)
        if owner.variable.indirect and address == owner.variable.address:
            where = self.passed(owner.variable, word)
            return Term(owner.name(address), word, str(word), address, where and f"at {where}")
        if owner.type is not owner.variable.type or owner.is_pointer:
            return Term(owner.name(address), word, describe([word], owner.type), address)
        return self._element(owner, address, [word], calls)

    def stored_string(
        self, characters: Characters, text: str, calls: Calls = (), read: Read | None = None
    ) -> Term:
        """Of some characters of memory, by the name of the string that they are in."""
        string = self._symbols.string_with(characters, calls, read)
        name = string.name(characters) if string else self._symbols.name(characters.address)
        return self._string(name, text, characters)

    def passed(self, dummy: Variable, pointer: int) -> str | None:
        """The name of the place that a dummy's own word points to."""
        if dummy.type is Type.CHARACTER:
            string = self._symbols.string_with(Characters(pointer, 1)) if pointer else None
            return string and string.name(Characters(pointer, string.characters.length))
        return self._symbols.name(pointer) if pointer and self._symbols.owner(pointer) else None

    def variable(self, variable: Variable, read: Read, calls: Calls = ()) -> Term:
        """A scalar, or the first elements of an array."""
        if variable.indirect or (variable.dummy and variable.dimensions):
            place = tree.Reference(variable.type, variable.name, variable)
            return self._evaluated(place, read, self._kinds.own(place, self._kinds.local(calls)))
        terms = [
            self._nth(variable, element, read, calls)
            for element in range(min(variable.elements, PREVIEWED))
        ]
        if not variable.dimensions:
            return terms[0]
        value = ", ".join(term.value or "" for term in terms)
        value += ", …" * (len(terms) < variable.elements)
        meaning = "; ".join(term.meaning for term in terms if term.meaning) or None
        return terms[0]._replace(
            text=variable.name, value=value, meaning=meaning, subject=None, elements=tuple(terms)
        )

    def _nth(self, variable: Variable, element: int, read: Read, calls: Calls) -> Term:
        owner, size = Owner("", variable), variable.type.words
        if owner.is_string:
            string = owner.string(element)
            return self._string(string.name(), string.characters.text(read), string.characters)
        address = variable.address + element * size
        return self._element(owner, address, [read(address + n) for n in range(size)], calls)

    def _string(self, name: str, text: str, characters: Characters | None) -> Term:
        term = Term(name, first_word(text), describe_string(text), string=text)
        if not characters:
            return term
        string = self._symbols.string_with(characters)
        subject = string and self._subject(
            self._kinds.note(string.owner.variable), string.subscripts
        )
        return term._replace(address=characters.address, subject=subject, characters=characters)

    def _parts_of(self, address: int, owner: Owner) -> str:
        """The strings that fill a word, such as `A(6:7), B(1:3)`."""
        parts: list[String] = []
        for each in owner.strings(address) if owner.dummy else self._symbols.strings(address):
            if not parts or each.characters.at >= parts[-1].characters.end:
                parts.append(each)
        names = [each.name(Characters.of_word(address)) for each in parts]
        return ", ".join(names) if len(names) <= 2 else f"{names[0]} … {names[-1]}"

    def _element(self, owner: Owner, address: int, words: Sequence[int], calls: Calls) -> Term:
        variable = owner.dummy or owner.variable
        note = self._kinds.note(variable)
        kind = self._kinds.local(calls).get(variable.address, note.holds)
        use = self._use(kind, words[0], variable.address if owner.dummy else address)
        subscripts = owner.subscripts(address)
        meaning = self._name(kind, words[0], subscripts)
        value = describe(words, _type(kind, variable.type), use)
        return Term(
            owner.name(address), words[0], value, address, meaning, self._subject(note, subscripts)
        )

    def _evaluated(self, node: tree.Expression, read: Read, sense: Sense | None) -> Term:
        place = node if isinstance(node, tree.Reference) else None
        try:
            address = address_of(place, read) if place else None
            result = datum_of(node, read, self._program.rules)
        except Error:
            return Term(node.text, None, None)
        whole = place and place.variable.dimensions and not place.subscripts
        if place and whole and not place.variable.dummy:
            return self.variable(place.variable, read)._replace(text=node.text)
        if isinstance(result, str):
            term = self._string(node.text, result, place_of(node, read))
        else:
            words = result if isinstance(result, tuple) else (result,)
            term = self._term(node, words, address, sense, read)
        return term._replace(value=f"{term.value}, …") if whole else term

    def _term(
        self,
        node: tree.Expression,
        words: Sequence[int],
        address: int | None,
        sense: Sense | None,
        read: Read | None,
    ) -> Term:
        owner = None if address is None else self._symbols.owner(address)
        note, subscripts = VariableNote(), []
        if is_astray(node, address):
            sense = None
        elif owner and address is not None:  # for a dummy array, it is the caller's
            note, subscripts = self._kinds.note(owner.variable), owner.subscripts(address)
        kind, element = sense or (note.holds, None)
        picked = subscripts if element in (None, node) else _subscripts(element, read)
        shown_as = (
            Type.LOGICAL if is_truth(node) else Type.INTEGER if is_masking(node) else node.type
        )
        value = describe(words, _type(kind, shown_as), self._use(kind, words[0], address, node))
        meaning = self._name(kind, words[0], picked)
        return Term(node.text, words[0], value, address, meaning, self._subject(note, subscripts))

    def _name(self, kind: Kind | None, word: int, subscripts: Sequence[int]) -> str | None:
        return kind and self._glossary.name(kind, word, subscripts[0] if subscripts else None)

    def _subject(self, note: VariableNote, subscripts: Sequence[int]) -> str | None:
        names = (
            self._name(kind, n, ()) for kind, n in zip(note.subscripts, subscripts, strict=False)
        )
        return ", ".join(filter(None, names)) or None

    def _use(
        self, kind: Kind | None, word: int, address: int | None, node: tree.Expression | None = None
    ) -> Use:
        """Most small numbers are neither text nor masks, which spares them the analysis."""
        if kind:
            return Use.MASK if kind.flags else _USES.get(kind.like, Use.NUMBER)
        in_octal = (
            self._program.image.checked().typeless_data.get(-1 if address is None else address)
            == '"'
        )
        if abs(word) < LARGE and not in_octal:
            return Use.NUMBER
        use = self._usage.of(node) if node else self._usage.at(address or 0)
        return use | Use.OCTAL if in_octal and Use.MASK in use else use

    @cached_property
    def _kinds(self) -> Kinds:
        return Kinds(self.notes, self._listing, self._symbols, self.sections)

    @cached_property
    def _usage(self) -> Usage:
        return Usage(self._program.image.checked(), self._symbols)


def is_astray(node: tree.Expression, address: int | None) -> bool:
    """Whether it is an element whose subscript has led out of its array, to another's word."""
    if not isinstance(node, tree.Reference) or address is None or node.variable.dummy:
        return False
    return bool(node.subscripts) and not 0 <= address - node.variable.address < node.variable.words


def _type(kind: Kind | None, declared: Type) -> Type:
    """Old programs keep truth values in INTEGERs."""
    return Type.LOGICAL if kind and kind.like == "logical" else declared


def _subscripts(element: tree.Reference | None, read: Read | None) -> list[int]:
    """Its first subscript, if that is a constant or there is a memory to read it from."""
    if element and element.subscripts:
        first = element.subscripts[0]
        if isinstance(first, tree.Constant):
            return [first.words[0]]
        with suppress(Error):
            if read and isinstance(word := evaluate(first, read), int):
                return [word]
    return []
