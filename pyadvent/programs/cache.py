"""The files in which compiled programs are kept.

A cache holds compiled code, so it is taken only from our own build or the user's data folder, and
never from a save. It is safe to lose: whatever is wrong with one, the program is compiled afresh.
"""

import contextlib
import os
import sys
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from pyadvent.errors import Error
from pyadvent.programs.home import data_folder, write_whole

BUILT_IN = "start.cache"  # a build may put one beside a manifest
BUILT_IN_FOLDER = Path(__file__).with_name("catalogue")
MAX_FILES = 32


@cache
def build_id() -> str:
    """Changes whenever the code that makes or reads a machine's state does."""
    package = Path(__file__).parent.parent
    checksum = 0
    for stage in ("fortran", "compiler", "machine", "programs", "worlds", "job"):
        for path in sorted((package / stage).rglob("*.py*")):
            if path.parent.name != "__pycache__":  # a browser's wheel has .pyc files alone
                checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{sys.implementation.cache_tag}-{checksum:08x}"


def read(name: str, key: str) -> Iterator[bytes]:
    """What may be cached for a program of the catalogue: by the build, then in the data folder."""
    with contextlib.suppress(OSError):
        yield (BUILT_IN_FOLDER / name / BUILT_IN).read_bytes()
    with contextlib.suppress(OSError):
        yield _path(name, key).read_bytes()


def write(name: str, key: str, data: bytes) -> None:
    """Does nothing if the data folder cannot be written."""
    path = _path(name, key)
    with contextlib.suppress(OSError, Error):
        write_whole(path, data)
        for stale in sorted(path.parent.glob("*.cache"), key=os.path.getmtime)[:-MAX_FILES]:
            stale.unlink()


def _path(name: str, key: str) -> Path:
    return data_folder() / "cache" / f"{name}-{key}-{build_id()}.cache"
