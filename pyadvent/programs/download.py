"""Fetch a historic program from its publisher, and check it by hash."""

import http.client
import os
import urllib.error
import urllib.request
from collections.abc import Callable
from urllib.parse import urlsplit

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.importing import MAX_FILE_BYTES, as_published, import_files

TIMEOUT_SECONDS = 5
BLOCK_BYTES = 16384

Progress = Callable[[catalogue.File, int, int | None], None]
"""Told of a file, its bytes so far, and its size if the publisher gives one."""


def download(entry: catalogue.Entry, progress: Progress) -> None:
    """Import the files that `entry` misses."""
    for file in entry.missing:
        url = _address(file)
        try:
            data = _fetch(url, file, progress)
        except urllib.error.HTTPError as error:
            raise _failure(url, f"the server answered {error.code}") from error
        except (OSError, ValueError, http.client.HTTPException) as error:
            cause = getattr(error, "reason", error)
            raise _failure(url, f"no connection ({cause})") from error
        if file.sha256 not in map(catalogue.sha256, as_published(data)):
            raise _failure(url, "what arrived is not the historic file, as its hash shows")
        import_files([(file.name, data)])


def _address(file: catalogue.File) -> str:
    if mirror := os.environ.get("PYADVENT_MIRROR"):
        return mirror.rstrip("/") + urlsplit(file.url).path
    return file.url


def _fetch(url: str, file: catalogue.File, progress: Progress) -> bytes:
    data = b""
    with urllib.request.urlopen(url, timeout=TIMEOUT_SECONDS) as response:
        size = response.length
        while len(data) <= MAX_FILE_BYTES and (block := response.read(BLOCK_BYTES)):
            data += block
            progress(file, len(data), size)
    return data


def _failure(url: str, cause: str) -> Error:
    return Error(
        f"Cannot download {url}: {cause}.\n"
        "Get the files another way, then add them with `pyadvent import PATH`, "
        "where PATH is a file, a folder, a zip or a tar."
    )
