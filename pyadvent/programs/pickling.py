"""A Program as plain data, so that `pickle` takes it once this module has been imported.

One of the catalogue travels as its name and edition. Any other carries its text, and those files of
its folder that it has read; the rest are looked for where they were. Pickles may be kept, so
`unpack_program` keeps its name, and reads all that `pack_program` has ever written.
"""

import copyreg
import json
import zlib
from collections import ChainMap
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from pyadvent import rules
from pyadvent.programs import catalogue
from pyadvent.programs.folder import Folder
from pyadvent.programs.manifest import Manifest, read_manifest
from pyadvent.programs.program import Program

MOST_PROGRAMS = 32  # that stay compiled, though nothing else refers to them

_packed: WeakValueDictionary[bytes, Program] = WeakValueDictionary()


def pack_program(program: Program) -> bytes:
    if program.edition is not None:
        return _pack(program, ())
    _ = program.image  # only compiling tells which files it includes
    files, _ = _split_disk(program.disk)
    return _pack(program, tuple(files))


@lru_cache(MOST_PROGRAMS)
def unpack_program(data: bytes) -> Program:
    """The same Program each time, so that it is compiled once. Raises MissingProgram."""
    if program := _packed.get(data):
        return program
    table = json.loads(zlib.decompress(data))
    if "edition" in table:
        program = catalogue.edition(table["name"], table["edition"]).load()
    else:
        manifest = read_manifest(table["manifest"])
        program = Program(table["name"], table["files"], _disk(table), table["includes"], manifest)
    return program.under(rules.named(table["rules"]))


@lru_cache(MOST_PROGRAMS)
def _pack(program: Program, names: tuple[str, ...]) -> bytes:
    """`names` are those of the files to carry, which grow in number as the program reads."""
    table: dict[str, Any] = {"name": program.name, "rules": program.rules.name}
    if program.edition is not None:
        table["edition"] = program.edition
    else:
        manifest = program.manifest
        table |= {
            "files": program.files,
            "includes": program.included,
            "manifest": (Manifest(engine=manifest.engine) if program.world else manifest).table(),
            "disk": {name: program.disk[name].decode("latin-1") for name in names},
        }
        if (folder := _split_disk(program.disk)[1]) is not None:
            table["folder"] = str(folder.path)
            table["assigned"] = {name: str(path) for name, path in folder.assigned.items()}
    data = zlib.compress(json.dumps(table, separators=(",", ":")).encode())
    _packed[data] = program
    return data


def _split_disk(disk: Mapping[str, bytes]) -> tuple[Mapping[str, bytes], Folder | None]:
    """The files to carry, and the folder that has the others."""
    if isinstance(disk, Folder):
        return disk.read, disk
    if isinstance(disk, _CarriedDisk):
        files, folder = disk.maps
        assert isinstance(folder, Folder)
        return {**files, **folder.read}, folder
    return disk, None


class _CarriedDisk(ChainMap[str, bytes]):
    """The files that came with a program, over its folder."""


def _disk(table: dict[str, Any]) -> Mapping[str, bytes]:
    files = {name: text.encode("latin-1") for name, text in table["disk"].items()}
    if "folder" not in table or not Path(table["folder"]).is_dir():
        return files
    assigned = {n: path for n, path in table["assigned"].items() if Path(path).parent.is_dir()}
    return _CarriedDisk(files, Folder(Path(table["folder"]), assigned))  # type: ignore[arg-type]


copyreg.pickle(Program, lambda program: (unpack_program, (pack_program(program),)))
