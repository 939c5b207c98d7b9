"""Tells one state of a game from another."""

import hashlib

from pyadvent.job.job import Job


def world_hash(job: Job) -> str:
    """Of where the player and every thing are, and in what state. Without a lens, of all memory."""
    view, machine = job.view, job.machine
    facts: list[object] = [job.finished]
    if view is None:
        facts += machine.calls, machine.words()
    else:
        facts += view.room, view.alive
        facts += [(view.place_of(number), view.state_of(number)) for number, _, _ in view.things()]
        facts += view.facts()
    return hashlib.md5(repr(facts).encode(), usedforsecurity=False).hexdigest()
