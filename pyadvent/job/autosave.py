"""Save after every turn, at a cost that does not grow with the game."""

from pyadvent.job import saves
from pyadvent.job.job import Job
from pyadvent.job.journal import Journal


class Autosave:
    """Gives a save in pieces. All the pieces so far, joined, are a save of the game.

    It follows the game's whole history, so that looking at the past loses nothing. With
    `whole_disk`, a user's own program keeps the files that it has yet to open: then the pieces
    are for that user alone.
    """

    def __init__(self, job: Job, *, whole_disk: bool = False) -> None:
        self.job = job
        self._whole_disk = whole_disk
        self._written = Journal()
        self._after: int | None = None
        self._files: set[str] = set()

    def take(self) -> bytes:
        """What to append: first a whole save, then what has changed, or nothing."""
        job, written = self.job, self._written
        journal, after = self._history()
        keep = min(journal.shared(written), len(journal) - (after != self._after))
        if keep == len(journal) == len(written):
            return b""
        turns, last = journal[keep:], journal[-1]

        program = job.program
        disk = program.disk if self._whole_disk else job.machine.devices.disk.read
        if program.edition is not None or program.is_world:
            disk = {}
        files = {name: disk[name] for name in disk if name not in self._files}
        if written:
            piece = saves.write_appendix(keep, turns, after, last.digest, files)
        else:
            described = saves.describe(program, files)
            piece = saves.write(
                saves.Save(described, job.clock, job.seed, turns, after, last.digest, {})
            )
        self._written = journal
        self._after = after
        self._files.update(files)
        return piece

    def _history(self) -> tuple[Journal, int | None]:
        """The turns to save, and how far into the last the game has come if that is pending."""
        job = self.job
        if job.pending and job.pending.number == job.turn and not job.branching:
            after = job.settle()
            return job.so_far, after
        return job.ended, None
