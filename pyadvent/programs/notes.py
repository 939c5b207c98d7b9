"""Notes say what a program's names and numbers mean. The format is in docs/programs.md.

They only word what the inspector shows. So they are in a file of their own, which is no part of an
edition or a save, and is read when it is first needed. This module checks their form, and
`inspector.meanings` applies those that fit the program.
"""

from __future__ import annotations

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.folder import decode
from pyadvent.programs.lens_table import LensError, Table, is_number, printable
from pyadvent.programs.program import Program

if TYPE_CHECKING:
    from pyadvent.worlds import World

FILE = "notes.toml"
WORLDS = Path(__file__).parents[1] / "worlds"
MAX_BYTES = 1 << 18  # over ten times the size of Woods's
WORD_BITS = 36
MESSAGES = 6  # the data file's section
BUILT_IN = (
    "room",
    "thing",
    "word",
    "motion",
    "verb",
    "message",
    "text",
    "mask",
    "logical",
    "number",
)


class Kind(NamedTuple):
    """What sort of number a word holds. A value is looked up in these, in order."""

    each: Mapping[int, Mapping[int, str]] = {}  # choices, by the element's subscript
    choices: Mapping[int, str] = {}
    above: tuple[tuple[int, Kind], ...] = ()  # past each number, the rest is of another kind
    fields: tuple[tuple[int, Kind], ...] = ()  # numbers packed into one, by their place values
    flags: Mapping[int, str] = {}  # by bit, where bit n is worth 2**n
    at: str = ""  # the element at which text N starts in memory
    words: str = "1"  # how many words that text has
    step: int = 1  # how far apart they are
    typed_by: str = ""  # a routine that types text N at its label N
    like: str = "number"  # one of BUILT_IN
    section: int = MESSAGES
    wording: str = ""  # a phrase round the name, which takes the place of {}


class VariableNote(NamedTuple):
    about: str = ""
    holds: Kind | None = None
    subscripts: tuple[Kind | None, ...] = ()


class RoutineNote(NamedTuple):
    about: str = ""
    takes: tuple[Kind | None, ...] = ()
    gives: Kind | None = None


class SectionNote(NamedTuple):
    """It starts at a label, or at a statement that holds some text, and runs to the next one."""

    unit: str  # MAIN is the main program, whatever its name
    at: int | str
    title: str
    holds: Mapping[str, Kind]  # for variables that hold other things elsewhere


class Dice(NamedTuple):
    """A program's own chance. The routines may be statement functions."""

    rolls: tuple[str, ...] = ()  # each gives a number from 0 to one less than its argument
    seeds: tuple[str, ...] = ()  # the words that hold their state, such as RAN.R
    bits: int = 20  # any odd number of this many bits is a state of a seed


class Notes(NamedTuple):
    dice: Dice = Dice()
    kinds: Mapping[str, Kind] = {}
    variables: Mapping[str, VariableNote] = {}
    routines: Mapping[str, RoutineNote] = {}
    sections: tuple[SectionNote, ...] = ()
    own: bool = False  # the user's, and not the catalogue's
    problem: str = ""  # why the user's own notes were set aside


def notes_of(program: Program) -> Notes:
    """Those on its disk, or else those of the program that it is, or is a copy of.

    Bad notes never break a game: they are set aside, and `problem` says why.
    """
    try:
        if program.edition is None and FILE.upper() in program.disk:
            return read_notes(program.disk[FILE.upper()])._replace(own=True)
    except Error as error:
        return _shipped(program)._replace(problem=f"{FILE} is not used. {error}")
    return _shipped(program)


def original_of(program: Program) -> str | None:
    """The name in the catalogue of a program of any edition, or of the one that it is a copy of."""
    if program.edition is not None:
        return program.name
    manifest = program.manifest
    if manifest.kind == "own" or not manifest.description:
        return None
    described = (
        e.name for e in catalogue.entries() if e.manifest.description == manifest.description
    )
    return next(described, program.name if program.name in catalogue.names() else None)


def _shipped(program: Program) -> Notes:
    if program.manifest.engine:
        return _of_world(program.world, program.manifest.engine)
    name = original_of(program)
    return _read_shipped(catalogue.FOLDER / name / FILE) if name else Notes()


@lru_cache(1)
def _of_world(world: World | None, engine: int) -> Notes:
    """An edited copy of a world's FORTRAN has its engine, and no world."""
    entries = read_entries((WORLDS / f"engine{engine}" / FILE).read_bytes())
    if world and engine > 1:
        from pyadvent.worlds.engine2.notes import kinds

        entries["kinds"] |= kinds(world)
    return _notes(entries)


@cache
def _read_shipped(path: Path) -> Notes:
    return read_notes(path.read_bytes()) if path.is_file() else Notes()


def read_notes(data: bytes) -> Notes:
    """Raises LensError, which names the key at fault."""
    return _notes(read_entries(data))


def _notes(entries: dict[str, Any]) -> Notes:
    notes = Table(entries, "notes", "like dice kinds variables routines sections")
    kinds = _Kinds(notes.table("kinds"))
    variables, routines, sections = map(notes.table, ("variables", "routines", "sections"))
    return Notes(
        _dice(notes.table("dice", " ".join(Dice._fields))),
        kinds.known,
        {
            name: _variable(variables, key, kinds)
            for key in variables
            for name in key.upper().split()
        },
        {_name(key): _routine(routines, key, kinds) for key in routines},
        tuple(
            _section(unit, sections.table(unit), at, kinds)
            for unit in sections
            for at in sections.table(unit)
        ),
    )


