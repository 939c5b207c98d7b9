"""The catalogue as the program picker shows it, and historic files as the page downloads them."""

from binascii import a2b_base64
from collections.abc import Iterable
from typing import Any

from pyadvent.errors import Error
from pyadvent.programs import catalogue
from pyadvent.programs.home import write_whole

__all__ = ["add", "entries"]


def entries() -> list[dict[str, Any]]:
    return [describe_entry(entry, entry.missing) for entry in catalogue.entries()]


def describe_entry(entry: catalogue.Entry, missing: Iterable[catalogue.File]) -> dict[str, Any]:
    return {
        "name": entry.name,
        "title": entry.manifest.title,
        "description": entry.manifest.description,
        "kind": entry.manifest.kind,
        "historic": entry.historic,
        "missing": [{"name": f.name, "url": f.url, "sha256": f.sha256} for f in missing],
    }


def add(name: str, sha256: str, content: str) -> None:
    """Keep a downloaded file, given in base64, if it has the hash that the catalogue expects."""
    data = a2b_base64(content).translate(None, b"\r\0")
    if catalogue.sha256(data) != sha256:
        raise Error(f"What arrived is not the known {name}: its SHA-256 differs. It was not kept.")
    write_whole(catalogue.imported_path(sha256), data)
