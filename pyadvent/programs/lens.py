"""A lens tells how a game stands by reading its memory. The format is in docs/programs.md.

It only reads, so looking never costs a turn or moves the dice, and the interpreter knows nothing
of it. A `Lens` belongs to a compiled program, and a `View` applies it to one machine.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from pyadvent.errors import Error
from pyadvent.fortran.evaluate import address_of, prepare
from pyadvent.fortran.tree import Expression, Reference
from pyadvent.fortran.watch import check_expression
from pyadvent.machine.machine import Machine, Status
from pyadvent.machine.variables import Type, Variable
from pyadvent.programs.lens_memo import Memoised, MemoisedSum, Words
from pyadvent.programs.lens_static import CARRIED, DIRECTIONS, Passage, StaticData, Thing, Word
from pyadvent.programs.lens_table import LensError, Table, printable

if TYPE_CHECKING:
    from pyadvent.machine.image import Image
    from pyadvent.programs.lens_nested import Nesting

__all__ = ["CARRIED", "DIRECTIONS", "Lens", "LensError", "Passage", "Thing", "View", "Word"]

MAX_TERMS = 1000  # of a score, once each `each` is spelled out

_KEYS = (
    "room dark turns alive survived won suspended over_pauses score max_score "
    "things data rooms words passages magic mazes plan sentences commands facts questions"
)
_THING_KEYS = (
    "place second_place state names unseen container holder holders hidden open shines shines_far "
    "concealed rooms sorts"
)
_N = Variable("N", Type.INTEGER, 2**36)  # a thing's number, at an address that no word has
_INDEX = re.compile(r"\bN\b", re.IGNORECASE)
_DOTTED = re.compile(r"\b(\w+)\.(?=(\w+))")
_FINISHED, _PAUSE = Status.FINISHED, Status.PAUSE  # a member of an Enum is slow to look up

Read = Callable[[int], int]
Evaluator = Callable[[Read], Any]
OfThing = Callable[[Read, int], int]


class Term(NamedTuple):
    when: Evaluator | None
    points: Evaluator
    at_end: bool

    def value(self, read: Read) -> int:
        return int(self.points(read)) if self.when is None or self.when(read) < 0 else 0


class Question(NamedTuple):
    routine: str
    after: str
    which: str


class Lens:
    """Raises LensError if the table is malformed, or names what the program does not have."""

    def __init__(
        self, table: Mapping[str, Any], image: Image[Any], disk: Mapping[str, bytes] | None = None
    ) -> None:
        lens = Table(table, "lens", _KEYS)
        things = lens.table("things", _THING_KEYS)
        self._image = image
        self.static = StaticData(lens, things, {} if disk is None else disk, image)
        self.room, self.dark, self.turns, self.alive, self.survived, self.won, self.suspended = (
            self._evaluator(lens, key)
            for key in ("room", "dark", "turns", "alive", "survived", "won", "suspended")
        )
        self.sentences = lens.get("sentences", False)
        self.over_pauses = lens.items("over_pauses", str)
        self.max_score: Evaluator | int | None = (
            self._evaluator(lens, "max_score")
            if lens.holds("max_score", str)
            else lens.get("max_score", 0) or None
        )
        self.terms = self._terms(lens.tables("score", "points when each at_end"))
        self.place, self.second_place = (
            self._base_address(things, key) for key in ("place", "second_place")
        )
        self._states = None if self._is_indexed(things) else self._base_address(things, "state")
        self.state = self._state(things)
        self.nesting = self._nesting(things) if "container" in things else None
        self.commands = [printable(command) for command in lens.items("commands", str)]
        self.facts = [self._addresses(name) for name in lens.items("facts", str)]
        self._sorts = things.table("sorts")
        self._questions = [
            Question(*(row.get(key, "").upper() for key in Question._fields))
            for row in lens.tables("questions", " ".join(Question._fields))
        ]
        self.tells_questions = "questions" in lens
        self.score, self.final_score = (
            MemoisedSum([term.value for term in self.terms if over or not term.at_end], image)
            for over in (False, True)
        )
        self.carried = Memoised(self._carried, image)

    @cached_property
    def sorts(self) -> dict[str, Callable[[Read, int], bool]]:
        return {name: self._test(self._sorts, name) for name in self._sorts}

    @cached_property
    def questions(self) -> dict[int, int | None]:
        """The statements under way in a question, with the address of the word that says which."""
        statements, found = self._image.statements, {}
        for routine, after, which in self._questions:
            variable = self._image.variables.get(routine, {}).get(which)
            for index, statement in enumerate(statements):
                follows = statements[index - 1].text.upper().rstrip().endswith(after)
                if follows and routine in ("", statement.unit):
                    found[index] = variable.address if variable else None
        return found

    @cached_property
    def world(self) -> Callable[[Machine], tuple[object, ...]]:
        """Reads the place and state of every thing, and the facts."""
        image, things = self._image, self.static.things
        addresses = [address for each in self.facts for address in each]
        if self.nesting is None and self.place is not None and self._states is not None:
            addresses += [base + n for base in (self.place, self._states) for n in things]
            return Words(addresses, image)
        facts, placed = Words(addresses, image), Memoised(self._placed, image)
        return lambda machine: (placed(machine), facts(machine))

    def view(self, machine: Machine) -> View:
        return View(self, machine)

    def place_of(self, read: Read, thing: int) -> int:
        if self.nesting:
            return self.nesting.place_of(read, thing)
        return 0 if self.place is None else read(self.place + thing)

    def _placed(self, read: Read) -> tuple[int, ...]:
        things = self.static.things
        return *[self.place_of(read, n) for n in things], *[self.state(read, n) for n in things]

    def _carried(self, read: Read) -> tuple[Thing, ...]:
        place, things = self.place, self.static.things
        if place is None:
            return ()
        if self.nesting:
            return tuple([things[number] for number in self.nesting.seen(read, CARRIED)])
        return tuple([things[number] for number in things if read(place + number) == CARRIED])

    def _terms(self, tables: list[Table]) -> list[Term]:
        terms: list[Term] = []
        for table in tables:
            each = table.items("each", int) or [0, 0]
            if len(each) != 2 or len(terms) + each[1] - each[0] >= MAX_TERMS:
                raise LensError(f"lens.score.each is [first, last], for up to {MAX_TERMS} terms.")
            for number in range(each[0], each[1] + 1):
                index = number if "each" in table else None
                points = self._evaluator(table, "points", index)
                if points is None:
                    raise LensError("Each of lens.score needs its points.")
                when = self._evaluator(table, "when", index)
                terms.append(Term(when, points, table.get("at_end", False)))
        return terms

    def _is_indexed(self, things: Table) -> bool:
        return bool(_INDEX.search(things.get("state", "")))

    def _state(self, things: Table) -> OfThing:
        if self._is_indexed(things):
            return self._of_thing(things, "state")
        base = self._states
        return lambda read, thing: 0 if base is None else read(base + thing)

    def _nesting(self, things: Table) -> Nesting:
        from pyadvent.programs.lens_nested import Nesting

        container, holder = (self._base_address(things, key) for key in ("container", "holder"))
        if self.place is None or container is None:
            raise LensError("lens.things.container needs an array, and so does place.")
        table = things.table("holders")
        holders = {number: table.get(key, 0) for number, key in table.numbered(True).items()}
        keys = "hidden", "concealed", "open", "shines"
        hidden, concealed, is_open, shines = (self._test(things, key) for key in keys)
        far = things.get("shines_far", False)
        return Nesting(
            self.static,
            self.place,
            container,
            holder,
            holders,
            hidden,
            concealed,
            is_open,
            shines,
            far,
        )

    def _test(self, table: Table, key: str) -> Callable[[Read, int], bool]:
        value = self._of_thing(table, key)
        return lambda read, thing: value(read, thing) < 0

    def _of_thing(self, table: Table, key: str) -> OfThing:
        """An expression in which N is a thing's number. It is 0 if it is left out, or faults."""
        expression = self._expression(table, key, extra={"N": _N})
        if expression is None:
            return lambda read, thing: 0
        evaluator: Evaluator = prepare(expression, self._image.rules)

        def value(read: Read, thing: int) -> int:
            try:
                return int(evaluator(lambda at: thing if at == _N.address else read(at)))
            except Error:
                return 0

        return value

    def _addresses(self, name: str) -> range:
        variable = _variables(name, self._image).get(name.upper())
        if variable is None:
            raise LensError(f"lens.facts names {name!a}, which the program does not have.")
        return range(variable.address, variable.address + variable.words)

    def _evaluator(self, table: Table, key: str, index: int | None = None) -> Evaluator | None:
        expression = self._expression(table, key, index)
        return None if expression is None else prepare(expression, self._image.rules)

    def _base_address(self, table: Table, key: str) -> int | None:
        """The address of thing 0 in an array, given its element for thing 1."""
        expression = self._expression(table, key)
        if expression is None:
            return None
        if not isinstance(expression, Reference):
            raise LensError(f"{table.path}.{key} must be an array's element, as in PLACE(1).")
        return address_of(expression, _unreadable) - 1

    def _expression(
        self,
        table: Table,
        key: str,
        index: int | None = None,
        extra: dict[str, Variable] | None = None,
    ) -> Expression | None:
        text = table.get(key, "")
        if not text:
            return None
        try:
            spelled = text if index is None else _INDEX.sub(str(index), text)
            variables = _variables(text, self._image) | (extra or {})
            expression = check_expression(spelled, variables, rules=self._image.rules)
        except Error as error:
            raise LensError(f"{table.path}.{key} does not fit the program: {error}") from error
        if expression.type.value not in "IL":
            raise LensError(f"{table.path}.{key} must be INTEGER or LOGICAL.")
        return expression


