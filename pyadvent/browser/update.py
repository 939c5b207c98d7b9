"""Tell the page what has changed since it last heard, at a cost that does not grow with the game.

The page's side of this is `web/game/update.ts`.
"""

from binascii import b2a_base64
from typing import Any
from zlib import crc32

from pyadvent.browser.session import session
from pyadvent.errors import Error
from pyadvent.job.autosave import Autosave
from pyadvent.job.job import Job
from pyadvent.job.journal import Turn
from pyadvent.programs.program import Program

__all__: list[str] = []

Json = dict[str, Any]


def encode(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()


class Reporter:
    """Remembers what the page has on its paper and in its autosave."""

    def __init__(self) -> None:
        self._serial = -1
        self._autosave: Autosave | None = None
        self._program: Json = {}
        self._shown: list[Turn] = []

    def update(self) -> Json:
        job = session.job
        began = None
        if self._autosave is None or self._serial != session.serial:
            began = "branch" if self._autosave and self._autosave.job is job else "game"
            self._serial = session.serial
            self._autosave = Autosave(job, whole_disk=True)
            self._program = _describe(job.program)
        if began == "game":
            self._shown = []
        # A turn that has never ended may yet fault, and must not replace a good autosave.
        last = job.turns[-1]
        sound = last.last_count is not None or bool(last.changes)
        piece = self._autosave.take() if began or sound else b""
        keep = self._common_turns(job)
        turns = [*job.turns[keep : job.turn], job.present] if keep <= job.turn else []
        self._shown[keep:] = turns
        return {
            "game": self._game(job),
            "keep": keep,
            "turns": [describe_turn(turn, job) for turn in turns],
            "began": began,
            "piece": encode(piece),
        }

    def _common_turns(self, job: Job) -> int:
        """A turn holds a digest of all the paper before it, so one match proves the rest."""
        shown = self._shown
        keep = min(len(shown), job.turn + 1)
        if keep == job.turn + 1 and shown[job.turn] != job.present:
            keep -= 1
        while 0 < keep <= job.turn and shown[keep - 1] is not job.turns[keep - 1]:
            keep -= 1
        return keep

    def _game(self, job: Job) -> Json:
        return {
            "serial": self._serial,
            "program": self._program,
            "turn": job.turn,
            "lastTurn": len(job.turns) - 1,
            "waiting": "finished" if job.finished else job.waiting or "midway",
            "canResume": _resumable(job),
            "status": _status(job),
        }


def describe_turn(turn: Turn, job: Job) -> Json:
    return {
        "typed": "^Z" if turn.event.kind == "end" else turn.typed,
        "sent": job.translation(turn),
        "text": turn.output,
        # The run-time system's remarks are for a program's author, not for a game's player.
        "notices": [] if job.program.for_players else turn.notices,
    }


def _describe(program: Program) -> Json:
    return {
        "name": program.name,
        "title": program.title,
        "credits": program.credits,
        "hash": program.edition or f"{crc32(ascii(program.files).encode()):08x}",
        "own": program.edition is None,
        "isGame": program.manifest.kind == "game",
        "isWorld": program.is_world,
    }


# An edited or a stranger's program may have a manifest that does not fit it. It plays all the same.


def _resumable(job: Job) -> bool:
    try:
        return job.resumable
    except Error:
        return False


def _status(job: Job) -> Json | None:
    # A cave opens with a question, in no room. Preparing its lens would hold up the first prompt.
    if job.turn == 0 and not job.program.is_world:
        return None
    try:
        view = job.view
        if view is None:
            return None
        return {
            "room": "In the dark" if view.dark else view.here,
            "score": view.score,
            "maxScore": view.max_score,
            "turns": view.turns,
            "carried": [thing.name for thing in view.carried],
        }
    except Error:
        return None


reporter = Reporter()
