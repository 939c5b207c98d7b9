"""The page's Python: Pyodide, its library, micropip and our wheel, byte-compiled."""

import importlib.util
import json
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Mapping
from io import BytesIO
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from sitebuild import ROOT, node
from sitebuild.assets import Assets
from sitebuild.cache import cached

HERE = ROOT / "sitebuild"
PYODIDE = node.MODULES / "pyodide"
LIBRARY = "python_stdlib.zip"
# Imported only in mid-call, where the build does not see it. Any that is missed comes on demand.
LIKELY_FOR_PLAYING = ["encodings.ascii", "encodings.latin_1"]
LIKELY_LATER = ["_strptime", "difflib"]
# Not even on demand, as the offline copy would carry them: 0.3 MB that a page has no use for.
LEFT_OUT = re.compile(
    r"encodings/(?!utf|unicode|raw|idna|puny|cp1252)|_pyrepl|_pydatetime|_pyio|ctypes|doctest"
    r"|mailbox|multiprocessing|pdb|pickletools|pydoc|wsgiref|xmlrpc|(ftp|imap|pop|smtp)lib"
)
# Bytecode without docstrings, assertions and column numbers is nearly a third smaller to download.
SMALL_BYTECODE = {"PYTHONOPTIMIZE": "2", "PYTHONNODEBUGRANGES": "1"}
NOT_FOR_THE_PAGE = [
    "/pyadvent/__main__.py",
    "/pyadvent/bots",
    "/pyadvent/cli",
    "/pyadvent/evaluation",
    "/pyadvent/generator",
    "/pyadvent/machine/wasm/wasmtime_host.py",
]
# What a game of the cave does not need comes after the prompt, with its part of the library.
NOT_FOR_THE_CAVE = re.compile(
    r"pyadvent/((inspector|guide|solver|compare|mapping|chisel|worlds)/.*"
    r"|.*/f77/.*|.*/(fortran77|texts?|text_values|inquiries|setup|lens_dungeon))(?<!__init__)\.pyc"
)


def add_python(assets: Assets) -> dict[str, object]:
    """Add the files, and say where they are: see `PythonFiles` in web/worker/build.d.ts."""
    runtime = compiled_runtime()
    package = _compiled_package(runtime)
    playing, later, rest = _split_library(runtime, package)
    [wheel] = package.glob("*.whl")
    ours, ours_later = _split_wheel(wheel, package)
    later |= ours_later
    on_demand = {assets.add_file(*runtime.glob("page/pyparsing-*.whl")): ["pyparsing"]}
    for name, part in (("library-later.zip", later), ("library-rest.zip", rest)):
        on_demand[assets.add(name, _archive(part))] = list(map(_module_name, part))

    files = {
        "script": assets.add_file(PYODIDE / "pyodide.asm.mjs"),
        "wasm": assets.add_file(PYODIDE / "pyodide.asm.wasm"),
        "library": assets.add("library.zip", _archive(playing)),
        "empty": assets.add("empty.zip", _archive({})),
        "micropip": assets.add_file(*runtime.glob("page/micropip-*.whl")),
        "wheel": assets.add(wheel.name, _archive(ours)),
    }
    return {
        **files,
        "bytes": sum(assets.size(path) for path in files.values()) - assets.size(files["script"]),
        "lock": {"info": _pyodide_info(), "packages": {}},
        "onDemand": on_demand,
    }


def compiled_runtime() -> Path:
    """What depends only on pinned versions: the library, `page/` wheels and `compiler/` wheels."""

    def make(folder: Path) -> None:
        _download(HERE / "page-wheels.txt", folder / "page")
        _download(HERE / "compiler-wheels.txt", folder / "compiler")
        shutil.copytree(folder / "compiler", folder / "compiler-source")
        shutil.copy(PYODIDE / LIBRARY, folder)
        request = {"step": "compile_runtime", "folders": {"out": str(folder)}}
        node.run("pyodide.mjs", {**request, "env": SMALL_BYTECODE})
        shutil.rmtree(folder / "compiler-source")

    inputs = [PYODIDE / "package.json", HERE / "page-wheels.txt", HERE / "compiler-wheels.txt"]
    return cached("runtime", [repr(SMALL_BYTECODE).encode(), *map(Path.read_bytes, inputs)], make)


