"""Open a save by replaying its journal."""

from __future__ import annotations

import hashlib
import marshal
import time
import zlib

from pyadvent.errors import Error
from pyadvent.job import saves
from pyadvent.job.checkpoints import END
from pyadvent.job.frames import NewerSave, OversizeSave
from pyadvent.job.job import CAP, UNLIMITED, Budget, Job
from pyadvent.job.journal import Turn
from pyadvent.job.timeline import SLICE
from pyadvent.machine.machine import Status
from pyadvent.machine.snapshot import from_plain, to_plain
from pyadvent.programs import cache, catalogue
from pyadvent.programs.folder import Includes
from pyadvent.programs.program import Program

# One statement can move all of memory, so a count of them alone does not bound the time.
CAP_SECONDS = 30

_AWAITED = {
    "line": (Status.LINE,),
    "reply": (Status.PAUSE,),
    "end": (Status.LINE, Status.PAUSE),
    "restart": (Status.LINE, Status.PAUSE, Status.FINISHED),
}
DIFFERS = "This game does not replay quite as it was played, so its story may differ."
TORN = "The end of this save is damaged. It goes on from the last turn that was saved whole."


class Replay:
    """A save being opened: call `advance` until it is true, and then take `job`.

    Raises SaveError, MissingProgram, or SourceError if the save's own program does not compile.
    A `program` is run in place of the save's.
    """

    def __init__(
        self, data: bytes | str | saves.Save, cap: Budget = CAP, program: Program | None = None
    ) -> None:
        self.save = save = data if isinstance(data, saves.Save) else saves.read(data)
        self.job = Job(program or program_of(save), clock=save.clock)
        self.job.load(save.seed, save.turns)
        self.job.extra = save.extra
        self._cap = cap
        self._characters = 0
        self._seconds = 0.0
        self._done = False

    @property
    def fraction(self) -> float:
        return self.job.turn / len(self.save.turns)

    def advance(self, statements: int = SLICE) -> bool:
        """Replay about so many statements. True once the job stands where it was saved."""
        job = self.job
        until, started = job.machine.work + statements, time.process_time()
        while not self._done and job.machine.work < until:
            try:
                self._go_on(min(statements, SLICE))
            except Error as error:
                self._give_up(job.turn - 1, error)
            self._check_cap(self._seconds + time.process_time() - started)
        self._seconds += time.process_time() - started
        return self._done

    def finish(self) -> Job:
        while not self.advance():
            pass
        return self.job

    def use_checkpoint(self, data: bytes, checkpoint: bytes) -> None:
        """Skip the replay, if `checkpoint` is what `freeze` gave with `data` on this build."""
        label = _label(data)
        if not checkpoint.startswith(label):
            return
        try:
            known, snapshot = marshal.loads(zlib.decompress(checkpoint[len(label) :]))
        except zlib.error:
            return
        last = self.save.turns[-1]
        self.job.jump_to_end(Turn(last.event, last.changes, *known), from_plain(snapshot))
        self._done = True

    def _go_on(self, statements: int) -> None:
        job, save = self.job, self.save
        last = job.turn == len(job.turns) - 1
        if not job.running:
            self._characters += job.characters_printed
            if last:
                self._arrive(save.after is None)
            elif job.machine.status in _AWAITED[job.turns[job.turn + 1].event.kind]:
                job.begin_next()
            else:
                self._give_up(job.turn, Error("The program did not ask for the next line."))
            return
        target = END
        if last and save.after is not None:
            target = job.turns[-1].first_count + save.after
        if job.run_slice(statements, target) and target != END:
            self._arrive(job.running)

    def _arrive(self, as_saved: bool) -> None:
        self._done = True
        self.job.keep_running()
        if not as_saved or self.job.present.digest != self.save.digest:
            self.job.restore_notice = DIFFERS
        elif self.save.torn:
            self.job.restore_notice = TORN

    def _give_up(self, turn: int, error: Error) -> None:
        """Open at the last turn that could be played."""
        if turn < 0:
            raise error
        job = self.job
        job.cut_back(turn)
        total = len(self.save.turns) - 1
        job.restore_notice = f"{DIFFERS} It stops at turn {turn} of {total}. {error}"
        self._done = True

    def _check_cap(self, seconds: float) -> None:
        job, cap = self.job, self._cap
        characters = self._characters + (job.characters_printed if job.running else 0)
        limit = cap.passed(job.machine.work, characters)
        if seconds > CAP_SECONDS and cap != UNLIMITED:
            limit = f"{CAP_SECONDS} seconds"
        if limit:
            raise OversizeSave(f"This save was not opened: replaying it takes more than {limit}.")


def program_of(save: saves.Save) -> Program:
    if isinstance(save.program, saves.OwnProgram):
        name, files, includes, disk, manifest = save.program
        texts = disk | {name: text.encode() for name, text in includes.items()}
        return Program(name, files, disk, Includes(texts), manifest)
    try:
        return catalogue.edition(*save.program).load()
    except catalogue.UnknownProgram:
        raise NewerSave(f"it needs an edition of {save.program.name} that this one lacks") from None


def restore(data: bytes | str, *, cap: Budget = CAP, checkpoint: bytes | None = None) -> Job:
    """The job in a save's bytes, a fragment or a whole share URL.

    A `checkpoint` from `freeze` spares the replay. It is not checked as a save is, so it must never
    come from a stranger. With one, earlier turns have no paper until the job goes back to them.
    """
    if isinstance(data, bytearray | memoryview):
        data = bytes(data)
    if not isinstance(data, bytes | str):
        raise Error("A game is restored from a save's bytes, or from a link.")
    replay = Replay(data, cap)
    if checkpoint is not None and isinstance(data, bytes):
        replay.use_checkpoint(data, checkpoint)
    return replay.finish()


def opens_within_cap(job: Job) -> bool:
    """Only a replay can tell whether a game of few but slow statements passes `CAP_SECONDS`."""
    if job.past_cap:
        return False
    try:
        Replay(job.journal()).finish()
    except OversizeSave:
        return False
    return True


def freeze(job: Job) -> tuple[bytes, bytes]:
    """A save at the end of a turn, and a checkpoint with which `restore` opens it at once."""
    job.finish()
    data = saves.write(job.journal())
    content = marshal.dumps((tuple(job.present[2:]), to_plain(job.machine.snapshot())))
    return data, _label(data) + zlib.compress(content, 1)


def _label(data: bytes) -> bytes:
    return cache.build_id().encode() + hashlib.sha256(data).digest()
