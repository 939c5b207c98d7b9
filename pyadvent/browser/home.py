"""The data folder lives in memory here, so the page stores its files between visits."""

from binascii import a2b_base64, b2a_base64
from typing import TypedDict

from pyadvent.browser.protocol import request
from pyadvent.browser.session import Session
from pyadvent.programs.home import data_folder, write_whole


class File(TypedDict):
    """A file as the browser's storage holds it."""

    path: str
    base64: str


class _State:
    def __init__(self) -> None:
        self.stored: dict[str, int] = {}  # when each was written, as a damaged one is made again


@request
def restore(session: Session, files: list[File]) -> None:
    for file in files:
        write_whole(path := data_folder() / file["path"], a2b_base64(file["base64"]))
        session.state(_State).stored[file["path"]] = path.stat().st_mtime_ns


@request
def new_files(session: Session) -> list[File]:
    """The files in `imported/` and `cache/` that the page does not have yet."""
    stored = session.state(_State).stored
    files = []
    for folder in ("imported", "cache"):
        for file in (data_folder() / folder).glob("*"):
            path, written = f"{folder}/{file.name}", file.stat().st_mtime_ns
            if stored.get(path) != written:
                stored[path] = written
                content = b2a_base64(file.read_bytes(), newline=False).decode()
                files.append(File(path=path, base64=content))
    return files
