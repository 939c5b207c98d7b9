"""The data folder lives in memory here, so the page keeps its files between visits."""

from binascii import a2b_base64, b2a_base64
from collections.abc import Iterable, Mapping
from typing import Any

from pyadvent.programs.home import data_folder, write_whole

__all__ = ["news", "restore"]

_kept: set[str] = set()


def restore(files: Iterable[Mapping[str, str]]) -> None:
    for file in files:
        write_whole(data_folder() / file["path"], a2b_base64(file["base64"]))
        _kept.add(file["path"])


def news() -> list[dict[str, Any]]:
    """The imported files and the caches that the page does not have yet."""
    files = []
    for folder in ("imported", "cache"):
        for file in (data_folder() / folder).glob("*"):
            path = f"{folder}/{file.name}"
            if path not in _kept:
                _kept.add(path)
                content = b2a_base64(file.read_bytes(), newline=False).decode()
                files.append({"path": path, "base64": content, "cache": folder == "cache"})
    return files
