"""Start a program without compiling it or running its set-up.

A cache holds compiled code, so it is taken only from our own build or the user's data folder, and
never from a save. It is safe to lose: whatever is wrong with one, the program is compiled afresh.
"""

import contextlib
import marshal
import os
import sys
import zlib
from functools import cache
from pathlib import Path

from pyadvent.compiler import load_image
from pyadvent.errors import Error
from pyadvent.machine.snapshot import from_plain, to_plain
from pyadvent.programs import catalogue
from pyadvent.programs.home import data_folder, write_whole
from pyadvent.programs.program import Program, Setup

BUILT_IN = "start.cache"  # a build may put one beside a manifest
MAX_FILES = 32


@cache
def build_id() -> str:
    """Changes whenever the code that makes or reads a machine's state does."""
    package = Path(__file__).parent.parent
    checksum = 0
    for stage in ("fortran", "compiler", "machine", "programs", "worlds", "job"):
        for path in sorted((package / stage).rglob("*.py*")):
            if path.parent.name != "__pycache__":  # a browser's wheel has .pyc files alone
                checksum = zlib.crc32(path.read_bytes(), checksum)
    return f"{sys.implementation.cache_tag}-{checksum:08x}"


def export(program: Program) -> bytes:
    """The compiled program and, once a job has passed it, the state after set-up."""
    setup = program.setup and (to_plain(program.setup.snapshot), *program.setup[1:])
    content = marshal.dumps((program.image.to_bytes(), setup))
    return _label(program) + zlib.compress(content, 1)


def adopt(program: Program, data: bytes) -> bool:
    """Use what `export` gave for the same edition on this build. False if it does not fit."""
    label = _label(program)
    if program.edition is None or not data.startswith(label):
        return False
    try:
        image, setup = marshal.loads(zlib.decompress(data[len(label) :]))
        program.image = load_image(image, program.sources, program.includes)
    except (zlib.error, Error):
        return False
    program.setup = setup and Setup(from_plain(setup[0]), *setup[1:])
    program.cached = True
    return True


def recall(program: Program) -> bool:
    """Adopt the build's cache of a catalogue program, or else the data folder's."""
    with contextlib.suppress(OSError):
        if adopt(program, (catalogue.FOLDER / program.name / BUILT_IN).read_bytes()):
            return True
    with contextlib.suppress(OSError):
        return adopt(program, _path(program).read_bytes())
    return False


def remember(program: Program) -> None:
    """Keep a catalogue program's cache in the data folder, if that can be written."""
    if program.edition is None or program.cached:
        return
    program.cached = True
    path = _path(program)
    with contextlib.suppress(OSError, Error):
        write_whole(path, export(program))
        for stale in sorted(path.parent.glob("*.cache"), key=os.path.getmtime)[:-MAX_FILES]:
            stale.unlink()


def _label(program: Program) -> bytes:
    return f"{program.edition} {sys.implementation.cache_tag}\n".encode()


def _path(program: Program) -> Path:
    return data_folder() / "cache" / f"{program.name}-{program.edition}-{build_id()}.cache"
