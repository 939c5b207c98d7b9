"""A program's values as a person would read them, by those of its notes that fit it.

An expression's kind is that of its variable or its function. Failing that it is the kind that its
place calls for: as an argument, as a subscript, or beside another value in a comparison or an
assignment. That is how the 5 in RSPEAK(5) comes to be a message.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran import tree, walk
from pyadvent.fortran.conversions import RELATIONS
from pyadvent.fortran.evaluate import Read, address_of, evaluate
from pyadvent.inspector.listing import Listing
from pyadvent.inspector.readings import LARGE, Term, Use, describe
from pyadvent.inspector.sections import Sections
from pyadvent.inspector.symbols import Owner, Symbols
from pyadvent.inspector.usage import Usage, is_masking, is_truth
from pyadvent.machine.variables import Type, Variable
from pyadvent.programs.glossary import Glossary
from pyadvent.programs.notes import FILE, Dice, Kind, Notes, RoutineNote, VariableNote, notes_of
from pyadvent.programs.program import Program

PREVIEWED = 8  # elements of an array
_USES = {"text": Use.TEXT, "mask": Use.OCTAL}
_NO_NOTE = VariableNote()

Calls = Sequence[int]  # the statements under way, whose sections may give a variable another kind


class _Sense(NamedTuple):
    """An expression's kind. `element` is the one whose subscript picks among its choices."""

    kind: Kind
    element: tree.Reference | None = None


