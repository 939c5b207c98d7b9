"""Save after every turn, at a cost that does not grow with the game."""

from pyadvent.job import saves
from pyadvent.job.job import Job
from pyadvent.job.journal import Turn


class Autosave:
    """Gives a save in pieces. All the pieces so far, joined, are a save of the game.

    It follows the game's whole history, so that looking at the past loses nothing. With
    `whole_disk`, a user's own program keeps the files that it has yet to open: then the pieces
    are for that user alone.
    """

    def __init__(self, job: Job, *, whole_disk: bool = False) -> None:
        self.job = job
        self._whole_disk = whole_disk
        self._turns: list[Turn] = []
        self._after: int | None = None
        self._files: set[str] = set()

    def take(self) -> bytes:
        """What to append: first a whole save, then what has changed, or nothing."""
        job, written = self.job, self._turns
        last, after = self._end()
        count = len(job.turns) if last is job.turns[-1] or after is not None else len(job.turns) - 1
        # A turn is replaced whenever it or an earlier one changes, so one match proves the rest.
        keep = min(len(written), count - (after is not None))
        while keep and written[keep - 1] is not job.turns[keep - 1]:
            keep -= 1
        turns = [*job.turns[keep : count - 1], last] if keep < count else []
        if written[keep:] == turns and after == self._after:
            return b""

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
        written[keep:] = turns
        self._after = after
        self._files.update(files)
        return piece

    def _end(self) -> tuple[Turn, int | None]:
        """The last turn, and how far into it the game has come if it has never ended."""
        job = self.job
        if job.turns[-1].last_count is None and job.turn == len(job.turns) - 1:
            after = job.settle()
            return job.present, after
        return job.turns[-1 if job.turns[-1].last_count is not None else -2], None
