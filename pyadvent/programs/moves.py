"""The part of a lens's notes on what moves about: the player, things and wanderers.

The format is in docs/map.md. Like the other notes, it is no part of an edition or a save. It is
checked against the compiled program, so an edited copy keeps it for as long as its names fit.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran.evaluate import address_of, prepare
from pyadvent.fortran.tree import Expression, Reference
from pyadvent.fortran.watch import check_expression, every_variable
from pyadvent.machine.variables import Type, Variable
from pyadvent.programs import catalogue
from pyadvent.programs.lens_table import LensError, Table, printable
from pyadvent.programs.notes import WORLDS, original_of, read_entries
from pyadvent.programs.program import Program

FILE = "moves.toml"
MOVED = 1 << 30  # an address past all memory, at which a rule reads N: the thing that was moved

_KEYS = "like player named lists carried unmovable inside rules wanderers"

Read = Callable[[int], int]
Evaluator = Callable[[Read], Any]


class Lists(NamedTuple):
    """Each room's things, as a linked list. An address is that of an array's element 0."""

    first: int
    next: int
    second: int  # added to a thing's number in the list of its second room
    no_second: int  # what a thing's second place holds once it is in one room alone


class Rule(NamedTuple):
    """What else a move changes."""

    when: Evaluator
    assignments: tuple[tuple[Reference, Evaluator], ...]
    brings: int  # a thing that goes along, or 0


class Wanderer(NamedTuple):
    name: str
    mark: str  # a letter or two, for the map
    room: Evaluator
    chasing: Evaluator | None


class Moves(NamedTuple):
    player: tuple[int, ...] = ()  # the addresses of the words that hold the player's room
    named: int | None = None  # of the word for the thing in a half-typed command
    lists: Lists | None = None
    carried: int | None = None  # of the count of things carried
    unmovable: tuple[int, ...] = ()  # things that only rules move, and that are not counted
    inside: int | None = None  # of element 0 of the array of each thing's container
    rules: tuple[Rule, ...] = ()
    wanderers: tuple[Wanderer, ...] = ()


def moves_of(program: Program) -> Moves | None:
    """None if it has no such notes. Raises LensError if they are malformed, or do not fit it."""
    name = original_of(program)
    if program.edition is None and FILE.upper() in program.disk:
        data = program.disk[FILE.upper()]
    elif program.manifest.engine:
        data = (WORLDS / f"engine{program.manifest.engine}" / FILE).read_bytes()
    elif name and (path := catalogue.FOLDER / name / FILE).is_file():
        data = path.read_bytes()
    else:
        return None
    moves = _Reader(program).moves(Table(read_entries(data, FILE), "moves", _KEYS))
    doors = program.lens.static.rooms_of_things if program.lens else ()
    return moves._replace(unmovable=(*moves.unmovable, *doors))


class _Reader:
    def __init__(self, program: Program) -> None:
        image = program.image
        self._variables = every_variable(image.variables, image.main)
        self._variables["N"] = Variable("N", Type.INTEGER, MOVED)

    def moves(self, table: Table) -> Moves:
        lists = table.table("lists", " ".join(Lists._fields))
        wanderers = table.tables("wanderers", " ".join(Wanderer._fields))
        return Moves(
            tuple(self._address(text, "moves.player") for text in table.items("player", str)),
            self._word(table, "named") if "named" in table else None,
            self._lists(lists) if "lists" in table else None,
            self._word(table, "carried") if "carried" in table else None,
            tuple(table.items("unmovable", int)),
            self._word(table, "inside") - 1 if "inside" in table else None,
            tuple(map(self._rule, table.tables("rules", "when set brings"))),
            tuple(map(self._wanderer, wanderers)),
        )

    def _lists(self, table: Table) -> Lists:
        first, following = (self._word(table, key) - 1 for key in ("first", "next"))
        return Lists(first, following, table.get("second", 0), table.get("no_second", 0))

    def _rule(self, table: Table) -> Rule:
        path = f"{table.path}.set"
        sides = (text.partition("=") for text in table.items("set", str))
        assignments = tuple(
            (self._reference(left, path), prepare(self._expression(right, path)))
            for left, _, right in sides
        )
        return Rule(self._evaluator(table, "when"), assignments, table.get("brings", 0))

    def _wanderer(self, table: Table) -> Wanderer:
        name = printable(table.get("name", ""))
        mark = printable(table.get("mark", name[:1]))[:2]
        chasing = self._evaluator(table, "chasing") if "chasing" in table else None
        return Wanderer(name, mark, self._evaluator(table, "room"), chasing)

    def _evaluator(self, table: Table, key: str) -> Evaluator:
        return prepare(self._expression(table.get(key, ""), f"{table.path}.{key}"))

    def _word(self, table: Table, key: str) -> int:
        return self._address(table.get(key, ""), f"{table.path}.{key}")

    def _address(self, text: str, path: str) -> int:
        def unreadable(_: int) -> int:
            raise LensError(f"{path} needs a constant subscript, as in FIRST(1).")

        return address_of(self._reference(text, path), unreadable)

    def _reference(self, text: str, path: str) -> Reference:
        expression = self._expression(text, path)
        if not isinstance(expression, Reference) or expression.text == "N":
            raise LensError(f"{path} must name a variable or an array's element.")
        return expression

    def _expression(self, text: str, path: str) -> Expression:
        try:
            expression = check_expression(text, self._variables)
        except Error as error:
            raise LensError(f"{path} does not fit the program: {error}") from error
        if expression.type not in (Type.INTEGER, Type.LOGICAL):
            raise LensError(f"{path} must be INTEGER or LOGICAL.")
        return expression
