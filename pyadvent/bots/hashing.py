"""Tells one state of a game from another."""

import hashlib

from pyadvent.job.job import Job


def world_hash(job: Job) -> str:
    """Of the player's room, every thing's place and state, and any question that is open.

    Without a lens, of all memory.
    """
    view, machine = job.view, job.machine
    facts = (machine.calls, machine.words()) if view is None else view.situation()
    return hashlib.md5(repr((job.finished, facts)).encode(), usedforsecurity=False).hexdigest()