class Meanings:
    """Nothing is read or worked out until it is asked for."""

    def __init__(
        self, program: Program, listing: Listing, symbols: Symbols, read: Read | None = None
    ) -> None:
        """`read` gives the memory in which the program keeps its texts."""
        self._program, self._listing, self._symbols = program, listing, symbols
        self._glossary = Glossary(program, read)
        self._senses: dict[tree.Expression, _Sense | None] = {}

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
        routines = self._dummies
        yield from (f"routines.{n} is no routine" for n in notes.routines if n not in routines)
        for name in notes.dice.rolls + notes.dice.chances:
            if name not in routines:
                yield f"dice has {name}, no routine"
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

    def about(self, address: int) -> str | None:
        """What the variable that has this word is for."""
        owner = self._symbols.owner(address)
        return self._note(owner.variable if owner else None, address).about or None

    def about_routine(self, name: str) -> str | None:
        return self.notes.routines.get(name, RoutineNote()).about or None

    # Values

    def value(self, text: str, unit: str, read: Read, calls: Calls = ()) -> Term:
        """Of an expression that the user has typed."""
        expression = self._symbols.check(text, unit)
        return self._evaluated(expression, read, self._own(expression, self._local_kinds(calls)))

    def evaluated(self, expression: tree.Expression, read: Read) -> Term:
        """Of a node of the listing. It is unknown if only running the program can tell it."""
        return self._evaluated(expression, read, self._sense(expression))

    def term(
        self,
        expression: tree.Expression,
        value: int | Sequence[int],
        address: int | None = None,
        read: Read | None = None,
    ) -> Term:
        """Of a node of the listing, given the words that it had and, for an element, where.

        With `read`, the 1 in PROP(BIRD).EQ.1 is known to be one of the bird's states.
        """
        words = (value,) if isinstance(value, int) else value
        if read and address is None and isinstance(expression, tree.Reference):
            with suppress(Error):
                address = address_of(expression, read)
        return self._term(expression, words, address, self._sense(expression), read)

    def stored(self, address: int, word: int, calls: Calls = ()) -> Term:
        """Of a word of memory."""
        owner = self._symbols.owner(address)
        if owner is None:
            literal = abs(word) >= LARGE and word in self._usage.literals
            value = describe([word], use=Use.TEXT if literal else Use.NUMBER)
            return Term(self._symbols.name(address), word, value, address)
        if owner.type is not owner.variable.type or owner.is_pointer:
            return Term(owner.name(address), word, describe([word], owner.type), address)
        return self._element(owner, address, [word], calls)

    def variable(self, variable: Variable, read: Read, calls: Calls = ()) -> Term:
        """A scalar, or the first elements of an array that is not a dummy."""
        owner, start, step = Owner("", variable), variable.address, variable.type.words
        end = start + min(variable.words, PREVIEWED * step)
        terms = [
            self._element(owner, at, [read(at + n) for n in range(step)], calls)
            for at in range(start, end, step)
        ]
        if not variable.dimensions:
            return terms[0]
        value = ", ".join(term.value or "" for term in terms)
        value += ", …" * (end < start + variable.words)
        meaning = "; ".join(term.meaning for term in terms if term.meaning) or None
        return Term(variable.name, terms[0].word, value, start, meaning, None, tuple(terms))

    def _element(self, owner: Owner, address: int, words: Sequence[int], calls: Calls) -> Term:
        variable = owner.variable
        note = self._note(variable, address)
        kind = self._local_kinds(calls).get(variable.address, note.holds)
        use = self._use(kind, words[0], address)
        subscripts = owner.subscripts(address)
        meaning = self._name(kind, words[0], subscripts)
        value = describe(words, _type(kind, variable.type), use)
        return Term(
            owner.name(address), words[0], value, address, meaning, self._subject(note, subscripts)
        )

    def _evaluated(self, node: tree.Expression, read: Read, sense: _Sense | None) -> Term:
        place = node if isinstance(node, tree.Reference) else None
        try:
            address = address_of(place, read) if place else None
            result = evaluate(node, read)
        except Error:
            return Term(node.text, None, None)
        whole = place and place.variable.dimensions and not place.subscripts
        if place and whole and not place.variable.dummy:
            return self.variable(place.variable, read)._replace(text=node.text)
        words = result if isinstance(result, tuple) else (result,)
        term = self._term(node, words, address, sense, read)
        return term._replace(value=f"{term.value}, …") if whole else term

    def _term(
        self,
        node: tree.Expression,
        words: Sequence[int],
        address: int | None,
        sense: _Sense | None,
        read: Read | None,
    ) -> Term:
        owner = None if address is None else self._symbols.owner(address)
        note, subscripts = _NO_NOTE, []
        if is_astray(node, address):
            sense = None
        elif owner and address is not None:  # for a dummy array, it is the caller's
            note, subscripts = self._note(owner.variable, address), owner.subscripts(address)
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
    def _usage(self) -> Usage:
        return Usage(self._program.image.checked(), self._symbols)

    # Kinds

    @cached_property
    def _dummies(self) -> dict[str, list[Sequence[Variable | None]]]:
        """By routine. A statement function has a set in each routine that includes it."""
        dummies: dict[str, list[Sequence[Variable | None]]] = {}
        for unit in self._listing.units.values():
            for entry in unit.entries:
                dummies.setdefault(entry.name, []).append(entry.dummies)
            for function in unit.functions.values():
                dummies.setdefault(function.name, []).append(function.dummies)
        return dummies

    @cached_property
    def _noted(self) -> dict[int, VariableNote]:
        """By each variable's address, so that a note holds under all its names in COMMON."""
        noted, known = {}, self._symbols.everywhere
        for name, routine in self.notes.routines.items():
            for dummies in self._dummies.get(name, ()):
                for dummy, kind in zip(dummies, routine.takes, strict=False):
                    if dummy and kind and not dummy.dimensions:
                        noted[dummy.address] = VariableNote(holds=kind)
            if result := known.get(f"{name}.{name}"):
                noted[result.address] = VariableNote(routine.about, routine.gives)
        for name, note in self.notes.variables.items():
            if name in known:
                taken = noted.get(known[name].address, _NO_NOTE).holds
                noted[known[name].address] = note._replace(holds=note.holds or taken)
        return noted

    def _note(self, variable: Variable | None, address: int) -> VariableNote:
        return self._noted.get(variable.address if variable else address, _NO_NOTE)

    def _local_kinds(self, calls: Calls) -> dict[int, Kind]:
        """What sections say of the variables that a routine uses for many things, by address."""
        kinds: dict[int, Kind] = {}
        for section in filter(None, map(self.sections.holding, calls)):
            own, holds = self._program.image.variables[section.unit], section.note.holds
            kinds |= {own[name].address: kind for name, kind in holds.items() if name in own}
        return kinds

    def _own(self, node: tree.Expression, local: dict[int, Kind]) -> _Sense | None:
        kind = None
        match node:
            case tree.Reference(variable=variable):
                kind = local.get(variable.address) or self._note(variable, 0).holds
                return kind and _Sense(kind, node if kind.each else None)
            case tree.FunctionCall() | tree.StatementFunctionCall():
                kind = self.notes.routines.get(_callee(node), RoutineNote()).gives
            case tree.Unary(operator="()") | tree.Retype():
                return self._own(node.operand, local)
            case tree.Binary(operator=".AND." | ".OR." | ".XOR."):
                senses = (self._own(operand, local) for operand in walk.operands(node))
                return next((sense for sense in senses if sense and sense.kind.flags), None)
        return kind and _Sense(kind)

    def _sense(self, node: tree.Expression) -> _Sense | None:
        if not self._senses and (self.notes.variables or self.notes.routines):
            for statement in self._listing.statements:
                self._in_action(statement.action, self._local_kinds([statement.index]))
        return self._senses[node] if node in self._senses else self._own(node, {})

    def _in_action(self, action: tree.Action, local: dict[int, Kind]) -> None:
        match action:
            case tree.Assignment(target, value):
                self._in_pair(target, value, local)
            case tree.Call(routine, arguments):
                takes = self.notes.routines.get(routine.name, RoutineNote()).takes
                self._in_list(arguments, takes, local)
            case _:
                self._in_list(list(walk.expressions(action)), (), local)
        if isinstance(action, tree.LogicalIf):
            self._in_action(action.action, local)

    def _in_pair(
        self, one: tree.Expression, other: tree.Expression, local: dict[int, Kind]
    ) -> None:
        self._visit(one, self._own(other, local), local)
        self._visit(other, self._own(one, local), local)

    def _in_list(
        self,
        nodes: Sequence[tree.Expression | int],
        kinds: Sequence[Kind | None],
        local: dict[int, Kind],
    ) -> None:
        for position, node in enumerate(nodes):
            kind = kinds[position] if position < len(kinds) else None
            if not isinstance(node, int):
                self._visit(node, kind and _Sense(kind), local)

    def _visit(self, node: tree.Expression, wanted: _Sense | None, local: dict[int, Kind]) -> None:
        sense = self._own(node, local) or wanted
        self._senses[node] = self._senses.get(node) or sense  # a PARAMETER's uses share one node
        match node:
            case tree.Reference():
                self._in_list(node.subscripts, self._note(node.variable, 0).subscripts, local)
            case tree.FunctionCall() | tree.StatementFunctionCall():
                takes = self.notes.routines.get(_callee(node), RoutineNote()).takes
                self._in_list(node.arguments, takes, local)
            case tree.Binary(operator=".EQ." | ".NE."):
                self._in_pair(node.left, node.right, local)
            case tree.Binary() if node.operator in RELATIONS:  # a bound is no one thing's state
                senses = self._own(node.right, local), self._own(node.left, local)
                self._in_list(walk.operands(node), [each and each.kind for each in senses], local)
            case tree.Binary(operator=".AND." | ".OR." | ".XOR." | "+") if (
                sense and sense.kind.flags
            ):
                self._in_list(walk.operands(node), [sense.kind] * 2, local)
            case tree.Unary(operator="()") | tree.Retype():
                self._visit(node.operand, sense, local)
            case _:
                self._in_list(walk.operands(node), (), local)


def is_astray(node: tree.Expression, address: int | None) -> bool:
    """Whether it is an element whose subscript has led out of its array, to another's word."""
    if not isinstance(node, tree.Reference) or address is None or node.variable.dummy:
        return False
    return bool(node.subscripts) and not 0 <= address - node.variable.address < node.variable.words


def _type(kind: Kind | None, declared: Type) -> Type:
    """Old programs keep truth values in INTEGERs."""
    return Type.LOGICAL if kind and kind.like == "logical" else declared


def _callee(call: tree.FunctionCall | tree.StatementFunctionCall) -> str:
    return call.routine.name if isinstance(call, tree.FunctionCall) else call.function.name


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
