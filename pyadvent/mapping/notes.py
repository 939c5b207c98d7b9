"""The player's notes on places. They are annotations of the game, and so outlast any chart."""

from collections.abc import Iterable

from pyadvent.errors import Error
from pyadvent.job.job import Job
from pyadvent.mapping.places import Place

TOPIC = "map"


def notes_on(job: Job, places: Iterable[Place]) -> dict[Place, str]:
    """Two places of a maze that have turned out to be one bring both their notes."""
    notes = job.annotations.of(TOPIC)
    return {
        place: "\n".join(texts)
        for place in places
        if (texts := [notes[key].text for key in place.keys if key in notes])
    }


def write_note(job: Job, place: Place, text: str) -> None:
    """Empty text removes the note. Raises Error past a limit."""
    if not place.keys:
        raise Error("A note needs a room that you have seen.")
    first, *others = place.keys
    job.annotate(TOPIC, first, text)
    for key in others:
        job.annotate(TOPIC, key, "")