def _compiled_package(runtime: Path) -> Path:
    builder = _wheel_builder()

    def make(folder: Path) -> None:
        list(builder.build(directory=str(folder), versions=["standard"]))
        folders = {"out": str(folder), "runtime": str(runtime)}
        # Each in a fresh Pyodide, so that the compiler's imports are not taken for ours.
        request = {"folders": folders, "stdLibURL": str(runtime / LIBRARY)}
        node.run("pyodide.mjs", {**request, "step": "compile_package", "env": SMALL_BYTECODE})
        node.run("pyodide.mjs", {**request, "step": "try_package"})

    inputs = [runtime.name.encode(), builder.metadata.version.encode()]
    inputs.append((HERE / "in_pyodide.py").read_bytes())
    for file in builder.recurse_included_files():
        inputs += [file.distribution_path.encode(), Path(file.path).read_bytes()]
    return cached("package", inputs, make)


def _wheel_builder() -> WheelBuilder:
    """A wheel of `pyadvent/` alone: no server, no dependencies, and no hook to build this again."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    adventure = importlib.util.find_spec("adventure")
    assert adventure and adventure.origin
    cave_data = str(Path(adventure.origin).with_name("advent.dat"))
    wheel = {
        "packages": ["pyadvent"],
        "exclude": NOT_FOR_THE_PAGE,
        "force-include": {cave_data: "pyadvent/programs/catalogue/cave/advent.dat"},
    }
    config = {
        "project": {key: project[key] for key in ("name", "version", "license", "license-files")},
        "tool": {"hatch": {"build": {"targets": {"wheel": wheel}}}},
    }
    return WheelBuilder(str(ROOT), config=config)


def _split_library(runtime: Path, package: Path) -> list[dict[str, bytes]]:
    """What playing imports and what else we do, compiled; and the rest as source, being smaller."""
    for_playing, for_anything = json.loads((package / "modules.json").read_text())
    playing, later, rest = {}, {}, {}
    with (
        zipfile.ZipFile(PYODIDE / LIBRARY) as source,
        zipfile.ZipFile(runtime / LIBRARY) as compiled,
    ):
        for name in source.namelist():
            if _module_name(name) in for_playing + LIKELY_FOR_PLAYING:
                playing[name + "c"] = compiled.read(name + "c")
            elif _module_name(name) in for_anything + LIKELY_LATER:
                later[name + "c"] = compiled.read(name + "c")
            elif name.endswith(".py") and not LEFT_OUT.match(name):
                rest[name] = source.read(name)
    return [playing, later, rest]


def _split_wheel(wheel: Path, package: Path) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """What stays in it, and the modules that can come later."""
    for_playing, _ = json.loads((package / "modules.json").read_text())
    stays, later = {}, {}
    with zipfile.ZipFile(wheel) as archive:
        for name in archive.namelist():
            content = archive.read(name)
            # A module that reads the files beside it cannot be imported from an archive.
            can_move = NOT_FOR_THE_CAVE.fullmatch(name) and b"__file__" not in content
            if can_move and _module_name(name) not in for_playing:
                later[name] = content
            else:
                stays[name] = content
    return stays, later


def _module_name(file_name: str) -> str:
    return re.sub(r"\.pyc?$", "", file_name).removesuffix("/__init__").replace("/", ".")


def _archive(files: Mapping[str, bytes]) -> bytes:
    data = BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # Undated, so that its hash is stable.
    return data.getvalue()


def _pyodide_info() -> dict[str, str]:
    info: dict[str, str] = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    return info


def _download(requirements: Path, folder: Path) -> None:
    for_pyodide = [f"--python-version={_pyodide_info()['python']}", "--platform=any"]
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:"]
    pip = [sys.executable, "-m", "pip", "download", *for_pyodide, *options]
    subprocess.run([*pip, "--requirement", requirements, "--dest", folder], check=True)
