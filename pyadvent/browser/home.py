"""The data folder lives in memory here, so the page keeps its files between visits."""

from binascii import a2b_base64
from collections.abc import Iterable, Mapping

from pyadvent.browser.update import Json, encode
from pyadvent.programs.home import data_folder, write_whole

__all__ = ["news", "restore"]

_kept: set[str] = set()


def restore(files: Iterable[Mapping[str, str]]) -> None:
    for file in files:
        write_whole(data_folder() / file["path"], a2b_base64(file["base64"]))
        _kept.add(file["path"])


def news() -> list[Json]:
    """The imported files and the caches that the page does not have yet."""
    files = []
    for folder in ("imported", "cache"):
        for file in (data_folder() / folder).glob("*"):
            path = f"{folder}/{file.name}"
            if path not in _kept:
                _kept.add(path)
                content = encode(file.read_bytes())
                files.append({"path": path, "base64": content, "cache": folder == "cache"})
    return files
