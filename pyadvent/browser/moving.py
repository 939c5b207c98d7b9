"""Moving a thing or the player by hand, for `web/moving/`."""

from typing import TypedDict

from pyadvent.browser.inspector import inspector_of
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.inspector import relocation
from pyadvent.inspector.readings import Form, parse_word
from pyadvent.inspector.relocation import Mover


class Move(TypedDict):
    """`what` is a thing, or 0 for the player. `where` is a room, -1 for carried or 0 for nowhere.

    If `second`, only the thing's second place moves.
    """

    what: int
    where: int
    second: bool


class Named(TypedDict):
    number: int
    name: str


class Choices(TypedDict):
    """`here` is the player's room."""

    things: list[Named]
    rooms: list[Named]
    here: int | None


class Offer(TypedDict):
    """The name of a word, and the move that storing a value in it would begin, if that is clear."""

    word: str
    move: Move | None


class _MovingState:
    mover: Mover | None = None


def _mover(session: Session) -> Mover:
    state = session.state(_MovingState)
    if state.mover is None or state.mover.job is not session.job:
        state.mover = None  # so that the last game is freed, even if this one has no moves
        state.mover = Mover(session.job)
    return state.mover


@request
def addresses(session: Session) -> list[int]:
    """The words that are unsafe to change alone. None are known of a program without notes."""
    try:
        return _mover(session).addresses()
    except Error:
        return []


@request
def choices(session: Session) -> Choices:
    mover, view = _mover(session), session.job.view
    return Choices(
        things=[Named(number=number, name=name) for number, name in mover.things.items()],
        rooms=[Named(number=number, name=name) for number, name in mover.rooms.items()],
        here=view.room if view else None,
    )


@request
def offer(session: Session, address: int, text: str | None, form: Form) -> Offer:
    """Without `text`, the value is the one that the word has."""
    word = session.job.machine.read(address) if text is None else parse_word(text, form)
    move = _mover(session).meant_by(address, word)
    return Offer(
        word=inspector_of(session).symbols.name(address),
        move=move and Move(what=move.what, where=move.where, second=move.second),
    )


@request
def preview(session: Session, move: Move) -> list[str]:
    """The stores that the move would make. Raises Error if it cannot be made."""
    name = inspector_of(session).symbols.name
    words = _mover(session).plan(relocation.Move(**move))
    return [f"{name(address)} = {word}" for address, word in words.items()]


@request
def make(session: Session, move: Move) -> None:
    """It changes the game, so the page sends it from its queue."""
    _mover(session).move(relocation.Move(**move))
