"""The data folder, which holds imported files, caches and the terminal's autosaves."""

import os
import sys
from pathlib import Path

from pyadvent.errors import Error


def data_folder() -> Path:
    """`PYADVENT_HOME`, or else the system's place for a user's data. It may not exist yet."""
    if chosen := os.environ.get("PYADVENT_HOME"):
        try:
            return Path(chosen).expanduser()
        except RuntimeError:
            raise Error(f"PYADVENT_HOME is {chosen}, but there is no such home folder.") from None
    if sys.platform == "emscripten":
        return Path.home() / "pyadvent"
    import platformdirs

    return platformdirs.user_data_path("pyadvent", appauthor=False)


def write_whole(path: Path, data: bytes) -> None:
    """Write a file so that a reader, or a crash, finds either the old one or all of the new."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())  # or a power cut could leave the new name and no bytes
            if path.exists():
                draft.chmod(path.stat().st_mode)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Error(f"Cannot write {path}: {error.strerror}.") from error


def read_whole(path: Path, limit: int) -> bytes:
    """A file's bytes, refused without being read to the end if there are more than `limit`."""
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Error(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise Error(f"{path} is too large: the limit is {limit:,} bytes.")
    return data
