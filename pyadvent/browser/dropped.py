"""Tell what the files that were dropped on the page are."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from pyadvent.browser.library import Entry, describe_entry
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.job import store
from pyadvent.job.frames import MAGIC
from pyadvent.programs.importing import ARCHIVE_SUFFIXES, import_files
from pyadvent.programs.program import FORTRAN_SUFFIXES, WORLD_SUFFIXES


class Saves(TypedDict):
    kind: Literal["saves"]
    names: list[str]


class Historic(TypedDict):
    """Files of these programs of the catalogue. They have been kept."""

    kind: Literal["historic"]
    programs: list[Entry]


class OwnProgram(TypedDict):
    kind: Literal["own"]


@request
def identify(session: Session, files: Mapping[str, bytes]) -> Saves | Historic | OwnProgram:
    """Raises Error if they are none of these."""
    has_source = any(name.lower().endswith(FORTRAN_SUFFIXES + WORLD_SUFFIXES) for name in files)
    saves = [name for name, data in files.items() if _is_save(name, data)]
    if saves and not has_source:
        return Saves(kind="saves", names=saves)

    imported = import_files(files.items())
    # Programs may share a data file, so a source that was dropped says which one is meant.
    by_source = [
        entry
        for entry in imported.entries
        if any(file.role == "source" and file.sha256 in imported.files for file in entry.files)
    ]
    # An edited source beside the historic data file is the user's own program.
    if meant := by_source or ([] if has_source else imported.entries):
        programs = [describe_entry(entry, entry.missing) for entry in meant]
        return Historic(kind="historic", programs=programs)
    if not has_source:
        _expect_text(*next(iter(files.items())))
    return OwnProgram(kind="own")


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
