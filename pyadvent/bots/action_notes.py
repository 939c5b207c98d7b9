"""The part of a lens's notes on what commands can do. The format is in docs/programs.md.

Like the other notes, it is no part of an edition or a save.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran.evaluate import address_of, prepare
from pyadvent.fortran.tree import Expression, Reference
from pyadvent.fortran.watch import check_expression, every_variable
from pyadvent.machine.variables import Type, Variable
from pyadvent.programs import catalogue
from pyadvent.programs.lens import MAX_TERMS, Evaluator, LensError, Read
from pyadvent.programs.lens_table import Table, printable
from pyadvent.programs.notes import original_of, read_entries
from pyadvent.programs.program import Program

FILE = "actions.toml"

_KEYS = "like idle calm unseen only_exits implied verbs"
_AT = 2**36  # an address that no word has, at which a condition reads N: a thing's number
_INDEX = re.compile(r"\bN\b", re.IGNORECASE)


class Assignment(NamedTuple):
    when: Evaluator | None
    target: Reference
    value: Evaluator


class Verb(NamedTuple):
    """When a verb can do something that no candidate before it does."""

    things: frozenset[int] | None  # None for any. 0 is the verb alone
    when: Evaluator | None
    ignores_noun: bool

    def acts_on(self, memories: Iterable[Read], things: list[int]) -> list[int]:
        if self.things is not None:
            things = [thing for thing in things if thing in self.things]
        if self.when is None or not things:
            return things
        if self.ignores_noun:
            return things if any(_holds(self.when, read, 0) for read in memories) else []
        return [thing for read in memories for thing in things if _holds(self.when, read, thing)]


def _holds(condition: Evaluator, read: Read, thing: int) -> bool:
    try:
        return bool(condition(lambda at: thing if at == _AT else read(at)) < 0)
    except Error:
        return True


class ActionNotes(NamedTuple):
    idle: str = ""  # a command that only lets a turn pass
    calm: tuple[Assignment, ...] = ()
    unseen: tuple[tuple[str, Evaluator], ...] = ()  # commands, and when each acts unseen
    only_exits: bool = False  # no motion does anything, unless a passage from the room has it
    implied: Evaluator | None = None  # not 0 if a half-typed command has named a thing
    verbs: Mapping[int, Verb] = {}  # by their numbers

    def calm_down(self, read: Read, write: Callable[[int, int], None]) -> None:
        """Changes the words that keep chance from acting in the next turn."""
        for when, target, value in self.calm:
            with suppress(Error):  # a word that was changed by hand has sent a subscript astray
                if when is None or when(read) < 0:
                    address, word = address_of(target, read), value(read)
                    if read(address) != word:
                        write(address, word)

    def acting_unseen(self, read: Read) -> list[str]:
        """The commands that would now do something that the lens cannot see."""
        return [command for command, when in self.unseen if _holds(when, read, 0)]


def action_notes(program: Program) -> ActionNotes:
    """Raises LensError if a program's own notes are malformed, or do not fit it."""
    if program.edition is None and FILE.upper() in program.disk:
        return _Reader(program).notes(program.disk[FILE.upper()])
    name = None if program.is_world else original_of(program)
    if name is None or not (path := catalogue.FOLDER / name / FILE).is_file():
        return ActionNotes()
    if program.edition is not None:
        return _Reader(program).notes(path.read_bytes())
    try:  # an edited copy may have taught any word to do anything, or lost some of the names
        notes = _Reader(program).notes(path.read_bytes())
    except LensError:
        return ActionNotes()
    return ActionNotes(notes.idle, notes.calm, notes.unseen)


class _Reader:
    def __init__(self, program: Program) -> None:
        image = program.image
        assert program.lens is not None
        self._static, self._rules = program.lens.static, image.rules
        self._variables = every_variable(image.variables, image.main)
        self._variables["N"] = Variable("N", Type.INTEGER, _AT)

    def notes(self, data: bytes) -> ActionNotes:
        table = Table(read_entries(data, FILE), "actions", _KEYS)
        rows = table.tables("calm", "set when each")
        calm = list(islice((each for row in rows for each in self._calm(row)), MAX_TERMS + 1))
        if len(calm) > MAX_TERMS:
            raise LensError(f"actions.calm is for up to {MAX_TERMS} words.")
        verbs, keys = table.table("verbs"), " ".join(Verb._fields)
        return ActionNotes(
            printable(table.get("idle", "")),
            tuple(calm),
            tuple(map(self._unseen, table.tables("unseen", "command when"))),
            table.get("only_exits", False),
            self._evaluator(table.get("implied", ""), "actions.implied"),
            {self._verb_number(word): self._verb(verbs.table(word, keys)) for word in verbs},
        )

    def _calm(self, table: Table) -> Iterator[Assignment]:
        each = table.items("each", int) or [0, 0]
        if len(each) != 2:
            raise LensError("actions.calm.each is [first, last].")
        for number in range(each[0], each[1] + 1):
            when, text = (_INDEX.sub(str(number), table.get(key, "")) for key in ("when", "set"))
            left, _, right = text.partition("=")
            target = self._expression(left, "actions.calm.set")
            value = self._evaluator(right, "actions.calm.set")
            if value is None or not isinstance(target, Reference):
                raise LensError("actions.calm.set is an assignment, as in DWARF(N) = 0.")
            yield Assignment(self._evaluator(when, "actions.calm.when"), target, value)

    def _unseen(self, table: Table) -> tuple[str, Evaluator]:
        command = printable(table.get("command", "")).strip().lower()
        when = self._evaluator(table.get("when", ""), "actions.unseen.when")
        if not command or when is None:
            raise LensError("Each of actions.unseen needs a command, and when it acts.")
        return command, when

    def _verb_number(self, text: str) -> int:
        word = self._static.lookup(text)
        if word is None or word.kind != "verb":
            raise LensError(f"actions.verbs names {text!a}, which is no verb of the lens.")
        return word.number

    def _verb(self, table: Table) -> Verb:
        return Verb(
            frozenset(table.items("things", int)) if "things" in table else None,
            self._evaluator(table.get("when", ""), f"{table.path}.when"),
            table.get("ignores_noun", False),
        )

    def _evaluator(self, text: str, path: str) -> Evaluator | None:
        return prepare(self._expression(text, path), self._rules) if text else None

    def _expression(self, text: str, path: str) -> Expression:
        try:
            expression = check_expression(text, self._variables, rules=self._rules)
        except Error as error:
            raise LensError(f"{path} does not fit the program: {error}") from error
        if expression.type not in (Type.INTEGER, Type.LOGICAL):
            raise LensError(f"{path} must be INTEGER or LOGICAL.")
        return expression
