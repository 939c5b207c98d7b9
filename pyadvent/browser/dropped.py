"""Tell what the files that were dropped on the page are."""

from binascii import a2b_base64
from collections.abc import Mapping
from typing import Any

from pyadvent.browser.library import describe_entry
from pyadvent.errors import Error
from pyadvent.job import store
from pyadvent.job.frames import MAGIC
from pyadvent.programs.importing import ARCHIVE_SUFFIXES, import_files
from pyadvent.programs.program import FORTRAN_SUFFIXES, WORLD_SUFFIXES

__all__ = ["sort"]


def sort(files: Mapping[str, str]) -> dict[str, Any]:
    """Answers with `saves`, by name; or with the catalogue's `imported` programs, having kept
    their files; or with neither, for a program of the user's own. Contents are in base64."""
    contents = {name: a2b_base64(data) for name, data in files.items()}
    has_source = any(name.lower().endswith(FORTRAN_SUFFIXES + WORLD_SUFFIXES) for name in contents)
    saves = [name for name, data in contents.items() if _is_save(name, data)]
    if saves and not has_source:
        return {"saves": saves}

    imported = import_files(contents.items())
    # Programs may share a data file, so a source that was dropped says which one is meant.
    by_source = [
        entry
        for entry in imported.entries
        if any(file.role == "source" and file.sha256 in imported.files for file in entry.files)
    ]
    # An edited source beside the historic data file is the user's own program.
    if meant := by_source or ([] if has_source else imported.entries):
        return {"imported": [describe_entry(entry, entry.missing) for entry in meant]}
    if not has_source:
        _expect_text(*next(iter(contents.items())))
    return {}


def _is_save(name: str, data: bytes) -> bool:
    return data.startswith(MAGIC) or name.lower().endswith(store.SUFFIX)


def _expect_text(name: str, data: bytes) -> None:
    if name.lower().endswith(ARCHIVE_SUFFIXES):
        raise Error(
            f"{name} holds none of the historic files. If it is your own program, unpack it and "
            "drop its files."
        )
    try:
        data.decode()
    except UnicodeDecodeError:
        raise Error(f"{name} is not a program, a world or a saved game.") from None