def read_entries(data: bytes, file: str = FILE) -> dict[str, Any]:
    """The file's tables, laid over those of the catalogue's program that it is `like`."""
    if len(data) > MAX_BYTES:
        raise LensError(f"Notes can have at most {MAX_BYTES:,} bytes.")
    try:
        entries = tomllib.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise LensError(f"It is not TOML: {error}.") from None
    stem = Path(file).stem
    like = Table(entries, stem).get("like", "")
    if not like:
        return entries
    shipped = {path.parent.name: path for path in catalogue.FOLDER.glob(f"*/{file}")}
    if like not in shipped:
        raise LensError(f"{stem}.like is {like!a}. It can be: {', '.join(sorted(shipped))}.")
    return dict(_merged(read_entries(shipped[like].read_bytes(), file), entries))


def _merged(under: Any, over: Any) -> Any:
    """`false` takes a key away."""
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    keys = [key for key in under | over if not (key in under and over.get(key) is False)]
    return {key: _merged(under.get(key), over[key]) if key in over else under[key] for key in keys}


class _Kinds:
    """Each kind can be built on the built-in ones, and on those above it."""

    def __init__(self, kinds: Table) -> None:
        self.known = {name: Kind(like=name) for name in BUILT_IN}
        for name in kinds:
            self.known[name] = self._read(kinds.table(name, " ".join(Kind._fields)))

    def named(self, name: str, path: str) -> Kind:
        if name not in self.known:
            raise LensError(f"{path} is {name!a}. The kinds are: {', '.join(self.known)}.")
        return self.known[name]

    def get(self, table: Table, key: str) -> Kind | None:
        return self.named(table.get(key, ""), f"{table.path}.{key}") if key in table else None

    def listed(self, table: Table, key: str) -> tuple[Kind | None, ...]:
        """One name, or a list in which "" stands for no kind."""
        names = [table.get(key, "")] if table.holds(key, str) else table.items(key, str)
        return tuple(self.named(name, f"{table.path}.{key}") if name else None for name in names)

    def _read(self, table: Table) -> Kind:
        base = self.get(table, "like") or Kind()
        each, flags = table.table("each"), table.names("flags")
        if not all(0 <= bit < WORD_BITS for bit in flags):
            raise LensError(f"The keys of {table.path}.flags must be from 0 to {WORD_BITS - 1}.")
        states = {n: each.names(key, signed=True) for n, key in each.numbered().items()}
        return Kind(
            each={**base.each, **states},
            choices={**base.choices, **table.names("choices", signed=True)},
            above=self._parts(table, "above") or base.above,
            fields=self._parts(table, "fields") or base.fields,
            flags={**base.flags, **flags},
            at=table.get("at", base.at),
            words=table.get("words", base.words),
            step=table.get("step", base.step),
            typed_by=_name(table.get("typed_by", base.typed_by)),
            like="mask" if flags else base.like,
            section=table.get("section", base.section),
            wording=printable(table.get("wording", base.wording)),
        )

    def _parts(self, table: Table, key: str) -> tuple[tuple[int, Kind], ...]:
        """Kinds by number, the largest first. They nest only so far, which bounds the work."""
        parts = table.table(key)
        kinds = {n: self.get(parts, text) or Kind() for n, text in parts.numbered().items()}
        if any(kind.fields or getattr(kind, key) for kind in kinds.values()):
            raise LensError(f"{parts.path} names a kind that is itself in parts.")
        if key == "fields" and (0 in kinds or len(kinds) > WORD_BITS):
            raise LensError(f"{parts.path} has up to {WORD_BITS} place values, from 1 up.")
        return tuple(sorted(kinds.items(), reverse=True))


def _dice(dice: Table) -> Dice:
    rolls, seeds = (tuple(map(_name, dice.items(key, str))) for key in ("rolls", "seeds"))
    bits = dice.get("bits", Dice().bits)
    if not 2 <= bits < WORD_BITS:
        raise LensError(f"{dice.path}.bits must be from 2 to {WORD_BITS - 1}.")
    return Dice(rolls, seeds, bits)


def _variable(variables: Table, key: str, kinds: _Kinds) -> VariableNote:
    if variables.holds(key, str):
        return VariableNote(printable(variables.get(key, "")))
    note = variables.table(key, "about holds index")
    about = printable(note.get("about", ""))
    return VariableNote(about, kinds.get(note, "holds"), kinds.listed(note, "index"))


def _routine(routines: Table, key: str, kinds: _Kinds) -> RoutineNote:
    if routines.holds(key, str):
        return RoutineNote(printable(routines.get(key, "")))
    note = routines.table(key, "about takes gives")
    about = printable(note.get("about", ""))
    return RoutineNote(about, kinds.listed(note, "takes"), kinds.get(note, "gives"))


def _section(unit: str, sections: Table, at: str, kinds: _Kinds) -> SectionNote:
    anchor = int(at) if is_number(at) else at
    if sections.holds(at, str):
        return SectionNote(_name(unit), anchor, printable(sections.get(at, "")), {})
    note = sections.table(at, "title holds")
    holds = note.table("holds")
    local = {_name(name): kinds.get(holds, name) or Kind() for name in holds}
    return SectionNote(_name(unit), anchor, printable(note.get("title", "")), local)


def _name(text: str) -> str:
    return "".join(text.split()).upper()
