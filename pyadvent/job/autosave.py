"""Save after every turn, at a cost that does not grow with the game."""

from pyadvent.job import saves
from pyadvent.job.annotations import NONE
from pyadvent.job.job import Job
from pyadvent.job.journal import Journal, Turn


class Autosave:
    """Gives a save in pieces. All the pieces so far, joined, are a save of the game.

    It follows the game's whole history, so that looking at the past loses nothing. The pieces
    still hold what was undone: `restoring.exporting` makes a save to pass on.
    """

    def __init__(self, job: Job) -> None:
        self.job = job
        self._written = Journal()
        self._after: int | None = None
        self._files: set[str] = set()
        self._annotations = NONE

    def take(self) -> bytes:
        """What to append: first a whole save, then what has changed, or nothing."""
        job, written = self.job, self._written
        journal, after = job.history.ended, None
        if job.history.is_pending(job.turn) and not job.history.hides_future:
            after = job.settle()
            journal = job.so_far
        keep = min(journal.shared(written), len(journal) - (after != self._after))
        annotations = job.annotations
        changes = annotations.changes_since(self._annotations, len(journal) - 1)
        if keep == len(journal) == len(written) and not changes:
            return b""

        last = journal[-1]
        count = last.last_count if after is None else job.machine.count
        files = self._new_files(last)
        if written:
            piece = saves.write_appendix(journal, keep, (after, last.digest, count), files, changes)
        elif job.turn == len(journal) - 1 and job.running == (after is not None):
            piece = saves.write(job.journal())  # which has a digest of memory as it is now
        else:
            program = saves.describe(job.program, files or {})
            fields = job.clock, job.seed, list(journal), after, last.digest
            save = saves.Save(program, *fields, {}, job.program.rules, count)
            piece = saves.write(save._replace(annotations=annotations))
        self._written, self._after, self._annotations = journal, after, annotations
        self._files.update(files or ())
        return piece

    def _new_files(self, last: Turn) -> dict[str, bytes] | None:
        if self.job.program.edition is not None:
            return None
        disk = self.job.machine.devices.disk
        return {name: disk.original(name) or b"" for name in last.opened if name not in self._files}
