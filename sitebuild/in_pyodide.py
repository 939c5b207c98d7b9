"""The build steps that run inside Pyodide. Each works on the files in /out."""

import importlib
import json
import pkgutil
import sys
import zipfile
from pathlib import Path

OUT = Path("/out")


async def compile_runtime() -> None:
    """Byte-compile the standard library, the page's wheels, and the compiler's own."""
    for folder in (OUT / "compiler", OUT / "page", OUT):
        _py_compile(folder, compiler=OUT / "compiler-source")


async def compile_package() -> None:
    _py_compile(OUT, compiler=Path("/runtime/compiler"))


async def try_package() -> None:
    """Install our wheel as the page will, start the game, and list the modules that it needs:
    first those for playing, then those for anything else."""
    sys.path += map(str, Path("/runtime/page").glob("*.whl"))
    import micropip

    [wheel] = OUT.glob("*.whl")
    await micropip.install(f"emfs:{wheel}", deps=False)
    importlib.import_module("pyadvent.browser.warm_up").warm_up()
    _add_start_cache(wheel)
    for_playing = sorted(sys.modules)
    _import_everything()
    (OUT / "modules.json").write_text(json.dumps([for_playing, sorted(sys.modules)]))


def _py_compile(folder: Path, compiler: Path) -> None:
    sys.path += map(str, compiler.glob("*.whl"))
    from pyodide_build.cli.py_compile import main

    # Left uncompressed: brotli does better on the whole, and the page need not inflate.
    main([str(folder), "--silent", "--compression-level=0"], standalone_mode=False)


def _import_everything() -> None:
    package = importlib.import_module("pyadvent")
    for module in pkgutil.walk_packages(package.__path__, "pyadvent."):
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError as error:
            print(f"The page cannot import {module.name}: {error}")


def _add_start_cache(wheel: Path) -> None:
    """Compile the default game and run its set-up now, so that no visitor has to."""
    from pyadvent.job.starting import build_cache
    from pyadvent.programs.cache import BUILT_IN
    from pyadvent.programs.catalogue import DEFAULT

    with zipfile.ZipFile(wheel, "a") as archive:
        name = f"pyadvent/programs/catalogue/{DEFAULT}/{BUILT_IN}"
        archive.writestr(zipfile.ZipInfo(name), build_cache(DEFAULT))
