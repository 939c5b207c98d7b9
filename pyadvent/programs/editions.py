"""How an edition is known: by a hash of all that decides what a program does.

The hash is of the program's text, less its comments. It owes nothing to the compiler, so it stays
the same when that changes. It is part of the save format (docs/saves.md), and may never change.
"""

import hashlib
import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from pyadvent.programs.manifest import Manifest

DIGITS = 16

_COMMENT_MARKS = "Cc*$/!"
# Code, then a "!" that is neither in quotes, nor after a Hollerith count, nor in column 6.
_REMARK = re.compile(r"(?! {5}!)((?:(?![0-9][Hh])[^'!]|'[^']*')*)!")


def code_lines(text: str) -> dict[int, str]:
    """The lines of FORTRAN that are not comments, by number, each less its remark."""
    lines = {}
    for number, line in enumerate(text.split("\n"), 1):
        if line[:1] in _COMMENT_MARKS:  # or the line is empty
            continue
        if "!" in line and (code := _REMARK.match(line)):
            line = code[1].rstrip()
        if line and not line.isspace():
            lines[number] = line
    return lines


def code_hash(text: str) -> str:
    return hashlib.sha256("\n".join(code_lines(text).values()).encode()).hexdigest()


def edition_of(files: Iterable[tuple[str, str, str]], manifest: Manifest) -> str:
    """`files` are each one's role, name and hash."""
    lines = [" ".join(file) for file in files] + [f"pause {manifest.setup_pause}"]
    if manifest.line_seconds:
        lines.append(f"seconds {manifest.line_seconds}")
    digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()[:DIGITS]
    names = (name for name, first in _first_release().items() if first["hash"] == digest)
    return next(names, digest)


def present_line(edition: str | None, file: str, text: str, line: int) -> int:
    """Where a line of a file, as the first release numbered it, is in today's `text` of it."""
    mask = _first_release().get(edition or "", {}).get("code_lines", {}).get(file)
    if mask is None:
        return line
    was_code = int(mask, 16)
    then = [number for number in range(was_code.bit_length()) if was_code >> number & 1]
    return dict(zip(then, code_lines(text), strict=True)).get(line, line)


@cache
def _first_release() -> dict[str, Any]:
    """That release hashed comments too, and its editions keep those names. Its links to the
    inspector hold line numbers, so each file has a mask of the lines that were code."""
    table: dict[str, Any] = json.loads(Path(__file__).with_name("first_release.json").read_bytes())
    return table
