"""The page's Python: Pyodide, its library, micropip and our wheel, byte-compiled."""

import importlib.util
import json
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from modulefinder import ModuleFinder
from pathlib import Path
from typing import NamedTuple

from hatchling.builders.wheel import WheelBuilder

from sitebuild import ROOT, node
from sitebuild.archives import Archives, Files, Rehearsal, module_name, unzipped, zipped
from sitebuild.assets import Assets
from sitebuild.cache import cached

HERE = ROOT / "sitebuild"
PACKAGE = ROOT / "pyadvent"
PYODIDE = node.MODULES / "pyodide"
LIBRARY = "python_stdlib.zip"
# Bytecode without docstrings, assertions and column numbers is nearly a third smaller to download.
NO_COLUMNS = {"PYTHONNODEBUGRANGES": "1"}
SMALL_BYTECODE = {"PYTHONOPTIMIZE": "2", **NO_COLUMNS}


class Python(NamedTuple):
    files: dict[str, object]  # `PythonFiles` in web/worker/build.d.ts
    opening: object
    wheels: list[Path]  # other people's, whole


def add_python(assets: Assets) -> Python:
    runtime = compiled_runtime()
    package = _compiled_package(runtime)
    rehearsal: Rehearsal = json.loads((package / "rehearsal.json").read_text())
    [wheel] = package.glob("*.whl")
    [micropip] = runtime.glob("page/micropip-*.whl")
    [pyparsing] = runtime.glob("page/pyparsing-*.whl")

    archives = Archives(rehearsal)
    library = archives.take_library(unzipped(PYODIDE / LIBRARY), unzipped(runtime / LIBRARY))
    files = {
        # Not .mjs: nginx has no media type for that, and a browser would refuse to run it.
        "script": assets.add("pyodide.asm.js", (PYODIDE / "pyodide.asm.mjs").read_bytes()),
        "wasm": assets.add_file(PYODIDE / "pyodide.asm.wasm"),
        "library": assets.add("library.zip", zipped(library)),
        "empty": assets.add("empty.zip", zipped({})),
        "micropip": assets.add("micropip.zip", zipped(archives.imported_first(unzipped(micropip)))),
        "wheel": assets.add(wheel.name, zipped(archives.take_wheel(unzipped(wheel)))),
    }
    on_demand = {assets.add_file(pyparsing): {"modules": ["pyparsing"], "data": []}}
    for stage, part in archives.stages.items():
        on_demand[assets.add(f"library-{stage}.zip", zipped(part))] = _listed(part)
    described: dict[str, object] = {
        **files,
        "bytes": {path: assets.size(path) for path in files.values()},
        "lock": {"info": _pyodide_info(), "packages": {}},
        "onDemand": on_demand,
        "ahead": [path for path in on_demand if not path.endswith("-rest.zip")],
    }
    return Python(described, rehearsal["opening"], [micropip, pyparsing])


def _listed(files: Files) -> dict[str, list[str]]:
    code = [name for name in files if name.endswith((".py", ".pyc"))]
    return {"modules": list(map(module_name, code)), "data": sorted(files.keys() - code)}


def compiled_runtime() -> Path:
    """What depends only on pinned versions: the library, `page/` wheels and `compiler/` wheels."""

    def make(folder: Path) -> None:
        _download(HERE / "page-wheels.txt", folder / "page")
        _download(HERE / "compiler-wheels.txt", folder / "compiler")
        shutil.copytree(folder / "compiler", folder / "compiler-source")
        shutil.copy(PYODIDE / LIBRARY, folder)
        request = {"step": "in_pyodide.compile_runtime", "folders": {"out": str(folder)}}
        node.run("pyodide.mjs", {**request, "env": SMALL_BYTECODE})
        shutil.rmtree(folder / "compiler-source")

    inputs = [PYODIDE / "package.json", HERE / "page-wheels.txt", HERE / "compiler-wheels.txt"]
    inputs.append(HERE / "in_pyodide.py")
    return cached("runtime", [repr(SMALL_BYTECODE).encode(), *map(Path.read_bytes, inputs)], make)


def _compiled_package(runtime: Path) -> Path:
    def make(folder: Path) -> None:
        list(_wheel_builder(_never_imported()).build(directory=str(folder), versions=["standard"]))
        folders = {"out": str(folder), "runtime": str(runtime)}
        request = {"folders": folders, "stdLibURL": str(runtime / LIBRARY)}
        # Each in a fresh Pyodide, so that the imports of one are not taken for those of the next.
        for step, env in (
            ("in_pyodide.compile_package", SMALL_BYTECODE),
            ("in_pyodide.add_start_cache", NO_COLUMNS),
            ("rehearsal.rehearse", {}),
        ):
            node.run("pyodide.mjs", {**request, "step": step, "env": env})

    builder = _wheel_builder()
    inputs = [runtime.name.encode(), builder.metadata.version.encode()]
    inputs += [(HERE / name).read_bytes() for name in ("python.py", "rehearsal.py")]
    for file in builder.recurse_included_files():
        inputs += [file.distribution_path.encode(), Path(file.path).read_bytes()]
    return cached("package", inputs, make)


def _never_imported() -> list[str]:
    """Our packages to which no import statement leads from the page's handlers.

    The others stay whole, since a package may import its own modules by computed names.
    """
    finder = ModuleFinder([str(ROOT)])
    for area in PACKAGE.glob("browser/[!_]*.py"):
        finder.import_hook(f"pyadvent.browser.{area.stem}")
    packages = [file.parent.name for file in PACKAGE.glob("*/__init__.py")]
    unused = [name for name in packages if f"pyadvent.{name}" not in finder.modules]
    return [f"/pyadvent/{name}" for name in ("__main__.py", *unused)]


def _wheel_builder(left_out: Sequence[str] = ()) -> WheelBuilder:
    """A wheel of `pyadvent/` alone: no server, no dependencies, and no hook to build this again."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    adventure = importlib.util.find_spec("adventure")
    assert adventure and adventure.origin
    cave_data = str(Path(adventure.origin).with_name("advent.dat"))
    wheel = {
        "packages": ["pyadvent"],
        "exclude": list(left_out),
        "force-include": {cave_data: "pyadvent/programs/catalogue/cave/advent.dat"},
    }
    config = {
        "project": {key: project[key] for key in ("name", "version", "license", "license-files")},
        "tool": {"hatch": {"build": {"targets": {"wheel": wheel}}}},
    }
    return WheelBuilder(str(ROOT), config=config)


def _pyodide_info() -> dict[str, str]:
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def _download(requirements: Path, folder: Path) -> None:
    for_pyodide = [f"--python-version={_pyodide_info()['python']}", "--platform=any"]
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
    pip = [sys.executable, "-m", "pip", "download", *for_pyodide, *options]
    subprocess.run([*pip, "--requirement", requirements, "--dest", folder], check=True)
