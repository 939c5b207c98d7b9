"""The page's Python: Pyodide, its library, micropip and our wheel, byte-compiled."""

import importlib.util
import json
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
NOT_FOR_THE_PAGE = ["/pyadvent/__main__.py", "/pyadvent/bots", "/pyadvent/cli"]


def add_python(assets: Assets) -> dict[str, object]:
    """Add the files, and say where they are: see `PythonFiles` in web/worker/build.d.ts."""
    runtime = compiled_runtime()
    package = _compiled_package(runtime)
    needed, rest = _split_library(runtime, json.loads((package / "modules.json").read_text()))
    pyparsing = assets.add_file(*runtime.glob("page/pyparsing-*.whl"))
    with zipfile.ZipFile(BytesIO(rest)) as archive:
        rest_modules = sorted({_top_module(name) for name in archive.namelist()})

    files = {
        "script": assets.add_file(PYODIDE / "pyodide.asm.mjs"),
        "wasm": assets.add_file(PYODIDE / "pyodide.asm.wasm"),
        "library": assets.add("library.zip", needed),
        "micropip": assets.add_file(*runtime.glob("page/micropip-*.whl")),
        "wheel": assets.add_file(*package.glob("*.whl")),
    }
    return {
        **files,
        "bytes": sum(assets.size(path) for path in files.values()) - assets.size(files["script"]),
        "lock": {"info": _pyodide_info(), "packages": {}},
        "onDemand": {pyparsing: ["pyparsing"], assets.add("library-rest.zip", rest): rest_modules},
    }


def compiled_runtime() -> Path:
    """What depends only on pinned versions: the library, `page/` wheels and `compiler/` wheels."""

    def make(folder: Path) -> None:
        _download(HERE / "page-wheels.txt", folder / "page")
        _download(HERE / "compiler-wheels.txt", folder / "compiler")
        shutil.copytree(folder / "compiler", folder / "compiler-source")
        shutil.copy(PYODIDE / LIBRARY, folder)
        node.run("pyodide.mjs", {"step": "compile_runtime", "folders": {"out": str(folder)}})
        shutil.rmtree(folder / "compiler-source")

    inputs = [PYODIDE / "package.json", HERE / "page-wheels.txt", HERE / "compiler-wheels.txt"]
    return cached("runtime", (path.read_bytes() for path in inputs), make)


def _compiled_package(runtime: Path) -> Path:
    builder = _wheel_builder()

    def make(folder: Path) -> None:
        list(builder.build(directory=str(folder), versions=["standard"]))
        request = {
            "step": "compile_package",
            "folders": {"out": str(folder), "runtime": str(runtime)},
            "stdLibURL": str(runtime / LIBRARY),
        }
        node.run("pyodide.mjs", request)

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


def _split_library(runtime: Path, modules: list[str]) -> tuple[bytes, bytes]:
    """The packages that we import, compiled as far as we use them; and the rest, as source."""
    packages = {module.partition(".")[0] for module in modules}
    used = {module.replace(".", "/") + end for module in modules for end in (".py", "/__init__.py")}
    needed: dict[str, bytes] = {}
    rest: dict[str, bytes] = {}
    with (
        zipfile.ZipFile(PYODIDE / LIBRARY) as source,
        zipfile.ZipFile(runtime / LIBRARY) as compiled,
    ):
        for name in source.namelist():
            if name in used:
                needed[name + "c"] = compiled.read(name + "c")
            else:
                (needed if _top_module(name) in packages else rest)[name] = source.read(name)
    return _archive(needed), _archive(rest)


def _top_module(name: str) -> str:
    return name.partition("/")[0].removesuffix(".py")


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
