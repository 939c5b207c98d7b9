"""Tell what the files that were dropped on the page are."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from pyadvent.browser.library import Entry, describe_entry
from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.fortran.cards import without_sequence_numbers
from pyadvent.job import store
from pyadvent.job.frames import MAGIC
from pyadvent.programs import catalogue
from pyadvent.programs.folder import decode
from pyadvent.programs.importing import Imported, import_files
from pyadvent.programs.sources import ARCHIVE_SUFFIXES, find_sources
from pyadvent.programs.translation import WORLD_SUFFIXES


class Saves(TypedDict):
    kind: Literal["saves"]
    names: list[str]


class Historic(TypedDict):
    """Files of these programs of the catalogue. They have been kept."""

    kind: Literal["historic"]
    programs: list[Entry]


class OwnProgram(TypedDict):
    kind: Literal["own", "world"]
    sources: dict[str, str]  # as an editor shows them


@request
def identify(session: Session, files: Mapping[str, bytes]) -> Saves | Historic | OwnProgram:
    """Raises Error if they are none of these."""
    sources = find_sources(files)
    saves = [name for name, data in files.items() if _is_save(name, data)]
    if saves and not sources:
        return Saves(kind="saves", names=saves)

    imported = import_files(files.items())
    # Programs may share a data file, so a source that was dropped says which one is meant.
    by_source = [
        entry
        for entry in imported.entries
        if any(file.role == "source" and file.sha256 in imported.files for file in entry.files)
    ]
    meant = by_source or ([] if sources else imported.entries)
    if meant := [entry for entry in meant if not _is_edited(entry, imported, sources)]:
        return Historic(kind="historic", programs=[describe_entry(e, e.missing) for e in meant])
    if not sources:
        _expect_text(*next(iter(files.items())))
    sources = sources or list(files)[:1]
    is_world = sources[0].lower().endswith(WORLD_SUFFIXES)
    texts = {name: without_sequence_numbers(decode(files[name])) for name in sources}
    return OwnProgram(kind="world" if is_world else "own", sources=texts)


def _is_edited(entry: catalogue.Entry, imported: Imported, sources: list[str]) -> bool:
    """Whether an unknown file stands in for one of its own. The user then means that version."""
    absent = [file for file in entry.files if file.sha256 and file.sha256 not in imported.files]
    names = {name.upper() for file in absent for name in (file.name, file.published_name)}
    lacks_source = any(file.role == "source" for file in absent)
    return any(
        name.upper() in names
        or name.upper().removesuffix(".DAT") in names
        or (lacks_source and name in sources)
        for name in imported.unknown
    )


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
