"""Put a game on the page: a new one, or a saved one. Answers are steps, as in `game`.

The game that was open stays so until the other has compiled, or has been replayed to its end.
"""

from __future__ import annotations

import time
from binascii import a2b_base64
from typing import TYPE_CHECKING

from pyadvent.browser import game
from pyadvent.browser.library import describe_entry
from pyadvent.browser.session import session
from pyadvent.browser.update import Json, encode
from pyadvent.errors import Error
from pyadvent.job import saves
from pyadvent.job.frames import OversizeSave
from pyadvent.job.job import CAP, UNLIMITED, Job
from pyadvent.job.restoring import Replay
from pyadvent.programs import catalogue
from pyadvent.programs.program import Program

if TYPE_CHECKING:
    from collections.abc import Mapping

__all__ = ["again", "catalogued", "count_from", "own", "replay", "restore", "shareable"]

_replay: Replay | None = None


def catalogued(name: str, clock: str | None = None) -> Json:
    try:
        return _start(catalogue.load(name.lower()), clock)
    except catalogue.MissingProgram as missing:
        return _lacking(missing)


def own(files: Mapping[str, str]) -> Json:
    """Start the user's files, given in base64. Raises SourceError."""
    return _start(Program.from_files({name: a2b_base64(data) for name, data in files.items()}))


def again(hold: bool = False) -> Json:
    """Start the program afresh and, unless a debugger is to `hold` it, run its opening."""
    return _start(session.job.program, hold=hold)


def restore(link: str | None = None, save: str = "", trusted: bool = False) -> Json:
    """Begin to replay a link, or a save in base64. A `trusted` one is replayed with no cap."""
    global _replay
    try:
        _replay = Replay(a2b_base64(save) if link is None else link, UNLIMITED if trusted else CAP)
    except catalogue.MissingProgram as missing:
        return _lacking(missing)
    return replay()


def replay() -> Json:
    global _replay
    if _replay is None:
        raise Error("No save is being opened.")
    deadline = time.monotonic() + game.SLICE_SECONDS
    try:
        while not _replay.advance():
            if time.monotonic() > deadline:
                return {"running": {"fraction": _replay.fraction}}
    except OversizeSave as refusal:
        _replay = None
        return {"trouble": str(refusal), "overBudget": True}
    job, _replay = _replay.job, None
    session.open(job)
    return {"update": game.state(), "notice": job.restore_notice}


def count_from(serial: int) -> None:
    """Go on from the serial numbers of a Python that has died."""
    session.serial = serial


def shareable(save: str) -> str:
    """An autosave as one compact save, without the turns that were undone."""
    return encode(saves.write(saves.read(a2b_base64(save))))


def _start(program: Program, clock: str | None = None, hold: bool = False) -> Json:
    session.open(Job(program, clock=clock))
    return {"held": True} if hold else game.run()


def _lacking(missing: catalogue.MissingProgram) -> Json:
    return {"missing": describe_entry(catalogue.entry(missing.name), missing.files)}
