"""The build steps that compile, inside Pyodide. Each works on the files in /out."""

import marshal
import math
import sys
import zipfile
from pathlib import Path
from types import CodeType

OUT = Path("/out")
PYC_HEADER_BYTES = 16
# An entry in a table of locations: see InternalDocs/code_objects.md in CPython.
SAME_LINE_FOR_16_BYTES = bytes([0x80 | 13 << 3 | 7, 0])


async def compile_runtime() -> None:
    """Byte-compile the standard library, the page's wheels, and the compiler's own."""
    for folder in (OUT / "compiler", OUT / "page", OUT):
        _py_compile(folder, compiler=OUT / "compiler-source")
    # Not pyparsing, which tells by line numbers where a TypeError arose.
    for archive in (*OUT.glob("page/micropip-*.whl"), *OUT.glob("*.zip")):
        _drop_line_numbers(archive)


async def compile_package() -> None:
    _py_compile(OUT, compiler=Path("/runtime/compiler"))


async def add_start_cache() -> None:
    """Compile the default game and run its set-up now, so that no visitor has to."""
    [wheel] = OUT.glob("*.whl")
    with zipfile.ZipFile(wheel, "a") as archive:
        archive.extractall("/lib/python")
        sys.path.append("/lib/python")
        from pyadvent.job.starting import build_cache
        from pyadvent.programs.cache import BUILT_IN
        from pyadvent.programs.catalogue import DEFAULT

        name = f"pyadvent/programs/catalogue/{DEFAULT}/{BUILT_IN}"
        archive.writestr(zipfile.ZipInfo(name), build_cache(DEFAULT))


def _py_compile(folder: Path, compiler: Path) -> None:
    sys.path += map(str, compiler.glob("*.whl"))
    from pyodide_build.cli.py_compile import main

    # Left uncompressed: brotli does better on the whole, and the page need not inflate.
    main([str(folder), "--silent", "--compression-level=0"], standalone_mode=False)


def _drop_line_numbers(path: Path) -> None:
    """They are a sixth of the download. A traceback still names each function and its `def`."""
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            if name.endswith(".pyc"):
                code = _on_its_first_line(marshal.loads(content[PYC_HEADER_BYTES:]))
                archive.writestr(name, content[:PYC_HEADER_BYTES] + marshal.dumps(code))
            else:
                archive.writestr(name, content)


def _on_its_first_line(code: CodeType) -> CodeType:
    constants = [_on_its_first_line(c) if isinstance(c, CodeType) else c for c in code.co_consts]
    table = SAME_LINE_FOR_16_BYTES * math.ceil(len(code.co_code) / 16)
    return code.replace(co_linetable=table, co_consts=tuple(constants))
