"""A cache of build steps, keyed by the content of their inputs and shared between checkouts."""

import hashlib
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal, get_args

import platformdirs

FOLDER = Path(
    os.environ.get("PYADVENT_BUILD_CACHE") or platformdirs.user_cache_path("pyadvent-build")
)
UNUSED_SECONDS = 14 * 24 * 3600

Step = Literal["compressed", "package", "runtime"]


def digest(parts: Iterable[bytes]) -> str:
    """A short name for this sequence of contents."""
    whole = hashlib.sha256()
    for part in parts:
        whole.update(hashlib.sha256(part).digest())
    return whole.hexdigest()[:16]


def cached(step: Step, inputs: Iterable[bytes], make: Callable[[Path], object]) -> Path:
    """The folder that `make` fills for these inputs, made now unless it is there already."""
    entry = FOLDER / f"{step}-{digest(inputs)}"
    if not entry.exists():
        FOLDER.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=f"{entry.name}.", dir=FOLDER) as scratch:
            made = Path(scratch, step)
            made.mkdir()
            make(made)
            try:
                made.rename(entry)
            except OSError:
                if not entry.exists():  # Otherwise another build got there first.
                    raise
    entry.touch()
    return entry


def forget_unused() -> None:
    """Delete old entries, and the scratch folders of builds that were killed.

    Nothing else: PYADVENT_BUILD_CACHE may name a folder that holds other things.
    """
    ours = re.compile(rf"({'|'.join(get_args(Step))})-[0-9a-f]{{16}}(\.\w+)?")
    for entry in FOLDER.glob("*"):
        is_ours = ours.fullmatch(entry.name) and entry.exists()
        if is_ours and entry.stat().st_mtime < time.time() - UNUSED_SECONDS:
            shutil.rmtree(entry, ignore_errors=True)
