"""The catalogue as the program picker shows it, and historic files as the page downloads them."""

from collections.abc import Iterable
from typing import NotRequired, TypedDict

from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.home import write_whole


class HistoricFile(TypedDict):
    name: str
    url: str
    sha256: str


class Previous(TypedDict):
    name: str
    label: str


class Entry(TypedDict):
    """A program of the catalogue. It can be played if no file of it is `missing`."""

    name: str
    title: str
    description: str
    notice: str
    kind: str
    historic: bool
    missing: list[HistoricFile]
    previous: NotRequired[Previous]


@request
def entries(session: Session) -> list[Entry]:
    return [describe_entry(entry, entry.missing) for entry in catalogue.entries()]


@request
def add(session: Session, name: str, sha256: str, content: bytes) -> None:
    """Keep a downloaded file, if it has the hash that the catalogue expects."""
    data = content.translate(None, b"\r\0")
    if catalogue.sha256(data) != sha256:
        raise Error(f"What arrived is not the known {name}: its SHA-256 differs. It was not kept.")
    write_whole(catalogue.imported_path(sha256), data)


def describe_entry(entry: catalogue.Entry, missing: Iterable[catalogue.File]) -> Entry:
    described = Entry(
        name=entry.name,
        title=entry.manifest.title,
        description=entry.manifest.description,
        notice=entry.manifest.notice,
        kind=entry.manifest.kind,
        historic=entry.historic,
        missing=[HistoricFile(name=f.name, url=f.url, sha256=f.sha256) for f in missing],
    )
    if previous := entry.previous:
        described["previous"] = Previous(name=previous.name, label=previous.label)
    return described
