"""Words for a number of a known kind. Names and messages come from the program's own data."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property

from pyadvent.errors import Error
from pyadvent.fortran import tree
from pyadvent.fortran.evaluate import Read, address_of, evaluate
from pyadvent.fortran.watch import check_expression, every_variable
from pyadvent.machine.formats import parse_format
from pyadvent.machine.variables import Type, Variable
from pyadvent.machine.words import unpack
from pyadvent.programs.lens_data import LONG, NO_TEXT
from pyadvent.programs.lens_static import KINDS, StaticData
from pyadvent.programs.lens_table import Table, printable
from pyadvent.programs.notes import WORD_BITS, Kind
from pyadvent.programs.program import Program

MAX_TEXT_WORDS = 40


class Glossary:
    """It needs only the lens's names, so it lasts when an edit has broken the rest."""

    def __init__(self, program: Program, read: Read | None) -> None:
        self._program, self._read = program, read
        self._tables: dict[tuple[str, int, str], dict[int, str]] = {}

    def name(self, kind: Kind, number: int, subscript: int | None = None) -> str | None:
        if subscript is not None and number in kind.each.get(subscript, ()):
            return kind.each[subscript][number] or None
        if number in kind.choices:
            return kind.choices[number] or None
        for start, other in kind.above:
            if number > start:
                return self.name(other, number - start)
        name = None
        with suppress(Error):  # an edit has broken the lens, or the number is no text's
            name = self._name(kind, number)
        return (kind.wording or "{}").replace("{}", name) if name else None

    def place(self, kind: Kind, number: int) -> tuple[tree.Reference, tree.Expression]:
        """A kind's `at` and `words`, for one number. Raises Error if they do not fit."""
        constants = {"N": tree.Constant(Type.INTEGER, "N", (number,))}
        at, words = (
            check_expression(t, self._variables, {}, constants) for t in (kind.at, kind.words)
        )
        if not isinstance(at, tree.Reference) or words.type is not Type.INTEGER:
            raise Error("`at` must be an array's element, and `words` an INTEGER")
        return at, words

    def _name(self, kind: Kind, number: int) -> str | None:
        if kind.fields:
            return ", ".join(reversed([name for name in self._fields(kind, number) if name]))
        if kind.flags:
            bits = (bit for bit in range(WORD_BITS) if number >> bit & 1)
            return ", ".join(kind.flags.get(bit, f"bit {bit}") for bit in bits)
        if kind.at:
            return self._in_memory(kind, number)
        if kind.like == "number" and not kind.typed_by:
            return kind.wording and str(number)
        key = kind.like, kind.section, kind.typed_by
        if key not in self._tables:
            self._tables[key] = {}  # it stays so if the lens is broken
            self._tables[key] = (
                self._typed(kind.typed_by) if kind.typed_by else self._table(*key[:2])
            )
        return self._tables[key].get(number)

    def _fields(self, kind: Kind, number: int) -> Iterator[str | None]:
        rest = abs(number)
        for value, field in kind.fields if number else ():
            digit, rest = divmod(rest, value)
            yield self.name(field, digit)

    def _in_memory(self, kind: Kind, number: int) -> str | None:
        if self._read is None or number <= 0:
            return None
        at, words = self.place(kind, number)
        start, count = address_of(at, self._read), evaluate(words, self._read)
        if not isinstance(count, int) or count > MAX_TEXT_WORDS:
            return None
        text = "".join(unpack(self._read(start + n * kind.step)) for n in range(count))
        return printable(text.partition(NO_TEXT)[0]) if text.isprintable() else None

    def _typed(self, routine: str) -> dict[int, str]:
        """The literal text that follows each label of a routine."""
        texts: dict[int, list[str]] = {}
        parts: list[str] = []
        program, is_77 = self._program.image.checked(), self._program.rules.accepts_fortran_77
        for unit in program.units:
            for statement in unit.statements if unit.name == routine else ():
                if statement.label:
                    parts = texts[statement.label] = []
                match statement.action:
                    case tree.Transfer(reads=False, format=int(index)):
                        steps = parse_format(program.formats[index], fortran_77=is_77).steps
                        parts += [step.text or " " for step in steps]
        return {label: printable("".join(parts)) for label, parts in texts.items()}

    def _table(self, like: str, section: int) -> dict[int, str]:
        static = self._static
        match like:
            case "room":  # one that only sends the player on has no name
                return static.texts(LONG) | static.rooms
            case "thing":
                return self._words("thing") | {n: t.name for n, t in static.things.items()}
            case "word":
                return static.spellings
            case "motion" | "verb":
                return self._words(like)
            case "message":
                return static.texts(section)
        return {}

    def _words(self, sort: str) -> dict[int, str]:
        thousands, spellings = KINDS.index(sort), self._static.spellings
        return {code % 1000: text for code, text in spellings.items() if code // 1000 == thousands}

    @cached_property
    def _variables(self) -> dict[str, Variable]:
        image = self._program.image
        known = every_variable(image.variables, image.main)
        return {name: variable for name, variable in known.items() if name != "N"}

    @cached_property
    def _static(self) -> StaticData:
        lens = Table(self._program.manifest.lens, "lens")
        return StaticData(lens, lens.table("things"), self._program.disk, self._program.image)
