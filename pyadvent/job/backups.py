"""What the host's files held before a game in the terminal wrote them, so that /undo can put it
back. It is kept in the data folder, as the game may be resumed another day."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.programs.catalogue import sha256
from pyadvent.programs.home import data_folder, write_whole

# A game in another terminal may have replaced a file, and not yet have been autosaved.
_GRACE_SECONDS = 24 * 60 * 60


def prune_backups() -> None:
    """Deletes those of games that have no autosave, as nobody can undo in them."""
    saves = data_folder() / "saves"
    with suppress(OSError):
        for folder in (saves / "replaced").iterdir():
            is_old = time.time() - folder.stat().st_mtime > _GRACE_SECONDS
            if is_old and not any(saves.glob(f"{folder.name}.*")):
                shutil.rmtree(folder)


class Backups:
    """One game's. For each path it has a copy, or an empty marker if there was no such file."""

    def __init__(self, game: str) -> None:
        self._folder = data_folder() / "saves" / "replaced" / game
        self._new: set[Path] = set()  # so that these can be undone with no data folder

    def save(self, path: Path) -> bool:
        """False if the file could not be copied."""
        try:
            self.forget(path)
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            shutil.copy2(path, self._copy(path))
        except OSError:
            return False
        return True

    def mark_new(self, path: Path) -> None:
        self.forget(path)
        self._new.add(path)
        with suppress(Error):
            write_whole(self._marker(path), b"")

    def was_new(self, path: Path) -> bool:
        return path in self._new or os.path.exists(self._marker(path))  # noqa: PTH110

    def has_copy(self, path: Path) -> bool:
        return os.path.exists(self._copy(path))  # noqa: PTH110  (Path's can raise)

    def restore(self, path: Path, destination: Path) -> None:
        write_whole(destination, self._copy(path).read_bytes())
        shutil.copystat(self._copy(path), destination)

    def forget(self, path: Path) -> None:
        self._new.discard(path)
        for record in (self._copy(path), self._marker(path)):
            with suppress(OSError):
                record.unlink()

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _copy(self, path: Path) -> Path:
        return self._folder / sha256(os.fsencode(path))

    def _marker(self, path: Path) -> Path:
        return self._copy(path).with_suffix(".new")
