"""Words for a number of a known kind. Names and messages come from the program's own data."""

from contextlib import suppress
from functools import cached_property

from pyadvent.errors import Error
from pyadvent.programs.lens_data import LONG
from pyadvent.programs.lens_static import KINDS, StaticData
from pyadvent.programs.lens_table import Table
from pyadvent.programs.notes import WORD_BITS, Kind
from pyadvent.programs.program import Program


class Glossary:
    """It needs only the lens's names, so it lasts when an edit has broken the rest."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._tables: dict[tuple[str, int], dict[int, str]] = {}

    def name(self, kind: Kind, number: int, subscript: int | None = None) -> str | None:
        name = self._name(kind, number, subscript)
        return f"{kind.prefix} {name}".lstrip() if name else None

    def _name(self, kind: Kind, number: int, subscript: int | None) -> str | None:
        if subscript is not None and number in kind.each.get(subscript, ()):
            return kind.each[subscript][number]
        if number in kind.choices:
            return kind.choices[number]
        for start, other in kind.above:
            if number > start:
                return self.name(other, number - start)
        if kind.flags:
            bits = (bit for bit in range(WORD_BITS) if number >> bit & 1)
            return ", ".join(kind.flags.get(bit, f"bit {bit}") for bit in bits)
        key = kind.like, kind.section
        if key not in self._tables:
            self._tables[key] = {}
            with suppress(Error):  # the lens is malformed, or its data file is gone
                self._tables[key] = self._table(*key)
        return self._tables[key].get(number)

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
    def _static(self) -> StaticData:
        lens = Table(self._program.manifest.lens, "lens")
        return StaticData(lens, lens.table("things"), self._program.disk)
