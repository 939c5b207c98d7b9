"""What the inspector answers to "why?". All of it is plain data, which outlives the replay."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from pyadvent.inspector.readings import Term
from pyadvent.inspector.strings import Characters
from pyadvent.job.journal import Position
from pyadvent.machine.faults import Location

Kind = Literal["branch", "output", "assignment", "argument", "typed", "file", "data", "hand"]


class Dice(NamedTuple):
    """A random number, and what the program compared it with."""

    rolled: str
    needed: str = ""  # such as "under 35"; empty if it was compared with nothing
    met: bool = False  # whether it was as needed
    # The roll, and the ends of the range that was needed, as fractions of all rolls.
    scale: tuple[float, float, float] | None = None

    def __str__(self) -> str:
        return f"rolled {self.rolled}" + (f", needed {self.needed}" if self.needed else "")


class Moment(NamedTuple):
    """A time within a statement: so many stores after the machine's count reached `statements`."""

    turn: int
    statements: int
    stores: int


class Value(NamedTuple):
    """A variable, an element or the result of a function, as a statement read it."""

    text: str  # such as "STATE(BIRD)" or "CHANCE(35)"
    value: str  # as a FORTRAN constant
    word: int
    statement: int  # that read it
    address: int | None  # of the word that held it; None for a statement function or the library
    moment: Moment  # when that word was read
    decisive: bool = True  # False if the rest of the condition settled it
    parts: tuple["Value", ...] = ()  # of a statement function: the values that its body read
    meaning: str | None = None  # from the lens, such as "Debris room"
    subject: str | None = None  # what an element's subscript means, such as "brass lantern"
    characters: Characters | None = None  # of a string, whose `word` has its first five
    pointer: int | None = None  # of a dummy that is passed by address: the word that says where

    def __str__(self) -> str:
        term = Term(self.text, self.word, self.value, self.address, self.meaning)
        return f"{self.text} = {term.shown}"


class Rule(NamedTuple):
    """The line of a world file that a statement was compiled from."""

    file: str
    line: int
    text: str  # that line: a condition, an effect, a text or a heading
    heading: str  # of the rule, item or room that it is in
    is_condition: bool = False  # the statement is an IF that tests the line
    holds_if: bool = False  # the value of that IF when the line holds

    def __str__(self) -> str:
        lines = dict.fromkeys([self.heading, self.text])
        return f"{self.file}:{self.line}: {' / '.join(lines)}"


class Reason(NamedTuple):
    """One run of a statement. A value that no statement wrote has a kind of "data" or "hand"."""

    kind: Kind
    statement: int  # an index into `Listing.locations`
    location: Location  # for "data" and "hand", that of the statement that read the value
    position: Position  # just before it ran, or the moment of the change by hand
    typed: str | None  # the command of that turn
    text: str  # the whole statement on one line, with no label or comment; "" if there is none
    outcome: str  # such as "true", "went to 9010", "GROPED became .TRUE." or "set by DATA"
    values: tuple[Value, ...] = ()
    dice: tuple[Dice, ...] = ()
    rule: Rule | None = None

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def held(self) -> bool | None:
        """Whether the condition of a world's rule held."""
        if self.kind == "branch" and self.rule and self.rule.is_condition:
            return self.outcome.startswith("true") == self.rule.holds_if
        return None

    def __str__(self) -> str:
        facts = "; ".join(filter(None, [", ".join(map(str, self.values)), *map(str, self.dice)]))
        text = " → ".join(filter(None, [self.text, self.outcome])) + (f": {facts}" if facts else "")
        held = {True: ": held", False: ": did not hold", None: ""}[self.held]
        return f"{text} ({self.rule}{held})" if self.rule else text


class Reasons(list[Reason]):
    """The branches that decided a line, nearest first. If none did, `source` stands alone."""

    def __init__(
        self, reasons: Iterable[Reason], source: Reason, printer: Position, limit: str | None
    ) -> None:
        super().__init__(reasons)
        self.source = source  # the statement that asked for the text, such as CALL SAY(23)
        self.printer = printer  # just before the TYPE itself
        self.limit = limit  # a sentence, if the turn was too long to look at all of it
