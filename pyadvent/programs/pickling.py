"""A Program as plain data, so that `pickle` takes it once this module has been imported.

One of the catalogue travels as its name and edition. Any other carries its text, and those files of
its folder that a game has opened; the rest are looked for where they were. Pickles may be kept, so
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
from pyadvent.machine.disk import NAME_ONLY
from pyadvent.programs import catalogue
from pyadvent.programs.folder import Folder
from pyadvent.programs.manifest import Manifest, read_manifest
from pyadvent.programs.program import Program

MOST_PROGRAMS = 32  # that stay compiled, though nothing else refers to them

_packed: WeakValueDictionary[bytes, Program] = WeakValueDictionary()


def pack_program(program: Program, opened: tuple[str, ...] = ()) -> bytes:
    """`opened` is as a turn has it. A disk that is no folder goes whole, having no other home."""
    if program.edition is not None:
        return _pack(program, ())
    _ = program.image  # only compiling tells which files it includes
    return _pack(program, opened if _folder(program.disk) is not None else tuple(program.disk))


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
        files = {n: b"" if n.endswith(NAME_ONLY) else program.disk.get(n) for n in names}
        table |= {
            "files": program.files,
            "includes": program.included,
            "manifest": (Manifest(engine=manifest.engine) if program.world else manifest).table(),
            "disk": {n: data.decode("latin-1") for n, data in files.items() if data is not None},
        }
        if (folder := _folder(program.disk)) is not None:
            table["folder"] = str(folder.path)
            table["assigned"] = {name: str(path) for name, path in folder.assigned.items()}
    data = zlib.compress(json.dumps(table, separators=(",", ":")).encode())
    _packed[data] = program
    return data


def _folder(disk: Mapping[str, bytes]) -> Folder | None:
    """After a pickle, it lies under the files that came with the program."""
    lowest = disk.maps[-1] if isinstance(disk, ChainMap) else disk
    return lowest if isinstance(lowest, Folder) else None


def _disk(table: dict[str, Any]) -> Mapping[str, bytes]:
    files = {name: text.encode("latin-1") for name, text in table["disk"].items()}
    if "folder" not in table or not Path(table["folder"]).is_dir():
        return files
    assigned = {n: path for n, path in table["assigned"].items() if Path(path).parent.is_dir()}
    return ChainMap(files, Folder(Path(table["folder"]), assigned))  # type: ignore[arg-type]


copyreg.pickle(Program, lambda program: (unpack_program, (pack_program(program),)))
