"""What an autosave does not hold: where the player stands, and a line that is only half played.

The page keeps it during a tour (`web/game/tours.ts`).
"""

from typing import Literal, TypedDict

from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.job.job import Job
from pyadvent.job.journal import Event, Turn


class Begun(TypedDict):
    """A line whose turn has never ended."""

    turn: int
    kind: Literal["line", "reply"]
    text: str
    typed: str | None


class Place(TypedDict):
    """`game` tells whether a game is still the one that the place was in."""

    game: str
    turn: int
    count: int | None
    begun: Begun | None


def _mark(job: Job) -> str:
    ended = job.history.ended
    return f"{job.program.name} {len(ended)} {ended[-1].digest if ended else 0}"


@request
def here(session: Session) -> Place:
    job, begun = session.job, None
    job.settle()
    if pending := job.pending:
        event = pending.turn.event
        if event.kind in ("line", "reply"):
            begun = Begun(turn=pending.number, kind=event.kind, text=event.text, typed=event.typed)
    turn, count = job.position
    return Place(game=_mark(job), turn=turn, count=count, begun=begun)


@task
def return_to(session: Session, place: Place) -> Task[int, None]:
    """Does nothing if this is another game, or if another tab has played on in it."""
    job, begun = session.job, place["begun"]
    if place["game"] != _mark(job):
        return
    if begun:
        event = Event(begun["kind"], begun["text"], begun["typed"])
        saved = job.pending and (job.pending.number, job.pending.turn.event)
        if saved != (begun["turn"], event):
            yield from job.seeking(begun["turn"] - 1)
            job.begin_saved(Turn(event))
    if place["turn"] < len(job.turns):
        yield from job.seeking(place["turn"], place["count"])
