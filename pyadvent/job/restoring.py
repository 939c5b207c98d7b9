"""Open a save by replaying its journal."""

from __future__ import annotations

import hashlib
import marshal
import time
import zlib
from collections.abc import Mapping

from pyadvent.errors import Error
from pyadvent.job import saves
from pyadvent.job.budget import cap_for
from pyadvent.job.checkpoints import END, Checkpoint, Checkpoints
from pyadvent.job.digests import Comparison
from pyadvent.job.frames import NewerSave, OversizeSave
from pyadvent.job.history import History
from pyadvent.job.job import CAP, UNLIMITED, Budget, Job, State
from pyadvent.job.journal import Event, Journal, Turn
from pyadvent.job.tasks import Task, complete
from pyadvent.machine.machine import Status
from pyadvent.machine.snapshot import from_plain, to_plain
from pyadvent.programs import cache, catalogue
from pyadvent.programs.folder import Includes
from pyadvent.programs.program import Program

# One statement can move all of memory, so a count of them alone does not bound the time.
CAP_SECONDS = 30
SLICE_TURNS = 32  # a turn takes time even if it runs no statement

_AWAITED = {
    "line": (Status.LINE,),
    "reply": (Status.PAUSE,),
    "end": (Status.LINE, Status.PAUSE),
    "restart": (Status.LINE, Status.PAUSE, Status.FINISHED),
}
DIFFERS = "This game does not replay quite as it was played, so its story may differ."
TORN = "The end of this save is damaged. It goes on from the last turn that was saved whole."


class OverCap(OversizeSave):
    """A replay has reached its cap. With a higher one, it can go on from there."""


class Replay:
    """A save being opened, by `advance`, `running` or `finish`.

    Raises SaveError, MissingProgram, or SourceError if the save's own program does not compile.
    `files` are put on its disk beside those of the save. A `program` is run in place of the save's.
    """

    def __init__(
        self,
        data: bytes | str | saves.Save,
        cap: Budget = CAP,
        program: Program | None = None,
        *,
        files: Mapping[str, bytes] | None = None,
    ) -> None:
        self.save = save = data if isinstance(data, saves.Save) else saves.read(data)
        self.cap = cap
        self.job = Job(program or program_of(save, files), clock=save.clock, rules=save.rules)
        start = Event("start", clock=save.clock, seed=save.seed)
        self._opening = save.turns[0]._replace(event=start)
        self.job.begin_saved(self._opening)
        self.job.extra = save.extra
        self._comparison = Comparison(self.job.machine)
        self._characters = 0  # printed in the turns that have ended
        self._seconds = 0.0
        self._done = False

    @property
    def fraction(self) -> float:
        return self.job.turn / len(self.save.turns)

    def advance(self, statements: int | None = None) -> bool:
        """Replay about so many statements, or a slice. True once the job stands as it was saved."""
        machine = self.job.machine
        if statements is None:
            statements = machine.slice
        until = machine.work + statements
        while not self._done and machine.work < until:
            self._run_slice(min(statements, machine.slice))
        return self._done

    def running(self) -> Task[Job]:
        """After OverCap, or after it has been closed, another goes on where this one stopped."""
        while not self._done:
            self._run_slice(self.job.machine.slice)
            yield self.job.turn
        return self.job

    def finish(self) -> Job:
        return complete(self.running())

    def use_checkpoint(self, data: bytes, checkpoint: bytes) -> None:
        """Skip the replay, if `checkpoint` is what `freeze` gave with `data` on this build."""
        label = _label(data)
        if not checkpoint.startswith(label):
            return
        try:
            results, snapshot = marshal.loads(zlib.decompress(checkpoint[len(label) :]))
        except zlib.error:
            return
        *earlier, last = self._opening, *self.save.turns[1:]
        journal = Journal([*earlier, Turn(last.event, last.changes, *results)])
        here, checkpoints = Checkpoint(len(earlier), END, from_plain(snapshot)), Checkpoints()
        checkpoints.add_recent(here)
        self.job.set_state(State(self.job.program, History(journal), checkpoints, here))
        self._end()

    def _end(self) -> None:
        self.job.annotations = self.save.annotations.up_to(self.job.turn)
        self._done = True

    def _run_slice(self, statements: int) -> None:
        machine, started = self.job.machine, time.process_time()
        until = machine.work + statements
        for _ in range(SLICE_TURNS):
            self._go_on(statements)
            if self._done or machine.work >= until:
                break
        self._seconds += time.process_time() - started
        self._check_cap()

    def _go_on(self, statements: int) -> None:
        """Run a slice of a turn and, if that ends it, begin the next."""
        job, save = self.job, self.save
        number, until = job.turn, END
        last = number == len(save.turns) - 1
        if last and save.after is not None:
            until = job.turns[number].first_count + save.after
        try:
            arrived = job.advance(statements, until)
            if arrived and last:
                self._arrive()
            elif arrived:
                self._begin(number + 1)
        except Error as error:
            if job.running:  # not even the opening could be played
                raise
            self._give_up(error)

    def _begin(self, number: int) -> None:
        job, ended, turn = self.job, self.job.present, self.save.turns[number]
        self._comparison.compare(number - 1, self.save.turns[number - 1], ended)
        if job.machine.status not in _AWAITED[turn.event.kind]:
            raise Error("The program did not ask for the next line.")
        self._characters += len(ended.output)
        job.begin_saved(turn)

    def _arrive(self) -> None:
        job, save, comparison = self.job, self.save, self._comparison
        same_end = (
            job.running == (save.after is not None)
            and job.present.digest == save.digest
            and save.statements in (None, job.machine.count)
        )
        if save.statements is not None:  # format 1 has nothing to tell the turn by
            comparison.compare(job.turn, save.turns[-1], job.present, same_end)
        if comparison.difference or not same_end:
            self._report()
        elif save.torn:
            job.restore_notice = TORN
        job.keep_running()
        self._end()

    def _give_up(self, error: Error) -> None:
        """Open at the last turn that could be played, which is where the job now stands."""
        self._report(f"It stops at turn {self.job.turn} of {len(self.save.turns) - 1}. {error}")
        self._end()

    def _report(self, more: str = "") -> None:
        sentences = DIFFERS, self._comparison.difference, more
        self.job.restore_notice = " ".join(filter(None, sentences))

    def _check_cap(self) -> None:
        job = self.job
        cap = cap_for(job.program, self.cap)
        limit = cap.passed(job.machine.work, self._characters + job.characters_printed)
        if self._seconds > CAP_SECONDS and self.cap != UNLIMITED:
            limit = f"{CAP_SECONDS} seconds"
        if limit:
            raise OverCap(f"This save was not opened: replaying it takes more than {limit}.")


