"""Puts a world's program together: first what is its own, and then the engine."""

from functools import cache
from importlib.resources import files
from typing import NamedTuple

from pyadvent.fortran.limits import SOURCE_CHARACTERS
from pyadvent.worlds.engine2.cards import FIELD, Deck, Origin, TooLarge
from pyadvent.worlds.engine2.constants import Constants
from pyadvent.worlds.engine2.declarations import Declarations, global_names
from pyadvent.worlds.engine2.story import Story
from pyadvent.worlds.engine2.tables import Tables
from pyadvent.worlds.engine2.vocabulary import Vocabulary
from pyadvent.worlds.model import Moment, Text, World

__all__ = ["Listing", "Origin", "write"]

PREFACE = (
    "A text adventure, compiled by pyadvent. This world's own part comes first: its rules, its "
    "texts in TELL and its tables in BLOCK DATA. The engine follows, from PROGRAM WORLD on, and is "
    "the same in every world.",
    "The player is in room LOC. An action is a VERB with up to two items, THING and OTHER, or with "
    "a MOTION or a TOPIC. An item has a PLACE, which is a room, CARRIED, WORN or NOWHERE, unless "
    "it is INSIDE another.",
)
MOMENTS: dict[Moment, str] = {
    "start": "The rules that run once, after the first room is described.",
    "before": "The rules that run before an action.",
    "instead": "Runs the first rule that replaces the action. If none does, the result is false.",
    "after": "The rules that run after an action that succeeded.",
    "leaving": "The rules that run as the player walks out of a room.",
    "entering": "The rules that run when the player has arrived in a room.",
    "turn": "The rules that run at the end of each turn.",
}
TABLES = (
    "The world as the game begins. What is not set here is 0, or false. A room's exits start at "
    "its FIRST_WAY. A text is a number for TELL, and an item has a FIXED_TEXT, for example, only "
    "if it is fixed."
)


class Listing(NamedTuple):
    text: str
    origins: dict[int, Origin]  # by the first line of each statement that has one
    prose: dict[int, Text]  # by the number that TELL is given


def write(world: World) -> Listing:
    """Raises TooLarge."""
    headings = {moment: _heading(moment) for moment in MOMENTS}
    own = [*headings.values(), "SUBROUTINE LIGHTING", "SUBROUTINE TELL"]
    routines = "".join(f"      {heading}\n" for heading in own) + _engine()
    vocabulary = Vocabulary(world)
    constants = Constants(world, vocabulary, global_names(routines))
    story = Story(world, constants)
    tables = Tables(world, vocabulary, constants, story)
    declarations = Declarations(routines, tables.sizes, tables.lengths)

    program = Deck()
    _banner(program, world.title)
    for paragraph in PREFACE:
        program.lines.append("C")
        program.comment(paragraph)

    def add(heading: str, purpose: str, body: Deck) -> None:
        program.lines += ["", ""]
        program.add(heading)
        program.comment(purpose)
        if body.lines:
            program.extend(declarations.of(heading, body.lines, constants.values))
        program.extend(body)
        program.add("END")

    for moment, purpose in MOMENTS.items():
        rules = story.rules(moment)
        add(headings[moment], purpose, _with_result(rules) if moment == "instead" else rules)
    add(
        "SUBROUTINE LIGHTING",
        "Works out whether the room has no light of its own.",
        story.lighting(),
    )
    add("SUBROUTINE TELL(N)", "Prints text number N, which is at label N.", tables.tell())
    add("BLOCK DATA", TABLES, tables.data)

    program.lines += ["", ""]
    _banner(program, "The engine")
    program.blank()
    _add_engine(program, declarations, constants.of_engine)
    origins = {at + 1: origin for at, origin in program.origins.items()}
    text = "\n".join(program.lines) + "\n"
    if len(text) > SOURCE_CHARACTERS:
        raise TooLarge
    return Listing(text, origins, tables.prose)


def _heading(moment: Moment) -> str:
    name = f"{moment.upper()}_RULES"
    return f"LOGICAL FUNCTION {name}()" if moment == "instead" else f"SUBROUTINE {name}"


def _with_result(rules: Deck) -> Deck:
    deck = Deck()
    if rules.lines:
        deck.add("INSTEAD_RULES = .TRUE.")
        deck.extend(rules)
        deck.blank()
    deck.add("INSTEAD_RULES = .FALSE.")
    return deck


def _banner(deck: Deck, title: str) -> None:
    rule = f"C     {'-' * FIELD}"
    deck.lines.append(rule)
    deck.comment(title)
    deck.lines.append(rule)


@cache
def _engine() -> str:
    return files(__package__).joinpath("engine.for").read_text("ascii")


def _add_engine(program: Deck, declarations: Declarations, constants: dict[str, int]) -> None:
    """In engine.for, a routine declares only its own variables. The rest go below its comment."""
    for routine in _engine().split("      END\n")[:-1]:
        lines = routine.splitlines()
        start = next(at for at, line in enumerate(lines) if line.startswith(" "))
        body = next(at for at in range(start + 1, len(lines)) if lines[at].startswith(" "))
        program.lines += lines[:body]
        program.extend(declarations.of(lines[start], lines[body:], constants))
        program.lines += [*lines[body:], "      END"]