class View:
    """Each property reads the machine as it stands now. What a lens lacks is None or empty.

    `here`, `visible` and `carried` tell only what the player could know. The rest tells all.
    """

    def __init__(self, lens: Lens, machine: Machine) -> None:
        self._lens = lens
        self._static = lens.static
        self._machine = machine
        self._read = machine.read

    # The player

    @property
    def room(self) -> int | None:
        """The player's room, in the dark too. None before the game begins."""
        room = self._number(self._lens.room)
        return room if room and room > 0 else None

    @property
    def here(self) -> str | None:
        """The name of the room, if the player can see it."""
        room = self.room
        return None if room is None or self.dark else self.room_name(room)

    @property
    def dark(self) -> bool:
        room, nesting = self.room, self._lens.nesting
        if room is None or not self._holds(self._lens.dark, False):
            return False
        return not (nesting and nesting.has_light(self._read, room))

    @property
    def turns(self) -> int | None:
        return self._number(self._lens.turns)

    @property
    def over(self) -> bool:
        """The game has ended, and was not just suspended."""
        status = self._machine.status
        if status is _FINISHED:
            return not self._holds(self._lens.suspended, False)
        return status is _PAUSE and self._paused_by_death

    @property
    def asking(self) -> bool | None:
        """The program waits for a YES or a NO. None if the lens cannot tell."""
        if not self._lens.tells_questions:
            return None
        machine = self._machine
        return machine.status is Status.LINE and any(
            statement in self._lens.questions for statement in machine.calls
        )

    @property
    def alive(self) -> bool:
        if self._paused_by_death:
            return False
        lens = self._lens
        return self._holds(lens.survived if lens.survived and self.over else lens.alive, True)

    @property
    def won(self) -> bool:
        """The game is over, and has been won: with full marks, unless the lens says how."""
        if not self.over:
            return False
        return self._holds(self._lens.won, 0 < (self.max_score or 0) <= (self.score or 0))

    @property
    def score(self) -> int | None:
        lens = self._lens
        if not lens.terms:
            return None
        return (lens.final_score if self.over else lens.score)(self._machine)

    @property
    def max_score(self) -> int | None:
        most = self._lens.max_score
        return most if isinstance(most, int) else self._number(most)

    # Things

    @property
    def carried(self) -> tuple[Thing, ...]:
        return self._lens.carried(self._machine)

    @property
    def visible(self) -> tuple[Thing, ...]:
        """What the player can see in the room, not counting what is carried."""
        room = self.room
        if room is None or self.dark:
            return ()
        if nesting := self._lens.nesting:
            return tuple([self._static.things[n] for n in nesting.seen(self._read, room)])
        read, things, unseen = self._read, self._static.things, self._static.unseen
        arrays = [base for base in (self._lens.place, self._lens.second_place) if base is not None]
        return tuple(
            things[number]
            for number in sorted({n for base in arrays for n in things if read(base + n) == room})
            if (state := self.state_of(number)) >= 0 and state not in unseen.get(number, ())
        )

    def things(self) -> tuple[Thing, ...]:
        return tuple(self._static.things.values())

    def place_of(self, thing: int) -> int:
        """A room, -1 if it is carried, or 0 if it is nowhere."""
        return self._lens.place_of(self._read, thing)

    def holder_of(self, thing: int) -> int:
        """The thing that it is directly in, on or held by; else 0."""
        nesting = self._lens.nesting
        return nesting.outer(self._read, thing) if nesting else 0

    def state_of(self, thing: int) -> int:
        return self._lens.state(self._read, thing)

    def is_a(self, thing: int, sort: str) -> bool:
        if sort not in self._lens.sorts:
            raise LensError(f"lens.things.sorts has no {sort!a}.")
        return self._lens.sorts[sort](self._read, thing)

    def situation(self) -> tuple[object, ...]:
        """Equal for two moments with the same room, things, facts and open question.

        A question is known by the statements that wait for its answer, so no lens need name it.
        """
        machine, lens = self._machine, self._lens
        waiting: list[int] = []
        if machine.status is not _FINISHED:
            waiting = machine.calls
            waiting += [self._read(at) for at in map(lens.questions.get, waiting) if at is not None]
        return self.room, self.alive, lens.world(machine), *waiting

    # Rooms and words

    def rooms(self) -> Mapping[int, str]:
        return self._static.rooms

    def room_name(self, room: int) -> str:
        return self._static.rooms.get(room) or f"Room {room}"

    def descriptions(self) -> frozenset[str]:
        """The data file's lines on rooms and things, in capitals and with single blanks."""
        return self._static.descriptions

    def maze(self, room: int) -> int | None:
        """Which maze a room is in, counting from 1."""
        return self._static.maze(room)

    def passages(self) -> tuple[Passage, ...]:
        return self._static.passages

    def vocabulary(self) -> tuple[Word, ...]:
        return tuple(self._static.words.values())

    def commands(self) -> list[str]:
        """Patterns of the commands that are worth trying, such as `take {loose portable}`."""
        return self._lens.commands

    def lookup(self, typed: str) -> Word | None:
        """What the program takes a word for, in either case and at any length."""
        return self._static.lookup(typed)

    @property
    def _paused_by_death(self) -> bool:
        machine = self._machine
        paused = machine.status is _PAUSE
        return paused and machine.pause_text.strip() in self._lens.over_pauses

    def _number(self, evaluator: Evaluator | None) -> int | None:
        try:
            return None if evaluator is None else int(evaluator(self._read))
        except Error:  # a word that was changed by hand has sent a subscript out of memory
            return None

    def _holds(self, evaluator: Evaluator | None, default: bool) -> bool:
        word = self._number(evaluator)
        return default if word is None else word < 0


def _variables(text: str, image: Image[Any]) -> dict[str, Variable]:
    """The main program's variables, and those that the text names as ROUTINE.VARIABLE."""
    return image.variables[image.main] | {
        f"{routine}.{name}": image.variables[routine][name]
        for routine, name in _DOTTED.findall(text.upper())
        if name in image.variables.get(routine, ())
    }


def _unreadable(address: int) -> int:
    raise LensError("An array of lens.things needs a constant subscript, as in PLACE(1).")