def program_of(save: saves.Save, files: Mapping[str, bytes] | None = None) -> Program:
    if isinstance(save.program, saves.OwnProgram):
        name, sources, includes, opened, manifest = save.program
        disk = {**(files or {}), **save.undone_files, **opened}
        texts = disk | {name: text.encode() for name, text in includes.items()}
        return Program(name, sources, disk, Includes(texts), manifest)
    try:
        return catalogue.edition(*save.program).load()
    except catalogue.UnknownProgram:
        raise NewerSave(f"it needs an edition of {save.program.name} that this one lacks") from None


def restore(
    data: bytes | str,
    *,
    cap: Budget = CAP,
    checkpoint: bytes | None = None,
    files: Mapping[str, bytes] | None = None,
) -> Job:
    """The job in a save's bytes, a fragment or a whole share URL.

    A `checkpoint` from `freeze` spares the replay. It is not checked as a save is, so it must come
    from a trusted source. With one, earlier turns have no paper until the job goes back to them.
    `files` go on the disk of a user's own program, as `Job.unopened_files` gave them.
    """
    if isinstance(data, bytearray | memoryview):
        data = bytes(data)
    if not isinstance(data, bytes | str):
        raise Error("A game is restored from a save's bytes, or from a link.")
    replay = Replay(data, cap, files=files)
    if checkpoint is not None and isinstance(data, bytes):
        replay.use_checkpoint(data, checkpoint)
    return replay.finish()


def exporting(data: bytes | str | saves.Save) -> Task[bytes]:
    """A stored game as a save to pass on: without undone turns, or files that no turn opened.

    If the save does not say which turn opened each file, as in format 1, that takes a replay.
    """
    save = data if isinstance(data, saves.Save) else saves.read(data)
    program = save.program
    if isinstance(program, saves.OwnProgram) and program.disk.keys() - save.turns[-1].opened:
        job = yield from Replay(save, UNLIMITED).running()
        if job.restore_notice in (None, TORN):
            save = job.journal(save.extra)
        else:  # keep the turns as they were saved, even those that could not be played
            save = save._replace(program=program._replace(disk=job.machine.devices.disk.read))
    return saves.write(save)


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
    # Version 2 of marshal does not look for shared objects, and so takes half the time.
    content = marshal.dumps((tuple(job.present[2:]), to_plain(job.machine.snapshot())), 2)
    return data, _label(data) + zlib.compress(content, 1)


def _label(data: bytes) -> bytes:
    return cache.build_id().encode() + hashlib.sha256(data).digest()
