"""Saves that leave the page, as links and files, and those that are brought to it."""

from hashlib import sha256
from typing import TypedDict

from pyadvent.browser.protocol import Task, request, task
from pyadvent.browser.session import Session
from pyadvent.job import frames, restoring, saves
from pyadvent.programs import catalogue

MAX_NAME = 80  # as the page's field for it allows
_LATEST = 8_640_000_000_000_000  # the last millisecond that a JavaScript Date can hold


class Shared(TypedDict):
    save: bytes
    fragment: str
    files: list[str]  # the user's own files that travel in it


class Identity(TypedDict):
    """Two saves are of one game if their journals match, and the files that both have do too."""

    journal: str
    files: dict[str, str]


class Description(TypedDict):
    """What can be told of a save without replaying it."""

    save: bytes  # as bytes that an autosave can append to, even if the file held a link
    identity: Identity
    program: str | None  # the catalogue's name for it
    title: str
    turns: int
    needsDownload: bool
    name: str | None  # these two are known if the page exported it
    played: int | None


@request
def share(session: Session) -> Shared:
    """The open game, up to this moment."""
    journal = session.job.journal()
    save = saves.write(journal)
    return Shared(save=save, fragment=frames.to_link(save), files=journal.file_names)


@task
def export(session: Session, save: bytes, name: str | None, played: int) -> Task[int, bytes]:
    """An autosave as a file to pass on, with the game's name and when it was played."""
    extra = {"name": name, "played": played}
    return (yield from restoring.exporting(saves.read(save)._replace(extra=extra)))


@request
def describe(session: Session, content: bytes) -> Description:
    """Raises SaveError."""
    save = saves.read(content)
    program, name, played = save.program, save.extra.get("name"), save.extra.get("played")
    if isinstance(program, saves.OwnProgram):
        known_as, title, missing = None, program.manifest.title or program.name, False
    else:
        entry = catalogue.entry(program.name)
        known_as, title, missing = entry.name, entry.manifest.title, bool(entry.missing)
    return Description(
        save=content if content.startswith(frames.MAGIC) else saves.write(save),
        identity=_identity(save),
        program=known_as,
        title=title,
        turns=len(save.turns) - 1,
        needsDownload=missing,
        name=name[:MAX_NAME].strip() if isinstance(name, str) else None,
        played=played if type(played) is int and 0 <= played <= _LATEST else None,
    )


@request
def identify(session: Session, save: bytes) -> Identity:
    return _identity(saves.read(save))


def _identity(save: saves.Save) -> Identity:
    # An autosave of format 1 has files that its export lacks, so they are compared apart.
    program, files = save.program, {}
    if isinstance(program, saves.OwnProgram):
        files = {name: sha256(content).hexdigest() for name, content in program.disk.items()}
        program = program._replace(disk={})
    events = [(turn.event, turn.changes) for turn in save.turns]
    story = program, save.rules, save.clock, save.seed, events, save.after
    journal = ascii((story, save.annotations))
    return Identity(journal=sha256(journal.encode()).hexdigest(), files=files)
